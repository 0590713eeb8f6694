#pragma once
#include "compiler/project/project.hpp"

namespace tilewright::editing {

/// From a place that names something to where that is declared.
struct Link {
  enum class Kind : std::uint8_t {
    Name,      ///< Both places spell one name. A declaration is linked to itself.
    Override,  ///< The same, from a declaration to the one of the base Tile that it replaces.
    File,      ///< An alias or a path.
  };
  Kind kind;
  Span from;
  Span to;                       ///< With no source for a file that is not one of the project's sources.
  const Block* block = nullptr;  ///< What is declared there, in a recipe.
  std::string path;              ///< Of a `File`, from the root.
};

/// Of every asset in a document. A Tile that extends another also has the links of the text that it inherits.
std::vector<Link> links_of(Project& project, const Document& document);

/// The link of the narrowest place of `document` at a byte offset. A declaration that replaces another leads
/// to that one.
std::optional<Link> link_at(Project& project, const Document& document, std::uint32_t offset);

/// The asset that an alias names where `tile` writes it. Problems are dropped.
std::optional<Asset> asset_named(Project& project, const Asset& tile, std::string_view alias);

}  // namespace tilewright::editing
