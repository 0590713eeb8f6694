#pragma once
#include "compiler/project/project.hpp"

namespace tilewright {

/// The asset with some parameters overridden. The document is not changed.
Asset configured(Asset asset, std::span<const Override> overrides, Diagnostics& diagnostics);

/// The same from names and texts. A problem is located in the line `NAME=VALUE` of a file called `--set`.
Asset configured(Asset asset, const std::map<std::string, std::string>& overrides, Diagnostics& diagnostics);

/// A Material that is declared inside a Tile, as an asset of its own.
std::optional<Asset> inner_material(const Asset& tile, std::string_view id);

/// Variant `index` of a Tile, named `alias_vINDEX`; the Tile itself is variant 0.
Asset variant_of(Asset tile, int index);

}  // namespace tilewright
