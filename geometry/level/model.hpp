#pragma once
#include "geometry/kit/tile_model.hpp"

#include <optional>

namespace tilewright {

/// One copy of a mesh that several may share: a prop or a Part.
struct PropInstance {
  static constexpr int kProp = -1;
  static constexpr int kScenery = -2;

  int prop = 0;
  Vector3 position{};
  std::array<double, 4> rotation{0, 0, 0, 1};  ///< A quaternion, w last.
  Vector3 scale{1, 1, 1};
  std::string name;  ///< Of its block.
  int part = kProp;  ///< Or its place among the model's `parts`.
};

/// A Part that the game must know of.
struct Part {
  std::string name;     ///< No other Part of the model has it.
  Behaviour behaviour;  ///< Its axis is in the world.
  Vector3 position{};
  std::array<double, 4> rotation{0, 0, 0, 1};  ///< About Y alone.
  std::shared_ptr<const WeldedMesh> collider;  ///< Before that turn and move. Null if it has none.
};

struct Marker {
  std::string name;
  Vector3 position{};
  std::string class_name;
  std::optional<double> facing;  ///< Degrees from South towards East, from 0 and below 360.
  std::optional<Vector3> size;   ///< Of a trigger.
  std::vector<Property> properties;
};

struct Storey {
  std::string name;
  double elevation = 0;
  std::vector<std::string> blocking;  ///< A row of `#` and `.` for each metre.
  std::vector<float> floors;  ///< World Y for each of those, row by row; the elevation where it is solid.
  int cell = 1;               ///< Metres for each character of its Grids.
};

/// The least and the greatest corner of a box.
using Bounds3 = std::array<Vector3, 2>;

struct Room {
  std::string name;
  int storey = 0;
  Bounds3 bounds{};
};

/// Where the air of two rooms meets.
struct Opening {
  std::array<int, 2> rooms{};
  Bounds3 bounds{};
};

/// What a generator made of a level.
struct RoomGraph {
  struct Node {
    std::string name;  ///< Of its Room.
    std::string map;
    int storey = 0;  ///< From the lowest.
    int depth = 0;   ///< The fewest joins from the first room.
  };

  /// A corridor or, between storeys, a stair. One that branches gives a join to each of its ends.
  struct Join {
    std::array<int, 2> rooms{};
    bool is_loop = false;  ///< It gives a second route.
  };

  struct Lock {
    int room = 0;
    int key_room = 0;
    std::string gate;  ///< The characters of their Symbols.
    std::string key;
  };

  std::vector<Node> rooms;
  std::vector<Join> joins;
  std::vector<Lock> locks;
};

/// Where a chunk or a copy of a mesh has its baked light.
struct LightmapPlace {
  static constexpr int kNone = -1;

  int page = kNone;
  Rect area;  ///< The texels that its lightmap UVs span. For a chunk, that is the whole page.
};

struct LightmapLayout {
  std::vector<std::array<int, 2>> pages;  ///< Their widths and heights.
  std::vector<LightmapPlace> chunks;      ///< For each of the model's.
  std::vector<LightmapPlace> instances;   ///< Likewise. A Part that moves has no page.
  /// Of the light's files, so that the GLB changes with them and an engine imports it again.
  std::string digest;

  /// The chunks count first, and then the instances.
  [[nodiscard]] const LightmapPlace& place_of(std::size_t body) const {
    return body < chunks.size() ? chunks[body] : instances[body - chunks.size()];
  }
};

/// A piece or a level, in world space, ready to write or to draw.
struct Model {
  std::string name;
  std::vector<Surface> surfaces;  ///< Those that some primitive wears.
  std::vector<Mesh> chunks;
  std::vector<Mesh> props;
  std::vector<PropInstance> instances;
  std::vector<Part> parts;
  Effects effects;
  std::vector<Marker> markers;

  // For a level.
  WeldedMesh collision;  ///< Without the `parts`.
  WeldedMesh navigation;
  std::vector<int> gates;  ///< For each of its triangles, the Part that blocks it when shut, or -1.
  /// That of its main storey: the lowest that is not below 0, or else the top one.
  std::vector<std::string> blocking;
  std::vector<Storey> storeys;  ///< From the lowest.
  std::vector<Room> rooms;
  std::vector<Opening> openings;
  std::optional<RoomGraph> graph;
  Lighting lighting;
  std::optional<LightmapLayout> lightmaps;  ///< If its light is baked.

  /// Whether a copy is of a Part that the game moves, or takes away as it does a gate.
  [[nodiscard]] bool moves(const PropInstance& instance) const {
    if (instance.part < 0) return false;
    const Behaviour& behaviour = parts[instance.part].behaviour;
    return behaviour.motion != MotionKind::None || behaviour.is_gate;
  }

  /// With those of each copy.
  [[nodiscard]] std::int64_t triangle_count() const {
    std::int64_t count = 0;
    for (const Mesh& chunk : chunks) count += chunk.triangle_count();
    for (const PropInstance& copy : instances) count += props[copy.prop].triangle_count();
    return count;
  }

  [[nodiscard]] bool is_level() const { return !blocking.empty(); }
};

}  // namespace tilewright
