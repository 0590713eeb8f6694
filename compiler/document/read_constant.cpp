// Numbers that are fixed when the recipe is compiled: literals, parameters, and expressions over them.
#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>

#include "compiler/document/scope.hpp"

namespace tilewright {
namespace {

using syntax::Expr;

std::optional<double> read_digits(const Expr& expr, const Scope& scope) {
  double value = 0;
  const std::string_view text = expr.text();
  const bool parsed = std::from_chars(text.data(), text.data() + text.size(), value).ec == std::errc();
  if (parsed && value <= std::numeric_limits<float>::max()) return value;
  return scope.expected(expr, "a number that a 32-bit float can hold");
}

/// Folds by the evaluator's own operations. Nothing if the term depends on the pixel or the frame.
std::optional<ir::Value> fold(const Term& term, ir::Builder& builder) {
  std::vector<ir::Value> operands;
  for (const Term& operand : term.operands) {
    const std::optional<ir::Value> value = fold(operand, builder);
    if (!value) return std::nullopt;
    operands.push_back(*value);
  }
  if (term.kind == Term::Kind::Number) return builder.f32(term.number);
  if (term.kind == Term::Kind::Negate) return -operands[0];
  if (term.kind == Term::Kind::Function && !operands.empty() && term.function->name != "Wave") {
    const ir::Value zero = builder.f32(0);
    return term.function->lower(operands, {{zero, zero}, zero, builder.u64(0)});
  }
  if (term.kind != Term::Kind::Chain) return std::nullopt;
  for (std::size_t i = 1; i < operands.size(); ++i)
    operands[0] = schema::apply_operator(term.operands[i].op, operands[0], operands[i]);
  return operands[0];
}

}  // namespace

std::optional<double> read_number(const Expr& expr, const Scope& scope) {
  if (expr.kind == Expr::Kind::Number) return read_digits(expr, scope);
  if (const Parameter* parameter = scope.parameter(expr); parameter != nullptr && parameter->is_numeric())
    return parameter->number;
  if (expr.kind == Expr::Kind::List) return scope.expected(expr, "one number; the decimal mark is '.'");
  if (expr.kind == Expr::Kind::Signed) {
    const std::optional<double> value = read_number(expr.operands[0], scope);
    return value && expr.text().starts_with('-') ? -*value : value;
  }
  if (expr.kind != Expr::Kind::Chain && expr.kind != Expr::Kind::Call)
    return scope.expected(expr,
                          expr.kind == Expr::Kind::Name ? "a number or a numeric parameter" : "a number");
  Diagnostics found;
  const Term term = read_scalar(expr, {scope.root, found, scope.uses});
  scope.diagnostics.add(found);
  if (found.has_errors()) return std::nullopt;
  ir::Builder builder;
  const std::optional<ir::Value> value = fold(term, builder);
  if (!value || !value->range().bounded())
    return scope.expected(expr, "a finite number that is the same at every pixel");
  // The shortest decimal of the float, so that 0.1 * 3 metres snaps where a person expects.
  const std::string digits = fmt::format("{}", value->node().as_float());
  double number = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), number);
  return number;
}

std::optional<std::uint64_t> read_unsigned(const Expr& expr, const Scope& scope) {
  constexpr std::string_view kWanted = "a whole number from 0 to 18446744073709551615";
  std::uint64_t value = 0;
  const std::string_view text = expr.text();
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error == std::errc() && end == text.data() + text.size()) return value;
  if (expr.kind == Expr::Kind::Number) return scope.expected(expr, kWanted);
  const std::optional<double> number = read_number(expr, scope);
  if (!number) return std::nullopt;
  return *number >= 0 && *number < 0x1p64 && *number == std::floor(*number)
             ? std::optional(static_cast<std::uint64_t>(*number))
             : scope.expected(expr, kWanted);
}

}  // namespace tilewright
