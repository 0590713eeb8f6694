#pragma once
#include <span>

#include "compiler/effects.hpp"

namespace tilewright {

inline constexpr std::size_t kFlickerGroups = 4;

/// A lightmap has room for four shares of flickering light, so the lights of a group flicker as one.
struct Flicker {
  std::vector<int> groups;                       ///< For each light; -1 for a steady one.
  std::array<double, kFlickerGroups> amounts{};  ///< The mean `flicker` of each group's lights.
};

/// Keeps the lights of each group as far from each other as it can.
Flicker group_by_flicker(std::span<const Light> lights);

}  // namespace tilewright
