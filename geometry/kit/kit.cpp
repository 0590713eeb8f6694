#include "geometry/kit/kit.hpp"

#include <algorithm>

#include "compiler/footprint.hpp"
#include "compiler/project/configure.hpp"
#include "compiler/schema/schema.hpp"
#include "geometry/kit/prop.hpp"

namespace tilewright {
namespace {

Vector3 normalised(Vector3 v) {
  const double length = std::hypot(v[0], v[1], v[2]);
  return length > 0 ? Vector3{v[0] / length, v[1] / length, v[2] / length} : v;
}

Effects read_effects(const std::shared_ptr<const Block>& tile) {
  const auto position = [](const Block& effect) {
    const Block* attachment = effect["attach"].term.target;
    return attachment != nullptr ? (*attachment)["position"].numbers : Vector3{};
  };
  Effects effects;
  for (const auto& child : tile->children) {
    const Block& block = *child;
    if (block.is("Attachment")) {
      effects.attachments.push_back(
          {block.name, block["position"].numbers, normalised(block["direction"].numbers)});
    } else if (block.is("Light")) {
      effects.lights.push_back({block.name, position(block), block["color"].colours[0],
                                block["intensity"].number(), block["range"].number(),
                                block["flicker"].number(), block["lift"].number()});
    } else if (block.is("Particles")) {
      effects.emitters.push_back(
          {block.name, position(block), normalised(block["direction"].numbers), {tile, &block}});
    }
  }
  return effects;
}

/// Where the copies start along one axis, in rising order.
std::vector<double> starts(const Block& solid, std::size_t axis) {
  std::vector<double> result(solid["repeat"].integer(axis));
  for (std::size_t i = 0; i < result.size(); ++i) {
    result[i] =
        solid["position"].numbers.at(axis) + static_cast<double>(i) * solid["spacing"].numbers.at(axis);
  }
  std::ranges::sort(result);
  result.erase(std::unique(result.begin(), result.end()), result.end());
  return result;
}

BoxGroup read_box(const Block& box, int surface) {
  BoxGroup group{box["operation"].text == "Subtract", surface, {}};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    auto& spans = group.spans.at(axis);
    for (const double start : starts(box, axis)) {
      const std::array span{csg::snap(start), csg::snap(start + box["size"].numbers.at(axis))};
      if (spans.empty() || span[0] > spans.back()[1]) spans.push_back(span);
      spans.back()[1] = span[1];
    }
  }
  return group;
}

PropGroup read_prop(const Block& mesh, int prop) {
  PropGroup group{prop, {}, mesh["rotation"].numbers, mesh["scale"].numbers};
  for (const double z : starts(mesh, 2)) {
    for (const double y : starts(mesh, 1)) {
      for (const double x : starts(mesh, 0)) group.positions.push_back({x, y, z});
    }
  }
  return group;
}

bool within_reach(const Block& solid) {
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::vector<double> all = starts(solid, axis);
    const double size = solid.is("Box") ? solid["size"].numbers.at(axis) : 0;
    if (all.front() < -schema::kMaxReach || all.back() + size > schema::kMaxReach) return false;
  }
  return true;
}

}  // namespace

int Kit::add_surface(Surface surface) {
  surfaces_.push_back(std::move(surface));
  return static_cast<int>(surfaces_.size()) - 1;
}

int Kit::surface(const Asset& asset) {
  const auto [entry, added] = surface_by_alias_.try_emplace(asset.alias);
  if (!added) return entry->second;
  const Footprint footprint = footprint_of(asset);
  Surface surface{
      .name = asset.alias, .asset = asset, .coverage = footprint.coverage, .wrap = footprint.wrap};
  const int variants =
      asset.kind == AssetKind::Tile && asset.variant == 0 ? (*asset.root)["variants"].integer() : 1;
  for (int index = 1; index < variants; ++index)
    surface.variants.push_back(this->surface(variant_of(asset, index)));
  return entry->second = add_surface(std::move(surface));
}

std::optional<int> Kit::surface(const Asset& tile, const Field& alias) {
  std::optional<Asset> asset = inner_material(tile, alias.text);
  if (!asset && alias.given) asset = project_.resolve(alias.text, alias.span, Wanted::Surface, report_);
  return asset ? std::optional(surface(*asset)) : std::nullopt;
}

std::optional<int> Kit::prop(const Asset& tile, const Block& mesh) {
  if (!mesh["path"].given) return std::nullopt;
  const std::optional<int> worn = surface(tile, mesh["surface"]);
  const auto [entry, added] = prop_by_source_.try_emplace({mesh["path"].text, worn.value_or(-1)});
  if (std::optional<Mesh> loaded = added ? load_prop(mesh["path"], worn, *this) : std::nullopt) {
    entry->second = static_cast<int>(props_.size());
    props_.push_back(std::move(*loaded));
  }
  return entry->second;
}

void Kit::add_solid(const Asset& tile, const Block& solid, TileModel& model) {
  const auto& repeat = solid["repeat"].numbers;
  const bool was_within_limit = model.instances <= kMaxInstances;
  model.instances += static_cast<std::int64_t>(repeat[0] * repeat[1] * repeat[2]);
  const std::optional<int> index = solid.is("Box") ? surface(tile, solid["surface"]) : prop(tile, solid);
  if (model.instances > kMaxInstances) {
    if (was_within_limit)
      report_.diagnostics.report(Code::Limit, solid.span, "the tile has more than 4 million instances");
  } else if (!within_reach(solid)) {
    report_.diagnostics.report(Code::Limit, solid.span,
                               "this reaches more than 1,000 m from the placement's origin");
  } else if (index && solid.is("Box")) {
    model.boxes.push_back(read_box(solid, *index));
  } else if (index) {
    model.props.push_back(read_prop(solid, *index));
  }
}

const TileModel& Kit::tile(const Asset& asset) {
  const auto [entry, added] = tiles_.try_emplace(asset.alias);
  TileModel& model = entry->second;
  if (!added) return model;
  model.alias = asset.alias;
  model.surface = surface(asset);
  if (asset.kind != AssetKind::Tile) return model;
  const Block& tile = *asset.root;
  model.blocking = tile["blocking"].flag();
  model.fixture = tile["placement"].text == "Fixture";
  if (const Field& host = tile["host"]; host.given)
    model.host = host.text == "Wall" ? Host::Wall : host.text == "Floor" ? Host::Floor : Host::Ceiling;
  model.effects = read_effects(asset.root);
  if (const Block* geometry = tile.child("Geometry")) {
    for (const auto& solid : geometry->children) add_solid(asset, *solid, model);
  }
  model.instances += std::ssize(model.effects.attachments) + std::ssize(model.effects.lights) +
                     std::ssize(model.effects.emitters);
  return model;
}

const TileModel* Kit::tile(std::string_view alias, Span where) {
  const std::optional<Asset> asset = project_.resolve(alias, where, Wanted::Surface, report_);
  return asset ? &tile(*asset) : nullptr;
}

}  // namespace tilewright
