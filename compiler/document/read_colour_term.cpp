// Colour expressions.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/document/formulas.hpp"
#include "compiler/document/functions.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

using schema::Namespace;
using syntax::Expr;

Term colour_of_kind(const Expr& expr, Term::Kind kind = Term::Kind::Colour) {
  return {.kind = kind, .span = expr.span};
}

Term read_colour_literal(const Expr& expr, const Scope& scope) {
  return {
      .kind = Term::Kind::Colour, .colour = read_colour(expr, scope).value_or(Rgba8{}), .span = expr.span};
}

/// The first `colours` of its arguments are colours, and the others numbers.
Term read_built_in(const Expr& call, Term::Kind kind, std::size_t colours, const Scope& scope) {
  const schema::FunctionSpec* spec = schema::colour_function_named(call.operands[0].text());
  if (!has_arguments(call, spec->parameters, scope)) return colour_of_kind(call);
  Term term = colour_of_kind(call, kind);
  for (const Expr& argument : std::span(call.operands).subspan(1))
    term.operands.push_back(term.operands.size() < colours ? read_colour_term(argument, scope)
                                                           : read_scalar(argument, scope));
  return term;
}

Term read_ramp(const Expr& expr, const Scope& scope) {
  if (expr.operands.size() < 4 || expr.operands.size() % 2 != 0) {
    scope.expected(expr, "Ramp(x, position, colour, position, colour, ...)");
    return colour_of_kind(expr);
  }
  Term term = colour_of_kind(expr, Term::Kind::Ramp);
  term.operands.push_back(read_scalar(expr.operands[1], scope));
  for (std::size_t i = 2; i < expr.operands.size(); i += 2) {
    const auto position =
        static_cast<float>(read_number(expr.operands[i], scope).value_or(term.operands.back().number));
    if (i > 2 && position < term.operands.back().number)
      scope.expected(expr.operands[i], "positions that rise");
    term.operands.emplace_back(read_colour_term(expr.operands[i + 1], scope)).number = position;
  }
  return term;
}

/// One of fixed numbers is a literal, and has whole bytes as any other does.
Term read_rgb(const Expr& expr, const Scope& scope) {
  if (expr.operands.size() != 4) return read_colour_literal(expr, scope);
  Term term = read_built_in(expr, Term::Kind::Components, 0, scope);
  const bool is_fixed =
      std::ranges::all_of(term.operands, [](const Term& each) { return constant_of(each).has_value(); });
  return is_fixed ? read_colour_literal(expr, scope) : term;
}

Term read_palette_call(const Expr& expr, const Scope& scope) {
  if (!has_arguments(expr, "colour", scope)) return colour_of_kind(expr);
  const Expr& argument = expr.operands[1];
  Term colour = colour_named(argument.text()) && scope.input(argument) == nullptr
                    ? read_colour_literal(argument, scope)
                    : read_colour_term(argument, scope);
  if (is_call_of(expr, "Exact")) return colour;
  Term term = colour_of_kind(expr, Term::Kind::Nearest);
  term.operands.push_back(std::move(colour));
  return term;
}

Term read_colour_call(const Expr& expr, const Scope& scope) {
  const std::string_view name = expr.operands[0].text();
  if (const auto function = find_function(scope.root, name))
    return read_function_call(expr, *function, scope, true);
  if (is_call_of(expr, "F3")) return read_rgb(expr, scope);
  if (is_call_of(expr, "Ramp")) return read_ramp(expr, scope);
  if (is_call_of(expr, "Mix")) return read_built_in(expr, Term::Kind::ColourMix, 2, scope);
  if (is_call_of(expr, "Hsl")) return read_built_in(expr, Term::Kind::Hsl, 1, scope);
  if (is_call_of(expr, "Over")) return read_built_in(expr, Term::Kind::Over, 2, scope);
  if (is_call_of(expr, "Exact") || is_call_of(expr, "Nearest")) return read_palette_call(expr, scope);
  if (schema::function_named(name) != nullptr) {
    scope.expected(expr, fmt::format("a colour, but {} gives a number", name));
  } else if (!scope.root.damaged || !scope.root.mentions(key::kUse)) {
    std::vector<std::string_view> known;
    std::ranges::transform(schema::colour_functions(), std::back_inserter(known),
                           &schema::FunctionSpec::name);
    for (const DeclaredFunction& function : functions_in_reach(scope.root))
      known.emplace_back(function.block->name);
    scope.diagnostics.report(Code::Unknown, expr.operands[0].span,
                             fmt::format("unknown colour function '{}'{}", name, did_you_mean(name, known)));
  }
  return colour_of_kind(expr);
}

Term read_colour_chain(const Expr& expr, const Scope& scope) {
  if (!gives_colour(expr, scope, true)) return read_colour_literal(expr, scope);
  Term term = colour_of_kind(expr, Term::Kind::Chain);
  for (std::size_t i = 0; i < expr.operands.size(); i += 2) {
    const Expr& operand = expr.operands[i];
    const std::string_view op = i > 0 ? expr.operands[i - 1].text() : "+";
    if (op.find_first_of("+-*/") == std::string_view::npos) {
      scope.expected(expr.operands[i - 1],
                     "+, -, * or /; colours are compared by their channels, such as Name.luma");
      return colour_of_kind(expr);
    }
    term.operands.push_back(gives_colour(operand, scope, true) ? read_colour_term(operand, scope)
                                                               : read_scalar(operand, scope));
    term.operands.back().op = op[0];
  }
  return term;
}

