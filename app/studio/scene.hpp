#pragma once
#include "app/studio/draft_light.hpp"
#include "app/studio/folder.hpp"
#include "geometry/level/sketch.hpp"

namespace tilewright::app::studio {

/// What is kept from one request to the next, to spare work. No answer depends on it.
struct Memory {
  ShapeMemory shapes;
  DraftLight light;
};

/// Makes the stage that a `RenderRequest` of page/protocol.ts asks for, into a `SceneHead`. What the page
/// already holds is not made again. After an error there are only diagnostics, and a Map's legend.
Answer make_scene(Subject& subject, const Json& request, const Folder& folder, Memory& memory);

}  // namespace tilewright::app::studio
