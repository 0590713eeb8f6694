#include "pipeline/pictures/preview.hpp"

#include <fmt/format.h>
#include <numbers>

#include "geometry/export/maps.hpp"
#include "grammar/text.hpp"
#include "pipeline/tasks/task_graph.hpp"
#include "runtime/progress.hpp"

namespace tilewright {
namespace {

std::pair<Model, View> stage_level(const Blueprint& blueprint, const PreviewOptions& preview, double aspect) {
  const Portion step(0.02);
  if (!preview.from_above) {
    Model model = blueprint.build({.level = {.agent = preview.agent, .navigation = false}});
    const auto seen_from = [&](const Vector3& eye, std::optional<double> heading) {
      const View view = view_from(model, eye, heading, preview.pitch);
      return std::pair(std::move(model), view);
    };
    if (preview.eye) return seen_from(*preview.eye, preview.heading);
    std::vector<std::string_view> names;
    for (const Marker& marker : model.markers) {
      names.emplace_back(marker.name);
      if (!preview.marker.empty() && !same_word(marker.name, preview.marker)) continue;
      const View view = view_from_marker(model, marker, preview.heading);
      return seen_from(view.eye, std::atan2(view.target[0] - view.eye[0], view.eye[2] - view.target[2]) *
                                     180 / std::numbers::pi);
    }
    if (!preview.marker.empty())
      throw Error(
          fmt::format("the map has no marker '{}'{}", preview.marker, did_you_mean(preview.marker, names)));
    if (preview.heading || preview.pitch)
      throw Error("the map has no marker to look from, so a heading or a pitch has no meaning");
  }
  Model model = blueprint.build({.level = {.agent = preview.agent, .ceilings = false, .gameplay = false}});
  const View view = view_from_above(model, aspect);
  return {std::move(model), view};
}

}  // namespace

std::pair<Model, View> stage_piece(Blueprint& blueprint, const PreviewOptions& preview, double aspect) {
  const Portion step(0.02);
  const TileModel& tile = *blueprint.tile();
  MeshOptions mesh{.piece = preview.piece};
  const Host host = host_of(tile, mesh.piece);
  if (mesh.piece.cells == 0) {
    const bool repeats_well =
        !tile.fit && (tile.instances == 0 || (host == Host::Ceiling && tile.effects.lights.empty()));
    mesh.piece.cells =
        repeats_well
            ? std::clamp(static_cast<int>(std::ceil(blueprint.kit().surfaces()[tile.surface].coverage[0])), 1,
                         4)
            : 1;
  }
  mesh.piece.backing = blueprint.kit().add_surface({.colour = {0.1, 0.1, 0.105, 1}});
  Model model = blueprint.build(mesh);
  const View view = view_of_piece(model, host, aspect);
  return {std::move(model), view};
}

CompileSettings preview_settings(Options options, const PreviewOptions& preview) {
  options.usages.assign(kMeshUsages.begin(), kMeshUsages.end());
  CompileSettings settings{.purpose = Purpose::Show,
                           .options = std::move(options),
                           .piece = preview.piece,
                           .survey = LevelOptions{.agent = preview.agent}};
  settings.piece.cells = std::max(1, settings.piece.cells);
  return settings;
}

Image preview_of(const CompiledAssets& compiled, std::size_t index, const PreviewOptions& preview) {
  const CompiledAsset& shown = compiled.at(index);
  if (preview.is_plan && shown.asset.kind() == AssetKind::Map)
    return floor_plan(shown.blueprint->build({.level = {.agent = preview.agent}}), preview.size);
  const double aspect = 1.0 * preview.size.width / preview.size.height;
  const auto [model, view] = shown.asset.kind() == AssetKind::Map
                                 ? stage_level(*shown.blueprint, preview, aspect)
                                 : stage_piece(*shown.blueprint, preview, aspect);
  std::map<std::string, const Compilation*> textures;
  for (const std::size_t surface : shown.surfaces)
    textures[compiled[surface].asset.alias] = &compiled[surface].compilation;
  std::vector<Bake> bakes;
  for (const Surface& surface : model.surfaces) {
    const Portion step(0.05 / static_cast<double>(model.surfaces.size()));
    Bake& baked =
        bakes.emplace_back(surface.asset ? shown.baker->bake_frame(*textures.at(surface.name), 0) : Bake{});
    if (baked.images.contains(Usage::Picture)) baked.images[Usage::BaseColor] = baked.images[Usage::Picture];
  }
  return render_preview(model, bakes, view, preview.size, preview.nearest);
}

Image contact_sheet_of(const CompiledAssets& compiled, std::size_t count, int columns,
                       const PreviewOptions& preview) {
  if (columns == 0) columns = static_cast<int>(std::ceil(std::sqrt(count)));
  const double rows = std::ceil(static_cast<double>(count) / columns);
  if (std::max(1.0 * columns * preview.size.width, rows * preview.size.height) > kMaxSide)
    throw Error("the contact sheet would be more than 16,384 pixels a side; choose a smaller size");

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
