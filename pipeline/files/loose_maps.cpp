#include "pipeline/files/loose_maps.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/codec/dds.hpp"
#include "runtime/codec/vda.hpp"
#include "runtime/maps/filter.hpp"
#include "runtime/progress.hpp"

namespace tilewright {
namespace {

constexpr double kBandPixels = 1 << 25;
constexpr double kBakingShare = 0.7;  // of the time; encoding takes the rest

/// The PNG and DDS files of one map.
class MapFiles {
 public:
  MapFiles(const PlannedAsset& asset, Sink& sink, Usage usage, const Image& band, int height)
      : usage_(usage),
        height_(height),
        encoder_(band.format(), band.width(), height, encoding_of(usage)),
        planned_png_(asset.find(FileRole::Map, usage)),
        planned_dds_(asset.find(FileRole::Dds, usage)),
        png_(sink.create(planned_png_->path)),
        dds_(planned_dds_ != nullptr ? sink.create(planned_dds_->path) : nullptr) {}

  /// The first band has the mips, if there are any, since only a sheet has more bands.
  void append(const Bake& band, bool is_first) {
    const Image& image = *band.images.at(usage_);
    is_dark_ = is_dark_ && usage_ == Usage::Emissive && is_dark(image);
    png_->append(encoder_.encode(image));
    if (!dds_) return;
    const std::vector<Image> levels = mip_levels(band, usage_);
    if (is_first)
      dds_->append(dds_header(image.width(), height_, static_cast<int>(levels.size()), encoding_of(usage_)));
    for (const Image& level : levels)
      dds_->append({reinterpret_cast<const char*>(level.bytes().data()), level.bytes().size()});
  }

  void finish(Receipts& written) {
    if (is_dark_) return;
    written[planned_png_->path] = png_->finish();
    if (dds_) written[planned_dds_->path] = dds_->finish();
  }

 private:
  Usage usage_;
  int height_;
  bool is_dark_ = true;
  PngEncoder encoder_;
  const PlannedFile* planned_png_;
  const PlannedFile* planned_dds_;
  std::unique_ptr<OutputFile> png_;
  std::unique_ptr<OutputFile> dds_;
};

Maps frame_zero(const Bake& band) {
  Maps frame = band.images;
  if (band.info.frames == 1) return frame;
  for (auto& [usage, image] : frame) image = std::make_shared<const Image>(image->crop(band.frame_area(0)));
  if (frame.contains(Usage::Emissive) && is_dark(*frame[Usage::Emissive])) frame.erase(Usage::Emissive);
  return frame;
}

}  // namespace

Maps write_loose_maps(const PlannedAsset& asset, Sink& sink, Receipts& written) {
  const Compilation& compilation = asset.compiled->compilation;
  Baker& baker = *asset.compiled->baker;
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
      const int height = image->height() / rows * sheet.rows;
      MapFiles& files = maps.try_emplace(usage, asset, sink, usage, *image, height).first->second;
      files.append(band, row == 0);
    }
    if (const PlannedFile* cooked = asset.find(FileRole::Cooked)) {
      const std::unique_ptr<OutputFile> file = sink.create(cooked->path);
      file->append(
          encode_vda(asset.compiled->asset, *band.images.at(Usage::BaseColor), baker.project().reader()));
      written[cooked->path] = file->finish();
    }
  }
  for (auto& [usage, map] : maps) map.finish(written);
  return frame;
}

}  // namespace tilewright
