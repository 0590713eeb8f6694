#pragma once
#include "runtime/atlas/atlas.hpp"

namespace tilewright {

struct TilesetOptions {
  std::string name;  ///< Its picture is this with `.png`. A previous tileset keeps the name that it has.
  int gutter = 2;
  std::array<int, 2>
      tile_size{};  ///< Zeros for the previous tileset's, or else the commonest among the sprites.
  /// The file that this one replaces. Its ids and its column count stay, and so does what was added in Tiled.
  std::optional<std::string> previous;
};

struct Tileset {
  std::vector<Sprite> sprites;  ///< All of one size.
  AtlasLayout layout;
  std::string json;
};

/// A Tiled `.tsj`. Throws `Error` if the picture would be too large, or `previous` is not one of ours.
Tileset make_tileset(Atlas atlas, const TilesetOptions& options);

}  // namespace tilewright
