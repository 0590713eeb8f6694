#include "geometry/dungeon/keys.hpp"

#include <algorithm>
#include <deque>
#include <numeric>

namespace tilewright::dungeon {

std::optional<Misfit> give_out_keys(const Brief& brief, Dice& dice, Dungeon& dungeon) {
  const std::vector<Dungeon::Room>& rooms = dungeon.rooms;
  const std::vector<int> depths = dungeon.depths();

  const auto is_dead_end = [&](int room) { return room != 0 && rooms[room].doorways == 1; };
  std::vector<int> order(rooms.size());
  std::iota(order.begin(), order.end(), 0);
  dice.shuffle(order);
  std::ranges::stable_sort(order, std::greater(),
                           [&](int room) { return std::pair(is_dead_end(room), depths[room] > 1); });
  // The rooms that may have a key: those of each rule, and last all that are open. Each list is gone through
  // in turn.
  std::vector<std::deque<int>> holders(brief.rules.size() + 1);
  for (const int room : order) {
    if (rooms[room].pose->spots.empty()) continue;
    holders[rooms[room].rule].push_back(room);
    if (!brief.rules[rooms[room].rule].is_locked) holders.back().push_back(room);
  }

  std::vector<std::size_t> used(rooms.size());
  const auto put = [&](Dungeon::Mark::Kind kind, int room, int rule) {
    dungeon.marks.push_back(
        {kind, rooms[room].storey, rooms[room].at + rooms[room].pose->spots[used[room]++], rule});
  };
  for (int locked = 0; locked < std::ssize(rooms); ++locked) {
    const Rule& rule = brief.rules[rooms[locked].rule];
    if (!rule.is_locked) continue;
    std::deque<int>& list = rule.key_in ? holders[*rule.key_in] : holders.back();
    while (!list.empty() && used[list.front()] == rooms[list.front()].pose->spots.size()) list.pop_front();
    if (list.empty()) return Misfit{Misfit::Kind::Key, rooms[locked].rule};
    // A key beside its own gate is no task.
    const auto is_near = [&](int room) {
      return std::ranges::find_first_of(rooms[room].neighbours, rooms[locked].neighbours) !=
             rooms[room].neighbours.end();
    };
    if (list.size() > 1 && is_near(list[0]) && used[list[1]] == 0) std::swap(list[0], list[1]);
    put(Dungeon::Mark::Kind::Key, list.front(), rooms[locked].rule);
    dungeon.locks.push_back({locked, list.front()});
    list.push_back(list.front());
    list.pop_front();
  }
  for (int room = 0; room < std::ssize(rooms) && brief.has_rewards; ++room) {
    if (is_dead_end(room) && used[room] == 0 && !brief.rules[rooms[room].rule].is_leaf() &&
        !rooms[room].pose->spots.empty())
      put(Dungeon::Mark::Kind::Reward, room, 0);
  }
  return std::nullopt;
}

}  // namespace tilewright::dungeon
