#pragma once
#include "compiler/plan/plan.hpp"

namespace tilewright {

/// Groups plans that have much of their work in common, as those of Tiles that extend one recipe do. Each
/// plan is in one family, and a family's images take at most `budget` bytes, unless it has one member. A null
/// plan, one that reads an external and one of several frames stay alone.
std::vector<std::vector<std::size_t>> families_of(std::span<const Plan* const> plans, std::int64_t budget);

/// One plan that does their common work once. Its outputs are those of each in turn, bit for bit, and those
/// that are made in the same way are one image. Requires: they are of one family.
Plan joined(std::span<const Plan* const> plans);

}  // namespace tilewright
