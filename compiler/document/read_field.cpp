#include "compiler/document/read_field.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <mutex>

#include "compiler/document/formulas.hpp"
#include "compiler/document/read_parameter.hpp"
#include "grammar/path.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

using schema::FieldType;
using syntax::Expr;

std::string describe_bounds(const schema::Bounds& bounds) {
  if (std::isinf(bounds.high))
    return fmt::format("{} {}", bounds.above_low ? "above" : "at least", bounds.low);
  if (bounds.above_low) return fmt::format("above {} and at most {}", bounds.low, bounds.high);
  return fmt::format("from {} to {}", bounds.low, bounds.high);
}

/// Applies a field's bounds to its numbers: clamps and warns, or reports and returns false.
bool apply_bounds(Field& field, std::size_t count, Diagnostics& diagnostics) {
  const schema::Bounds& bounds = field.spec->bounds;
  const auto report = [&](Code code, const std::string& rule) {
    diagnostics.report(code, field.span, fmt::format("'{}' {}", field.spec->name, rule));
    return false;
  };
  for (double& number : std::span(field.numbers).first(count)) {
    const double typed = number;
    if (bounds.absolute) number = std::abs(number);
    if (bounds.clamps) {
      number = std::clamp(number, bounds.low, bounds.high);
      if (static_cast<float>(number) != static_cast<float>(typed)) {
        report(Code::Clamped, fmt::format("runs {}, so {} counts as {}", describe_bounds(bounds),
                                          static_cast<float>(typed), static_cast<float>(number)));
      }
    } else if (number < bounds.low || number > bounds.high || (bounds.above_low && number == bounds.low)) {
      return report(Code::BadValue, "must be " + describe_bounds(bounds));
    } else if (std::abs(number) > bounds.limit) {
      return report(Code::Limit, fmt::format("is limited to {}", bounds.limit));
    }
  }
  return !bounds.ordered || !std::isgreater(field.numbers[0], field.numbers[1]) ||
         report(Code::BadValue, "must give its least value first");
}

bool is_vector(const Expr& value) {
  return std::ranges::any_of(schema::words("I2 I3 F2 F3"),
                             [&](std::string_view form) { return is_call_of(value, form); });
}

/// For I2 and I3, which count from 1 unless their bounds start at 0.
std::optional<int> least_whole(const schema::FieldSpec& spec) {
  if (spec.type != FieldType::Int2 && spec.type != FieldType::Int3) return std::nullopt;
  return spec.bounds.low == 0 ? 0 : 1;
}

/// Whether a pair has an expression that is not fixed. Both of its terms are then the field's operands.
bool take_varying_pair(Field& field, const Expr& value, const Scope& scope) {
  const bool is_pair = is_call_of(value, "F2") && value.operands.size() == 3;
  if (!is_pair && (!field.spec->broadcasts || is_vector(value) || value.kind == Expr::Kind::List))
    return false;
  Diagnostics found;
  std::vector<Term> terms;
  terms.reserve(2);
  for (std::size_t axis = 0; axis < 2; ++axis)
    terms.push_back(read_scalar(is_pair ? value.operands[axis + 1] : value, scope.reporting_to(found)));
  if (!found.has_errors() && constant_of(terms[0]) && constant_of(terms[1])) return false;
  scope.diagnostics.add(found);
  field.numbers = default_of(*field.spec).numbers;
  field.term.operands = std::move(terms);
  return true;
}

bool read_numbers(Field& field, const Expr& value, const Scope& scope) {
  if (field.spec->takes_fields && scope.root.spec != nullptr && take_varying_pair(field, value, scope))
    return true;
  const FieldType type = field.spec->type;
  std::size_t count = 1;
  if (type == FieldType::Number || type == FieldType::Integer ||
      (field.spec->broadcasts && !is_vector(value))) {
    std::optional<double> number = read_number(value, scope);
    if (number && (type == FieldType::Integer || type == FieldType::Int2) && has_fraction(*number))
      number = scope.expected(value, "a whole number");
    if (!number) return false;
    field.numbers[0] = *number;
  } else {
    const bool is_pair = type == FieldType::Int2 || type == FieldType::Float2 ||
                         (field.spec->takes_pair && is_call_of(value, "F2"));
    count = is_pair ? 2 : 3;
    const auto numbers = read_vector(value, count, least_whole(*field.spec), scope);
    if (!numbers) return false;
    field.numbers = *numbers;
  }
  if (count == 1) field.numbers.fill(field.numbers[0]);
  const bool valid = apply_bounds(field, count, scope.diagnostics);
  if (count == 1) field.numbers.fill(field.numbers[0]);
  return valid;
}

