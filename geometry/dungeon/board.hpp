#pragma once
#include "geometry/dungeon/dungeon.hpp"

namespace tilewright::dungeon {

/// Where a corridor can start: an exit, the side of another corridor, or the far end of a stair.
struct Port {
  int storey;
  Exit exit;
  std::array<int, 2> rooms;  ///< Those that it leads to. The second may be -1.
  bool is_exit = true;
  bool is_free = true;
};

/// The cells of a corridor, and the cell and the heading with which it ends.
struct Route {
  std::vector<Step> cells;
  Exit end;

  /// Goes on through the cell at its end, and leaves that on `heading`.
  void extend(int heading) {
    cells.push_back(end.cell);
    end = {end.cell + kHeadings.at(heading), heading};
  }

  static Route from(const Port& port) {
    return {{}, {port.exit.cell + kHeadings.at(port.exit.heading), port.exit.heading}};
  }
};

/// What is where, on all storeys, and the graph so far. Each look at it is paid for from `work`.
class Board {
 public:
  enum class Kind : std::uint8_t { Free, Filled, Port, Corridor };

  struct Cell {
    Kind kind = Kind::Free;
    int port = 0;  ///< Of an exit, or one of a corridor's own.
  };

  Board(const Brief& brief, std::int64_t& work);

  Dungeon dungeon;
  std::vector<Port> ports;

  /// Filled outside the board.
  [[nodiscard]] Cell at(int storey, Step cell) const {
    --work_;
    return CellArea{{}, brief_.size}.contains(cell) ? cells_[index_of(storey, cell)] : Cell{Kind::Filled};
  }
  void set(int storey, Step cell, Cell value) { cells_[index_of(storey, cell)] = value; }

  /// The first storey that a room on this one reaches, and the last.
  [[nodiscard]] std::array<int, 2> reach_of(int storey, const Shape& shape) const;
  [[nodiscard]] bool are_free(std::array<int, 2> storeys, std::span<const Step> cells, Step offset) const;
  void fill(std::array<int, 2> storeys, std::span<const Step> cells, Step offset);

  /// Whether a route keeps clear of all other corridors, but for those that it starts from or `meets` at its
  /// end, and does not merely run beside one.
  [[nodiscard]] bool can_dig(const Port& from, const Route& route, bool meets = false) const;

  /// Adds a room and its ports, and returns its number.
  int add_room(int rule, int storey, const Shape& shape, const Pose& pose, Step at);

  /// Digs from a port, and joins its rooms to these. The corridor gets ports of its own. With no rooms, it
  /// leads to a stair.
  void dig(int port, const Route& route, std::array<int, 2> rooms, bool is_loop);

  /// Uses a port up. An exit becomes a doorway of that kind.
  void open(int port, Dungeon::Mark::Kind kind);

 private:
  [[nodiscard]] std::size_t index_of(int storey, Step cell) const {
    return (static_cast<std::size_t>(storey) * brief_.size.z + cell.z) * brief_.size.x + cell.x;
  }

  const Brief& brief_;
  std::int64_t& work_;
  std::vector<Cell> cells_;
};

}  // namespace tilewright::dungeon
