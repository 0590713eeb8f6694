#pragma once
#include "app/studio/folder.hpp"
#include "app/studio/subject.hpp"

namespace tilewright::app::studio {

/// All that the page shows of one asset: a description, and the bytes that it points into.
struct Scene {
  struct Blob {
    std::shared_ptr<const void> owner;
    std::string_view bytes;
  };

  Json head;
  std::vector<Blob> blobs;
};

/// Compiles, bakes and meshes what a `RenderRequest` of page/protocol.ts asks for, into a `SceneHead`.
/// Textures whose keys the page already holds are not baked. After an error there are only diagnostics.
Scene make_scene(Subject& subject, const Json& request, const Folder& folder);

}  // namespace tilewright::app::studio
