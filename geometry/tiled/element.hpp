#pragma once
#include <map>
#include <optional>

#include "geometry/failure.hpp"
#include "grammar/diagnostic.hpp"

/// Tiled's maps and tilesets.
namespace tilewright::tiled {

/// A part of a file, in the shape that Tiled's XML has, whether the file is XML or JSON.
struct Element {
  std::string kind;
  Span span;
  std::map<std::string, std::string, std::less<>> attributes;
  std::string text;  ///< Tile data. A JSON array, or a list of XML `tile` elements, is given as CSV.
  std::vector<Element> children;

  /// The first of that kind, or null.
  [[nodiscard]] const Element* child(std::string_view wanted) const;
  /// Of a tile or an object. Tiled has called it `type`, then `class`, then `type` again.
  [[nodiscard]] std::string class_name() const;
  [[nodiscard]] std::string string(std::string_view key) const;
  /// These throw `Failure` for an attribute that is no such number. An absent one is 0.
  [[nodiscard]] double number(std::string_view key) const;
  [[nodiscard]] std::int64_t integer(std::string_view key) const;
};

/// The first property with this name, in any letter case, or null.
const Element* find_property(const Element& owner, std::string_view name);
std::string value_of(const Element& property);

/// Throws `Failure`.
Element parse(const Source& source);

/// Exactly `count` global tile ids, from the text of `chunk` in the encoding that `data` names. Throws
/// `Failure`.
std::vector<std::uint32_t> decode_cells(const Element& data, const Element& chunk, std::size_t count);

}  // namespace tilewright::tiled
