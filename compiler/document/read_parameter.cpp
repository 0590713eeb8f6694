#include "compiler/document/read_parameter.hpp"

#include <fmt/format.h>

#include "grammar/path.hpp"

namespace tilewright {

namespace {

/// Such as `crypt/old-wall`, which parses as arithmetic, but starts with no name that could be a number.
bool is_bare_alias(const syntax::Expr& expr, const Scope& scope) {
  const syntax::Expr* first = &expr;
  while (first->kind == syntax::Expr::Kind::Chain) first = first->operands.data();
  return first != &expr && first->kind == syntax::Expr::Kind::Name && is_plain_alias(expr.text()) &&
         scope.find(schema::Namespace::Field, first->text()) == nullptr;
}

}  // namespace

Parameter read_parameter(const Block& block, Diagnostics& diagnostics) {
  Parameter parameter{.name = block.name,
                      .kind = block.get(key::parameter::kKind),
                      .choices = block[key::parameter::kChoices].words,
                      .group = block.get(key::parameter::kGroup),
                      .summary = block.get(key::parameter::kSummary)};

  if (const Field& range = block[key::parameter::kRange]; range.given)
    parameter.range = {range.numbers[0], range.numbers[1]};
  if (parameter.kind == ParameterKind::Color) parameter.text = "#000000";
  if (!block[key::parameter::kDefault].given) return parameter;
  if (const std::string problem = parse_value(parameter, block[key::parameter::kDefault].text);
      !problem.empty()) {
    diagnostics.report(Code::BadValue, block.where(key::parameter::kDefault), problem);
    return parameter;
  }
  for (const auto& [kind, message] : check(parameter)) {
    switch (kind) {
      case ParameterProblem::Kind::BadName: diagnostics.report(Code::BadValue, block.span, message); break;
      case ParameterProblem::Kind::BadValue:
        diagnostics.report(Code::BadValue, block.where(key::parameter::kDefault), message);
        break;
      case ParameterProblem::Kind::BadRange:
        diagnostics.report(Code::BadValue, block.where(key::parameter::kRange), message);
        break;
      case ParameterProblem::Kind::NoChoices:
        diagnostics.report(Code::Missing, block.where(key::parameter::kChoices), message);
        break;
    }
  }
  return parameter;
}

std::optional<std::string> read_setting(const syntax::Expr& expr, const Scope& scope) {
  if (expr.kind == syntax::Expr::Kind::Setting) return read_named_setting(expr, scope);
  if (const Parameter* own = scope.parameter(expr)) return own->value_text();
  if (expr.kind == syntax::Expr::Kind::Name || expr.kind == syntax::Expr::Kind::String ||
      expr.kind == syntax::Expr::Kind::Hex || expr.kind == syntax::Expr::Kind::Word ||
      is_bare_alias(expr, scope))
    return expr.unquoted();
  if (is_call_of(expr, "F3")) {
    const std::optional<Rgba8> colour = read_colour(expr, scope);
    return colour ? std::optional(to_hex(*colour)) : std::nullopt;
  }
  const std::optional<double> number = read_number(expr, scope);
  return number ? std::optional(fmt::format("{}", *number)) : std::nullopt;
}

}  // namespace tilewright
