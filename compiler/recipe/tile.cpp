#include <algorithm>
#include <numeric>
#include <ranges>

#include "compiler/channels/neighbourhood.hpp"
#include "compiler/colour/palette.hpp"
#include "compiler/recipe/layers.hpp"
#include "compiler/recipe/lower.hpp"

namespace tilewright {
namespace {

using ir::Value;

/// How many depths away occlusion looks; a joint's far wall is rarely more distant.
constexpr double kOcclusionReach = 3;

struct Appearance {
  Value height;
  SurfaceValues finish;
};

/// The mean of the Tile's `samples`. They lie on a lattice that puts one in each row and each column of the
/// pixel.
Appearance appearance_of(LayerStack& stack) {
  RecipeLowerer& lowerer = stack.lowerer();
  const ir::Canvas& canvas = lowerer.canvas();
  const int count = lowerer.root().get(key::tile::kSamples);
  if (count == 1) return {stack.height(canvas.uv()), stack.finish(canvas.uv())};
  constexpr std::array kRotatedGrid{1, 3, 0, 2};
  auto stride = static_cast<int>(std::sqrt(count));
  while (std::gcd(stride, count) != 1) ++stride;
  const auto shift = [&](int step, int side) {
    return ((step + 0.5) / count - 0.5) * canvas.pixelate() / side;
  };
  const auto sampled = [&](int i) {
    const ir::Point at{
        canvas.uv().x + shift(i, canvas.width()),
        canvas.uv().y + shift(count == 4 ? kRotatedGrid.at(i) : i * stride % count, canvas.height())};
    lowerer.add_sample(at);
    return Appearance{stack.height(at), stack.finish(at)};
  };
  Appearance mean = sampled(0);
  for (int i = 1; i < count; ++i) {
    const Appearance next = sampled(i);
    const Value share = lowerer.number(1.0 / (i + 1));
    mean = {blend(mean.height, next.height, share), mix(mean.finish, next.finish, share)};
  }
  if (mean.finish.strict) mean.finish.colour = nearest(mean.finish.colour, lowerer.palette());
  return mean;
}

/// Never 0, since heights are passed between Tiles in metres.
double depth_of_tile(const Block& tile) { return std::max(output_of(tile).get(key::output::kDepth), 1e-9); }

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
  LayerStack stack(lowerer, tile, depth_of_tile(*tile.root()), job.options.omit_layer);
  const Appearance own = appearance_of(stack);
  const Value soft = smoothstep(margin, margin + 0.01, inset);
  const Value mask = environment.palette.empty() ? soft : round(soft);
  return {blend(first.height, own.height, mask), mix(first.finish, own.finish, mask)};
}

/// Relief is in metres, so normals and occlusion look the same at every resolution.
void add_relief(Channels& channels, const LayerStack& stack, Value relief) {
  const Block& tile = stack.lowerer().root();
  const ir::Canvas& canvas = stack.lowerer().canvas();
  constexpr int kDirections = 8;
  const double depth = output_of(tile).get(key::output::kDepth);
  const PixelSize pixel{coverage_of(tile)[0] / canvas.width(), coverage_of(tile)[1] / canvas.height()};
  const Value plane = canvas.plane(relief * depth);
  const auto horizon_of = [&](Value heights) {
    return mean_horizon(canvas, heights, pixel, kOcclusionReach * depth, kDirections);
  };
  const double strength = output_of(tile).get(key::output::kOcclusion);
  if (stack.regions() == 0) {
    channels.normal = normal_of(canvas, plane, pixel);
    if (strength > 0) channels.occlusion = 1 - horizon_of(plane) * strength;
    return;
  }
  const Value regions = canvas.plane(stack.region_at(canvas.uv()));
  channels.normal = normal_within(canvas, plane, regions, pixel);
  if (strength == 0) return;
  // To each region, all the others lie far below.
  Value horizon = canvas.builder().f32(0);
  for (int number = 0; number <= stack.regions(); ++number) {
    const Value is_in = equal(canvas.load(regions), number);
    horizon = select(is_in, horizon_of(canvas.plane(select(is_in, canvas.load(plane), -1e3))), horizon);
  }
  channels.occlusion = 1 - horizon * strength;
}

Channels tile_channels(const Asset& tile, Job& job, const ir::Canvas& canvas,
                       std::optional<float> fixed_time) {
  const Palette palette = palette_of(*tile.root(), job);
  const Environment environment{palette, fixed_time};
  RecipeLowerer lowerer(*tile.root(), job, environment, canvas, coverage_of(*tile.root()));
  LayerStack stack(lowerer, tile, depth_of_tile(*tile.root()), job.options.omit_layer);
  Appearance appearance = appearance_of(stack);
  if (tile.variant > 0) appearance = vary(appearance, tile, job, environment, canvas);
  Channels channels = channels_of(appearance.finish);
  channels.height = appearance.height;
  add_relief(channels, stack, appearance.height + appearance.finish.detail);
  channels.picture = lower_shown_field(lowerer, lowerer.start());
  lowerer.check_unused();
  for (const Block* material : tile.root()->all(BlockKind::Material))
    lower_material_at(*material, {lowerer.no_id(), canvas.uv()}, lowerer, lowerer.coverage());

  return channels;
}

}  // namespace

const Block& output_of(const Block& tile) {
  static const Block kDefaults{.spec = schema::tile().child(word_for(BlockKind::Output))};
  const Block* given = tile.child(BlockKind::Output);
  return given != nullptr ? *given : kDefaults;
}

std::array<double, 2> coverage_of(const Block& tile) {
  return {tile.get(key::tile::kCoverage)[0], tile.get(key::tile::kCoverage)[1]};
}

Palette palette_of(const Block& tile, Job& job) {
  const Field& path = tile[key::tile::kPalette];
  if (!path.given || !job.options.palette.empty()) return job.options.palette;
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

const Block* height_source(const Block& tile) {
  if (output_of(tile)[key::output::kHeight].given) return &output_of(tile);
  for (const auto& child : std::views::reverse(tile.children)) {
    if (child->is(BlockKind::Colorize) || child->is(BlockKind::Noise) || child->is(BlockKind::Pattern) ||
        child->is(BlockKind::Height))
      return child.get();
  }
  return nullptr;
}

Value lower_own_height(RecipeLowerer& lowerer, const Context& context) {
  const Block* source = height_source(lowerer.root());
  if (source == nullptr) return lowerer.number(0.5);
  if (source->is(BlockKind::Output))
    return lowerer.scalar((*source)[key::output::kHeight], lowerer.enter((*source)[key::kSpace], context));
  if (source->is(BlockKind::Colorize)) return lowerer.scalar((*source)[key::colorize::kSource], context);
  return lowerer.named(*source, context, source->span);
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
  const std::array authored{std::max(1.0, std::round(tile.get(key::root::kSize)[0] * coverage[0])),
                            std::max(1.0, std::round(tile.get(key::root::kSize)[1] * coverage[1]))};
  const ir::Canvas canvas = job.canvas(
      authored[0], authored[1], tile.get(key::kWrap),
      tile.mentions(key::root::kSize) ? tile.where(key::root::kSize) : tile.where(key::tile::kCoverage),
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