bool check_rectangle(const Field& field, Diagnostics& diagnostics) {
  const std::vector<double>& corners = field.points;
  if (corners.size() == 4 && corners[0] < corners[2] && corners[1] < corners[3]) return true;
  diagnostics.report(Code::BadValue, field.span, "expected two corners, F2(left, top), F2(right, bottom)");
  return false;
}

bool read_points(Field& field, const Expr& value, const Scope& scope) {
  const std::span<const Expr> items = value.items();
  if (std::ssize(items) > schema::kMostPoints) {
    scope.diagnostics.report(Code::Limit, items[schema::kMostPoints].span,
                             fmt::format("'{}' is limited to 1,024 points", field.spec->name));
    return false;
  }
  for (const Expr& item : items) {
    const auto numbers = read_vector(item, 2, std::nullopt, scope);
    Field point{.spec = field.spec, .span = item.span, .numbers = numbers.value_or(Vector3{})};
    if (numbers && apply_bounds(point, 2, scope.diagnostics))
      field.points.insert(field.points.end(), {point.numbers[0], point.numbers[1]});
  }
  if (field.points.size() != 2 * items.size()) return false;
  return !field.spec->is_rectangle || check_rectangle(field, scope.diagnostics);
}

bool read_flag(Field& field, const Expr& value, const Scope& scope) {
  const bool is_word = scope.parameter(value) == nullptr && schema::match_choice("true false", value.text());
  if (!is_word &&
      (scope.formulas != nullptr || scope.parameter(value) != nullptr || value.kind == Expr::Kind::Chain)) {
    const std::optional<double> number = read_number(value, scope);
    field.numbers[0] = !field.formulas.empty() ? number.value_or(0) : number.value_or(0) != 0 ? 1 : 0;
    return number.has_value();
  }
  field.numbers[0] = same_word(value.text(), "true") ? 1 : 0;
  if (!is_word) scope.expected(value, "true or false");
  return is_word;
}

bool read_colours(Field& field, const Expr& value, const Scope& scope) {
  const bool four = field.spec->type == FieldType::FourColours;
  if (four && (value.kind != Expr::Kind::List || value.operands.size() != 4)) {
    scope.expected(value, "four colours separated by commas");
    return false;
  }
  const std::span<const Expr> items = four ? std::span(value.operands) : std::span(&value, 1);
  for (const Expr& item : items) {
    if (const std::optional<Rgba8> colour = read_colour(item, scope)) field.colours.push_back(*colour);
  }
  return field.colours.size() == items.size();
}

void read_expression(Field& field, const Expr& value, const Scope& scope) {
  if (field.spec->takes_colour && gives_colour(value, scope, false)) {
    field.term = read_colour_term(value, scope);
    return;
  }
  field.term = read_scalar(value, scope);
  if (field.term.kind != Term::Kind::Number ||
      (value.kind != Expr::Kind::Number && value.kind != Expr::Kind::Signed))
    return;
  field.numbers[0] = field.term.number;
  apply_bounds(field, 1, scope.diagnostics);
}

bool refuse(const Expr& value, std::string_view wanted, const Scope& scope) {
  scope.expected(value, wanted);
  return false;
}

std::string wanted_choice(const schema::FieldSpec& spec, std::string_view written) {
  std::vector<std::string_view> choices;
  for (const std::string_view choice : schema::words(spec.choices)) choices.push_back(split(choice, '=')[0]);
  return fmt::format("one of {}{}", fmt::join(choices, ", "), did_you_mean(written, choices));
}

/// Stores a word, and returns whether it is one of the field's choices.
bool take_word(Field& field, const std::string& word) {
  const std::optional<int> choice = schema::index_of_choice(field.spec->choices, word);
  field.is_choice = choice.has_value();
  field.choice = choice.value_or(0);
  field.text = schema::match_choice(field.spec->choices, word).value_or(word);
  return field.is_choice;
}

