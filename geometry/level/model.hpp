#pragma once
#include "geometry/kit/tile_model.hpp"

namespace tilewright {

struct PropInstance {
  int prop = 0;
  Vector3 position{};
  std::array<double, 4> rotation{0, 0, 0, 1};  ///< A quaternion, w last.
  Vector3 scale{1, 1, 1};
  std::string name;  ///< Of its block.
};

struct Marker {
  std::string name;
  Vector3 position{};
};

/// A piece or a level, in world space, ready to write or to draw.
struct Model {
  std::string name;
  std::vector<Surface> surfaces;  ///< Those that some primitive wears.
  std::vector<Mesh> chunks;
  std::vector<Mesh> props;
  std::vector<PropInstance> instances;
  Effects effects;
  std::vector<Marker> markers;

  // For a level.
  WeldedMesh collision;
  WeldedMesh navigation;
  std::vector<std::string> blocking;  ///< A row of `#` and `.` for each row of cells.

  [[nodiscard]] bool is_level() const { return !blocking.empty(); }
};

}  // namespace tilewright
