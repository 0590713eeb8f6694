#include "geometry/map/rooms.hpp"

#include <algorithm>

#include "geometry/map/carved_air.hpp"

namespace tilewright {
namespace {

Bounds3 in_metres(const csg::Box& box) {
  const auto point = [](const csg::Point& at) {
    return Vector3{csg::metres(at[0]), csg::metres(at[1]), csg::metres(at[2])};
  };
  return {point(box.low), point(box.high)};
}

class RoomFinder {
 public:
  RoomFinder(std::span<const StoreyCanvas* const> storeys, const Storeys& cells,
             std::span<const Carving> carvings)
      : storeys_(storeys), cells_(cells), carvings_(carvings), area_(cells.area()) {
    for (int storey = 0; storey < cells.count(); ++storey) {
      area_.for_each([&](Step cell) { rooms_.push_back(cells.at(storey, cell).solid ? kRock : kUnknown); });
    }
    for (const Carving& carving : carvings) {
      carving.area.for_each([&](Step cell) {
        const csg::Box air = carving.bounds.intersection(column_of(cell));
        if (air.empty() || !area_.contains(cell) || !cells.at(carving.storey, cell).solid) return;
        rooms_[cells_.index_of(carving.storey, cell)] = kUnknown;
        carved_.insert_or_assign(cells_.index_of(carving.storey, cell), air);
      });
    }
  }

  void run(std::span<const std::string> names, const Kit& kit, LevelLayout& layout) {
    for (int storey = 0; storey < cells_.count(); ++storey) {
      std::map<std::uint32_t, int> stamped;
      area_.for_each([&](Step cell) {
        if (room_at(storey, cell) != kUnknown) return;
        const std::uint32_t stamp = storeys_[storey]->at(cell).room;
        const auto fresh = static_cast<int>(layout.rooms.size());
        const int room = stamp == 0 ? fresh : stamped.try_emplace(stamp, fresh).first->second;
        if (room == fresh) {
          layout.rooms.push_back({stamp == 0 ? "" : names[stamp - 1], storey});
          bounds_.push_back(air_at(storey, cell));
        }
        flood(storey, cell, room);
      });
    }
    for (int storey = 0; storey < cells_.count(); ++storey)
      area_.for_each([&](Step cell) { open_from(storey, cell); });
    for (const Carving& carving : carvings_) open_through(carving, {carving, layout, kit});
    for (std::size_t room = 0; room < bounds_.size(); ++room)
      layout.rooms[room].bounds = in_metres(bounds_[room]);
    for (const auto& [rooms, boxes] : openings_) {
      for (const csg::Box& box : boxes) layout.openings.push_back({rooms, in_metres(box)});
    }
  }

 private:
  static constexpr int kRock = -2;
  static constexpr int kUnknown = -1;

  static csg::Box column_of(Step cell) {
    return {{cell.x * csg::kMetre, -kSky, cell.z * csg::kMetre},
            {(cell.x + 1) * csg::kMetre, kSky, (cell.z + 1) * csg::kMetre}};
  }

  [[nodiscard]] int room_at(int storey, Step cell) const {
    return area_.contains(cell) ? rooms_[cells_.index_of(storey, cell)] : kRock;
  }
  [[nodiscard]] csg::Box air_at(int storey, Step cell) const {
    return cells_.at(storey, cell).solid ? carved_.at(cells_.index_of(storey, cell))
                                         : cells_.air_of(storey, cell);
  }

  void flood(int storey, Step seed, int room) {
    const std::uint32_t stamp = storeys_[storey]->at(seed).room;
    rooms_[cells_.index_of(storey, seed)] = room;
    for (waiting_.assign(1, seed); !waiting_.empty();) {
      const Step cell = waiting_.back();
      waiting_.pop_back();
      bounds_[room] = bounds_[room].hull(air_at(storey, cell));
      for (const Step step : kHeadings) {
        if (room_at(storey, cell + step) != kUnknown || storeys_[storey]->at(cell + step).room != stamp)
          continue;
        rooms_[cells_.index_of(storey, cell + step)] = room;
        waiting_.push_back(cell + step);
      }
    }
  }

  /// Where two boxes of air touch or overlap, over an area.
  void add_opening(int room, int other, const csg::Box& air, const csg::Box& other_air) {
    const csg::Box shared = air.intersection(other_air);
    if (dimensions_of(shared) < 2) return;
    std::vector<csg::Box>& boxes = openings_[{std::min(room, other), std::max(room, other)}];
    const auto recent = boxes.end() - std::min<std::ptrdiff_t>(std::ssize(boxes), 8);
    const auto same = std::find_if(recent, boxes.end(), [&](const csg::Box& box) {
      return !box.grown(1).intersection(shared.grown(1)).empty();
    });
    if (same == boxes.end()) {
      boxes.push_back(shared);
    } else {
      *same = same->hull(shared);
    }
  }

  void open_from(int storey, Step cell) {
    const int room = room_at(storey, cell);
    if (room == kRock) return;
    for (const Step next : {cell + Step{1, 0}, cell + Step{0, 1}}) {
      const int other = room_at(storey, next);
      if (other != kRock && other != room)
        add_opening(room, other, air_at(storey, cell), air_at(storey, next));
    }
    if (const std::optional<int> lower = cells_.below(storey, cell))
      add_opening(room, room_at(*lower, cell), air_at(storey, cell), air_at(*lower, cell));
  }

  /// A stair's well is part of the room that it starts in, and may open into any storey.
  void open_through(const Carving& carving, CarvedAir carved) {
    const int room = room_at(carving.storey, carving.area.low);
    if (room == kRock) return;
    bounds_[room] = bounds_[room].hull(carving.bounds);
    const CellArea near{carving.area.low + Step{-1, -1}, carving.area.size + Step{2, 2}};
    for (int storey = 0; storey < cells_.count(); ++storey) {
      if (storey == carving.storey) continue;
      near.for_each([&](Step cell) {
        const int other = room_at(storey, cell);
        const std::optional<csg::Box> met =
            other != kRock ? carved.meeting(air_at(storey, cell)) : std::nullopt;
        if (met) add_opening(room, other, *met, *met);
      });
    }
  }

  std::span<const StoreyCanvas* const> storeys_;
  const Storeys& cells_;
  std::span<const Carving> carvings_;
  CellArea area_;
  std::vector<int> rooms_;  // for each cell of each storey
  std::map<std::size_t, csg::Box> carved_;
  std::vector<csg::Box> bounds_;
  std::map<std::array<int, 2>, std::vector<csg::Box>> openings_;
  std::vector<Step> waiting_;
};

}  // namespace

void find_rooms(std::span<const std::string> names, std::span<const StoreyCanvas* const> storeys,
                const Storeys& cells, std::span<const Carving> carvings, const Kit& kit,
                LevelLayout& layout) {
  RoomFinder(storeys, cells, carvings).run(names, kit, layout);
}

}  // namespace tilewright
