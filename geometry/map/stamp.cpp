#include "geometry/map/stamp.hpp"

#include <utility>

namespace tilewright {

Stamp::Stamp(const RoomSpec& room, const Canvas& inner, int cell)
    : room_(room),
      orientation_(orientation_of_room(static_cast<int>(room.facing), room.is_mirrored)),
      inner_size_(inner.size()) {
  const auto [x, z] = orientation_.turn(inner_size_.x, inner_size_.z);
  area_ = {{room.at[0] * cell, room.at[1] * cell}, {std::abs(x), std::abs(z)}};
}

Step Stamp::moved(Step cell) const { return area_.low + turned_within(inner_size_, orientation_, cell); }

CellType Stamp::turned(CellType type, const StoreyCanvas& from) const {
  for (Orientation* own : {&type.tile_orientation, &type.fixture_orientation, &type.ceiling_orientation})
    *own = orientation_ * *own;
  for (Fixture& fixture : type.more_fixtures) fixture.orientation = orientation_ * fixture.orientation;
  if (type.step_wall == nullptr) type.step_wall = from.types[0].tile;
  return type;
}

template <class Spec>
void Stamp::add_all(const std::deque<Sited<Spec>>& from, std::deque<Sited<Spec>>& to,
                    std::uint64_t seed) const {
  const std::array x = orientation_.turn(1, 0);
  const std::array z = orientation_.turn(0, 1);
  for (Sited<Spec> sited : from) {
    const Step a = moved(sited.area.low);
    const Step b = moved(sited.area.high() + Step{-1, -1});
    sited.area = {{std::min(a.x, b.x), std::min(a.z, b.z)},
                  {std::abs(a.x - b.x) + 1, std::abs(a.z - b.z) + 1}};
    sited.orientation = orientation_ * sited.orientation;
    sited.prefix = room_.name + "." + sited.prefix;
    sited.seed ^= seed;
    sited.nudge = {x[0] * sited.nudge[0] + z[0] * sited.nudge[1],
                   x[1] * sited.nudge[0] + z[1] * sited.nudge[1]};
    to.push_back(std::move(sited));
  }
}

std::uint32_t Stamp::paint(const StoreyCanvas& from, StoreyCanvas& to, std::uint32_t first_room,
                           std::uint64_t seed) const {
  std::vector<std::uint32_t> types(from.types.size());
  std::uint32_t covered = 0;
  CellArea{{}, from.size}.for_each([&](Step place) {
    const StoreyCanvas::Cell cell = from.at(place);
    if (cell.type == 0) return;
    if (types[cell.type] == 0) {
      types[cell.type] = to.types.size();
      to.types.push_back(turned(from.types[cell.type], from));
    }
    const StoreyCanvas::Cell old =
        std::exchange(to[moved(place)], {types[cell.type], first_room + cell.room});
    const bool is_on_rim = !CellArea{{1, 1}, inner_size_ + Step{-2, -2}}.contains(place);
    if (old.room != 0 && !to.types[old.type].solid && !is_on_rim) covered = old.room;
  });
  add_all(from.places, to.places, seed);
  add_all(from.markers, to.markers, seed);
  to.origins.push_back({area_, room_.span});
  return covered;
}

}  // namespace tilewright
