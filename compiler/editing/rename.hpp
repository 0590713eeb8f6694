#pragma once
#include "compiler/project/project.hpp"

namespace tilewright::editing {

/// Every place under the root that must change for the name at a byte offset to become `name`: its
/// declaration and uses, those of Tiles that extend or are extended by its own, `Set` lines, ids in aliases,
/// and graph nodes. Throws `Error` if there is no name there, or if the new one is invalid or would change
/// what any name means.
std::vector<Span> places_to_rename(Project& project, const Document& document, std::uint32_t offset,
                                   std::string_view name);

}  // namespace tilewright::editing