Term read_colour_name(const Expr& expr, const Scope& scope) {
  if (const FunctionInput* input = scope.input(expr)) {
    if (input->type != FunctionInput::Type::Number) return read_input(*input, expr, scope);
    scope.expected(expr, fmt::format("a colour, but a call gives '{}' a number", expr.text()));
    return colour_of_kind(expr);
  }
  if (const std::optional<schema::BakedMap> map = scope.baked_map(expr)) {
    if (is_colour(*map))
      return {.kind = Term::Kind::Baked, .integer = static_cast<std::uint64_t>(*map), .span = expr.span};
    scope.expected(expr, fmt::format("a colour, but '{}' is a number", expr.text()));
    return colour_of_kind(expr);
  }
  if (const Block* block = scope.find(Namespace::Colour, expr.text()))
    return {.kind = Term::Kind::Field, .target = scope.use(expr.span, block), .span = expr.span};
  const Parameter* parameter = scope.parameter(expr);
  const Block* field = scope.find(Namespace::Field, expr.text());
  if (field != nullptr && field->is(BlockKind::Image))
    return {.kind = Term::Kind::Field, .target = scope.use(expr.span, field), .span = expr.span};
  if (colour_named(expr.text()) || (parameter != nullptr && parameter->kind == ParameterKind::Color))
    return read_colour_literal(expr, scope);
  if (field != nullptr) {
    scope.expected(expr, fmt::format("a colour, but '{}' is a number", expr.text()));
  } else {
    scope.unresolved(Namespace::Colour, expr.span, "the name of a Color");
  }
  return colour_of_kind(expr);
}

bool is_input_colour(const Expr& member, const Scope& scope) {
  return same_word(member.operands[0].text(), "Input") && same_word(member.operands[1].text(), "color") &&
         scope.root.is(BlockKind::Tile);
}

const Block* inherited_colour(const Expr& member, const Scope& scope) {
  const Block* field = scope.inherited(member, Namespace::Field);
  return field != nullptr && field->is(BlockKind::Image) ? field : scope.inherited(member, Namespace::Colour);
}

Term read_colour_member(const Expr& expr, const Scope& scope) {
  if (is_input_colour(expr, scope))
    return {.kind = Term::Kind::Input,
            .integer = static_cast<std::uint64_t>(schema::InputMeasure::Color),
            .span = expr.span};
  if (const Block* block = inherited_colour(expr, scope))
    return {.kind = Term::Kind::Field, .target = scope.use(expr.operands[1].span, block), .span = expr.span};
  if (!same_word(expr.operands[0].text(), "Input") && !same_word(expr.operands[0].text(), "Base"))
    return read_colour_literal(expr, scope);
  // Reading it as a number says best what is wrong with it.
  Diagnostics found;
  read_scalar(expr, scope.reporting_to(found));
  scope.diagnostics.add(found);
  if (!found.has_errors()) scope.expected(expr, fmt::format("a colour, but '{}' is a number", expr.text()));
  return colour_of_kind(expr);
}

bool names_colour(const Expr& name, const Scope& scope, bool wants_colour) {
  if (const FunctionInput* input = scope.input(name))
    return input->type == FunctionInput::Type::Either ? wants_colour
                                                      : input->type == FunctionInput::Type::Colour;
  if (const std::optional<schema::BakedMap> map = scope.baked_map(name)) return is_colour(*map);
  const Block* field = scope.find(Namespace::Field, name.text());
  if (scope.find(Namespace::Colour, name.text()) != nullptr) return field == nullptr || wants_colour;
  if (field == nullptr) return colour_named(name.text()).has_value();
  return field->is(BlockKind::Image) ||
         (!field->parameters.empty() && field->parameters[0].kind == ParameterKind::Color);
}

}  // namespace

bool gives_colour(const Expr& expr, const Scope& scope, bool wants_colour) {
  const auto gives = [&](const Expr& operand) { return gives_colour(operand, scope, wants_colour); };
  switch (expr.kind) {
    case Expr::Kind::Hex: return true;
    case Expr::Kind::Name: return names_colour(expr, scope, wants_colour);
    case Expr::Kind::Chain: return std::ranges::any_of(expr.operands, gives);
    case Expr::Kind::Member:
      return is_input_colour(expr, scope) ||
             (inherited_colour(expr, scope) != nullptr &&
              (wants_colour || scope.inherited(expr, Namespace::Field) == nullptr));
    case Expr::Kind::Call: break;
    default: return false;
  }
  if (const auto function = find_function(scope.root, expr.operands[0].text()))
    return call_gives_colour(expr, *function, scope, wants_colour);
  if (is_call_of(expr, "Mix"))
    return expr.operands.size() > 2 && (gives(expr.operands[1]) || gives(expr.operands[2]));
  return schema::colour_function_named(expr.operands[0].text()) != nullptr;
}

Term read_colour_term(const Expr& expr, const Scope& scope) {
  Term term = expr.kind == Expr::Kind::Call     ? read_colour_call(expr, scope)
              : expr.kind == Expr::Kind::Chain  ? read_colour_chain(expr, scope)
              : expr.kind == Expr::Kind::Name   ? read_colour_name(expr, scope)
              : expr.kind == Expr::Kind::Member ? read_colour_member(expr, scope)
                                                : read_colour_literal(expr, scope);
  term.is_colour = true;
  return term;
}

}  // namespace tilewright
