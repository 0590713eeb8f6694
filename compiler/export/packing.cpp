#include "compiler/export/packing.hpp"

#include <algorithm>

#include "compiler/recipe/lowerer.hpp"

namespace tilewright {
namespace {

using schema::BakedMap;

/// Where a name is found, and what it is where that map is missing.
struct MapPlace {
  Usage usage;
  std::optional<int> channel;
  std::array<float, 3> fallback;
};

MapPlace place_of(BakedMap map) {
  constexpr float kLevel = 128 / 255.0F;
  switch (map) {
    case BakedMap::Color: return {Usage::BaseColor, std::nullopt, {1, 1, 1}};
    case BakedMap::Emission: return {Usage::Emissive, std::nullopt, {0, 0, 0}};
    case BakedMap::Normal: return {Usage::Normal, std::nullopt, {kLevel, kLevel, 1}};
    case BakedMap::Opacity: return {Usage::BaseColor, 3, {1}};
    case BakedMap::Height: return {Usage::Height, 0, {0.5F}};
    case BakedMap::Roughness: return {Usage::Orm, 1, {1}};
    case BakedMap::Metallic: return {Usage::Orm, 2, {0}};
    case BakedMap::Occlusion: return {Usage::Orm, 0, {1}};
    case BakedMap::Mask: break;
  }
  return {Usage::Mask, 0, {1}};
}

class FileLowering {
 public:
  FileLowering(const ExportFile& file, const MapFormats& maps, std::array<int, 2> size)
      : file_(file),
        maps_(maps),
        job_{*file.project, options_, result_},
        canvas_(job_.builder, size[0], size[1], ir::Wrap::Clamp) {
    result_.info.frames = 2;  // so that `Time` is no constant, and is found
  }

  Packing run(bool with_plan) {
    const std::array<ir::Value, 4> channels = lower_channels();
    const auto [r, g, b, a] = channels;
    const bool has_alpha = a.range().low < 1;
    packing_.channels = has_alpha ? 4 : r == g && r == b && !file_.is_srgb ? 1 : 3;
    packing_.is_needless = names_a_map_ && packing_.reads.empty();
    packing_.is_copy = packing_.reads.size() == 1 && channels == texel_of(packing_.reads[0]);
    packing_.format = stored_format();
    if (!with_plan) return std::move(packing_);
    const ir::Value image =
        canvas_.store(packing_.format, {channels.begin(), channels.begin() + channels_of(packing_.format)});
    packing_.plan =
        make_plan(job_.builder.nodes(), std::array{image.id}, static_cast<int>(packing_.reads.size()));
    for (std::size_t i = 0; i < packing_.reads.size(); ++i)
      packing_.plan->images[i] = {maps_.at(packing_.reads[i]), canvas_.width(), canvas_.height(), true};
    return std::move(packing_);
  }

  [[nodiscard]] Diagnostics& diagnostics() { return result_.diagnostics; }

 private:
  std::array<ir::Value, 4> lower_channels() {
    RecipeLowerer lowerer(*file_.root, job_, {options_.palette}, canvas_, {1, 1});
    lowerer.set_baked_maps([this](BakedMap map) { return read(map); });
    const Block& block = *file_.block;
    const Context start = lowerer.start();
    std::array channels{lowerer.number(0), lowerer.number(0), lowerer.number(0), lowerer.number(1)};
    for (std::size_t c = 0; c < 4; ++c) {
      if (const Field& field = block[key::file::kChannels.at(c)]; field.given)
        channels.at(c) = lowerer.scalar(field.term, start);
    }
    const auto has = [&block](std::size_t c) { return block[key::file::kChannels.at(c)].given; };
    if (const Field& rgb = block[key::file::kRgb]; rgb.term.is_colour) {
      const Colour colour = lowerer.colour(rgb.term, start).to_encoded();
      channels = {colour.r, colour.g, colour.b, channels[3]};
    } else if (rgb.given || (!has(1) && !has(2) && !has(3) && file_.format != FileFormat::Bc5)) {
      std::fill_n(channels.begin(), 3, rgb.given ? lowerer.scalar(rgb.term, start) : channels[0]);
    }
    return channels;
  }

  Colour read(BakedMap map) {
    names_a_map_ = true;
    auto [usage, channel, fallback] = place_of(map);
    if (usage == Usage::Normal && maps_.contains(Usage::NormalGreenDown)) usage = Usage::NormalGreenDown;
    const auto number = [this](float value) { return job_.builder.f32(value); };
    if (!maps_.contains(usage))
      return {number(fallback[0]), number(fallback[1]), number(fallback[2]), number(1), true};
    if (std::ranges::count(packing_.reads, usage) == 0) packing_.reads.push_back(usage);
    const std::array texel = texel_of(usage);
    return {texel.at(channel.value_or(0)), texel[1], texel[2], texel[3], true};
  }

  /// As `Image::rgba` reads it.
  std::array<ir::Value, 4> texel_of(Usage usage) {
    const ir::Value image = job_.builder.external(
        static_cast<int>(std::ranges::find(packing_.reads, usage) - packing_.reads.begin()));
    const int count = channels_of(maps_.at(usage));
    const auto load = [&](int channel) { return canvas_.load(image, 0, 0, std::min(channel, count - 1)); };
    return {load(0), load(1), load(2), count == 4 ? load(3) : job_.builder.f32(1)};
  }

  [[nodiscard]] ir::Format stored_format() const {
    using enum ir::Format;
    if (file_.is_for_cards()) return Rgba8;
    if (file_.format == FileFormat::Png16) return packing_.channels == 1 ? Gray16 : Rgba16;
    return packing_.channels == 1 ? Gray8 : packing_.channels == 3 ? Rgb8 : Rgba8;
  }

  const ExportFile& file_;
  const MapFormats& maps_;
  Options options_;
  Compilation result_;
  Job job_;
  ir::Canvas canvas_;
  Packing packing_;
  bool names_a_map_ = false;
};

}  // namespace

Packing lower_file(const ExportFile& file, const MapFormats& maps, std::optional<std::array<int, 2>> size) {
  return FileLowering(file, maps, size.value_or(std::array{2, 2})).run(size.has_value());
}

Diagnostics problems_of(const ExportFile& file) {
  MapFormats all;
  for (const Usage usage : Options().usages) all[usage] = ir::Format::Rgba8;
  FileLowering lowering(file, all, {2, 2});
  const Packing packing = lowering.run(true);
  const auto knows_place = [](const ir::Node& node) {
    return node.op == ir::Op::PixelX || node.op == ir::Op::PixelY || node.op == ir::Op::Frame;
  };
  for (const Dispatch& stage : packing.plan.value().dispatches) {
    if (std::ranges::any_of(stage.program, knows_place))
      lowering.diagnostics().report(Code::BadValue, file.block->span,
                                    "a File packs the baked maps, so it cannot read a position or the time");
  }
  return std::move(lowering.diagnostics());
}

}  // namespace tilewright
