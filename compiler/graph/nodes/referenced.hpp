#pragma once
#include "compiler/graph/node.hpp"

namespace tilewright {

/// The asset that a node's `path` names. A Material of a file with several is `file.recipe/id`.
/// Nothing, with a diagnostic, if it is missing or of another kind.
std::optional<Asset> referenced(const GraphNode& node, std::initializer_list<AssetKind> kinds,
                                std::string_view wanted);

}  // namespace tilewright
