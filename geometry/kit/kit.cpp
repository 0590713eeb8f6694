#include "geometry/kit/kit.hpp"

#include <algorithm>

#include "compiler/footprint.hpp"
#include "compiler/project/configure.hpp"
#include "geometry/kit/prop.hpp"

namespace tilewright {
namespace {

/// Where the copies start along one axis, in rising order.
std::vector<double> starts(const SolidSpec& solid, std::size_t axis) {
  std::vector<double> result(solid.repeat.at(axis));
  for (std::size_t i = 0; i < result.size(); ++i)
    result[i] = solid.position.at(axis) + static_cast<double>(i) * solid.spacing.at(axis);
  std::ranges::sort(result);
  result.erase(std::unique(result.begin(), result.end()), result.end());
  return result;
}

BoxGroup box_group(const SolidSpec& solid, const BoxSpec& box, int surface) {
  BoxGroup group{box.subtracts, surface, {}};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    auto& spans = group.spans.at(axis);
    for (const double start : starts(solid, axis)) {
      const std::array span{csg::snap(start), csg::snap(start + box.size.at(axis))};
      if (spans.empty() || span[0] > spans.back()[1]) spans.push_back(span);
      spans.back()[1] = span[1];
    }
  }
  return group;
}

PropGroup prop_group(const SolidSpec& solid, const MeshSpec& mesh, int prop) {
  PropGroup group{prop, {}, mesh.rotation, mesh.scale};
  for (const double z : starts(solid, 2)) {
    for (const double y : starts(solid, 1)) {
      for (const double x : starts(solid, 0)) group.positions.push_back({x, y, z});
    }
  }
  return group;
}

bool within_reach(const SolidSpec& solid, const Vector3& size) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::vector<double> all = starts(solid, axis);
    if (all.front() < -kMaxReach || all.back() + size.at(axis) > kMaxReach) return false;
  }
  return true;
}

}  // namespace

int Kit::add_surface(Surface surface) {
  surface.index = static_cast<int>(surfaces_.size());
  surfaces_.push_back(std::move(surface));
  return static_cast<int>(surfaces_.size()) - 1;
}

int Kit::surface(const Asset& asset) {
  const auto [entry, added] = surface_by_id_.try_emplace(asset.id());
  if (!added) return entry->second;
  const Footprint footprint = footprint_of(asset);
  Surface surface{
      .name = asset.alias, .asset = asset, .coverage = footprint.coverage, .wrap = footprint.wrap};
  for (int index = 1; index < variant_count(asset); ++index)
    surface.variants.push_back(this->surface(variant_of(asset, index)));
  return entry->second = add_surface(std::move(surface));
}

std::optional<int> Kit::surface(const Asset& tile, const SolidSpec& solid) {
  if (!solid.surface) return std::nullopt;
  std::optional<Asset> asset = inner_material(tile, solid.surface->value);
  if (!asset) asset = project_.resolve(solid.surface->value, solid.surface->span, Wanted::Surface, report_);
  return asset ? std::optional(surface(*asset)) : std::nullopt;
}

std::optional<int> Kit::prop(const MeshSpec& mesh, std::optional<int> worn) {
  if (!mesh.path) return std::nullopt;
  const auto [entry, added] = prop_by_source_.try_emplace({mesh.path->value, worn.value_or(-1)});
  if (!added) return entry->second;
  if (std::optional<Mesh> loaded = load_prop(*mesh.path, worn, *this)) {
    entry->second = static_cast<int>(props_.size());
    props_.push_back(std::move(*loaded));
  }
  return entry->second;
}

void Kit::add_solid(const Asset& tile, const SolidSpec& solid, TileModel& model) {
  const auto* box = std::get_if<BoxSpec>(&solid.shape);
  const auto* mesh = std::get_if<MeshSpec>(&solid.shape);
  const bool was_within_limit = model.instances <= kMaxInstances;
  model.instances += std::int64_t{solid.repeat[0]} * solid.repeat[1] * solid.repeat[2];
  const std::optional<int> worn = surface(tile, solid);
  const std::optional<int> loaded = mesh != nullptr ? prop(*mesh, worn) : std::nullopt;
  if (model.instances > kMaxInstances) {
    if (was_within_limit)
      report_.diagnostics.report(Code::Limit, solid.span, "the tile has more than 4 million instances");
  } else if (!within_reach(solid, box != nullptr ? box->size : Vector3{})) {
    report_.diagnostics.report(Code::Limit, solid.span,
                               "this reaches more than 1,000 m from the placement's origin");
  } else if (box != nullptr && worn) {
    model.boxes.push_back(box_group(solid, *box, *worn));
  } else if (loaded) {
    model.props.push_back(prop_group(solid, *mesh, *loaded));
  }
}

const TileModel& Kit::tile(const Asset& asset) {
  const auto [entry, added] = tiles_.try_emplace(asset.id());
  TileModel& model = entry->second;
  if (!added) return model;
  TileSpec spec = tile_spec(asset);
  model = {.alias = asset.alias,
           .surface = surface(asset),
           .blocking = spec.blocking,
           .fixture = spec.fixture,
           .host = spec.host,
           .effects = std::move(spec.effects)};
  for (const SolidSpec& solid : spec.solids) add_solid(asset, solid, model);
  model.instances += std::ssize(model.effects.attachments) + std::ssize(model.effects.lights) +
                     std::ssize(model.effects.emitters);
  return model;
}

const TileModel* Kit::tile(std::string_view alias, Span where) {
  const std::optional<Asset> asset = project_.resolve(alias, where, Wanted::Surface, report_);
  return asset ? &tile(*asset) : nullptr;
}

}  // namespace tilewright
