#pragma once
#include "pipeline/sources/sources.hpp"
#include "runtime/atlas/atlas.hpp"

namespace tilewright {

struct GatheredSprites {
  Atlas atlas;
  CompiledAssets compiled;         ///< The assets whose textures are in it.
  std::vector<std::string> notes;  ///< What was guessed from the names of pictures.
};

/// Bakes the assets and reads the PNGs of the sources, but for those in `own_files`, which are real paths.
/// For a tileset, autotiles become whole tiles and a Fixture shows its preview. Problems go to the sources.
GatheredSprites gather_sprites(Sources& sources, Options options, bool for_tileset,
                               const std::set<std::filesystem::path>& own_files);

}  // namespace tilewright
