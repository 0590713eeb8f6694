#pragma once
#include <span>

#include "geometry/level/wall_runs.hpp"

namespace tilewright {

/// One storey, in cells of one metre whose heights are the world's.
struct StoreyCells {
  std::string name;
  double elevation = 0;
  int cell = 1;  ///< Only to describe it.
  const Level* cells = nullptr;
};

/// A rectangle of cells.
struct CellArea {
  Step low;
  Step size{1, 1};

  [[nodiscard]] Step high() const { return low + size; }
  [[nodiscard]] bool contains(Step cell) const {
    return cell.x >= low.x && cell.z >= low.z && cell.x < high().x && cell.z < high().z;
  }
  template <class Visit>
  void for_each(const Visit& visit) const {
    for (int z = low.z; z < low.z + size.z; ++z) {
      for (int x = low.x; x < low.x + size.x; ++x) visit(Step{x, z});
    }
  }
};

/// The cells just outside one side of an area.
inline CellArea beside(CellArea area, Step direction) {
  if (direction.x != 0)
    return {{direction.x < 0 ? area.low.x - 1 : area.high().x, area.low.z}, {1, area.size.z}};
  return {{area.low.x, direction.z < 0 ? area.low.z - 1 : area.high().z}, {area.size.x, 1}};
}

/// A Room is mirrored first, and then turned.
inline Orientation orientation_of_room(int quarters, bool is_mirrored) {
  return Orientation::turned(quarters) * Orientation{is_mirrored ? Orientation::kFlipX : std::uint8_t{0}};
}

/// Where a cell goes when a rectangle of this size is turned, and its top left cell is then (0, 0).
inline Step turned_within(Step size, Orientation orientation, Step cell) {
  // In half cells from the middle.
  const auto [x, z] = orientation.turn(2 * cell.x + 1 - size.x, 2 * cell.z + 1 - size.z);
  const auto [width, depth] = orientation.turn(size.x, size.z);
  return {(x + std::abs(width) - 1) / 2, (z + std::abs(depth) - 1) / 2};
}

/// Storeys one above the other. It turns their cells into spaces and placements.
class Storeys {
 public:
  /// Requires: they rise, and outlive it.
  explicit Storeys(std::span<const StoreyCells> storeys);

  [[nodiscard]] int count() const { return static_cast<int>(storeys_.size()); }
  [[nodiscard]] const StoreyCells& operator[](int storey) const { return storeys_[storey]; }
  /// All the cells of the widest and the deepest.
  [[nodiscard]] CellArea area() const { return {{}, size_}; }
  [[nodiscard]] const CellType& at(int storey, Step cell) const {
    return storeys_[storey].cells->at(cell.x, cell.z);
  }

  /// A cell's place in a list of those of `area`, storey by storey and row by row.
  [[nodiscard]] std::size_t index_of(int storey, Step cell) const {
    return (static_cast<std::size_t>(storey) * size_.z + cell.z) * size_.x + cell.x;
  }

  /// For an open cell, the nearest storey in which that cell is open too.
  [[nodiscard]] std::optional<int> below(int storey, Step cell) const { return linked(storey, cell, 0); }
  [[nodiscard]] std::optional<int> above(int storey, Step cell) const { return linked(storey, cell, 1); }
  /// Whether a hole above has taken away an open cell's ceiling.
  [[nodiscard]] bool is_under_hole(int storey, Step cell) const;
  /// The air of an open cell, without its sky.
  [[nodiscard]] csg::Box air_of(int storey, Step cell) const;

  /// The wall that an open cell sees when it looks along `heading`. With `size`, it runs on to the viewer's
  /// right.
  [[nodiscard]] Placement wall_seen(int storey, Step viewer, int heading,
                                    std::array<int, 2> size = {1, 1}) const;
  /// What a recipe's `Host.wall`, `Host.floor` and `Host.ceiling` are for one that stands in this open cell.
  [[nodiscard]] std::array<std::optional<int>, 3> surfaces_of(int storey, const CellType& open) const;

  /// The spaces, the tiles of the cells and the storeys. It stops adding tiles once `load` is past a limit.
  /// It calls `after_cell` for each that has tiles.
  LevelLayout lay_out(LevelLoad& load, const std::function<void()>& after_cell = [] {}) const;

  /// The same with no tiles.
  [[nodiscard]] LevelLayout lay_out_spaces() const;

  /// Calls `visit` for each cell whose type places tiles with solids, props or effects.
  void for_each_with_tiles(int storey, const std::function<void(Step)>& visit) const;
  void add_tiles(int storey, Step cell, LevelLayout& layout, LevelLoad& load) const;

 private:
  using Links = std::array<std::int16_t, 2>;

  [[nodiscard]] std::optional<int> linked(int storey, Step cell, std::size_t way) const;
  [[nodiscard]] const TileModel& step_wall_of(int storey, const CellType& open) const;
  [[nodiscard]] Lining lining_of(int storey, Step cell) const;
  void add_spaces(int storey, LevelLayout& layout) const;
  [[nodiscard]] Storey describe(int storey) const;

  std::span<const StoreyCells> storeys_;
  Step size_;
  std::vector<WallRuns> runs_;
  std::vector<std::vector<Links>> links_;  // empty for a single storey
  std::vector<csg::Coordinate> roofs_;     // for each storey, the highest ceiling of those above it
};

/// Air that reaches this is open to the sky.
inline constexpr csg::Coordinate kSky = 3000 * csg::kMetre;

}  // namespace tilewright
