#include "app/loose_maps.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/codec/dds.hpp"
#include "runtime/codec/vda.hpp"
#include "runtime/maps/filter.hpp"
#include "runtime/progress.hpp"

namespace tilewright::app {
namespace {

constexpr double kBandPixels = 1 << 25;
constexpr double kBakingShare = 0.7;  // of the time; encoding takes the rest

/// The PNG and DDS files of one map.
class MapFiles {
 public:
  MapFiles(AssetFiles& files, Usage usage, const Image& band, int height, bool with_dds)
      : files_(files),
        usage_(usage),
        path_(files.path(suffix_of(usage, files.work.compilation))),
        height_(height),
        encoder_(band.format(), band.width(), height, encoding_of(usage)),
        png_(files.staging, files.folder / (path_ + ".png")) {
    if (with_dds && usage != Usage::Height) dds_.emplace(files.staging, files.folder / (path_ + ".dds"));
  }

  /// The first band has the mips, if there are any, since only a sheet has more bands.
  void append(const Bake& band, bool is_first) {
    const Image& image = *band.images.at(usage_);
    is_dark_ = is_dark_ && usage_ == Usage::Emissive && is_dark(image);
    png_.append(encoder_.encode(image));
    if (!dds_) return;
    const std::vector<Image> levels = mip_levels(band, usage_);
    if (is_first)
      dds_->append(dds_header(image.width(), height_, static_cast<int>(levels.size()), encoding_of(usage_)));
    for (const Image& level : levels)
      dds_->append({reinterpret_cast<const char*>(level.bytes().data()), level.bytes().size()});
  }

  void finish() {
    if (is_dark_) return;
    const std::string key(name_of(usage_ == Usage::NormalGreenDown ? Usage::Normal : usage_));
    files_.note(key, path_ + ".png", png_.finish());
    if (dds_) files_.note(key + "Dds", path_ + ".dds", dds_->finish());
  }

 private:
  AssetFiles& files_;
  Usage usage_;
  std::string path_;
  int height_;
  bool is_dark_ = true;
  PngEncoder encoder_;
  Staging::File png_;
  std::optional<Staging::File> dds_;
};

Maps frame_zero(const Bake& band) {
  Maps frame = band.images;
  if (band.info.frames == 1) return frame;
  for (auto& [usage, image] : frame) image = std::make_shared<const Image>(image->crop(band.frame_area(0)));
  if (frame.contains(Usage::Emissive) && is_dark(*frame[Usage::Emissive])) frame.erase(Usage::Emissive);
  return frame;
}

}  // namespace

Maps write_loose_maps(AssetFiles& files, std::string_view format) {
  const Compilation& compilation = files.work.compilation;
  const Asset& asset = files.work.asset();
  Baker& baker = files.work.input.workspace->baker;
  const Bake sheet = sheet_layout(compilation.info);
  const bool in_bands = compilation.plan && compilation.plan->frames > 1;
  const double row_pixels = 1.0 * sheet.columns * sheet.info.width * sheet.info.height;
  const int band_rows = in_bands ? std::max(1, static_cast<int>(kBandPixels / row_pixels)) : sheet.rows;
  std::map<Usage, MapFiles> maps;
  Maps frame;
  for (int row = 0; row < sheet.rows; row += band_rows) {
    const int rows = std::min(band_rows, sheet.rows - row);
    const Portion portion(1.0 * rows / sheet.rows);
    const Bake band = [&] {
      const Portion baking(kBakingShare);
      return in_bands ? baker.bake_rows(compilation, row, rows) : baker.bake(compilation);
    }();
    if (row == 0) frame = frame_zero(band);
    for (const auto& [usage, image] : band.images) {
      if (usage == Usage::Normal && band.images.contains(Usage::NormalGreenDown)) continue;
      const Portion encoding((1 - kBakingShare) / static_cast<double>(band.images.size()));
      maps.try_emplace(usage, files, usage, *image, image->height() / rows * sheet.rows, format == "dds")
          .first->second.append(band, row == 0);
      if (format == "vda" && has_vda(asset))
        files.write("vda", ".vda", encode_vda(asset, *image, baker.project().reader()));
    }
  }
  for (auto& [usage, map] : maps) map.finish();
  return frame;
}

}  // namespace tilewright::app
