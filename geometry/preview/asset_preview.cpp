#include "geometry/preview/asset_preview.hpp"

#include <fmt/format.h>

#include "geometry/export/maps.hpp"
#include "grammar/text.hpp"
#include "runtime/progress.hpp"

namespace tilewright {
namespace {

std::pair<Model, View> stage_level(const Blueprint& blueprint, const PreviewOptions& preview, double aspect) {
  const Portion step(0.02);
  if (!preview.from_above) {
    Model model = blueprint.build({.level = {.gameplay = false}});
    std::vector<std::string_view> names;
    for (const Marker& marker : model.markers) {
      names.emplace_back(marker.name);
      if (!preview.marker.empty() && !same_word(marker.name, preview.marker)) continue;
      const View view = view_from_marker(model, marker, preview.heading);
      return {std::move(model), view};
    }
    if (!preview.marker.empty())
      throw Error(
          fmt::format("the map has no marker '{}'{}", preview.marker, did_you_mean(preview.marker, names)));
    if (preview.heading) throw Error("the map has no marker to look from, so a heading has no meaning");
  }
  Model model = blueprint.build({.level = {.ceilings = false, .gameplay = false}});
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
    const bool repeats_well = tile.instances == 0 || (host == Host::Ceiling && tile.effects.lights.empty());
    mesh.piece.cells =
        repeats_well
            ? std::clamp(static_cast<int>(std::ceil(blueprint.kit().surfaces()[tile.surface].coverage[0])), 1,
                         4)
            : 1;
  }
  mesh.piece.backing = blueprint.kit().add_surface({.colour = {0.1, 0.1, 0.105, 1}});
  Model model = blueprint.build(mesh);
  const View view = view_of_piece(model,
                                  host == Host::Wall    ? Face::Front
                                  : host == Host::Floor ? Face::Top
                                                        : Face::Bottom,
                                  aspect);
  return {std::move(model), view};
}

std::optional<Image> preview_asset(Baker& baker, const Asset& asset, const Options& options,
                                   const PreviewOptions& preview, Report& report) {
  Report own;
  Blueprint blueprint(baker.project(), asset, own);
  Options textures = options;
  textures.usages.assign(kMeshUsages.begin(), kMeshUsages.end());
  if (asset.kind == AssetKind::Sdf) textures.usages = {Usage::Picture};
  std::map<std::string, Compilation> compiled;
  for (const Asset& surface : blueprint.surfaces())
    own.add(compiled[surface.alias] = baker.compile(surface, textures));
  report.add(own);
  if (own.diagnostics.has_errors()) return std::nullopt;

  const double aspect = 1.0 * preview.size.width / preview.size.height;
  const auto [model, view] = asset.kind == AssetKind::Map ? stage_level(blueprint, preview, aspect)
                                                          : stage_piece(blueprint, preview, aspect);
  std::vector<Bake> bakes;
  for (const Surface& surface : model.surfaces) {
    const Portion step(0.05 / static_cast<double>(model.surfaces.size()));
    Bake& baked = bakes.emplace_back(surface.asset ? baker.bake_frame(compiled.at(surface.name), 0) : Bake{});
    if (baked.images.contains(Usage::Picture)) baked.images[Usage::BaseColor] = baked.images[Usage::Picture];
  }
  return render_preview(model, bakes, view, preview.size, preview.nearest);
}

}  // namespace tilewright
