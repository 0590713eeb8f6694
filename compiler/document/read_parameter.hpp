#pragma once
#include "compiler/document/scope.hpp"

namespace tilewright {

/// A Parameter block whose fields have been read, with its default as its value.
Parameter read_parameter(const Block& block, Diagnostics& diagnostics);

/// A value for a parameter of any kind, as text: a number or a constant expression, a colour, a word, or one
/// of the scope's own parameters.
std::optional<std::string> read_setting(const syntax::Expr& expr, const Scope& scope);

}  // namespace tilewright
