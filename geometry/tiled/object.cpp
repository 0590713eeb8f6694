#include "geometry/tiled/object.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "grammar/text.hpp"

namespace tilewright::tiled {
namespace {

/// Of the box round a polygon's points, from the object's own position.
Offset middle_of_outline(const Element& outline) {
  const std::string points = outline.string("points");
  std::array<std::vector<double>, 2> along;
  for (const std::string_view point : split(points, ' ')) {
    if (point.empty()) continue;
    const std::vector<std::string_view> parts = split(point, ',');
    if (parts.size() != 2) throw Failure(Code::BadValue, outline.span, "each of 'points' needs an x and a y");
    for (std::size_t axis = 0; axis < 2; ++axis) {
      along.at(axis).push_back(
          Element{.span = outline.span, .attributes = {{"points", std::string(parts[axis])}}}.number(
              "points"));
    }
  }
  const auto middle = [](const std::vector<double>& values) {
    return values.empty() ? 0 : (std::ranges::min(values) + std::ranges::max(values)) / 2;
  };
  return {middle(along[0]), middle(along[1])};
}

/// A tile object hangs from the point that its tileset names, which is its bottom left corner by default.
Offset middle_of_tile(const Element& object, const Element& tileset) {
  std::string anchor = tileset.string("objectalignment");
  if (anchor.empty() || anchor == "unspecified") anchor = "bottomleft";
  const Offset side{anchor.ends_with("left")    ? 0.5
                    : anchor.ends_with("right") ? -0.5
                                                : 0,
                    anchor.starts_with("top")      ? 0.5
                    : anchor.starts_with("bottom") ? -0.5
                                                   : 0};
  const Element* shift = tileset.child("tileoffset");
  const auto along = [&](std::size_t axis, std::string_view length, std::string_view position) {
    const double whole = tileset.number("tile" + std::string(length));
    const double drawn = object.number(length) > 0 ? object.number(length) : whole;
    return side.at(axis) * drawn +
           (shift != nullptr && whole > 0 ? shift->number(position) * drawn / whole : 0);
  };
  return {along(0, "width", "x"), along(1, "height", "y")};
}

}  // namespace

Offset middle_of(const Element& object, const Element* tileset) {
  const Element* outline =
      object.child("polygon") != nullptr ? object.child("polygon") : object.child("polyline");
  const auto [x, y] = tileset != nullptr   ? middle_of_tile(object, *tileset)
                      : outline != nullptr ? middle_of_outline(*outline)
                                           : Offset{object.number("width") / 2, object.number("height") / 2};
  // It turns clockwise about its own position.
  const double angle = object.number("rotation") * std::numbers::pi / 180;
  return {object.number("x") + x * std::cos(angle) - y * std::sin(angle),
          object.number("y") + x * std::sin(angle) + y * std::cos(angle)};
}

std::uint32_t turned_id(std::uint32_t id, int quarter_turns) {
  constexpr std::uint32_t kFlipX = 1U << 31U;
  constexpr std::uint32_t kFlipY = 1U << 30U;
  constexpr std::uint32_t kSwap = 1U << 29U;
  // A clockwise quarter turn takes (x, y) to (-y, x).
  for (int turn = 0; turn < (quarter_turns % 4 + 4) % 4; ++turn)
    id = ((id & ~(kFlipX | kFlipY)) ^ kSwap) | ((id & kFlipY) != 0 ? 0 : kFlipX) |
         ((id & kFlipX) != 0 ? kFlipY : 0);
  return id;
}

}  // namespace tilewright::tiled
