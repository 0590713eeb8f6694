#include "geometry/tiled/entity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

#include "grammar/path.hpp"
#include "grammar/text.hpp"

namespace tilewright::tiled {
namespace {

bool flag_of(const Element& property) {
  const std::string text = value_of(property);
  if (!same_word(text, "true") && !same_word(text, "false")) {
    throw Failure(Code::BadValue, property.span,
                  fmt::format("'{}' is '{}', which is not true or false", printable(property.string("name")),
                              printable(text)));
  }
  return same_word(text, "true");
}

double number_of(const Element& property) {
  const std::string text = value_of(property);
  double number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(number)) {
    throw Failure(
        Code::BadValue, property.span,
        fmt::format("'{}' is '{}', which is no number", printable(property.string("name")), printable(text)));
  }
  return number;
}

/// The members of a class are named `property.member`. The first of one name wins.
void add_properties(const Element& owner, const std::string& prefix, std::set<std::string>& names,
                    std::vector<tilewright::Property>& properties) {
  for (const Element& child : owner.children) {
    const std::string name = prefix + child.string("name");
    if (child.kind != "property" || !names.insert(name).second) continue;
    const std::string type = child.string("type");
    if (type == "class") {
      add_properties(child, name + ".", names, properties);
    } else if (type == "bool") {
      properties.push_back({name, flag_of(child)});
    } else if (type == "int" || type == "float" || type == "object") {
      properties.push_back({name, number_of(child)});
    } else {
      properties.push_back({name, value_of(child)});
    }
  }
}

std::vector<Facing> sides_of(const Element& property) {
  constexpr std::array<std::string_view, 4> kSides{"south", "east", "north", "west"};
  const std::string text = lower_case(value_of(property));
  std::vector<Facing> sides;
  for (const std::string_view word : split(text, ',')) {
    const auto* side = std::ranges::find(kSides, trim(word));
    if (side == kSides.end())
      throw Failure(Code::BadValue, property.span,
                    "'sides' takes South, East, North and West, with commas between");
    sides.push_back(static_cast<Facing>(side - kSides.begin()));
  }
  return sides;
}

void read_place(const Object& object, const Element& alias, PlaceSpec& place) {
  if (!is_alias(value_of(alias)))
    throw Failure(Code::BadValue, alias.span, "'place' takes an alias, such as crypt/door");
  place.tile = {value_of(alias), alias.span, alias.span};
  const auto cells = [](double length) {
    return static_cast<int>(std::clamp<double>(std::round(length), 1, kMaxMapSide));
  };
  place.size = {cells(object.size[0]), cells(object.size[1])};
  if (std::lround(std::fmod(place.fixed.degrees, 360) / 90) % 2 != 0) std::swap(place.size[0], place.size[1]);
  std::set<std::string> names{"place"};
  for (const Element& property : object.element.children) {
    const std::string name = property.string("name");
    if (property.kind != "property" || !names.insert(lower_case(name)).second) continue;
    if (same_word(name, "optional")) {
      place.is_optional = flag_of(property);
    } else if (same_word(name, "sides")) {
      place.sides = {sides_of(property), property.span, property.span};
    } else {
      place.fixed.settings.push_back({name, value_of(property), property.span, property.span});
    }
  }
}

void read_marker(const Object& object, int cell, double height, MarkerSpec& marker) {
  if (object.size[0] > 0 && object.size[1] > 0)
    marker.fixed.size = {object.size[0] * cell, height, object.size[1] * cell};
  std::set<std::string> names;
  if (const Element* reachable = find_property(object.element, "reachable")) {
    marker.is_reachable = flag_of(*reachable);
    names.insert(reachable->string("name"));
  }
  add_properties(object.element, "", names, marker.fixed.properties);
}

}  // namespace

std::variant<PlaceSpec, MarkerSpec> entity_of(const Object& object, int cell, double height,
                                              Diagnostics& diagnostics) {
  const Element* alias = find_property(object.element, "place");
  PlaceSpec place{{object.element.string("name"), object.element.span}};
  MarkerSpec marker{{object.name, object.element.span}, object.class_name};
  try {
    // Tiled turns clockwise as seen from above, and South towards East is the other way.
    place.fixed.degrees = marker.fixed.degrees = 0 - object.element.number("rotation");
    if (marker.fixed.degrees != 0) place.facing_key = marker.facing_key = object.element.span;
    alias != nullptr ? read_place(object, *alias, place) : read_marker(object, cell, height, marker);
  } catch (const Failure& failure) {
    diagnostics.add(failure.diagnostic);
  }
  if (alias != nullptr) return place;
  return marker;
}

}  // namespace tilewright::tiled
