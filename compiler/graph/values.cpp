// A graph's settings. A constant becomes a field as it is typed in the JSON, within the bounds that the
// schema gives a recipe's. `"=expr"` and `"$name"` are recipe text, and are read by the recipe's own checker.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/document/read_field.hpp"
#include "compiler/document/read_parameter.hpp"
#include "compiler/graph/lowering.hpp"
#include "compiler/project/configure.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

using schema::FieldType;

bool starts_with(const Entry& entry, char prefix) {
  return entry.is(json::Kind::String) && entry.value()->text.starts_with(prefix);
}

/// The recipe text in `"=expr"` or `"$name"`.
std::optional<std::string> formula_in(const Entry& entry) {
  if (starts_with(entry, '=')) return entry.value()->text.substr(1);
  if (starts_with(entry, '$')) return entry.value()->text;
  return std::nullopt;
}

/// All 64 bits, which a double would not hold.
std::optional<std::uint64_t> seed_in(const Entry& entry) {
  if (const auto seed = number_from<std::uint64_t>(entry.span().text())) return seed;
  return entry.error("expected a whole number from 0 to 18446744073709551615");
}

}  // namespace

void GraphLowering::reporting_at(const Entry& entry, const std::function<void(Diagnostics&)>& check) {
  Diagnostics found;
  check(found);
  for (const Diagnostic& diagnostic : found.sorted()) entry.error(diagnostic.message, diagnostic.code);
}

syntax::Expr GraphLowering::parse(std::string text, const Entry& entry, Diagnostics& diagnostics) {
  std::ranges::replace_if(text, [](char c) { return c == '\n' || c == '\r'; }, ' ');
  const Source& file = *entry.span().source;
  const Source& source = texts_.emplace_back(
      fmt::format("{} (line {})", file.name(), file.line_of(entry.span().begin)), std::move(text));
  return syntax::parse_value(Span::of(source, source.text()), diagnostics);
}

std::optional<double> GraphLowering::number(const Entry& entry) {
  if (!starts_with(entry, '=')) return entry.number() ? entry.wide_number() : std::nullopt;
  std::optional<double> value;
  reporting_at(entry, [&](Diagnostics& found) {
    value = read_number(parse(*formula_in(entry), entry, found), {root_, found});
  });
  return value;
}

std::vector<double> GraphLowering::pair(const Entry& entry) {
  const std::optional<std::vector<Entry>> items = entry.items();
  if (!items) return {};
  if (items->size() != 2) {
    entry.error("want a pair [x, y]");
    return {};
  }
  const std::optional<double> first = number((*items)[0]);
  const std::optional<double> second = first ? number((*items)[1]) : std::nullopt;
  return second ? std::vector{*first, *second} : std::vector<double>();
}

Field GraphLowering::read_setting(const schema::FieldSpec& spec, const Entry& entry) {
  Field field{.spec = &spec};
  const std::optional<std::string> formula = formula_in(entry);
  reporting_at(entry, [&](Diagnostics& found) {
    if (spec.type == FieldType::Float2 || spec.type == FieldType::Int2) {
      if (const std::vector<double> both = pair(entry); !both.empty())
        field = field_of_numbers(spec, both, entry.span(), found);
    } else if (formula) {
      field = read_field(spec, parse(*formula, entry, found), {root_, found});
    } else if (spec.type == FieldType::Choice || spec.type == FieldType::Path ||
               spec.type == FieldType::Text) {
      if (const std::optional<std::string> word = entry.text())
        field = field_of_word(spec, *word, entry.span(), found);
    } else if (!entry.is(spec.type == FieldType::Flag ? json::Kind::Bool : json::Kind::Number)) {
      entry.error(
          fmt::format(R"(want a {} or "=expression")", spec.type == FieldType::Flag ? "boolean" : "number"));
    } else if (spec.type == FieldType::Flag) {
      field.numbers[0] = *entry.flag() ? 1 : 0;
      field.given = true;
    } else if (spec.type == FieldType::Seed) {
      const std::optional<std::uint64_t> seed = seed_in(entry);
      field.seed = seed.value_or(0);
      field.given = seed.has_value();
    } else if (const std::optional<double> value = number(entry)) {
      field = field_of_numbers(spec, {&*value, 1}, entry.span(), found);
    }
  });
  field.span = entry.span();
  return field;
}

