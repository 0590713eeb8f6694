#include "pipeline/files/map_file.hpp"

#include <algorithm>
#include <ranges>

#include "runtime/codec/dds.hpp"
#include "runtime/codec/ktx2.hpp"
#include "runtime/codec/webp.hpp"
#include "runtime/maps/filter.hpp"

namespace tilewright {
namespace {

MapFormats formats_in(const Maps& maps) {
  MapFormats formats;
  for (const auto& [usage, image] : maps) formats[usage] = image->format();
  return formats;
}

GpuFormat gpu_format_of(FileFormat format) {
  constexpr std::array kFormats{GpuFormat::Plain, GpuFormat::Bc1, GpuFormat::Bc4, GpuFormat::Bc5,
                                GpuFormat::Bc7};
  return kFormats.at(static_cast<std::size_t>(format) - static_cast<std::size_t>(FileFormat::Plain));
}

std::shared_ptr<const Image> packed(const ExportFile& file, const Maps& maps, std::array<int, 2> size) {
  const Packing packing = lower_file(file, formats_in(maps), size);
  Bindings bindings;
  bindings.reserve(packing.reads.size());
  for (const Usage usage : packing.reads) bindings.push_back(maps.at(usage));
  return Evaluator(packing.plan.value()).run(bindings).outputs[0];
}

}  // namespace

const std::string& FamilyPngs::of(const std::shared_ptr<const Image>& image, Encoding encoding) {
  std::unique_lock lock(mutex_);
  if (const auto found = files_.find({image, encoding}); found != files_.end()) return found->second;
  lock.unlock();
  std::string file = encode_png(*image, encoding);
  lock.lock();
  return files_.try_emplace({image, encoding}, std::move(file)).first->second;
}

MapFormats SourceMaps::formats() const { return formats_in(bake_.images); }

SourceMaps::Mips SourceMaps::mips_of(const ExportFile& file) const {
  if (!file.is_for_cards() || !bake_.info.mipmaps) return Mips::None;
  if (file.keeps_own_mips && bake_.info.veduta_mips) return Mips::Veduta;
  return bake_.info.frames == 1 ? Mips::Filtered : Mips::None;
}

void SourceMaps::filter(const ExportFile& file, Usage usage) {
  const Mips mips = mips_of(file);
  auto& chain = chains_[{mips, usage}];
  if (!chain.empty()) return;
  if (mips == Mips::None) return chain.push_back(bake_.images.at(usage));
  Bake source = bake_;
  source.info.veduta_mips = mips == Mips::Veduta;
  for (Image& level : mip_levels(source, usage))
    chain.push_back(std::make_shared<const Image>(std::move(level)));
  if (usage == Usage::Height) chain[0] = bake_.images.at(usage);  // with all its bits
}

std::vector<Maps> SourceMaps::levels(const ExportFile& file, std::span<const Usage> usages) const {
  const Mips mips = mips_of(file);
  const Image& any = *bake_.images.begin()->second;
  std::vector<Maps> levels(
      mips == Mips::None || !file.mips ? 1 : std::bit_width<unsigned>(std::max(any.width(), any.height())));
  for (std::size_t level = 0; level < levels.size(); ++level) {
    for (const Usage usage : usages) levels[level][usage] = chains_.at({mips, usage}).at(level);
  }
  return levels;
}

void MapFile::prepare(SourceMaps& band) const {
  for (const Usage usage : lower_file(spec_, band.formats()).reads) band.filter(spec_, usage);
}

void MapFile::append(const SourceMaps& band) {
  const Maps& maps = band.bake().images;
  const Packing packing = lower_file(spec_, band.formats());
  if (packing.is_needless || maps.empty()) return;
  is_needed_ =
      is_needed_ || packing.reads != std::vector{Usage::Emissive} || !is_dark(*maps.at(Usage::Emissive));
  std::array size{maps.begin()->second->width(), maps.begin()->second->height()};
  std::vector<std::shared_ptr<const Image>> levels;
  for (const Maps& level : band.levels(spec_, packing.reads)) {
    const bool is_ready = packing.is_copy && level.begin()->second->format() == packing.format;
    levels.push_back(is_ready ? level.begin()->second : packed(spec_, level, size));
    size = {std::max(1, size[0] / 2), std::max(1, size[1] / 2)};
  }

  const Image& top = *levels[0];
  if (!file_) file_ = sink_.create(path_);
  if (spec_.is_for_cards()) {
    append_levels(levels);
  } else if (spec_.format == FileFormat::Webp) {
    if (rows_done_ == 0) whole_ = Image(top.format(), top.width(), height_);
    whole_.paste(top, 0, rows_done_);
    if (rows_done_ + top.height() == height_ && is_needed_)
      file_->append(encode_webp(std::exchange(whole_, {}), encoding(), spec_.lossy));
  } else if (family_ != nullptr && packing.is_copy) {
    file_->append(family_->of(levels[0], encoding()));
  } else {
    if (!png_) png_.emplace(top.format(), top.width(), height_, encoding());
    file_->append(png_->encode(top));
  }
  rows_done_ += top.height();
}

void MapFile::append_levels(std::span<const std::shared_ptr<const Image>> levels) {
  const GpuTexture texture{levels[0]->width(), height_, static_cast<int>(levels.size()),
                           gpu_format_of(spec_.format), encoding()};
  const bool is_dds = spec_.container == Container::Dds;
  if (rows_done_ == 0) file_->append(is_dds ? dds_header(texture) : ktx2_header(texture));
  for (std::size_t i = 0; i < levels.size(); ++i)
    file_->append(compress(*levels[is_dds ? i : levels.size() - 1 - i], texture.format));
}

void MapFile::finish(Receipts& written) {
  if (is_needed_) written[path_] = file_->finish();
}

}  // namespace tilewright
