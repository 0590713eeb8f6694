#include "geometry/tiled/symbol.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compiler/document/read_field.hpp"
#include "grammar/text.hpp"

namespace tilewright::tiled {
namespace {

Field field_of(const schema::FieldSpec& spec, const Element& property) {
  Field field{.spec = &spec, .given = true, .key = property.span, .span = property.span};
  field.text = property.attributes.contains("value") ? property.string("value") : property.text;
  const auto require = [&](bool holds, std::string_view wanted) {
    if (!holds)
      throw Failure(
          Code::BadValue, field.span,
          fmt::format("'{}' is '{}', which is not {}", property.string("name"), field.text, wanted));
  };
  if (spec.type == schema::FieldType::Flag) {
    field.numbers[0] = same_word(field.text, "true") ? 1 : 0;
    require(field.flag() || same_word(field.text, "false"), "true or false");
  } else if (spec.type == schema::FieldType::Number) {
    field.numbers[0] =
        Element{.span = field.span, .attributes = {{std::string(spec.name), field.text}}}.number(spec.name);
    require(!field.text.empty() && std::abs(field.number()) <= spec.bounds.limit,
            "a number of metres from -1,000 to 1,000");
  } else if (spec.type == schema::FieldType::Alias) {
    require(is_alias(field.text), "an alias, such as crypt/wall");
    field.is_choice = same_word(field.text, spec.choices);
  }
  return field;
}

/// Null for a property that is the game's.
const schema::FieldSpec* spec_of(const Element& property) {
  const std::string name = property.string("name");
  const schema::FieldSpec* spec =
      schema::map().child("Symbol")->field(same_word(name, "recipe") ? "tile" : name);
  return property.kind != "property" || spec == nullptr || spec->name == "keys" ? nullptr : spec;
}

/// A name of two words that is a slip away from a field's is hardly the game's own.
void warn_if_misspelt(const Element& property, Diagnostics& diagnostics) {
  constexpr std::array<std::string_view, 2> kLongNames{"floor_height", "ceiling_height"};
  const std::string name = property.string("name");
  const std::string hint = property.kind == "property" ? did_you_mean(name, kLongNames) : "";
  if (!hint.empty())
    diagnostics.report(Code::IgnoredField, property.span,
                       fmt::format("'{}' is no field of a Symbol{}", printable(name), hint));
}

}  // namespace

bool is_symbol(const Element& tile) {
  return std::ranges::any_of(tile.children,
                             [](const Element& property) { return spec_of(property) != nullptr; });
}

Block symbol_of(const Element& tile, Diagnostics& diagnostics) {
  Block symbol{.spec = schema::map().child("Symbol"), .span = tile.span};
  for (const Element& property : tile.children) {
    const schema::FieldSpec* spec = spec_of(property);
    if (spec == nullptr) {
      warn_if_misspelt(property, diagnostics);
      continue;
    }
    try {
      if (symbol.mentions(spec->name))
        throw Failure(Code::Duplicate, property.span, fmt::format("the tile already has a '{}'", spec->name));
      symbol.fields.push_back(field_of(*spec, property));
    } catch (const Failure& failure) {
      diagnostics.add(failure.diagnostic);
      symbol.damaged = true;
    }
  }
  return symbol;
}

}  // namespace tilewright::tiled