std::optional<std::string> GraphLowering::setting_text(const Entry& entry) {
  if (entry.is(json::Kind::Bool)) return std::string(entry.span().text());
  if (entry.is(json::Kind::Number)) {
    const std::optional<double> value = number(entry);
    return value ? std::optional(fmt::format("{}", *value)) : std::nullopt;
  }
  std::optional<std::string> text = formula_in(entry);
  if (!text) return entry.require() ? entry.text() : std::nullopt;
  reporting_at(entry, [&](Diagnostics& found) {
    const syntax::Expr expr = parse(*text, entry, found);
    const Scope scope{root_, found};
    const bool unknown_name =
        starts_with(entry, '=') && expr.kind == syntax::Expr::Kind::Name && scope.parameter(expr) == nullptr;
    text = unknown_name && !read_number(expr, scope) ? std::nullopt : tilewright::read_setting(expr, scope);
  });
  return text;
}

Asset GraphLowering::with_settings(Asset asset, const Entry& set) {
  std::vector<Override> valid;
  for (const Entry& member : set.members().value_or(std::vector<Entry>())) {
    const std::optional<std::string> text = setting_text(member);
    if (!text) continue;
    const Override change{member.key(), *text};
    reporting_at(member, [&](Diagnostics& found) {
      overridden(asset.values, {&change, 1}, found);
      if (!found.has_errors()) valid.push_back(change);
    });
  }
  return configured(std::move(asset), valid, job_.diagnostics());
}

Signal GraphLowering::flat(double value) const {
  Signal signal = Signal::gray(job_.builder.f32(static_cast<float>(value)));
  signal.term = Term{.number = static_cast<float>(value)};
  return signal;
}

Signal GraphLowering::constant(const Entry& entry) {
  if (entry.is(json::Kind::Number)) {
    const std::optional<double> value = number(entry);
    return value ? flat(*value) : broken();
  }
  const std::optional<std::string> text =
      entry.is(json::Kind::String) ? setting_text(entry) : entry.error("want a number or a color");
  Parameter value{.kind = text && text->starts_with('#')      ? ParameterKind::Color
                          : text == "true" || text == "false" ? ParameterKind::Boolean
                                                              : ParameterKind::Scalar};
  if (!text) return broken();
  if (const std::string problem = parse_value(value, *text);
      !problem.empty() || (!formula_in(entry) && value.is_numeric())) {
    entry.error(problem.empty() ? "want a number or a color" : problem);
    return broken();
  }
  if (value.is_numeric()) return flat(value.number);
  return Signal::of(Colour::constant(job_.builder, parse_hex(value.text.substr(1)).value_or(Rgba8{})));
}

Term GraphLowering::term_of(const Signal& signal) {
  if (signal.term) return *signal.term;
  const Block& port = keep({.spec = &schema::value()});
  lowerer_.bind(port, signal.colour.r);
  return {.kind = Term::Kind::Field, .target = &port};
}

Term GraphLowering::expression(const Entry& entry, const std::map<std::string, const Block*>& names) {
  Block scope{.spec = root_.spec, .outer = &root_};
  for (const auto& [name, block] : names) scope.names[{schema::Namespace::Field, name}] = block;
  Term term;
  if (const std::optional<std::string> text = entry.require() ? entry.text() : std::nullopt) {
    reporting_at(entry, [&](Diagnostics& found) {
      term = read_scalar(parse(text->substr(text->starts_with('=') ? 1 : 0), entry, found), {scope, found});
    });
  }
  return term;
}

}  // namespace tilewright
