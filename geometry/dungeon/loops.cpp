#include "geometry/dungeon/loops.hpp"

#include <algorithm>

namespace tilewright::dungeon {
namespace {

struct Loop {
  int worth;
  int from;
  int to;
  Route route;
};

class LoopFinder {
 public:
  explicit LoopFinder(Board& board) : board_(board), apart_(board.dungeon.rooms.size(), kFar) {}

  /// The best of the routes with at most two turns, whose legs are no longer than `reach`.
  std::optional<Loop> best_from(int port, int reach) {
    from_ = port;
    best_.reset();
    if (!board_.ports[port].is_free || !board_.ports[port].is_exit) return std::nullopt;
    measure_from(board_.ports[port].rooms[0]);
    Route route = Route::from(board_.ports[port]);
    follow(route, reach, 2);
    return std::move(best_);
  }

 private:
  static constexpr int kFar = 6;

  void measure_from(int room) {
    for (const int each : near_) apart_[each] = kFar;
    apart_[room] = 0;
    near_.assign(1, room);
    for (std::size_t next = 0; next < near_.size() && apart_[near_[next]] + 1 < kFar; ++next) {
      for (const int neighbour : board_.dungeon.rooms[near_[next]].neighbours) {
        if (apart_[neighbour] == kFar) apart_[near_.emplace_back(neighbour)] = apart_[near_[next]] + 1;
      }
    }
  }

  /// Goes straight on, and tries each turn on the way. It leaves the route as it found it.
  void follow(Route& route, int reach, int turns) {
    const Exit start = route.end;
    const std::size_t length = route.cells.size();
    const int storey = board_.ports[from_].storey;
    for (int step = 0; step <= reach; ++step) {
      const Board::Cell seen = board_.at(storey, route.end.cell);
      if (seen.kind != Board::Kind::Free) {
        if (seen.kind != Board::Kind::Filled) consider(route, seen, 2 - turns);
        break;
      }
      const Exit here = route.end;
      for (int turn = 1; turn < 4 && turns > 0; turn += 2) {
        route.extend((start.heading + turn) % 4);
        // The last leg only steps into a doorway.
        follow(route, turns == 1 ? 0 : reach, turns - 1);
        route.cells.pop_back();
        route.end = here;
      }
      route.extend(start.heading);
    }
    route.cells.resize(length);
    route.end = start;
  }

  void consider(const Route& route, Board::Cell seen, int turns) {
    const Port& to = board_.ports[seen.port];
    const bool meets = seen.kind == Board::Kind::Corridor;
    if (!meets && (!to.is_free || to.exit.heading != (route.end.heading + 2) % 4)) return;
    const int apart = std::min(apart_[to.rooms[0]], to.rooms[1] < 0 ? kFar : apart_[to.rooms[1]]);
    const int worth = 4 * apart - static_cast<int>(route.cells.size()) - turns;
    // A long corridor must save a long way round.
    const bool is_useful = apart >= 2 && std::ssize(route.cells) <= 3 + 2 * std::min(apart, 4);
    if (is_useful && (!best_ || worth > best_->worth) && board_.can_dig(board_.ports[from_], route, meets))
      best_ = {worth, from_, seen.port, route};
  }

  Board& board_;
  std::vector<int> apart_;  // joins from the room in hand
  std::vector<int> near_;   // the rooms for which that is not `kFar`
  int from_ = 0;
  std::optional<Loop> best_;
};

}  // namespace

int add_loops(Board& board, int first_port, int wanted) {
  using Kind = Dungeon::Mark::Kind;
  LoopFinder finder(board);
  int added = 0;
  for (const int reach : {4, 8}) {
    std::vector<Loop> loops;
    for (int port = first_port; port < std::ssize(board.ports) && added < wanted; ++port) {
      if (std::optional<Loop> loop = finder.best_from(port, reach)) loops.push_back(std::move(*loop));
    }
    std::ranges::stable_sort(loops, std::greater(), &Loop::worth);
    for (auto planned = loops.begin(); planned != loops.end() && added < wanted; ++planned) {
      // Those before it may have taken its place, or made it needless.
      const std::optional<Loop> loop = finder.best_from(planned->from, reach);
      if (!loop) continue;
      board.open(loop->from, Kind::Door);
      if (board.ports[loop->to].is_exit)
        board.open(loop->to, loop->route.cells.size() > 2 ? Kind::Door : Kind::Opening);
      board.dig(loop->from, loop->route, board.ports[loop->to].rooms, true);
      ++added;
    }
  }
  return added;
}

}  // namespace tilewright::dungeon
