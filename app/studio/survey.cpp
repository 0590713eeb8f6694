#include "app/studio/survey.hpp"

#include "geometry/export/glb.hpp"
#include "geometry/level/sketch.hpp"
#include "geometry/map/map_level.hpp"

namespace tilewright::app::studio {
namespace {

/// Twelve floats for each triangle: its corners, its storey, its island, and its `Reach` of page/protocol.ts.
std::string navigation_bytes(const MapLevel& level, const Survey& survey) {
  enum Reach : std::uint8_t { kReached, kGate, kCutOff, kLedge };
  const std::vector<int>& islands = level.reachability().triangle_islands;
  const int home = level.reachability().home;
  std::map<int, bool> is_floor;  // by island, as the warnings have it
  std::vector<float> numbers;
  for (std::size_t triangle = 0; triangle < islands.size(); ++triangle) {
    const nav::Corners corners = nav::corners_of(survey.navigation, triangle);
    const int island = islands[triangle];
    const Vector3 middle = centroid_of(corners);
    const auto [entry, added] = is_floor.try_emplace(island);
    if (added) entry->second = level.floor_at(middle).has_value();
    const Reach reach = island != home               ? (entry->second ? kCutOff : kLedge)
                        : survey.gates[triangle] < 0 ? kReached
                                                     : kGate;
    for (const Eigen::Vector3d& corner : corners) {
      for (const double at : corner) numbers.push_back(static_cast<float>(at));
    }
    for (const int value : {level.storey_at(middle), island, int{reach}})
      numbers.push_back(static_cast<float>(value));
  }
  return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float)};
}

}  // namespace

Json add_survey(Blueprint& blueprint, Answer& answer) {
  const MapLevel& level = *blueprint.level();
  const LevelLayout& layout = *level.layout();
  const Survey& survey = *blueprint.surveyed();
  const Reachability& reach = level.reachability();

  Json markers = Json::array();
  for (std::size_t i = 0; i < layout.entities.size(); ++i) {
    const Marker& marker = survey.markers[i];
    const bool is_reached = reach.entity_islands[i] == reach.home;
    markers.push_back({{"name", marker.name},
                       {"position", marker.position},
                       {"facing", marker.facing ? Json(*marker.facing) : Json()},
                       {"storey", level.storey_at(marker.position)},
                       {"isCutOff", layout.entities[i].must_be_reachable && !is_reached}});
  }
  std::set<std::string> left_out;
  for (std::size_t i = 0; i < layout.tiles.size(); ++i) {
    if (survey.is_left_out[i]) left_out.insert(key_of(layout.tiles[i], blueprint.kit()));
  }
  const Model colliders{.parts = survey.colliders.parts, .collision = survey.colliders.level};
  return {{"collision", answer.add_written([&](std::ostream& out) { write_collision_glb(out, colliders); })},
          {"navigation", answer.add(navigation_bytes(level, survey))},
          {"markers", std::move(markers)},
          {"leftOut", left_out}};
}

}  // namespace tilewright::app::studio
