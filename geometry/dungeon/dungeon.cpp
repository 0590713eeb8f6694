#include "geometry/dungeon/dungeon.hpp"

#include <algorithm>

#include "geometry/dungeon/builder.hpp"
#include "geometry/dungeon/keys.hpp"

namespace tilewright::dungeon {

std::vector<int> Dungeon::depths(std::optional<int> rule) const {
  std::vector<int> depths(rooms.size(), -1);
  std::vector<int> waiting;
  for (int room = 0; room < std::ssize(rooms); ++room) {
    if (rule ? rooms[room].rule == *rule : room == 0) depths[waiting.emplace_back(room)] = 0;
  }
  for (std::size_t next = 0; next < waiting.size(); ++next) {
    for (const int neighbour : rooms[waiting[next]].neighbours) {
      if (depths[neighbour] >= 0) continue;
      depths[neighbour] = depths[waiting[next]] + 1;
      waiting.push_back(neighbour);
    }
  }
  return depths;
}

std::variant<Dungeon, Misfit> lay_out(const Brief& brief, std::uint64_t seed) {
  constexpr std::int64_t kMostWork = 90'000'000;  // in cells looked at
  constexpr std::int64_t kWorkOfPolish = 600'000;
  Dice dice(seed);
  std::int64_t work = kMostWork;
  std::optional<Dungeon> best;
  int least_flaws = 0;
  Misfit misfit{Misfit::Kind::Room};
  // One that works is still tried again for a little while, if it lacks loops or a room is not the farthest.
  for (int failures = 0; work > (best ? kMostWork - kWorkOfPolish : 0);) {
    Builder builder(brief, dice, failures, work);
    std::optional<Misfit> failed = builder.build(schedule(brief, dice, failures));
    if (!failed) failed = give_out_keys(brief, dice, builder.dungeon());
    if (failed) {
      if (work > 0 || failures == 0) misfit = *failed;
      ++failures;
    } else if (!best || builder.flaws() < least_flaws) {
      best = std::move(builder.dungeon());
      least_flaws = builder.flaws();
    }
    if (best && least_flaws == 0) break;
  }
  if (best) return std::move(*best);
  return misfit;
}

}  // namespace tilewright::dungeon
