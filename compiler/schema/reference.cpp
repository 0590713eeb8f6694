#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "compiler/colour/colour.hpp"
#include "compiler/schema/functions.hpp"
#include "compiler/schema/schema.hpp"
#include "grammar/text.hpp"

namespace tilewright::schema {
namespace {

std::string_view title(const BlockSpec& block) {
  return block.heading.empty() ? block.word() : block.heading;
}

std::string link(const BlockSpec& block) {
  std::string anchor = lower_case(title(block));
  std::ranges::replace(anchor, ' ', '-');
  return fmt::format("[{}](#{})", block.word(), anchor);
}

std::string describe_bounds(const Bounds& bounds) {
  if (std::isinf(bounds.low)) return "";
  if (std::isinf(bounds.high)) return fmt::format(" {} {}", bounds.above_low ? ">" : "≥", bounds.low);
  if (bounds.above_low) return fmt::format(" > {} and ≤ {}", bounds.low, bounds.high);
  return fmt::format("{} {}{}..{}", bounds.clamps ? "," : "", bounds.clamps ? "clamped to " : "", bounds.low,
                     bounds.high);
}

std::string describe_field(const FieldSpec& field) {
  std::string doc(field.doc);
  if (!field.needs.empty()) doc += fmt::format(" Needs `{}`.", field.needs);
  if (!field.only_with.field.empty()) {
    std::string condition = describe(field.only_with);
    for (std::size_t at = 0; at < condition.size(); ++at) {
      if (condition[at] == '\'' && condition.compare(at, 3, "'s ") != 0) condition[at] = '`';
    }
    doc += fmt::format(" Only where {}.", condition);
  }
  if (!field.excludes.empty())
    doc += fmt::format(" Not with `{}`.", fmt::join(words(field.excludes), "`, `"));
  const std::string fallback = field.fallback == kRequired ? "required"
                               : field.fallback.empty()    ? ""
                                                           : fmt::format("`{}`", field.fallback);
  return fmt::format("| `{}`{} | {} | {} | {} |\n", field.name,
                     field.synonym.empty() ? "" : fmt::format(" or `{}`", field.synonym),
                     describe_type(field), fallback, doc);
}

/// The solids share most of their fields, which are described once, under Box.
void describe_fields(const BlockSpec& block, std::span<const BlockSpec* const> done, std::string& page) {
  const auto box = std::ranges::find(done, AnyKind(SolidKind::Box), &BlockSpec::kind);
  const bool follows_box =
      std::holds_alternative<SolidKind>(block.kind) && box != done.end() && *box != &block;
  std::string rows;
  std::vector<std::string_view> shared;
  for (const FieldSpec& field : block.fields) {
    const FieldSpec* of_box = follows_box ? (*box)->field(field.name) : nullptr;
    if (of_box != nullptr && describe_field(*of_box) == describe_field(field)) {
      shared.push_back(field.name);
    } else {
      rows += describe_field(field);
    }
  }
  if (!rows.empty()) page += "\n| Field | Type | Default | Meaning |\n|---|---|---|---|\n" + rows;
  if (!shared.empty()) page += fmt::format("\nAs for a [Box](#box): `{}`.\n", fmt::join(shared, "`, `"));
}

void describe_block(const BlockSpec& block, std::vector<const BlockSpec*>& done, std::string& page) {
  if (std::ranges::count(done, &block) != 0) return;
  done.push_back(&block);
  page += fmt::format("\n### {}\n\n{}{}\n", title(block), block.doc,
                      block.names == Namespace::None ? ""
                      : block.may_be_nameless        ? " It may have a name."
                                                     : " It takes a name.");
  describe_fields(block, done, page);
  if (!block.one_of.empty())
    page += fmt::format("\nGive exactly one of `{}`.\n", fmt::join(words(block.one_of), "`, `"));
  std::vector<std::string> groups;
  for (const ChildSpec& group : block.children) {
    constexpr std::array kCounts{"any of", "at most one", "exactly one", "one or more"};
    std::vector<std::string> links;
    links.reserve(group.kinds.size());
    for (const BlockSpec* child : group.kinds) links.push_back(link(*child));
    groups.push_back(
        fmt::format("{} {}", kCounts.at(static_cast<std::size_t>(group.count)), fmt::join(links, ", ")));
  }
  if (!groups.empty()) page += fmt::format("\nHolds {}.\n", fmt::join(groups, "; "));
  for (const ChildSpec& group : block.children) {
    for (const BlockSpec* child : group.kinds) describe_block(*child, done, page);
  }
}

}  // namespace

std::string_view name_of(FieldType type) {
  switch (type) {
    case FieldType::Text: return "text in quotes";
    case FieldType::Flag: return "true or false";
    case FieldType::Integer: return "whole number";
    case FieldType::Seed: return "unsigned 64-bit number";
    case FieldType::Number: return "number";
    case FieldType::Int2: return "I2(x, y)";
    case FieldType::Int3: return "I3(x, y, z)";
    case FieldType::Float2: return "F2(x, y)";
    case FieldType::Float3: return "F3(x, y, z)";
    case FieldType::Points: return "F2(x, y), F2(x, y), ...";
    case FieldType::Choice: return "choice";
    case FieldType::Alias: return "alias";
    case FieldType::Path: return "path";
    case FieldType::Literal: return "a value of its kind";
    case FieldType::Words: return "words, separated by commas";
    case FieldType::Colour: return "colour";
    case FieldType::FourColours: return "four colours";
    case FieldType::Expression: return "expression";
    case FieldType::ColourExpression: return "colour expression";
    case FieldType::Space: return "space";
    case FieldType::Key: return "id";
    case FieldType::Reference: return "name";
  }
  return "";
}

std::string describe_type(const FieldSpec& field) {
  std::vector<std::string> forms;
  if (field.type != FieldType::Choice)
    forms.push_back(std::string(name_of(field.type)) + (field.broadcasts ? " or one number" : "") +
                    (field.takes_pair ? " or F2(x, y)" : "") + describe_bounds(field.bounds) +
                    (field.takes_fields ? ", which may be expressions" : "") +
                    (field.takes_list ? " or several" : "") +
                    (field.takes_colour ? ", or a colour expression" : ""));
  for (const std::string_view choice : words(field.choices)) {
    forms.push_back(fmt::format("`{}`", fmt::join(split(choice, '='), "` = `")));
  }
  return fmt::format("{}", fmt::join(forms, ", "));
}

std::string reference_page() {
  std::string page =
      "# Recipe reference\n\nEvery block, field and function. `tilewright reference` prints this page from "
      "the schema "
      "that the compiler checks\nagainst; [the language](language.md) explains the syntax and how fields are "
      "evaluated.\n"
      "\n## Blocks\n";
  std::vector<const BlockSpec*> done;
  for (const BlockSpec* root : roots()) describe_block(*root, done, page);

  page += "\n## Functions\n\n| Function | Value |\n|---|---|\n";
  for (const FunctionSpec& function : functions())
    page += fmt::format("| `{}` | {} |\n", signature(function), function.doc);
  page += "\n## Colour functions\n\n| Function | Colour |\n|---|---|\n";
  for (const FunctionSpec& function : colour_functions())
    page += fmt::format("| `{}` | {} |\n", signature(function), function.doc);
  page += "\n## Channels\n\n| Of a | Channel | Value |\n|---|---|---|\n";
  for (const ChannelSpec& channel : channels())
    page += fmt::format("| {} | `.{}` | {} |\n", channel.owner_name(), channel.name, channel.doc);
  page += "\n## The input\n\n| In a Tile | What lies [underneath](reuse.md#layers) |\n|---|---|\n";
  for (const HostMeasure& measure : input_measures())
    page += fmt::format("| `Input.{}` | {} |\n", measure.name, measure.doc);
  page += "\n## The host\n\n| In Geometry and effects | Value |\n|---|---|\n";
  for (const HostMeasure& measure : host_measures())
    page += fmt::format("| `Host.{}` | {} |\n", measure.name, measure.doc);
  page += "\n## The cell\n\n| In a Place or a Marker | Value |\n|---|---|\n";
  for (const HostMeasure& measure : cell_measures())
    page += fmt::format("| `Cell.{}` | {} |\n", measure.name, measure.doc);
  page += "\n## The baked maps\n\n| In an Export | Value |\n|---|---|\n";
  for (const HostMeasure& map : baked_maps()) page += fmt::format("| `{}` | {} |\n", map.name, map.doc);
  std::vector<std::string> colours;
  for (const NamedColour& named : named_colours())
    colours.push_back(fmt::format("`{}` {}", named.name, to_hex(named.colour)));
  return page + fmt::format("\n## Named colours\n\n{}. `Grey` is another spelling of `Gray`.\n",
                            fmt::join(colours, ", "));
}

}  // namespace tilewright::schema
