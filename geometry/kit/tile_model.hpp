#pragma once
#include <optional>
#include <string>
#include <vector>

#include "compiler/colour/colour.hpp"
#include "compiler/project/project.hpp"
#include "geometry/csg/box.hpp"
#include "geometry/kit/surface.hpp"
#include "geometry/mesh/mesh.hpp"

namespace tilewright {

/// A Box with its repeats. Copies that touch along an axis are already joined.
struct BoxGroup {
  bool subtract = false;
  int surface = 0;
  std::array<std::vector<std::array<csg::Coordinate, 2>>, 3> spans;
};

/// A Mesh block with its repeats.
struct PropGroup {
  int prop = 0;
  std::vector<Vector3> positions;
  Vector3 rotation{};
  Vector3 scale{};
};

/// What placing a tile needs, in its local basis.
struct TileModel {
  std::string alias;
  int surface = 0;
  bool blocking = false;
  bool fixture = false;
  std::optional<Host> host;
  std::vector<BoxGroup> boxes;
  std::vector<PropGroup> props;
  Effects effects;
  std::int64_t instances = 0;  ///< Of boxes, props and effects, counted against the limit.
};

inline constexpr std::int64_t kMaxInstances = 4'000'000;

}  // namespace tilewright
