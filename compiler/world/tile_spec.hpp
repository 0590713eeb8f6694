#pragma once
#include <optional>

#include "compiler/effects.hpp"
#include "compiler/project/project.hpp"

namespace tilewright {

/// A value, and where to report a problem with it.
template <class T>
struct Located {
  T value{};
  Span span;
  Span key;
};

/// All of a Tile but its textures and what `GeometryReader` gives.
struct TileSpec {
  bool blocking = false;
  bool fixture = false;
  std::optional<Host> host;
  bool has_geometry = false;
};

/// Any other asset gives a plain surface, which does not block.
TileSpec tile_spec(const Asset& asset);

/// A Fixture's own texture is never shown.
bool is_fixture(const Asset& asset);

/// A Fixture that says nothing of how its own texture looks. It gets no maps.
bool is_bare_fixture(const Asset& asset);

/// How many images a Tile has, its own included. 1 for a variant and for any other asset.
int variant_count(const Asset& asset);

}  // namespace tilewright
