#pragma once
#include "compiler/editing/overlay.hpp"
#include "grammar/recipe/syntax.hpp"

/// Small changes to a recipe's text, which keep its comments and layout.
namespace tilewright::editing {

Edit insertion(const Source& source, std::uint32_t offset, std::string text);
/// Adds a line below the one on which `span` ends, which keeps its comment.
Edit line_below(Span span, std::string_view line);

std::string one_level_deeper(std::string_view indentation);
/// That of the block's members. After `extends`, some of them may be another file's.
std::string indentation_inside(const syntax::Block& block);

/// Null if the block does not give the field, or inherits it.
const syntax::Field* own_field(const syntax::Block& block, std::string_view key);
Edit set_field(const syntax::Block& block, std::string_view key, std::string value);
/// Its line goes too, unless that has a comment.
Edit remove_field(const syntax::Field& field);

/// The source's text after edits that do not overlap. Insertions at one place keep their order.
std::string edited_text(const Source& source, std::vector<Edit> edits);

}  // namespace tilewright::editing
