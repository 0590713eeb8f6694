#pragma once
#include <optional>
#include <variant>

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

struct BoxSpec {
  bool subtracts = false;
  Vector3 size{};
};

struct MeshSpec {
  std::optional<Located<std::string>> path;
  Vector3 rotation{};  ///< Degrees about X, then Y, then Z.
  Vector3 scale{};
};

/// A block of a Tile's Geometry, in metres in its local basis.
struct SolidSpec {
  Span span;
  std::variant<BoxSpec, MeshSpec> shape;
  std::optional<Located<std::string>> surface;  ///< An alias.
  Vector3 position{};
  std::array<int, 3> repeat{1, 1, 1};
  Vector3 spacing{};
};

/// All of a Tile but its textures.
struct TileSpec {
  bool blocking = false;
  bool fixture = false;
  std::optional<Host> host;
  std::vector<SolidSpec> solids;
  Effects effects;
};

/// Any other asset gives a plain surface, which neither blocks nor has solids.
TileSpec tile_spec(const Asset& asset);

/// A Fixture's own texture is never shown.
bool is_fixture(const Asset& asset);

/// How many images a Tile has, its own included. 1 for a variant and for any other asset.
int variant_count(const Asset& asset);

}  // namespace tilewright
