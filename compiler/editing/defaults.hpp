#pragma once
#include "compiler/project/project.hpp"

/// Edits that make an asset's own file say what `--set` and `--seed` would. They keep its comments and
/// layout, and never touch another file.
namespace tilewright::editing {

struct Edit {
  Span span;  ///< Empty for an insertion.
  std::string text;
};

/// Makes each value in force its parameter's default. An inherited parameter gets a block of its own.
/// Requires: the asset has no errors.
std::vector<Edit> edits_for_values(const Asset& asset);

/// Mixes `variant` into the seed of the asset and of each Material written inside it, as `--seed` does. What
/// it takes from other files keeps its seed. There are none for an asset that has no seed, such as a Map.
/// Requires: the asset has no errors.
std::vector<Edit> edits_for_seed(const Asset& asset, std::uint32_t variant);

/// The source's text after edits that do not overlap. Insertions at one place keep their order.
std::string edited_text(const Source& source, std::vector<Edit> edits);

}  // namespace tilewright::editing
