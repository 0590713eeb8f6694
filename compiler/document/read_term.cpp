// Expressions: resolves their names and checks their calls.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/document/functions.hpp"
#include "compiler/document/scope.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

using schema::Namespace;
using syntax::Expr;

Term stand_in(const Expr& expr, Term::Kind kind = Term::Kind::Number) {
  return {.kind = kind, .span = expr.span};
}

std::vector<std::string_view> function_names(bool with_parameters) {
  std::vector<std::string_view> names;
  for (const schema::FunctionSpec& function : schema::functions()) {
    if (function.parameters.empty() != with_parameters) names.push_back(function.name);
  }
  return names;
}

Term read_name(const Expr& expr, const Scope& scope) {
  if (const FunctionInput* input = scope.input(expr)) {
    if (input->type != FunctionInput::Type::Colour) return read_input(*input, expr, scope);
    scope.expected(expr,
                   fmt::format("a number, but a call gives '{0}' a colour; it has channels, such as {0}.luma",
                               expr.text()));
  } else if (const std::optional<schema::BakedMap> map = scope.baked_map(expr)) {
    if (!is_colour(*map))
      return {.kind = Term::Kind::Baked, .integer = static_cast<std::uint64_t>(*map), .span = expr.span};
    scope.expected(expr, fmt::format("a number, but '{0}' has channels, such as {0}.r", expr.text()));
  } else if (const Parameter* parameter = scope.parameter(expr)) {
    if (parameter->is_numeric()) return {.number = static_cast<float>(parameter->number), .span = expr.span};
    scope.expected(
        expr, fmt::format("a number, but '{}' is a {} parameter", parameter->name, name_of(parameter->kind)));
  } else if (const Block* block = scope.find(Namespace::Field, expr.text())) {
    scope.use(expr.span, block);
    if (block->is(BlockKind::Space) || block->is(BlockKind::Parameter)) {
      scope.expected(expr, fmt::format("a number, but '{}' is a {}", block->name, block->spec->word()));
      return stand_in(expr);
    }
    const auto channel = std::ranges::find_if(
        schema::channels(), [block](const auto& each) { return each.belongs_to(block->spec->kind); });
    if (channel == schema::channels().end())
      return {.kind = Term::Kind::Field, .target = block, .span = expr.span};
    scope.expected(expr, fmt::format("a channel of this {}, such as {}.{}", block->spec->word(), block->name,
                                     channel->name));
  } else if (const auto* function = schema::function_named(expr.text());
             function != nullptr && function->parameters.empty()) {
    if (function->name == "Index") return stand_in(expr, Term::Kind::Index);
    if (function->name == "Pixel") return stand_in(expr, Term::Kind::Pixel);
    return {.kind = Term::Kind::Function, .function = function, .span = expr.span};
  } else if (scope.find(Namespace::Colour, expr.text()) != nullptr) {
    scope.expected(expr, fmt::format("a number, but '{}' is a colour", expr.text()));
  } else {
    scope.unresolved(Namespace::Field, expr.span, "the name of a field", function_names(false));
  }
  return stand_in(expr);
}

Term read_measure(const Expr& expr, Term::Kind kind, const Scope& scope) {
  const bool is_host = kind == Term::Kind::Host;
  const bool is_input = kind == Term::Kind::Input;
  const std::string_view wanted = expr.operands[1].text();
  std::vector<std::string_view> offered;
  for (const schema::HostMeasure& measure : is_input  ? schema::input_measures()
                                            : is_host ? schema::host_measures()
                                                      : schema::cell_measures()) {
    if (is_input && measure.name == "color") continue;
    if (same_word(measure.name, wanted)) return {.kind = kind, .integer = offered.size(), .span = expr.span};
    offered.push_back(measure.name);
  }
  scope.expected(expr, fmt::format("a measure of the {}: {}{}",
                                   is_input  ? "Input that is a number"
                                   : is_host ? "Host"
                                             : "Cell",
                                   fmt::join(offered, ", "), did_you_mean(wanted, offered)));
  return stand_in(expr);
}

/// Of a Color, a colour parameter or a Function's input. Nothing if it is no such thing.
std::optional<Term> read_colour_channel(const Expr& expr, const Scope& scope) {
  const Expr& owner = expr.operands[0];
  const Block* field = scope.input(owner) == nullptr ? scope.find(Namespace::Field, owner.text()) : nullptr;
  const bool is_image = field != nullptr && field->is(BlockKind::Image);
  if (is_image || !gives_colour(owner, scope, true)) return std::nullopt;
  for (const schema::ChannelSpec& channel : schema::channels()) {
    if (!channel.belongs_to(BlockKind::Color) || !same_word(channel.name, expr.operands[1].text())) continue;
    Term term{.kind = Term::Kind::Channel, .channel = &channel, .span = expr.span};
    term.operands.push_back(read_colour_term(owner, scope));
    return term;
  }
  return std::nullopt;
}

