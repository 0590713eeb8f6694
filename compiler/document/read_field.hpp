#pragma once
#include "compiler/document/scope.hpp"

namespace tilewright {

/// Reads a value as the schema says. The result is not `given` if the value is unusable.
Field read_field(const schema::FieldSpec& spec, const syntax::Expr& value, const Scope& scope);

/// Applies a field's bounds to its numbers: clamps and warns, or reports and returns false.
bool apply_bounds(Field& field, std::size_t count, Diagnostics& diagnostics);

/// The field's default, read once from its text in the schema.
const Field& default_of(const schema::FieldSpec& spec);

/// The schema's own spelling of `word`, if it is one of `choices`.
std::optional<std::string_view> match_choice(std::string_view choices, std::string_view word);

/// Whether `text` can be a path from the root to a source, without its extension.
bool is_alias(std::string_view text);
/// The same, for one that is only letters, digits, `_`, `-` and `/`. Such an alias needs no quotes.
bool is_plain_alias(std::string_view text);
/// The alias that a value spells out. Only quotes let it have spaces.
std::optional<std::string> alias_in(const syntax::Expr& value);

}  // namespace tilewright
