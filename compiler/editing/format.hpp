#pragma once
#include <optional>

#include "grammar/diagnostic.hpp"

namespace tilewright::editing {

/// A recipe in the one layout: two spaces a level, single spaces in expressions, no repeated blank line, and
/// the schema's spelling of blocks, keys and functions. It keeps comments, line breaks inside brackets, the
/// byte-order mark and the kind of line end. It means the same, and formats to itself.
/// Nothing, with diagnostics, if the text has a syntax error.
std::optional<std::string> format_recipe(const Source& source, Diagnostics& diagnostics);

}  // namespace tilewright::editing
