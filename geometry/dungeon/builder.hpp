#pragma once
#include "geometry/dungeon/board.hpp"
#include "geometry/dungeon/schedule.hpp"

namespace tilewright::dungeon {

/// One attempt to lay out a schedule.
class Builder {
 public:
  /// The more attempts have failed, the longer its corridors may be.
  Builder(const Brief& brief, Dice& dice, int failures, std::int64_t& work)
      : brief_(brief), dice_(dice), failures_(failures), work_(work), board_(brief, work) {}

  std::optional<Misfit> build(const Schedule& schedule);

  [[nodiscard]] Dungeon& dungeon() { return board_.dungeon; }
  /// 0 if it has all its rooms and loops, and each room that should be farthest is.
  [[nodiscard]] int flaws() const { return flaws_; }

 private:
  /// A way to put a room at a port.
  struct Fit {
    int score;
    int port;
    Route route;
    const Shape* shape;
    const Pose* pose;
    std::size_t exit;
  };

  bool add_first(const Wanted& room);
  bool add(const Wanted& room, int storey);
  bool add_farthest(const Wanted& room);
  /// It needs `landing` by as many free cells beyond its far end.
  bool add_stair(int storey, int landing);
  /// Closes the spare exits of a few rooms, of those from `first` on, so that no loop or stair takes them.
  void keep_dead_ends(int first);

  Route random_route(const Port& port, bool is_last);
  /// Improves on `best`, if it can.
  void try_port(int port, const Shape& shape, int samples, std::optional<Fit>& best);
  bool try_every_shape(int port, const Wanted& room);
  [[nodiscard]] int score_of(const Fit& fit, Step at) const;
  void commit(const Fit& fit, int rule);
  /// The free ports of a storey, or of all, with the deepest first.
  std::vector<int> deepest_ports(std::optional<int> storey, const std::vector<int>& depths);

  const Brief& brief_;
  Dice& dice_;
  int failures_;
  std::int64_t& work_;
  Board board_;
  std::vector<std::array<int, 2>> frontier_;  // exits of the storey in hand, and how often each has failed
  int first_port_ = 0;                        // of that storey
  Step heart_;                                // that its rooms gather round
  int flaws_ = 0;
};

}  // namespace tilewright::dungeon