Term read_inherited(const Expr& expr, const Scope& scope) {
  const Block* block = scope.inherited(expr, Namespace::Field);
  if (block != nullptr && !block->is(BlockKind::Image))
    return {.kind = Term::Kind::Field, .target = scope.use(expr.operands[1].span, block), .span = expr.span};
  if (gives_colour(expr, scope, true)) {
    scope.expected(expr, fmt::format("a number, but '{}' is a colour", expr.text()));
  } else if (!scope.root.damaged) {
    scope.diagnostics.report(
        Code::Unresolved, expr.operands[1].span,
        fmt::format("the Tile that this extends has no Noise, Pattern, Value, Height, Image or Color '{}'",
                    expr.operands[1].text()));
  }
  return stand_in(expr);
}

Term read_member(const Expr& expr, const Scope& scope) {
  const Expr& owner = expr.operands[0];
  const std::string_view wanted = expr.operands[1].text();
  if (std::optional<Term> channel = read_colour_channel(expr, scope)) return std::move(*channel);
  if (const std::optional<schema::BakedMap> map = scope.baked_map(owner)) {
    scope.expected(expr, is_colour(*map) ? fmt::format("{0}.r, {0}.g, {0}.b or {0}.a", owner.text())
                                         : "no channel after a number");
    return stand_in(expr);
  }
  if (scope.input(owner) != nullptr) {
    scope.expected(expr, "no channel, or one of a colour: r, g, b, a, luma");
    return stand_in(expr);
  }
  std::vector<std::string_view> offered;
  const Block* named = nullptr;
  for (const Namespace space : {Namespace::Solid, Namespace::Field}) {
    const Block* block = scope.find(space, owner.text());
    if (block == nullptr) continue;
    named = block;
    for (const schema::ChannelSpec& channel : schema::channels()) {
      if (!channel.belongs_to(block->spec->kind)) continue;
      if (same_word(channel.name, wanted)) {
        return {.kind = channel.channel == schema::Channel::Index ? Term::Kind::Index : Term::Kind::Field,
                .target = scope.use(owner.span, block),
                .channel = &channel,
                .span = expr.span};
      }
      offered.push_back(channel.name);
    }
  }
  if (scope.use(owner.span, named) != nullptr) {
    scope.expected(expr,
                   offered.empty()
                       ? fmt::format("no channel after '{}': a {} has none", named->name, named->spec->word())
                       : fmt::format("a channel of '{}': {}{}", named->name, fmt::join(offered, ", "),
                                     did_you_mean(wanted, offered)));
  } else if (same_word(owner.text(), "Host")) {
    return read_measure(expr, Term::Kind::Host, scope);
  } else if (same_word(owner.text(), "Cell") && scope.root.is(BlockKind::Map)) {
    return read_measure(expr, Term::Kind::Cell, scope);
  } else if (same_word(owner.text(), "Input") && scope.root.is(BlockKind::Tile)) {
    return read_measure(expr, Term::Kind::Input, scope);
  } else if (same_word(owner.text(), "Base") && scope.root.is(BlockKind::Tile) &&
             scope.root.mentions(key::tile::kExtends)) {
    return read_inherited(expr, scope);
  } else if (gives_colour(owner, scope, true)) {
    scope.expected(expr, fmt::format("a channel of '{}': r, g, b, a, luma", owner.text()));
  } else if (same_word(owner.text(), "Input") && scope.root.is(BlockKind::Material)) {
    scope.diagnostics.report(Code::BadValue, expr.span,
                             "a Material never sees the tile's shape; use a Layer's mask");
  } else if (lower_case(wanted).starts_with("distance")) {
    scope.unresolved(Namespace::Solid, owner.span, "the name of a shape");
  } else if (same_word(wanted, "index")) {
    scope.unresolved(Namespace::Solid, owner.span, "the name of a Group");
  } else {
    scope.unresolved(Namespace::Field, owner.span, "the name of a Pattern");
  }
  return stand_in(expr);
}

const schema::FunctionSpec* callee(const Expr& call, const Scope& scope) {
  const Expr& name = call.operands[0];
  const schema::FunctionSpec* function = schema::function_named(name.text());
  if (function != nullptr && !function->parameters.empty()) {
    return has_arguments(call, function->parameters, scope) ? function : nullptr;
  }
  if (std::ranges::any_of(schema::words("I2 I3 F2 F3 Exact Nearest Ramp Hsl Over"),
                          [&](auto word) { return is_call_of(call, word); })) {
    scope.expected(call, "a single number here");
  } else if (!scope.root.damaged || !scope.root.mentions(key::kUse)) {
    std::vector<std::string_view> known = function_names(true);
    for (const DeclaredFunction& each : functions_in_reach(scope.root)) known.emplace_back(each.block->name);
    scope.diagnostics.report(
        Code::Unknown, name.span,
        fmt::format("unknown function '{}'{}", name.text(), did_you_mean(name.text(), known)));
  }
  return nullptr;
}

