// Vectors, colours and names that are fixed when the recipe is compiled.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/document/scope.hpp"
#include "grammar/text.hpp"

namespace tilewright {

using syntax::Expr;

std::optional<std::string> read_named_setting(const Expr& expr, const Scope& scope) {
  const Parameter* parameter = scope.parameter(expr.operands[0]);
  if (parameter != nullptr && parameter->kind == ParameterKind::Name) return parameter->text;
  if (parameter != nullptr)
    return scope.expected(expr, "a Name parameter after '$'; others are written without it");
  scope.unresolved(schema::Namespace::Field, expr.operands[0].span, "the name of a Parameter");
  return std::nullopt;
}

std::optional<std::array<double, 3>> read_vector(const Expr& expr, std::size_t size, std::optional<int> least,
                                                 const Scope& scope) {
  const bool integers = least.has_value();
  const bool whole = is_call_of(expr, fmt::format("I{}", size));
  if ((!whole && (integers || !is_call_of(expr, fmt::format("F{}", size)))) ||
      expr.operands.size() != size + 1) {
    return scope.expected(
        expr, fmt::format("{}{}({})", integers ? 'I' : 'F', size, size == 2 ? "x, y" : "x, y, z"));
  }
  std::array<double, 3> numbers{};
  bool valid = true;
  for (std::size_t i = 0; i < size; ++i) {
    std::optional<double> number = read_number(expr.operands[i + 1], scope);
    if (number && whole && (has_fraction(*number) || (integers && *number < *least))) {
      number = scope.expected(expr.operands[i + 1],
                              least == 0 ? "a whole number from 0" : "a positive whole number");
    }
    valid = valid && number;
    numbers.at(i) = number.value_or(0);
  }
  return valid ? std::optional(numbers) : std::nullopt;
}

std::optional<Property> read_property(const syntax::Field& line, const Scope& scope) {
  const Expr& expr = line.value;
  const auto with = [&line](auto value) {
    return value ? std::optional(Property{std::string(line.key.text()), *value}) : std::nullopt;
  };
  if (expr.kind == Expr::Kind::Setting) return with(read_named_setting(expr, scope));
  if (expr.kind == Expr::Kind::String || expr.kind == Expr::Kind::Hex)
    return with(std::optional(expr.unquoted()));
  if (const Parameter* parameter = scope.parameter(expr)) {
    if (parameter->kind == ParameterKind::Boolean) return with(std::optional(parameter->number != 0));
    if (!parameter->is_numeric()) return with(std::optional(parameter->text));
  } else if (same_word(expr.text(), "true") || same_word(expr.text(), "false")) {
    return with(std::optional(same_word(expr.text(), "true")));
  } else if (expr.kind == Expr::Kind::Name && !same_word(expr.text(), "Index") &&
             scope.find(schema::Namespace::Field, expr.text()) == nullptr) {
    return scope.expected(expr, "text in quotes, true, false, a number or a parameter");
  }
  return with(read_number(expr, scope));
}

std::optional<Rgba8> read_colour(const Expr& expr, const Scope& scope) {
  if (is_call_of(expr, "F3")) {
    const auto rgb = read_vector(expr, 3, std::nullopt, scope.reporting_to(scope.diagnostics));
    if (!rgb) return std::nullopt;
    if (std::ranges::min(*rgb) < 0 || std::ranges::max(*rgb) > 1)
      return scope.expected(expr, "channels from 0 to 1");
    return Rgba8{to_byte((*rgb)[0]), to_byte((*rgb)[1]), to_byte((*rgb)[2]), 255};
  }
  const Parameter* parameter = scope.parameter(expr);
  const std::string text =
      parameter != nullptr && parameter->kind == ParameterKind::Color ? parameter->text : expr.unquoted();
  if (const auto colour =
          text.starts_with('#') ? parse_hex(std::string_view(text).substr(1)) : colour_named(text))
    return colour;
  std::vector<std::string_view> names;
  for (const NamedColour& named : named_colours()) names.push_back(named.name);
  return scope.expected(
      expr, "a colour: #RRGGBB, #RRGGBBAA, F3(r, g, b) or a colour's name" + did_you_mean(text, names));
}

}  // namespace tilewright
