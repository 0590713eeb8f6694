#pragma once

#include "compiler/editing/overlay.hpp"
#include "compiler/project/project.hpp"

namespace tilewright::editing {

/// Makes the name at a byte offset `name`, in every place under the root: its declaration and uses, those of
/// Tiles that extend or are extended by its own, `Set` lines, ids in aliases, and graph nodes. A Pattern
/// keeps its old name as its `seed_name`. Throws `Error` if there is no name there, or if the new one is
/// invalid or would change what any name means.
std::vector<Edit> edits_to_rename(Project& project, const Document& document, std::uint32_t offset,
                                  std::string_view name);

}  // namespace tilewright::editing
