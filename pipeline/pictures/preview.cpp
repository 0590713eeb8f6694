#include "pipeline/pictures/preview.hpp"

#include <fmt/format.h>
#include <numbers>

#include "geometry/export/maps.hpp"
#include "geometry/light/bake_light.hpp"
#include "geometry/map/map_level.hpp"
#include "grammar/text.hpp"
#include "pipeline/tasks/task_graph.hpp"
#include "runtime/parallel.hpp"
#include "runtime/progress.hpp"

namespace tilewright {
namespace {

/// Nothing for a level with no marker, unless the options say where to stand.
std::optional<View> view_inside(const Model& level, const PreviewOptions& preview) {
  if (preview.eye) return view_from(level, *preview.eye, preview.heading, preview.pitch);
  std::vector<std::string_view> names;
  for (const Marker& marker : level.markers) {
    names.emplace_back(marker.name);
    if (!preview.marker.empty() && !same_word(marker.name, preview.marker)) continue;
    const View view = view_from_marker(level, marker, preview.heading);
    const double heading = std::atan2(view.target[0] - view.eye[0], view.eye[2] - view.target[2]);
    return view_from(level, view.eye, heading * 180 / std::numbers::pi, preview.pitch);
  }
  if (!preview.marker.empty())
    throw Error(
        fmt::format("the map has no marker '{}'{}", preview.marker, did_you_mean(preview.marker, names)));
  if (preview.heading || preview.pitch)
    throw Error("the map has no marker to look from, so a heading or a pitch has no meaning");
  return std::nullopt;
}

struct Staged {
  Model model;
  View view;
  bool is_inside = false;
};

/// A Map that has a Lighting is shown in that alone. Any other is a blockout, which must be seen even if it
/// is dark.
Staged stage_level(const Blueprint& blueprint, const PreviewOptions& preview, double aspect) {
  const Portion step(0.03);
  LevelOptions options{.agent = preview.agent, .divide_lit = false, .navigation = false};
  const auto has_daylight = [](const Model& level) { return level.lighting.sun || level.lighting.sky; };
  if (!preview.from_above) {
    Model level = blueprint.build({.level = options});
    if (const std::optional<View> view = view_inside(level, preview)) {
      if (!blueprint.has_lighting() && !has_daylight(level) && level.effects.lights.empty())
        level.effects.lights.push_back(lantern_for(*view));
      return {std::move(level), *view, true};
    }
  }
  options.gameplay = false;
  options.ceilings = blueprint.has_lighting();  // Their backs are not drawn.
  Model level = blueprint.build({.level = options});
  if (!blueprint.has_lighting() && !has_daylight(level)) level.lighting = light_for_cutaway(level);
  const View view = view_from_above(level, aspect);
  return {std::move(level), view};
}

/// The images that a surface shows in a picture.
Maps shown_frame(Baker& baker, const Compilation& compilation) {
  Maps images = baker.bake_frame(compilation, 0).images;
  if (images.contains(Usage::Picture)) images[Usage::BaseColor] = images[Usage::Picture];
  return images;
}

Image preview_swatch(const CompiledAsset& shown, SwatchShape shape, const Shot& shot) {
  const TextureInfo& info = shown.compilation.info;
  const Surface surface{.asset = shown.asset,
                        .coverage = info.coverage,
                        .wrap = info.wrap,
                        .emission_strength = info.emission_strength};
  return render_swatch(surface, shown_frame(*shown.baker, shown.compilation), shape, shot);
}

std::vector<Maps> worn_images(Model& model, const CompiledAssets& compiled, const CompiledAsset& shown) {
  const Portion step(0.05);
  std::map<std::string, const Compilation*> textures;
  for (const std::size_t surface : shown.surfaces)
    textures[compiled[surface].asset.alias] = &compiled[surface].compilation;
  return images_of(model, *shown.baker,
                   [&](const Asset& asset) -> const Compilation& { return *textures.at(asset.alias); });
}

Image preview_level(const CompiledAssets& compiled, const CompiledAsset& shown, const PreviewOptions& preview,
                    Shot shot) {
  auto [level, view, is_inside] =
      stage_level(*shown.blueprint, preview, 1.0 * shot.size.width / shot.size.height);
  shot.view = view;
  shot.shows_sky = is_inside;
  const std::vector<Maps> images = worn_images(level, compiled, shown);
  const LightQuality quality =
      preview.light.value_or(suits_draft_bake(level) ? LightQuality::Draft : LightQuality::Off);
  if (quality == LightQuality::Off) return render_preview(level, images, nullptr, shot);
  std::optional<Portion> step(std::in_place, 0.01);
  const charts::ModelCharts charts = charts::unwrap_level(level);
  step.emplace(quality == LightQuality::Final ? 0.7 : 0.35);
  const BakedLight baked = bake_light(level, charts, images, quality);
  step.reset();
  return render_preview(level, images, &baked, shot);
}

}  // namespace

std::vector<Maps> images_of(Model& model, Baker& baker, const CompilationOf& compilation_of,
                            std::vector<Maps> images) {
  images.resize(model.surfaces.size());
  parallel_for(images.size(), [&](std::size_t i) {
    Surface& surface = model.surfaces[i];
    if (!surface.asset) return;
    const Compilation& compilation = compilation_of(*surface.asset);
    surface.emission_strength = compilation.info.emission_strength;
    if (images[i].empty()) images[i] = shown_frame(baker, compilation);
  });
  return images;
}

bool suits_draft_bake(const Model& level) { return charts::estimate_texels(level) < kMaxLightmapTexels / 2; }

PieceOptions staged_piece(Blueprint& blueprint, PieceOptions piece) {
  if (piece.cells != 0) return piece;
  const TileModel& tile = *blueprint.tile();
  const bool repeats_well =
      !tile.fit &&
      (tile.instances == 0 || (host_of(tile, piece) == Host::Ceiling && tile.effects.lights.empty()));
  const double metres = blueprint.kit().surfaces()[tile.surface].coverage[0];
  piece.cells = repeats_well ? std::clamp(static_cast<int>(std::ceil(metres)), 1, 4) : 1;
  return piece;
}

std::pair<Model, View> stage_piece(Blueprint& blueprint, const PreviewOptions& preview, double aspect) {
  const Portion step(0.02);
  MeshOptions mesh{.piece = staged_piece(blueprint, preview.piece)};
  const Host host = host_of(*blueprint.tile(), mesh.piece);
  mesh.piece.backing = blueprint.kit().add_surface({.colour = {0.1, 0.1, 0.105, 1}});
  Model model = blueprint.build(mesh);
  model.lighting = light_for_piece(model, host);
  const View view = view_of_piece(model, host, aspect);
  return {std::move(model), view};
}

CompileSettings preview_settings(Options options, const PreviewOptions& preview) {
  options.usages.assign(kMeshUsages.begin(), kMeshUsages.end());
  CompileSettings settings{.purpose = Purpose::Show,
                           .options = std::move(options),
                           .piece = preview.piece,
                           .light = preview.light == LightQuality::Off ? preview.light : std::nullopt,
                           .survey = LevelOptions{.agent = preview.agent}};
  settings.piece.cells = std::max(1, settings.piece.cells);
  return settings;
}

Image preview_of(const CompiledAssets& compiled, std::size_t index, const PreviewOptions& preview) {
  const CompiledAsset& shown = compiled.at(index);
  if (preview.is_plan && shown.asset.kind() == AssetKind::Map) {
    const Model level = shown.blueprint->build({.level = {.agent = preview.agent}});
    return floor_plan(level, shown.blueprint->level()->reachability(), preview.size);
  }
  Shot shot{.size = preview.size, .nearest = preview.nearest, .glare = !preview.no_glare};
  if (shown.asset.kind() == AssetKind::Map) return preview_level(compiled, shown, preview, shot);
  if (preview.shape && shown.compilation.plan) return preview_swatch(shown, *preview.shape, shot);
  auto [model, view] = stage_piece(*shown.blueprint, preview, 1.0 * preview.size.width / preview.size.height);
  shot.view = view;
  const std::vector<Maps> images = worn_images(model, compiled, shown);
  return render_preview(model, images, nullptr, shot);
}

int sheet_columns(std::size_t count, int wanted, const PreviewOptions& preview) {
  const int columns = wanted != 0 ? wanted : static_cast<int>(std::ceil(std::sqrt(count)));
  if (!fits_on_sheet(count, columns, preview.size))
    throw Error("the contact sheet would be more than 16,384 pixels a side; choose a smaller size");
  return columns;
}

Image contact_sheet_of(const CompiledAssets& compiled, std::size_t count, int columns,
                       const PreviewOptions& preview) {
  columns = sheet_columns(count, columns, preview);
  std::vector<LabelledPicture> pictures(count);
  TaskGraph tasks;
  for (std::size_t i = 0; i < count; ++i) {
    pictures[i].label = compiled[i].asset.alias;
    tasks.add(pictures[i].label, 1, [&, i] { pictures[i].picture = preview_of(compiled, i, preview); });
  }
  tasks.run();
  return contact_sheet(pictures, columns);
}

std::optional<Image> preview_asset(const Input& input, const Options& options, const PreviewOptions& preview,
                                   Report& report) {
  Report own;
  const CompiledAssets compiled = compile_asset(input, preview_settings(options, preview), own);
  report.add(own);
  return own.diagnostics.has_errors() ? std::nullopt : std::optional(preview_of(compiled, 0, preview));
}

}  // namespace tilewright
