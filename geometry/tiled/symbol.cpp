#include "geometry/tiled/symbol.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "grammar/path.hpp"
#include "grammar/text.hpp"

namespace tilewright::tiled {
namespace {

enum class Property : std::uint8_t {
  Symbol,
  Tile,
  Floor,
  Ceiling,
  Blocking,
  FloorHeight,
  CeilingHeight,
  Marker
};

/// Nothing for one that is the game's.
std::optional<Property> property_of(const Element& element) {
  static const std::map<std::string, Property> kProperties{{"recipe", Property::Tile},
                                                           {"tile", Property::Tile},
                                                           {"symbol", Property::Symbol},
                                                           {"floor", Property::Floor},
                                                           {"ceiling", Property::Ceiling},
                                                           {"blocking", Property::Blocking},
                                                           {"floor_height", Property::FloorHeight},
                                                           {"ceiling_height", Property::CeilingHeight},
                                                           {"marker", Property::Marker}};
  const auto found = kProperties.find(lower_case(element.string("name")));
  if (element.kind != "property" || found == kProperties.end()) return std::nullopt;
  // A game may well have a `floor` of its own.
  return found->second != Property::Floor || same_word(value_of(element), "none")
             ? std::optional(found->second)
             : std::nullopt;
}

/// Reads one property's value. Each method throws `Failure` if it is not of that type.
class PropertyReader {
 public:
  explicit PropertyReader(const Element& property)
      : span_(property.span), name_(property.string("name")), text_(value_of(property)) {}

  void read_into(CellSpec& cell, Property property) const {
    switch (property) {
      case Property::Symbol: break;
      case Property::Floor: set(cell.floor, std::string()); break;
      case Property::Tile: set(cell.tile, alias()); break;
      case Property::Ceiling: set(cell.ceiling, same_word(text_, "none") ? std::string() : alias()); break;
      case Property::Blocking: set(cell.blocking, flag()); break;
      case Property::FloorHeight: set(cell.floor_height, metres()); break;
      case Property::CeilingHeight: set(cell.ceiling_height, metres()); break;
      case Property::Marker: set(cell.marker, text_); break;
    }
  }

 private:
  template <class T>
  void set(std::optional<Located<T>>& field, T value) const {
    if (field)
      throw Failure(Code::Duplicate, span_, fmt::format("the tile already has a '{}'", lower_case(name_)));
    field = {std::move(value), span_, span_};
  }

  void require(bool holds, std::string_view wanted) const {
    if (!holds)
      throw Failure(Code::BadValue, span_,
                    fmt::format("'{}' is '{}', which is not {}", name_, text_, wanted));
  }

  [[nodiscard]] std::string alias() const {
    require(is_alias(text_), "an alias, such as crypt/wall");
    return text_;
  }

  [[nodiscard]] bool flag() const {
    require(same_word(text_, "true") || same_word(text_, "false"), "true or false");
    return same_word(text_, "true");
  }

  [[nodiscard]] double metres() const {
    const double number = Element{.span = span_, .attributes = {{name_, text_}}}.number(name_);
    require(!text_.empty() && std::abs(number) <= kMaxReach, "a number of metres from -1,000 to 1,000");
    return number;
  }

  Span span_;
  std::string name_;
  std::string text_;
};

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
                             [](const Element& child) { return property_of(child).has_value(); });
}

TileSymbol symbol_of(const Element& tile, const std::function<const SymbolSpec*(std::string_view)>& find,
                     Diagnostics& diagnostics) {
  CellSpec cell;
  for (const Element& child : tile.children) {
    try {
      if (const std::optional<Property> property = property_of(child)) {
        PropertyReader(child).read_into(cell, *property);
      } else {
        warn_if_misspelt(child, diagnostics);
      }
    } catch (const Failure& failure) {
      diagnostics.add(failure.diagnostic);
    }
  }
  TileSymbol result;
  if (const Element* named = find_property(tile, "symbol")) {
    result.key = value_of(*named);
    if (const SymbolSpec* symbol = find(result.key)) {
      result.symbol = *symbol;
    } else {
      diagnostics.report(Code::Unresolved, named->span,
                         fmt::format("no Symbol defines '{}'", printable(result.key)));
    }
  }
  const auto take = [&](auto CellSpec::* field) {
    if (cell.*field) result.symbol.cell.*field = cell.*field;
  };
  std::apply([&take](auto... fields) { (take(fields), ...); },
             std::tuple(&CellSpec::tile, &CellSpec::floor, &CellSpec::ceiling, &CellSpec::blocking,
                        &CellSpec::floor_height, &CellSpec::ceiling_height, &CellSpec::marker));
  return result;
}

}  // namespace tilewright::tiled
