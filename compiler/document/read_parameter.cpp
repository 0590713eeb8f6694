#include "compiler/document/read_parameter.hpp"

#include <fmt/format.h>

#include "grammar/text.hpp"

namespace tilewright {

using Kind = syntax::Expr::Kind;

Parameter read_parameter(const Block& block, Diagnostics& diagnostics) {
  Parameter parameter{.name = block.name,
                      .choices = block["choices"].words,
                      .group = block["group"].text,
                      .summary = block["summary"].text};
  while (!same_word(name_of(parameter.kind), block["kind"].text))
    parameter.kind = static_cast<ParameterKind>(static_cast<int>(parameter.kind) + 1);
  if (const Field& range = block["range"]; range.given)
    parameter.range = {range.numbers[0], range.numbers[1]};
  if (parameter.kind == ParameterKind::Color) parameter.text = "#000000";
  if (!block["default"].given) return parameter;
  if (const std::string problem = parse_value(parameter, block["default"].text); !problem.empty()) {
    diagnostics.report(Code::BadValue, block.where("default"), problem);
    return parameter;
  }
  for (const std::string& problem : check(parameter)) {
    const bool lacks_choices = problem.ends_with("needs choices");
    const std::string_view field = problem.find("the default") != std::string::npos ? "default"
                                   : problem.find("minimum") != std::string::npos   ? "range"
                                                                                    : "choices";
    diagnostics.report(lacks_choices ? Code::Missing : Code::BadValue, block.where(field), problem);
  }
  return parameter;
}

std::optional<std::string> read_setting(const syntax::Expr& expr, const Scope& scope) {
  if (expr.kind == Kind::Setting) return read_named_setting(expr, scope);
  if (const Parameter* own = scope.parameter(expr)) return own->value_text();
  if (expr.kind == Kind::Name || expr.kind == Kind::String || expr.kind == Kind::Hex ||
      expr.kind == Kind::Word)
    return expr.unquoted();
  if (is_call_of(expr, "F3")) {
    const std::optional<Rgba8> colour = read_colour(expr, scope);
    return colour ? std::optional(to_hex(*colour)) : std::nullopt;
  }
  const std::optional<double> number = read_number(expr, scope);
  return number ? std::optional(fmt::format("{}", *number)) : std::nullopt;
}

}  // namespace tilewright
