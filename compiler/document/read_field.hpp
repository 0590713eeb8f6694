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

bool is_alias(std::string_view text);

}  // namespace tilewright
