#include "geometry/tiled/symbol.hpp"

#include <fmt/format.h>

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

}  // namespace

Block symbol_of(const Element& tile, Diagnostics& diagnostics) {
  Block symbol{.spec = schema::map().child("Symbol"), .span = tile.span};
  for (const Element& property : tile.children) {
    const std::string name = property.string("name");
    const schema::FieldSpec* spec = symbol.spec->field(same_word(name, "recipe") ? "tile" : name);
    if (property.kind != "property" || spec == nullptr || spec->name == "keys") continue;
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
