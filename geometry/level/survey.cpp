#include "geometry/level/survey.hpp"

#include <algorithm>

#include "geometry/level/instances.hpp"
#include "geometry/level/optional_tiles.hpp"
#include "geometry/level/storeys.hpp"
#include "geometry/nav/navigation.hpp"
#include "runtime/progress.hpp"

namespace tilewright {
namespace {

/// Calls `use` with all that is in an agent's way: the level and its Parts, but for the gates.
template <class Use>
void with_ground(const Assembly::Colliders& colliders, const Agent& agent, const Use& use) {
  const auto is_obstacle = [](const Part& part) { return part.collider && !part.behaviour.is_gate; };
  if (std::ranges::none_of(colliders.parts, is_obstacle)) return use(nav::Ground(colliders.level, agent));
  WeldedMesh all = colliders.level;
  for (const Part& part : colliders.parts) {
    if (is_obstacle(part)) append(all, transformed(*part.collider, part));
  }
  use(nav::Ground(all, agent));
}

Marker stood(const Entity& entity, const nav::Ground* ground) {
  Marker marker = entity.marker;
  Eigen::Vector3d position(marker.position.data());
  if (const std::optional<Entity::Storey>& storey = entity.storey; storey && ground != nullptr) {
    std::vector<double> heights = ground->footholds_at(position.x(), position.z());
    std::erase_if(heights, [&](double y) { return y < storey->lowest || y >= storey->highest; });
    const auto above = std::ranges::lower_bound(heights, storey->ceiling);
    if (!heights.empty())
      position.y() = csg::metres(csg::snap(above == heights.begin() ? *above : above[-1]));
  }
  if (entity.storey || entity.offset != Vector3{})
    marker.position = rounded(position + Eigen::Vector3d(entity.offset.data()));
  return marker;
}

nav::Zone zone_of(const Part& gate) {
  Eigen::AlignedBox3d box;
  for (const Float3& position : gate.collider->positions)
    box.extend(Eigen::Vector3f(position.data()).cast<double>());
  const Eigen::Quaterniond turn(gate.rotation.data());
  const Eigen::Vector3d centre = turn * box.center() + Eigen::Vector3d(gate.position.data());
  const Eigen::Vector3d along = turn * Eigen::Vector3d::UnitX();
  const Eigen::Vector3d half = box.sizes() / 2;
  return {{centre.x(), centre.z()},
          {along.x(), along.z()},
          {half.x(), half.z()},
          centre.y() - half.y(),
          centre.y() + half.y()};
}

}  // namespace

Assembly assemble_level(const Kit& kit, const LevelLayout& layout, const std::vector<bool>& is_left_out,
                        bool ceilings) {
  Assembly assembly(kit, Assembly::Space::Rock);
  for (Space space : layout.spaces) {
    const bool is_opened = !ceilings && space.is_uppermost;
    if (is_opened) space.lining.surface[static_cast<std::size_t>(csg::Side::Down)] = Lining::kOpen;
    assembly.add_air(space.box, space.lining);
  }
  for (Space space : ceilings ? std::span<const Space>() : layout.spaces) {
    space.box.low[1] = std::exchange(space.box.high[1], kSky);
    if (space.is_uppermost) assembly.add_air(space.box, {});
  }
  for (std::size_t i = 0; i < layout.tiles.size(); ++i) {
    const PlacedTile& placed = layout.tiles[i];
    if (!is_left_out[i] && (ceilings || !placed.hangs_from_roof))
      assembly.place(*placed.tile, placed.placement, placed.prefix);
  }
  for (std::size_t i = 1; i < layout.storeys.size(); ++i)
    assembly.add_storey(csg::snap(layout.storeys[i].elevation));
  return assembly;
}

void find_colliders(const Kit& kit, const LevelLayout& layout, const LevelOptions& options, Survey& survey) {
  survey.colliders =
      assemble_level(kit, layout, survey.is_left_out, true).collide(options.chunk_side, layout.core());
  const auto stand_all = [&](const nav::Ground* ground) {
    survey.markers.clear();
    for (const Entity& entity : layout.entities) survey.markers.push_back(stood(entity, ground));
  };
  if (std::ranges::none_of(layout.entities, [](const Entity& entity) { return entity.storey.has_value(); }))
    return stand_all(nullptr);
  with_ground(survey.colliders, options.agent, [&](const nav::Ground& ground) { stand_all(&ground); });
}

void find_navigation(const Agent& agent, Survey& survey, std::span<const nav::Zone> more) {
  const std::vector<Part>& parts = survey.colliders.parts;
  std::vector<nav::Zone> zones;
  std::vector<int> numbers;
  for (int part = 0; part < std::ssize(parts); ++part) {
    if (!parts[part].behaviour.is_gate || !parts[part].collider) continue;
    zones.push_back(zone_of(parts[part]));
    numbers.push_back(part);
  }
  for (int number = static_cast<int>(parts.size()); const nav::Zone& zone : more) {
    zones.push_back(zone);
    numbers.push_back(number++);
  }
  with_ground(survey.colliders, agent, [&](const nav::Ground& ground) {
    nav::NavMesh found = nav::build_navigation(ground, zones);
    survey.navigation = std::move(found.mesh);
    survey.gates = std::move(found.zones);
  });
  for (int& gate : survey.gates) gate = gate == nav::kNoZone ? -1 : numbers[gate];
}

Survey survey_level(const Kit& kit, const LevelLayout& layout, const LevelOptions& options) {
  if (options.chunk_side < 1 || options.chunk_side > 1024) throw Error("a chunk has 1 to 1,024 cells a side");
  if (!layout.entities.empty() && std::ranges::any_of(layout.tiles, &PlacedTile::is_optional))
    return survey_with_optional_tiles(kit, layout, options);
  Survey survey{std::vector<bool>(layout.tiles.size())};
  if (!options.gameplay) {
    for (const Entity& entity : layout.entities) survey.markers.push_back(stood(entity, nullptr));
    return survey;
  }
  {
    const Portion step(options.navigation ? 0.6 : 1);
    find_colliders(kit, layout, options, survey);
  }
  if (options.navigation) find_navigation(options.agent, survey);
  return survey;
}

int foothold_of(const Entity& entity, const Marker& marker, const nav::NavGraph& graph) {
  constexpr double kNear = 0.45;
  const auto [x, y, z] = marker.position;
  return graph.find(x, z, y - std::max(entity.offset[1], 0.0) - kNear,
                    y - std::min(entity.offset[1], 0.0) + kNear);
}

}  // namespace tilewright
