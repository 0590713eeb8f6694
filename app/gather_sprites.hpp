#pragma once
#include "app/session.hpp"
#include "runtime/atlas/atlas.hpp"

namespace tilewright::app {

/// Bakes and reads all the inputs of `atlas`, but for the PNGs in `own_files`, which are real paths. For a
/// tileset, autotiles become whole tiles and a Fixture shows its preview. Problems go to the session.
Atlas gather_sprites(Session& session, std::string_view format,
                     const std::set<std::filesystem::path>& own_files);

}  // namespace tilewright::app
