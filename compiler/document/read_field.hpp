#pragma once
#include "compiler/document/scope.hpp"

namespace tilewright {

/// Reads a value as the schema says. The result is not `given` if the value is unusable. In a block that
/// `is_placed`, numbers may be formulas.
Field read_field(const schema::FieldSpec& spec, const syntax::Expr& value, const Scope& scope,
                 bool is_placed = false);

/// The field's default, read once from its text in the schema.
const Field& default_of(const schema::FieldSpec& spec);

/// The alias that a value spells out. Only quotes let it have spaces.
std::optional<std::string> alias_in(const syntax::Expr& value);

// For formats whose constants come typed. Each gives a field that is `given` unless it has reported an error.

/// For a Number, an Integer or an Expression, one number; for a pair or a triple, that many.
Field field_of_numbers(const schema::FieldSpec& spec, std::span<const double> numbers, Span span,
                       Diagnostics& diagnostics);

/// For a Choice, a Path or a Text.
Field field_of_word(const schema::FieldSpec& spec, const std::string& word, Span span,
                    Diagnostics& diagnostics);

}  // namespace tilewright
