// A graph's settings. Each is put into recipe text and read by the recipe's own checker, so that the two
// formats cannot come to disagree about a range or an expression.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/document/read_field.hpp"
#include "compiler/document/read_parameter.hpp"
#include "compiler/graph/lowering.hpp"
#include "compiler/project/configure.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

using Kind = json::Value::Kind;
using schema::FieldType;

bool starts_with(const Entry& entry, char prefix) {
  return entry.is(Kind::String) && entry.value()->text.starts_with(prefix);
}

/// A number, a flag, `"=expr"` or `"$name"` as recipe text.
std::optional<std::string> unquoted_form(const Entry& entry) {
  if (starts_with(entry, '=')) return entry.value()->text.substr(1);
  if (starts_with(entry, '$')) return entry.value()->text;
  return entry.is(Kind::Number) || entry.is(Kind::Bool) ? std::optional(std::string(entry.span().text()))
                                                        : std::nullopt;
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
    value = read_number(parse(*unquoted_form(entry), entry, found), {root_, found});
  });
  return value;
}

Field GraphLowering::read_setting(const schema::FieldSpec& spec, const Entry& entry) {
  Field field{.spec = &spec, .span = entry.span()};
  std::optional<std::string> text = unquoted_form(entry);
  if (spec.type == FieldType::Float2 || spec.type == FieldType::Int2) {
    const auto items = entry.items();
    const auto first = !items               ? std::nullopt
                       : items->size() == 2 ? number((*items)[0])
                                            : entry.error("want a pair [x, y]");
    const auto second = first ? number((*items)[1]) : std::nullopt;
    if (!second) return field;
    text = fmt::format("{}2({}, {})", spec.type == FieldType::Int2 ? 'I' : 'F', *first, *second);
  } else if (!text && (spec.type == FieldType::Choice || spec.type == FieldType::Path ||
                       spec.type == FieldType::Text)) {
    if (!entry.text()) return field;
    text = json::quoted(entry.value()->text);
  } else if (!text) {
    entry.error(
        fmt::format(R"(want a {} or "=expression")", spec.type == FieldType::Flag ? "boolean" : "number"));
    return field;
  }
  reporting_at(entry, [&](Diagnostics& found) {
    field = read_field(spec, parse(*text, entry, found), {root_, found});
  });
  field.span = entry.span();
  return field;
}

std::optional<std::string> GraphLowering::setting_text(const Entry& entry) {
  std::optional<std::string> text = unquoted_form(entry);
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

Signal GraphLowering::constant(const Entry& entry) {
  const std::optional<std::string> text = entry.is(Kind::String) || entry.is(Kind::Number)
                                              ? setting_text(entry)
                                              : entry.error("want a number or a color");
  Parameter value{.kind = text && text->starts_with('#')      ? ParameterKind::Color
                          : text == "true" || text == "false" ? ParameterKind::Boolean
                                                              : ParameterKind::Scalar};
  if (!text) return broken();
  if (const std::string problem = parse_value(value, *text);
      !problem.empty() || (entry.is(Kind::String) && !unquoted_form(entry) && value.is_numeric())) {
    entry.error(problem.empty() ? "want a number or a color" : problem);
    return broken();
  }
  if (!value.is_numeric())
    return Signal::of(Colour::constant(job_.builder, parse_hex(value.text.substr(1)).value_or(Rgba8{})));
  Signal signal = Signal::gray(job_.builder.f32(static_cast<float>(value.number)));
  signal.term = Term{.number = static_cast<float>(value.number)};
  return signal;
}

Term GraphLowering::term_of(const Signal& signal) {
  if (signal.term) return *signal.term;
  const Block& port = keep({.spec = &schema::value()});
  fields_.bind(port, signal.colour.r);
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
