#include <algorithm>
#include <ranges>

#include "compiler/channels/neighbourhood.hpp"
#include "compiler/colour/palette.hpp"
#include "compiler/recipe/lower.hpp"
#include "compiler/recipe/surface.hpp"

namespace tilewright {
namespace {

using ir::Value;

/// How many depths away occlusion looks; a joint's far wall is rarely more distant.
constexpr double kOcclusionReach = 3;

const Block& output_of(const Block& tile) {
  static const Block kDefaults{.spec = schema::tile().child(word_for(BlockKind::Output))};
  const Block* given = tile.child(BlockKind::Output);
  return given != nullptr ? *given : kDefaults;
}

std::array<double, 2> coverage_of(const Block& tile) {
  return {tile.get(key::tile::kCoverage)[0], tile.get(key::tile::kCoverage)[1]};
}

struct Appearance {
  Value height;
  SurfaceValues finish;
};

Appearance appearance_of(RecipeLowerer& lowerer, const Asset& tile) {
  const Value height = lowerer.final_height(lowerer.start(), tile.root()->span);
  if (const std::optional<SurfaceValues> materials = lower_materials(lowerer, tile))
    return {height, *materials};
  const Block* colorize = tile.root()->child(BlockKind::Colorize);
  return {height, SurfaceValues::plain(colorize != nullptr ? lower_colorize(lowerer, *colorize, height)
                                                           : Colour::grey(height))};
}

/// A variant changes the ids of units that lie clear of the border, and fades to other noise towards the
/// middle, so nothing is seen twice where it meets the first look. That look is kept along the border, as far
/// in as the occlusion of a neighbour can see.
Appearance vary(const Appearance& first, const Asset& tile, Job& job, Environment environment,
                const ir::Canvas& canvas) {
  const std::array coverage = coverage_of(*tile.root());
  const double reach =
      kOcclusionReach * output_of(*tile.root()).get(key::output::kDepth) / std::ranges::min(coverage);
  const double margin =
      std::min(0.15, reach + 2.0 * canvas.pixelate() / std::min(canvas.width(), canvas.height()));
  const Value inset = 0.5 - max(abs(canvas.uv().x - 0.5), abs(canvas.uv().y - 0.5));
  environment.variation = {tile.variant, margin + 0.01, smoothstep(margin + 0.01, margin + 0.16, inset)};
  RecipeLowerer lowerer(*tile.root(), job, environment, canvas, coverage);
  const Appearance own = appearance_of(lowerer, tile);
  const Value soft = smoothstep(margin, margin + 0.01, inset);
  const Value mask = environment.palette.empty() ? soft : round(soft);
  return {blend(first.height, own.height, mask), mix(first.finish, own.finish, mask)};
}

/// Relief is in metres, so normals and occlusion look the same at every resolution.
void add_relief(Channels& channels, const Block& tile, const ir::Canvas& canvas, Value relief) {
  constexpr int kDirections = 8;
  const double depth = output_of(tile).get(key::output::kDepth);
  const PixelSize pixel{coverage_of(tile)[0] / canvas.width(), coverage_of(tile)[1] / canvas.height()};
  const Value plane = canvas.plane(relief * depth);
  channels.normal = normal_of(canvas, plane, pixel);
  if (const double strength = output_of(tile).get(key::output::kOcclusion); strength > 0) {
    channels.occlusion =
        1 - mean_horizon(canvas, plane, pixel, kOcclusionReach * depth, kDirections) * strength;
  }
}

Palette own_palette(const Field& path, Job& job) {
  const SourceReader& reader = job.project.reader();
  job.result.dependencies.insert(path.text);
  try {
    if (std::optional<std::string> text = reader.read("", path.text, kMaxSourceBytes))
      return parse_palette(Source(reader.prefix + path.text, std::move(*text)), job.diagnostics());
    throw Error("there is no such file");
  } catch (const Error& error) {
    job.diagnostics().report(Code::Unresolved, path.span, "cannot use '" + path.text + "': " + error.what());
    return {};
  }
}

Channels tile_channels(const Asset& tile, Job& job, const ir::Canvas& canvas,
                       std::optional<float> fixed_time) {
  const Field& path = (*tile.root())[key::tile::kPalette];
  const Palette palette =
      path.given && job.options.palette.empty() ? own_palette(path, job) : job.options.palette;
  const Environment environment{palette, fixed_time};
  RecipeLowerer lowerer(*tile.root(), job, environment, canvas, coverage_of(*tile.root()));
  Appearance appearance = appearance_of(lowerer, tile);
  if (tile.variant > 0) appearance = vary(appearance, tile, job, environment, canvas);
  Channels channels = channels_of(appearance.finish);
  channels.height = appearance.height;
  add_relief(channels, *tile.root(), canvas, appearance.height + appearance.finish.detail);
  channels.picture = lower_shown_field(lowerer, lowerer.start());
  lowerer.check_unused();
  for (const Block* material : tile.root()->all(BlockKind::Material))
    lower_material_at(*material, {lowerer.no_id(), canvas.uv()}, lowerer, lowerer.coverage());

  return channels;
}

}  // namespace

Value lower_final_height(RecipeLowerer& lowerer, const Context& context) {
  const Block& tile = lowerer.root();
  if (const Block* output = tile.child(BlockKind::Output);
      output != nullptr && (*output)[key::output::kHeight].given) {
    return sat(
        lowerer.scalar((*output)[key::output::kHeight], lowerer.enter((*output)[key::kSpace], context)));
  }
  for (const auto& child : std::views::reverse(tile.children)) {
    const Block& block = *child;
    if (block.is(BlockKind::Colorize)) return sat(lowerer.scalar(block[key::colorize::kSource], context));
    if (block.is(BlockKind::Noise) || block.is(BlockKind::Pattern) || block.is(BlockKind::Height))
      return sat(lowerer.named(block, context, block.span));
  }
  return lowerer.number(0.5);
}

Lowered lower_tile(const Asset& asset, Job& job) {
  const Block& tile = *asset.root();
  TextureInfo& info = job.result.info;
  info.name = display_name(tile);
  info.layers = layer_names(tile);
  const std::array coverage = coverage_of(tile);
  info.depth = output_of(tile).get(key::output::kDepth);
  if (const Block* animation = tile.child(BlockKind::Animation)) {
    info.frames = animation->get(key::animation::kFrames);
    info.fps = animation->get(key::animation::kFps);
    info.looping = animation->get(key::animation::kLooping);
  }
  const std::array authored{tile.get(key::root::kSize)[0] * coverage[0],
                            tile.get(key::root::kSize)[1] * coverage[1]};
  const ir::Canvas canvas =
      job.canvas(authored[0], authored[1], tile.get(key::kWrap),
                 tile.where(tile.mentions(key::root::kSize) ? key::root::kSize : key::tile::kCoverage),
                 tile.get(key::tile::kPixelate));
  return {canvas,
          tile_channels(asset, job, canvas, std::nullopt),
          {static_cast<int>(std::min(authored[0], 1e9)), static_cast<int>(std::min(authored[1], 1e9))},
          tile.get(key::kSeed),
          info.frames};
}

Channels lower_embedded(const Asset& asset, Job& job, const ir::Canvas& host, float time) {
  const Block& root = *asset.root();
  const bool is_tile = asset.kind() == AssetKind::Tile;
  const double scale =
      host.width() / (root.get(key::root::kSize)[0] * (is_tile ? root.get(key::tile::kCoverage)[0] : 1));
  const double block =
      is_tile && root.get(key::tile::kPixelate) > 1
          ? std::clamp<double>(std::round(root[key::tile::kPixelate].number() * scale), 1, kMaxSide)
          : 1;
  const ir::Canvas canvas(job.builder, host.width(), host.height(), root.get(key::kWrap), scale,
                          static_cast<int>(block));
  return is_tile ? tile_channels(asset, job, canvas, time)
                 : material_channels(root, job, {job.options.palette, time}, canvas);
}

}  // namespace tilewright
