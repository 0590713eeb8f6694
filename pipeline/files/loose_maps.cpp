#include "pipeline/files/loose_maps.hpp"

#include <algorithm>

#include "runtime/codec/vda.hpp"
#include "runtime/parallel.hpp"

namespace tilewright {
namespace {

constexpr double kBandPixels = 1 << 25;

Maps frame_zero(const Bake& band) {
  Maps frame = band.images;
  if (band.info.frames == 1) return frame;
  for (auto& [usage, image] : frame) image = std::make_shared<const Image>(image->crop(band.frame_area(0)));
  if (frame.contains(Usage::Emissive) && is_dark(*frame[Usage::Emissive])) frame.erase(Usage::Emissive);
  return frame;
}

int rows_in_a_band(const Bake& sheet, const LooseMaps& loose) {
  const double row_pixels = 1.0 * sheet.columns * sheet.info.width * sheet.info.height;
  const int rows = std::max(1, static_cast<int>(kBandPixels / row_pixels));
  const bool has_blocks =
      std::ranges::any_of(loose.files, [](const auto& file) { return file.spec->format >= FileFormat::Bc1; });
  // No block may lie in two bands.
  return has_blocks && sheet.info.height % 4 != 0 ? (rows + 3) / 4 * 4 : rows;
}

}  // namespace

Maps write_loose_maps(const PlannedAsset& asset, const LooseMaps& loose, Sink& sink, Receipts& written,
                      const FamilyBake* ready) {
  const Compilation& compilation = *loose.compilation;
  Baker& baker = *asset.compiled->baker;
  const Bake sheet = sheet_layout(compilation.info);
  const bool in_bands = compilation.plan && compilation.plan->frames > 1;
  const int band_rows = in_bands ? rows_in_a_band(sheet, loose) : sheet.rows;
  std::deque<MapFile> files;
  for (const auto& [spec, path] : loose.files)
    files.emplace_back(*spec, path, sheet.rows * sheet.info.height, sink,
                       ready != nullptr ? &ready->pngs : nullptr);
  Maps frame;
  for (int row = 0; row < sheet.rows; row += band_rows) {
    const int rows = std::min(band_rows, sheet.rows - row);
    const Portion portion(1.0 * rows / sheet.rows);
    SourceMaps band([&] {
      if (ready != nullptr) return ready->bake;
      const Portion baking(kBakingShare);
      return in_bands ? baker.bake_rows(compilation, row, rows) : baker.bake(compilation);
    }());
    if (row == 0) frame = frame_zero(band.bake());
    for (const MapFile& file : files) file.prepare(band);
    parallel_for(files.size(), [&](std::size_t i) { files[i].append(band); });
    if (const PlannedFile* cooked = asset.find(FileRole::Cooked);
        cooked != nullptr && &compilation == &asset.compiled->compilation) {
      const std::unique_ptr<OutputFile> file = sink.create(cooked->path);
      file->append(encode_vda(asset.compiled->asset, *band.bake().images.at(Usage::BaseColor),
                              baker.project().reader()));
      written[cooked->path] = file->finish();
    }
  }
  for (MapFile& file : files) file.finish(written);
  return frame;
}

}  // namespace tilewright