bool check_path(const Field& field, Diagnostics& diagnostics) {
  const std::string_view problem = scheme_of(field.text).empty() ? path_problem(field.text) : "";
  if (!problem.empty())
    diagnostics.report(Code::BadValue, field.span, fmt::format("\"{}\": {}", field.text, problem));
  return problem.empty();
}

bool read_reference(Field& field, const Expr& value, const Scope& scope) {
  const schema::Namespace space = field.spec->refers_to;
  const std::string_view what =
      space == schema::Namespace::Shape ? "the name of a Shape" : "the name of an Attachment";
  if (value.kind != Expr::Kind::Name && value.kind != Expr::Kind::String) return refuse(value, what, scope);
  const Span name = value.kind == Expr::Kind::Name
                        ? value.span
                        : Span{value.span.source, value.span.begin + 1, value.span.end - 1};
  field.term = {.kind = Term::Kind::Field,
                .target = scope.use(name, scope.find(space, name.text())),
                .span = value.span};
  if (field.term.target == nullptr) scope.unresolved(space, value.span, what);
  return field.term.target != nullptr;
}

bool read_value(Field& field, const Expr& value, const Scope& scope) {
  switch (field.spec->type) {
    case FieldType::Text:
      return value.kind == Expr::Kind::String || value.kind == Expr::Kind::Setting ||
             value.kind == Expr::Kind::Name || refuse(value, "text in quotes", scope);
    case FieldType::Literal: {
      const std::optional<std::string> text = read_setting(value, scope);
      field.text = text.value_or("");
      return text.has_value();
    }
    case FieldType::Words:
      for (const Expr& word : value.items()) {
        field.words.push_back(word.unquoted());
        field.term.operands.push_back({.span = word.span});
      }
      return true;
    case FieldType::Alias:
      if (field.spec->referent == schema::Referent::Sdf) field.term.target = own_sdf(scope.root, field.text);
      if (field.term.target != nullptr) scope.use(value.span, field.term.target);
      return (value.kind == Expr::Kind::Setting ? is_alias(field.text) : alias_in(value).has_value()) ||
             refuse(value,
                    "an alias such as materials/stone: one path from the root, with '/' between folders and "
                    "no extension, in quotes if it has a space",
                    scope);
    case FieldType::Path: return check_path(field, scope.diagnostics);
    case FieldType::Flag: return read_flag(field, value, scope);
    case FieldType::Points: return read_points(field, value, scope);
    case FieldType::Seed: {
      const std::optional<std::uint64_t> seed = read_unsigned(value, scope);
      field.seed = seed.value_or(0);
      return seed.has_value();
    }
    case FieldType::Choice: return refuse(value, wanted_choice(*field.spec, value.unquoted()), scope);
    case FieldType::Colour:
    case FieldType::FourColours: return read_colours(field, value, scope);
    case FieldType::Reference: return read_reference(field, value, scope);
    case FieldType::Expression: read_expression(field, value, scope); return true;
    case FieldType::ColourExpression: field.term = read_colour_term(value, scope); return true;
    case FieldType::Space: field.term = read_space(value, scope); return true;
    case FieldType::Key: field.term = read_id(value, scope); return true;
    case FieldType::Integer:
    case FieldType::Number:
    case FieldType::Int2:
    case FieldType::Int3:
    case FieldType::Float2:
    case FieldType::Float3: break;
  }
  return read_numbers(field, value, scope);
}

Field read_item(const schema::FieldSpec& spec, const Expr& value, const Scope& scope, bool is_placed) {
  Field field{.spec = &spec, .span = value.span};
  if (value.kind == Expr::Kind::Invalid) return field;
  const bool takes_word = spec.type == FieldType::Text || spec.type == FieldType::Alias ||
                          spec.type == FieldType::Path || !spec.choices.empty();
  const std::optional<std::string> word = !takes_word ? ""
                                          : value.kind == Expr::Kind::Setting
                                              ? read_named_setting(value, scope)
                                              : value.unquoted();
  if (!word) return field;
  field.given = take_word(field, *word) || read_value(field, value,
                                                      {scope.root, scope.diagnostics, scope.uses,
                                                       is_placed ? &field.formulas : nullptr});
  return field;
}

