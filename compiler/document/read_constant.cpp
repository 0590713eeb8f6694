// Numbers that are fixed when the recipe is compiled: literals, parameters, and expressions over them.

#include <algorithm>
#include <charconv>
#include <cmath>

#include "compiler/document/formulas.hpp"
#include "compiler/document/scope.hpp"
#include "grammar/text.hpp"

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

}  // namespace

bool differs_by_copy(const Term& term) {
  return (term.body != nullptr && term.body->differs_by_copy) || term.kind == Term::Kind::Index ||
         term.kind == Term::Kind::Host || term.kind == Term::Kind::Cell || term.kind == Term::Kind::Random ||
         (term.kind == Term::Kind::Field && term.target->is(BlockKind::Value)) ||
         std::ranges::any_of(term.operands, differs_by_copy);
}

bool take_formula(const Expr& expr, const Scope& scope) {
  if (scope.formulas == nullptr || expr.kind == Expr::Kind::Number) return false;
  Diagnostics found;
  Term term = read_scalar(expr, scope.reporting_to(found));
  if (found.has_errors() || !differs_by_copy(term)) return false;
  scope.formulas->push_back(std::move(term));
  return true;
}

std::optional<double> read_number(const Expr& expr, const Scope& scope) {
  if (expr.kind == Expr::Kind::Number) return read_digits(expr, scope);
  if (take_formula(expr, scope)) return std::numeric_limits<double>::quiet_NaN();
  if (const Parameter* parameter = scope.parameter(expr); parameter != nullptr && parameter->is_numeric())
    return parameter->number;
  if (expr.kind == Expr::Kind::List) return scope.expected(expr, "one number; the decimal mark is '.'");
  if (expr.kind == Expr::Kind::Signed) {
    const std::optional<double> value = read_number(expr.operands[0], scope);
    return value && expr.text().starts_with('-') ? -*value : value;
  }
  const bool may_be_formula =
      scope.formulas != nullptr && (expr.kind == Expr::Kind::Name || expr.kind == Expr::Kind::Member);
  if (expr.kind != Expr::Kind::Chain && expr.kind != Expr::Kind::Call && !may_be_formula)
    return scope.expected(expr,
                          expr.kind == Expr::Kind::Name ? "a number or a numeric parameter" : "a number");
  Diagnostics found;
  const Term term = read_scalar(expr, scope.reporting_to(found));
  scope.diagnostics.add(found);
  if (found.has_errors()) return std::nullopt;
  const std::optional<double> number = constant_of(term);
  return number ? number : scope.expected(expr, kFixedNumber);
}

std::optional<std::uint64_t> read_unsigned(const Expr& expr, const Scope& scope) {
  constexpr std::string_view kWanted = "a whole number from 0 to 18446744073709551615";
  if (const auto value = number_from<std::uint64_t>(expr.text())) return value;
  if (expr.kind == Expr::Kind::Number) return scope.expected(expr, kWanted);
  const std::optional<double> number = read_number(expr, scope);
  if (!number) return std::nullopt;
  return *number >= 0 && *number < 0x1p64 && *number == std::floor(*number)
             ? std::optional(static_cast<std::uint64_t>(*number))
             : scope.expected(expr, kWanted);
}

}  // namespace tilewright
