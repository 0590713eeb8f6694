#pragma once
#include <cstdint>
#include <utility>
#include <vector>

namespace tilewright::dungeon {

/// SplitMix64. The standard's distributions and shuffle differ between libraries, and a layout must not.
class Dice {
 public:
  explicit Dice(std::uint64_t seed) : state_(seed) {}

  /// From 0 to one less than `count`, which is at least 1.
  template <class Count>
  int below(Count count) {
    std::uint64_t bits = state_ += 0x9e3779b97f4a7c15;
    bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9;
    bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111eb;
    return static_cast<int>(((bits ^ (bits >> 31U)) >> 32U) * static_cast<std::uint64_t>(count) >> 32U);
  }

  int between(int least, int most) { return least + below(most - least + 1); }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (std::size_t left = items.size(); left > 1; --left) std::swap(items[left - 1], items[below(left)]);
  }

 private:
  std::uint64_t state_;
};

}  // namespace tilewright::dungeon