/// Two choices, for the way across and the way down, are numbered as `ir::Wrap` has them.
Field read_choice_by_axis(const schema::FieldSpec& spec, const Expr& value, const Scope& scope) {
  if (value.operands.size() != 2) {
    scope.expected(value, "one word, or two: the way across and the way down");
    return {.spec = &spec, .span = value.span};
  }
  Field field = read_item(spec, value.operands[0], scope, false);
  const Field second = read_item(spec, value.operands[1], scope, false);
  field.span = value.span;
  field.given = field.given && second.given;
  field.choice += 3 * ((second.choice - field.choice + 3) % 3);
  return field;
}

/// The field is as its first item would make it, and has all of them in its words and its term's operands.
Field read_list(const schema::FieldSpec& spec, const Expr& value, const Scope& scope) {
  const std::span<const Expr> items = value.items();
  Field list = read_item(spec, items[0], scope, false);
  for (const Expr& each : items) {
    const Field item = &each == items.data() ? list : read_item(spec, each, scope, false);
    list.given = list.given && item.given;
    list.words.push_back(item.text);
    list.term.operands.push_back({.kind = item.term.kind, .target = item.term.target, .span = each.span});
  }
  list.span = value.span;
  return list;
}

}  // namespace

Field field_of_numbers(const schema::FieldSpec& spec, std::span<const double> numbers, Span span,
                       Diagnostics& diagnostics) {
  Field field{.spec = &spec, .span = span};
  const bool counts = spec.type == FieldType::Int2 || spec.type == FieldType::Int3;
  for (const double number : numbers) {
    if (!counts && spec.type != FieldType::Integer) break;
    if (number == std::floor(number) && (!counts || number >= 1)) continue;
    diagnostics.report(Code::BadValue, span,
                       counts ? "expected a positive whole number" : "expected a whole number");
    return field;
  }
  std::ranges::copy(numbers, field.numbers.begin());
  if (spec.type == FieldType::Expression)
    field.term = {.number = static_cast<float>(numbers[0]), .span = span};
  field.given = apply_bounds(field, numbers.size(), diagnostics);
  return field;
}

Field field_of_word(const schema::FieldSpec& spec, const std::string& word, Span span,
                    Diagnostics& diagnostics) {
  Field field{.spec = &spec, .span = span};
  const bool is_choice = take_word(field, word);
  if (spec.type == FieldType::Choice && !is_choice)
    diagnostics.report(Code::BadValue, span, "expected " + wanted_choice(spec, word));
  field.given = spec.type == FieldType::Path ? check_path(field, diagnostics)
                                             : is_choice || spec.type == FieldType::Text;
  return field;
}

std::optional<std::string> alias_in(const Expr& value) {
  std::string text = value.unquoted();
  const bool is_word =
      value.kind == Expr::Kind::String || text.find_first_of(" \t,()$#*+<>=") == std::string::npos;
  return is_word && is_alias(text) ? std::optional(std::move(text)) : std::nullopt;
}

Field read_field(const schema::FieldSpec& spec, const Expr& value, const Scope& scope, bool is_placed) {
  if (spec.takes_list && spec.type != FieldType::Choice) return read_list(spec, value, scope);
  if (spec.takes_list && value.kind == Expr::Kind::List) return read_choice_by_axis(spec, value, scope);
  return read_item(spec, value, scope, is_placed);
}

const Field& default_of(const schema::FieldSpec& spec) {
  struct Default {
    Source text;
    Field field;
    explicit Default(const schema::FieldSpec& of)
        : text("<default>", std::string(of.fallback)), field{.spec = &of} {
      if (of.type == FieldType::ColourExpression) field.term.kind = Term::Kind::Colour;
      if (of.type == FieldType::Colour) field.colours.emplace_back();
      if (of.fallback.empty() || of.fallback == schema::kRequired) return;
      Diagnostics diagnostics;
      field = read_field(of, syntax::parse_value(Span::of(text, text.text()), diagnostics),
                         {Block{}, diagnostics});
      assert(field.given && diagnostics.sorted().empty());
      field.given = false;
    }
  };
  static std::recursive_mutex mutex;
  static std::map<const schema::FieldSpec*, Default> defaults;
  const std::scoped_lock lock(mutex);
  return defaults.try_emplace(&spec, spec).first->second.field;
}

}  // namespace tilewright
