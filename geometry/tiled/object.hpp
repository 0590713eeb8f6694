#pragma once

#include <array>

#include "geometry/tiled/element.hpp"

namespace tilewright::tiled {

/// In pixels.
using Offset = std::array<double, 2>;

/// The middle of an object as Tiled draws it. `tileset` is that of a tile object, else null. Throws
/// `Failure`.
Offset middle_of(const Element& object, const Element* tileset);

/// A tile object's global id, with its quarter turns worked into the flip bits as a tile layer has them.
std::uint32_t turned_id(std::uint32_t id, int quarter_turns);

}  // namespace tilewright::tiled
