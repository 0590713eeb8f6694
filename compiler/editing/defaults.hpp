#pragma once

#include "compiler/editing/edits.hpp"
#include "compiler/project/project.hpp"

/// Edits that make an asset's own file say what `--set` and `--seed` would. They keep its comments and
/// layout, and never touch another file.
namespace tilewright::editing {

/// Makes each value in force its parameter's default. An inherited parameter gets a block of its own.
/// Requires: the asset has no errors.
std::vector<Edit> edits_for_values(const Asset& asset);

/// Mixes `variant` into the seed of the asset and of each Material written inside it, as `--seed` does. What
/// it takes from other files keeps its seed. There are none for an asset that has no seed, such as a Map.
/// Requires: the asset has no errors.
std::vector<Edit> edits_for_seed(const Asset& asset, std::uint32_t variant);

}  // namespace tilewright::editing
