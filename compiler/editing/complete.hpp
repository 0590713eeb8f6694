#pragma once
#include "compiler/project/project.hpp"

namespace tilewright::editing {

struct Suggestion {
  enum class Kind : std::uint8_t { Block, Key, Name, Function, Channel, Choice, Colour, File, Folder };
  Kind kind;
  std::string label;
  std::string detail;  ///< A few plain words; for a colour, its `#rrggbb`.
  std::string doc;     ///< Markdown.
  std::string suffix;  ///< Typed after the label, such as ` = `, unless the text has it already.
  Span replaced;       ///< The word that the cursor is in, on both of its sides.
};

struct Completion {
  Span typed;  ///< That word up to the cursor. The editor filters by it.
  std::vector<Suggestion> suggestions;
};

/// What may be written at a byte offset of a recipe.
Completion complete(Project& project, const Document& recipe, std::uint32_t offset);

}  // namespace tilewright::editing
