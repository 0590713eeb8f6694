#include "compiler/editing/describe.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/document/scope.hpp"
#include "compiler/editing/links.hpp"
#include "compiler/editing/measures.hpp"
#include "compiler/editing/outline.hpp"
#include "grammar/json/json.hpp"
#include "grammar/text.hpp"

namespace tilewright::editing {
namespace {

/// Users' text goes in a fence that nothing in it can close, so it is never read as Markdown.
std::string fenced(std::string_view text) {
  const std::string fence(3 + std::ranges::count(text, '`'), '`');
  return fmt::format("{0}recipe\n{1}\n{0}", fence, text);
}

/// A block's header, under the comments that lead up to it, and over a parameter's value and summary.
std::string describe_declaration(const Block& block) {
  constexpr int kMostComments = 8;
  const Source& source = *block.span.source;
  const int header = source.line_of(block.span.begin);
  std::string text = fmt::format("{}{}{}", block.spec->word(), block.name.empty() ? "" : " ", block.name);
  for (int line = header - 1; line >= std::max(1, header - kMostComments); --line) {
    if (!trim(source.line(line)).starts_with("//")) break;
    text.insert(0, printable(trim(source.line(line))) + "\n");
  }
  for (const std::string_view shown : {"name", "inputs", "default", "range", "choices", "summary"}) {
    const schema::FieldSpec* field = block.spec->field(shown);
    if (field != nullptr && block.mentions(*field))
      text += fmt::format("\n  {} = {}", shown, printable(block.where(*field).text()));
  }
  return fenced(text);
}

/// A line of a Set or of Properties has no spec.
const schema::FunctionSpec* function_of(const Token& token, const Statement& line) {
  const std::string_view name = token.span.text();
  if (line.field_spec == nullptr) return schema::function_named(name);
  if (token.role == Token::Role::Callee && takes_colour(*line.field_spec)) {
    if (const schema::FunctionSpec* function = schema::colour_function_named(name)) return function;
  }
  const bool is_choice = line.field_spec->type == schema::FieldType::Choice;
  return is_choice || line.field_spec->type == schema::FieldType::Alias ? nullptr
                                                                        : schema::function_named(name);
}

/// For either word of `Host.width` and the like.
std::optional<Description> describe_measure(const syntax::Expr& member) {
  if (member.kind != syntax::Expr::Kind::Member) return std::nullopt;
  for (const auto& [owner, measures] : measures_by_owner()) {
    for (const schema::HostMeasure& measure : measures) {
      if (same_word(owner, member.operands[0].text()) && same_word(measure.name, member.operands[1].text()))
        return Description{member.span, fmt::format("`{}.{}`: {}", owner, measure.name, measure.doc)};
    }
  }
  return std::nullopt;
}

std::optional<Description> describe_value(Project& project, const Document& recipe, const Statement& line,
                                          std::uint32_t offset) {
  for (const Token& token : tokens_of(line.field->value)) {
    if (!touches(token.span, offset) || token.role == Token::Role::Operator ||
        token.role == Token::Role::Sign)
      continue;
    if (std::optional<Description> measure = describe_measure(*token.whole)) return measure;
    if (token.role == Token::Role::Channel) {
      const std::optional<Link> owner = link_at(project, recipe, token.whole->span.begin);
      for (const schema::ChannelSpec& channel : schema::channels()) {
        if (owner && owner->block != nullptr && channel.belongs_to(owner->block->spec->kind) &&
            same_word(channel.name, token.span.text()))
          return Description{
              token.span, fmt::format("`.{}` of a {}: {}", channel.name, channel.owner_name(), channel.doc)};
      }
    } else if (const schema::FunctionSpec* function = function_of(token, line)) {
      return Description{token.span, fmt::format("`{}`: {}", signature(*function), function->doc)};
    }
    for (const schema::HostMeasure& map : schema::baked_maps()) {
      if (line.spec->kind == AnyKind(BlockKind::File) && same_word(map.name, token.span.text()))
        return Description{token.span, fmt::format("`{}`, a baked map. {}", map.name, map.doc)};
    }
    if (line.field_spec != nullptr) return Description{token.span, describe(*line.field_spec)};
  }
  return std::nullopt;
}

void add_json_swatches(const json::Value& value, std::vector<Swatch>& swatches) {
  const std::optional<Rgba8> colour =
      value.text.starts_with('#') ? parse_hex(value.text.substr(1)) : std::nullopt;
  if (colour) swatches.push_back({{value.span.source, value.span.begin + 1, value.span.end - 1}, *colour});
  for (const json::Value& item : value.items) add_json_swatches(item, swatches);
}

}  // namespace

std::string describe(const schema::FieldSpec& field) {
  const std::string fallback = field.fallback == schema::kRequired ? " Required."
                               : field.fallback.empty()            ? ""
                                                        : fmt::format(" Default: `{}`.", field.fallback);
  return fmt::format("`{}`: {}\n\n{}{}", field.name, describe_type(field), field.doc, fallback);
}

std::optional<Description> describe_at(Project& project, const Document& recipe, std::uint32_t offset) {
  if (const std::optional<Link> link = link_at(project, recipe, offset); link && link->block != nullptr)
    return Description{link->from, describe_declaration(*link->block)};
  Diagnostics ignored;
  const Outline outline(recipe.source, ignored);
  const Statement* line = outline.before(offset);
  if (line == nullptr || line->spec == nullptr) return std::nullopt;
  if (line->kind == Statement::Kind::Header && touches(line->start, offset))
    return Description{line->start, fmt::format("`{}`: {}", line->spec->word(), line->spec->doc)};
  if (line->field == nullptr) return std::nullopt;
  if (line->field_spec != nullptr && touches(line->start, offset))
    return Description{line->start, describe(*line->field_spec)};
  return describe_value(project, recipe, *line, offset);
}

std::vector<Swatch> swatches_of(const Document& document) {
  std::vector<Swatch> swatches;
  if (document.json) add_json_swatches(*document.json, swatches);
  if (document.roots.empty()) return swatches;
  std::set<std::uint32_t> declared;  // a declared name hides a colour's
  for (const Asset& asset : document.assets) {
    std::vector<const Block*> roots = asset.root()->all(BlockKind::Material);
    roots.push_back(asset.root());
    for (const Block* root : roots) {
      for (const Use& use : root->uses) {
        if (use.name.source == &document.source) declared.insert(use.name.begin);
      }
    }
  }
  Diagnostics ignored;
  const Block no_names;
  const Outline outline(document.source, ignored);
  for (const Statement& line : outline.statements()) {
    if (line.field == nullptr) continue;
    const bool typed = line.field_spec != nullptr && takes_colour(*line.field_spec);
    for (const Token& token : tokens_of(line.field->value)) {
      const syntax::Expr& expr = *token.whole;
      const bool named = expr.kind == syntax::Expr::Kind::Name && !declared.contains(expr.span.begin);
      if (expr.kind != syntax::Expr::Kind::Hex &&
          !(typed && (named || expr.kind == syntax::Expr::Kind::String || is_call_of(expr, "F3"))))
        continue;
      Diagnostics dropped;
      if (const std::optional<Rgba8> colour = read_colour(expr, {no_names, dropped}))
        swatches.push_back({expr.span, *colour});
    }
  }
  return swatches;
}

}  // namespace tilewright::editing
