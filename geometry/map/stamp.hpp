#pragma once
#include "geometry/map/canvas.hpp"

namespace tilewright {

/// Where a Room puts the cells of its Map.
class Stamp {
 public:
  /// `cell` is that of the storey that has the Room.
  Stamp(const RoomSpec& room, const Canvas& inner, int cell);

  [[nodiscard]] CellArea area() const { return area_; }

  /// Paints one storey of the Room's Map. `first_room` is the Room's own number, which those inside it
  /// follow. Returns that of a Room whose floor it has covered with more than its rim, or 0. Requires: the
  /// area is within the size of `to`.
  std::uint32_t paint(const StoreyCanvas& from, StoreyCanvas& to, std::uint32_t first_room,
                      std::uint64_t seed) const;

 private:
  [[nodiscard]] Step moved(Step cell) const;
  [[nodiscard]] CellType turned(CellType type, const StoreyCanvas& from) const;
  template <class Spec>
  void add_all(const std::deque<Sited<Spec>>& from, std::deque<Sited<Spec>>& to, std::uint64_t seed) const;

  const RoomSpec& room_;
  Orientation orientation_;
  Step inner_size_;
  CellArea area_;
};

}  // namespace tilewright
