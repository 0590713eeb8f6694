#include "geometry/dungeon/schedule.hpp"

#include <algorithm>
#include <numeric>

namespace tilewright::dungeon {
namespace {

std::vector<int> counts_for(const Brief& brief, Dice& dice, int failures) {
  std::vector<int> counts;
  int ordinary = 0;
  for (const Rule& rule : brief.rules) {
    counts.push_back(rule.least + dice.between(0, rule.most - rule.least) / (1 + failures * failures / 9));
    ordinary += rule.is_leaf() ? 0 : counts.back();
  }
  // Each storey needs a room.
  for (std::size_t i = 0; i < counts.size(); ++i) {
    const int more = brief.rules[i].is_leaf()
                         ? 0
                         : std::clamp(brief.storeys - ordinary, 0, brief.rules[i].most - counts[i]);
    counts[i] += more;
    ordinary += more;
  }
  return counts;
}

/// Each of a rule's shapes is drawn once before any is drawn again.
void add_rooms(const Brief& brief, int rule, int count, Dice& dice, std::vector<Wanted>& rooms) {
  std::vector<int> bag;
  for (int i = 0; i < count; ++i) {
    if (bag.empty()) {
      bag.resize(brief.rules[rule].shapes.size());
      std::iota(bag.begin(), bag.end(), 0);
      dice.shuffle(bag);
    }
    rooms.push_back({rule, bag.back(), i < brief.rules[rule].least});
    bag.pop_back();
  }
}

}  // namespace

Schedule schedule(const Brief& brief, Dice& dice, int failures) {
  constexpr std::ptrdiff_t kLongestPath = 7;
  Schedule result{std::vector<std::vector<Wanted>>(brief.storeys)};
  std::vector<Wanted> ordinary;
  std::vector<Wanted> locked;
  for (int rule = 0; const int count : counts_for(brief, dice, failures)) {
    const Rule& own = brief.rules[rule];
    add_rooms(brief, rule++, count, dice,
              own.farthest_from ? result.farthest
              : own.is_locked   ? locked
                                : ordinary);
  }
  const Wanted start = ordinary.front();
  ordinary.erase(ordinary.begin());
  dice.shuffle(ordinary);
  const auto has_way_on = [&brief](const Wanted& room) {
    return brief.rules[room.rule].shapes[room.shape].poses[0].exits.size() > 1;
  };
  // Dealt in turn, so that each storey has its share of the rooms that lead on.
  std::ranges::stable_partition(ordinary, has_way_on);
  ordinary.insert(ordinary.begin(), start);
  for (std::size_t i = 0; i < ordinary.size(); ++i) result.storeys[i % brief.storeys].push_back(ordinary[i]);
  for (std::vector<Wanted>& rooms : result.storeys) {
    const std::ptrdiff_t path = std::min((std::ssize(rooms) + 1) / 2, kLongestPath);
    for (Wanted& room : std::span(rooms).first(path)) room.is_on_path = true;
  }
  const std::size_t filled =
      std::min<std::size_t>(brief.storeys, ordinary.size() + (result.farthest.empty() ? 1 : 0));
  dice.shuffle(locked);
  for (std::size_t i = 0; i < locked.size(); ++i)
    result.storeys[filled - 1 - i % filled].push_back(locked[i]);
  return result;
}

}  // namespace tilewright::dungeon
