#pragma once
#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace tilewright {

using Float3 = std::array<float, 3>;

/// In glTF's conventions: metres, +Y up, v = 0 on the image's top row, bitangent = cross(normal, tangent) *
/// w.
struct Vertex {
  Float3 position;
  Float3 normal;
  std::array<float, 4> tangent;
  std::array<float, 2> uv;
};

/// Triangles of one surface, counter-clockwise seen from the front.
struct Primitive {
  int surface = 0;
  std::vector<Vertex> vertices;
  std::vector<std::uint32_t> indices;
  std::vector<Float3> colours;  ///< Linear, and multiplied into the surface's: one for each vertex, or none.
};

struct Mesh {
  std::string name;
  std::vector<Primitive> primitives;
};

/// Triangles in which equal positions share one vertex.
struct WeldedMesh {
  std::vector<Float3> positions;
  std::vector<std::uint32_t> indices;
};

}  // namespace tilewright
