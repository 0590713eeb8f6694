#include <algorithm>
#include <ranges>

#include "compiler/channels/neighbourhood.hpp"
#include "compiler/recipe/finish.hpp"
#include "compiler/recipe/lower.hpp"

namespace tilewright {
namespace {

using ir::Value;

/// How many depths away occlusion looks; a joint's far wall is rarely more distant.
constexpr double kOcclusionReach = 3;

const Block& output_of(const Block& tile) {
  static const Block kDefaults{.spec = schema::tile().child("Output")};
  const Block* given = tile.child("Output");
  return given != nullptr ? *given : kDefaults;
}

std::array<double, 2> coverage_of(const Block& tile) {
  return {tile["coverage"].numbers[0], tile["coverage"].numbers[1]};
}

struct Look {
  Value height;
  Finish finish;
};

Look look_of(Fields& fields, const Asset& tile) {
  const Value height = fields.final_height(fields.start(), tile.root->span);
  if (const std::optional<Finish> materials = lower_materials(fields, tile)) return {height, *materials};
  const Block* colorize = tile.root->child("Colorize");
  return {height, Finish::plain(colorize != nullptr ? lower_colorize(fields, *colorize, height)
                                                    : Colour::grey(height))};
}

/// A variant changes the ids of units that lie clear of the border, and fades to other noise towards the
/// middle, so nothing is seen twice where it meets the first look. That look is kept along the border, as far
/// in as the occlusion of a neighbour can see.
Look vary(const Look& first, const Asset& tile, Job& job, const ir::Canvas& canvas) {
  const std::array coverage = coverage_of(*tile.root);
  const double reach = kOcclusionReach * output_of(*tile.root)["depth"].number() / std::ranges::min(coverage);
  const double margin =
      std::min(0.15, reach + 2.0 * canvas.pixelate() / std::min(canvas.width(), canvas.height()));
  const Value inset = 0.5 - max(abs(canvas.uv().x - 0.5), abs(canvas.uv().y - 0.5));
  job.variation = {tile.variant, margin + 0.01, smoothstep(margin + 0.01, margin + 0.16, inset)};
  Fields fields(*tile.root, job, canvas, coverage);
  const Look own = look_of(fields, tile);
  job.variation.reset();
  const Value soft = smoothstep(margin, margin + 0.01, inset);
  const Value mask = job.palette.empty() ? soft : round(soft);
  return {blend(first.height, own.height, mask), mix(first.finish, own.finish, mask)};
}

/// Relief is in metres, so normals and occlusion look the same at every resolution.
void add_relief(Channels& channels, const Block& tile, const ir::Canvas& canvas, Value relief) {
  constexpr int kDirections = 8;
  const double depth = output_of(tile)["depth"].number();
  const PixelSize pixel{coverage_of(tile)[0] / canvas.width(), coverage_of(tile)[1] / canvas.height()};
  const Value plane = canvas.plane(relief * depth);
  channels.normal = normal_of(canvas, plane, pixel);
  if (const double strength = output_of(tile)["occlusion"].number(); strength > 0) {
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

Channels tile_channels(const Asset& tile, Job& job, const ir::Canvas& canvas) {
  if (const Field& path = (*tile.root)["palette"]; path.given && job.options.palette.empty())
    job.palette = own_palette(path, job);
  Fields fields(*tile.root, job, canvas, coverage_of(*tile.root));
  Look look = look_of(fields, tile);
  if (tile.variant > 0) look = vary(look, tile, job, canvas);
  Channels channels = channels_of(look.finish);
  channels.height = look.height;
  add_relief(channels, *tile.root, canvas, look.height + look.finish.detail);
  channels.picture = lower_shown_field(fields, fields.start());
  fields.check_unused();
  for (const Block* material : tile.root->all("Material"))
    lower_material_at(*material, {fields.no_id(), canvas.uv()}, fields, fields.coverage());
  job.palette = job.options.palette;
  return channels;
}

}  // namespace

Value lower_final_height(Fields& fields, const Context& context) {
  const Block& tile = fields.root();
  if (const Block* output = tile.child("Output"); output != nullptr && (*output)["height"].given) {
    return sat(fields.scalar((*output)["height"], fields.enter((*output)["space"], context)));
  }
  for (const auto& child : std::views::reverse(tile.children)) {
    const Block& block = *child;
    if (block.is("Colorize")) return sat(fields.scalar(block["source"], context));
    if (block.is("Noise") || block.is("Pattern") || block.is("Height"))
      return sat(fields.named(block, context, block.span));
  }
  return fields.number(0.5);
}

Lowered lower_tile(const Asset& asset, Job& job) {
  const Block& tile = *asset.root;
  TextureInfo& info = job.result.info;
  info.name = display_name(tile);
  const std::array coverage = coverage_of(tile);
  info.depth = output_of(tile)["depth"].number();
  if (const Block* animation = tile.child("Animation")) {
    info.frames = (*animation)["frames"].integer();
    info.fps = (*animation)["fps"].number();
    info.looping = (*animation)["looping"].flag();
  }
  const std::array authored{tile["size"].numbers[0] * coverage[0], tile["size"].numbers[1] * coverage[1]};
  const ir::Canvas canvas =
      job.canvas(authored[0], authored[1], wrap_of(tile["wrap"]),
                 tile.where(tile.mentions("size") ? "size" : "coverage"), tile["pixelate"].integer());
  return {canvas,
          tile_channels(asset, job, canvas),
          {static_cast<int>(std::min(authored[0], 1e9)), static_cast<int>(std::min(authored[1], 1e9))},
          tile["seed"].seed,
          info.frames};
}

Channels lower_embedded(const Asset& asset, Job& job, const ir::Canvas& host, float time) {
  const Block& root = *asset.root;
  const bool is_tile = asset.kind == AssetKind::Tile;
  const double scale = host.width() / (root["size"].numbers[0] * (is_tile ? root["coverage"].numbers[0] : 1));
  const double block = is_tile && root["pixelate"].integer() > 1
                           ? std::clamp<double>(std::round(root["pixelate"].number() * scale), 1, kMaxSide)
                           : 1;
  const ir::Canvas canvas(job.builder, host.width(), host.height(), wrap_of(root["wrap"]), scale,
                          static_cast<int>(block));
  const TextureInfo info = job.result.info;
  job.embedded_time = time;
  const Channels channels =
      is_tile ? tile_channels(asset, job, canvas) : material_channels(root, job, canvas);
  job.embedded_time.reset();
  job.result.info = info;
  return channels;
}

}  // namespace tilewright