Term read_call(const Expr& expr, const Scope& scope) {
  if (const auto function = find_function(scope.root, expr.operands[0].text()))
    return read_function_call(expr, *function, scope, false);
  Term term{.kind = Term::Kind::Function, .function = callee(expr, scope), .span = expr.span};
  if (term.function == nullptr) return stand_in(expr);
  std::span<const Expr> arguments = std::span(expr.operands).subspan(1);
  if (term.function->name == "Random") {
    term.kind = Term::Kind::Random;
    term.operands.push_back(read_id(arguments[0], scope));
    if (arguments.size() == 4) term.integer = read_unsigned(arguments[3], scope).value_or(0);
    arguments = arguments.subspan(1, 2);
  }
  for (const Expr& argument : arguments) term.operands.push_back(read_scalar(argument, scope));
  return term;
}

Term read_chain(const Expr& expr, const Scope& scope) {
  Term term = stand_in(expr, Term::Kind::Chain);
  for (std::size_t i = 0; i < expr.operands.size(); i += 2) {
    term.operands.push_back(read_scalar(expr.operands[i], scope));
    const std::string_view op = i > 0 ? expr.operands[i - 1].text() : " ";
    term.operands.back().op = op == "<=" ? 'l' : op == ">=" ? 'g' : op[0];
  }
  return term;
}

/// The pattern P of `P.member`.
const Block* read_pattern(const Expr& expr, std::string_view member, std::string_view forms,
                          const Scope& scope) {
  if (expr.kind != Expr::Kind::Member || !same_word(expr.operands[1].text(), member)) {
    scope.expected(expr, forms);
    return nullptr;
  }
  const Block* block = scope.find(Namespace::Field, expr.operands[0].text());
  if (block != nullptr && block->is(BlockKind::Pattern)) return scope.use(expr.operands[0].span, block);
  scope.unresolved(Namespace::Field, expr.operands[0].span, "the name of a Pattern");
  return nullptr;
}

}  // namespace

bool has_arguments(const Expr& call, std::string_view parameters, const Scope& scope) {
  const std::vector<std::string_view> names = schema::words(parameters);
  const auto optional = std::ranges::count(parameters, '[');
  const auto given = std::ssize(call.operands) - 1;
  if (given <= std::ssize(names) && given >= std::ssize(names) - optional) return true;
  scope.expected(call, fmt::format("{}({})", call.operands[0].text(), fmt::join(names, ", ")));
  return false;
}

Term read_scalar(const Expr& expr, const Scope& scope) {
  switch (expr.kind) {
    case Expr::Kind::Name: return read_name(expr, scope);
    case Expr::Kind::Member: return read_member(expr, scope);
    case Expr::Kind::Call: return read_call(expr, scope);
    case Expr::Kind::Chain: return read_chain(expr, scope);
    case Expr::Kind::Word:
      scope.diagnostics.report(Code::Syntax, expr.span, "this is not a valid expression");
      return stand_in(expr);
    case Expr::Kind::Signed: {
      Term operand = read_scalar(expr.operands[0], scope);
      if (expr.text().starts_with('+')) return operand;
      if (operand.kind == Term::Kind::Number) return {.number = -operand.number, .span = expr.span};
      Term term = stand_in(expr, Term::Kind::Negate);
      term.operands.push_back(std::move(operand));
      return term;
    }
    case Expr::Kind::Setting:
      scope.expected(expr, "a number; '$' is for choices and paths");
      return stand_in(expr);
    default: return {.number = static_cast<float>(read_number(expr, scope).value_or(0)), .span = expr.span};
  }
}

Term read_id(const Expr& expr, const Scope& scope) {
  if (same_word(expr.text(), "Id") || same_word(expr.text(), "Current.id"))
    return stand_in(expr, Term::Kind::Id);
  if (expr.kind == Expr::Kind::Member && same_word(expr.operands[1].text(), "id") &&
      scope.find(Namespace::Field, expr.operands[0].text()) == nullptr) {
    const Block* group = scope.find(Namespace::Solid, expr.operands[0].text());
    if (group != nullptr && group->holds_solids())
      return {.kind = Term::Kind::Id, .target = scope.use(expr.operands[0].span, group), .span = expr.span};
  }
  const Block* pattern = read_pattern(expr, "id", "'Id' or a pattern's id, such as Wall.id", scope);
  return pattern != nullptr ? Term{.kind = Term::Kind::Id, .target = pattern, .span = expr.span}
                            : stand_in(expr);
}

Term read_space(const Expr& expr, const Scope& scope) {
  if (const Block* space = scope.find(Namespace::Field, expr.text());
      space != nullptr && space->is(BlockKind::Space))
    return {.target = scope.use(expr.span, space), .span = expr.span};
  if (same_word(expr.text(), "Global")) return stand_in(expr);
  return {.target = read_pattern(expr, "local", "'Global', a Space, or a pattern's space such as Wall.local",
                                 scope),
          .span = expr.span};
}

}  // namespace tilewright
