#include "geometry/level/optional_tiles.hpp"

#include <algorithm>

#include "geometry/level/tile_bounds.hpp"
#include "runtime/progress.hpp"

namespace tilewright {
namespace {

using nav::NavGraph;

/// The ways from the first entity to the others, over one survey.
class Ways {
 public:
  Ways(const LevelLayout& layout, const Survey& survey) : survey_(survey), graph_(survey.navigation) {
    int start = NavGraph::kNone;
    for (std::size_t i = 0; i < layout.entities.size(); ++i) {
      const Entity& entity = layout.entities[i];
      ends_.push_back(entity.must_be_reachable ? foothold_of(entity, survey.markers[i], graph_)
                                               : NavGraph::kNone);
      if (start == NavGraph::kNone) start = ends_.back();
    }
    if (start == NavGraph::kNone) return;
    // A key must stay on the near side of its gate, so the ways with every gate shut count too.
    for (const bool gates_are_shut : {true, false}) {
      before_.push_back(graph_.ways_from(start, [&](int from, int to) {
        const int zone = survey.gates[to];
        if (zone < 0 || zone == survey.gates[from]) return NavGraph::Toll::Free;
        if (zone >= std::ssize(survey.colliders.parts)) return NavGraph::Toll::Paid;
        return gates_are_shut ? NavGraph::Toll::Barred : NavGraph::Toll::Free;
      }));
    }
  }

  /// 0 if the entity is reached with the gates shut, 1 if only through one, and 2 if not at all.
  [[nodiscard]] std::size_t rank_of(std::size_t entity) const {
    for (std::size_t rank = 0; rank < before_.size() && ends_[entity] != NavGraph::kNone; ++rank) {
      if (before_[rank][ends_[entity]] != NavGraph::kNone) return rank;
    }
    return 2;
  }

  /// Adds the places, among the survey's further zones, of those on the best way to an entity.
  void add_tolls(std::size_t entity, std::set<std::size_t>& tolls) {
    const std::size_t rank = rank_of(entity);
    if (rank == 2) return;
    // Each stretch is walked once, however many entities lie beyond it.
    for (int at = ends_[entity]; walked_[rank].insert(at).second; at = before_[rank][at]) {
      const auto place = survey_.gates[at] - std::ssize(survey_.colliders.parts);
      if (place >= 0) tolls.insert(place);
    }
  }

 private:
  const Survey& survey_;
  NavGraph graph_;
  std::vector<int> ends_;
  std::vector<std::vector<int>> before_;
  std::array<std::set<int>, 2> walked_;
};

class OptionalTiles {
 public:
  OptionalTiles(const Kit& kit, const LevelLayout& layout, const LevelOptions& options)
      : kit_(kit), layout_(layout), options_(options), bare_{std::vector<bool>(layout.tiles.size())} {
    for (std::size_t i = 0; i < layout.tiles.size(); ++i) bare_.is_left_out[i] = layout.tiles[i].is_optional;
    find_colliders(kit, layout, options, bare_);
    find_navigation(options.agent, bare_);
    keep_those_clear_of_markers();
  }

  Survey run() {
    const Ways wanted(layout_, bare_);
    Survey survey = with_kept();
    std::vector<std::size_t> cut_off;
    const Ways found(layout_, survey);
    for (std::size_t entity = 0; entity < layout_.entities.size(); ++entity) {
      if (found.rank_of(entity) > wanted.rank_of(entity)) cut_off.push_back(entity);
    }
    if (cut_off.empty()) return survey;
    // Where zones overlap, a triangle names only the first, so clearing one may show another.
    while (clear_ways_to(cut_off)) continue;
    return with_kept();
  }

 private:
  struct Kept {
    std::size_t tile;
    nav::Zone zone;
  };

  void keep_those_clear_of_markers() {
    const Agent& agent = options_.agent;
    std::multimap<std::array<int, 2>, Eigen::Vector3d> markers;  // by their cells
    const auto cell = [](double at) { return static_cast<int>(std::floor(std::clamp(at, -1.0, 1024.0))); };
    for (const Marker& marker : bare_.markers)
      markers.emplace(std::array{cell(marker.position[0]), cell(marker.position[2])}, marker.position.data());
    for (std::size_t i = 0; i < layout_.tiles.size(); ++i) {
      if (!layout_.tiles[i].is_optional) continue;
      const Eigen::AlignedBox3d box = world_bounds(layout_.tiles[i], kit_);
      const double round = agent.radius + 1.0 / nav::kStepsPerMetre;
      const Eigen::AlignedBox3d reach(box.min() - Eigen::Vector3d(round, agent.height, round),
                                      box.max() + Eigen::Vector3d(round, 0.01, round));
      bool covers = false;
      for (int x = cell(reach.min().x()); !box.isEmpty() && x <= cell(reach.max().x()); ++x) {
        covers = covers || std::any_of(markers.lower_bound({x, cell(reach.min().z())}),
                                       markers.upper_bound({x, cell(reach.max().z())}),
                                       [&reach](const auto& entry) { return reach.contains(entry.second); });
      }
      if (covers) continue;
      // However low it is, its edges may be too steep to walk.
      nav::Zone zone{{0, 0}, {1, 0}, {0, 0}, kMaxReach, -kMaxReach};
      if (!box.isEmpty()) {
        zone = {{box.center().x(), box.center().z()},
                {1, 0},
                {box.sizes().x() / 2, box.sizes().z() / 2},
                box.min().y(),
                box.max().y() + agent.climb + 0.01};
      }
      kept_.push_back({i, zone});
    }
  }

  [[nodiscard]] Survey with_kept() const {
    Survey survey{bare_.is_left_out};
    for (const Kept& kept : kept_) survey.is_left_out[kept.tile] = false;
    find_colliders(kit_, layout_, options_, survey);
    find_navigation(options_.agent, survey);
    return survey;
  }

  /// False if they are clear already.
  bool clear_ways_to(std::span<const std::size_t> entities) {
    std::vector<nav::Zone> zones;
    zones.reserve(kept_.size());
    for (const Kept& kept : kept_) zones.push_back(kept.zone);
    find_navigation(options_.agent, bare_, zones);
    Ways ways(layout_, bare_);
    std::set<std::size_t> tolls;
    for (const std::size_t entity : entities) ways.add_tolls(entity, tolls);
    std::erase_if(kept_, [&](const Kept& kept) { return tolls.contains(&kept - kept_.data()); });
    return !tolls.empty();
  }

  const Kit& kit_;
  const LevelLayout& layout_;
  const LevelOptions& options_;
  Survey bare_;  // with no optional tile
  std::vector<Kept> kept_;
};

}  // namespace

Survey survey_with_optional_tiles(const Kit& kit, const LevelLayout& layout, const LevelOptions& options) {
  const Portion unmetered(0);
  return OptionalTiles(kit, layout, options).run();
}

}  // namespace tilewright
