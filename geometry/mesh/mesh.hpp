#pragma once
#include <array>
#include <bit>
#include <cstdint>
#include <memory>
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
  std::vector<std::array<float, 2>> lightmap_uvs;  ///< One for each vertex, or none.
};

struct Mesh {
  std::string name;
  std::vector<Primitive> primitives;

  [[nodiscard]] std::int64_t triangle_count() const {
    std::int64_t count = 0;
    for (const Primitive& primitive : primitives) count += std::ssize(primitive.indices) / 3;
    return count;
  }
};

/// Triangles in which equal positions share one vertex.
struct WeldedMesh {
  std::vector<Float3> positions;
  std::vector<std::uint32_t> indices;
};

/// One of the eight ways in which a square can lie on the floor. The bits are Tiled's, and the swap comes
/// first.
struct Orientation {
  static constexpr std::uint8_t kSwap = 1;  ///< Of X with Z.
  static constexpr std::uint8_t kFlipZ = 2;
  static constexpr std::uint8_t kFlipX = 4;

  std::uint8_t bits = 0;

  /// The world X and Z of the direction that the square's own X and Z give.
  [[nodiscard]] std::array<int, 2> turn(int x, int z) const {
    const bool swaps = (bits & kSwap) != 0;
    return {((bits & kFlipX) != 0 ? -1 : 1) * (swaps ? z : x),
            ((bits & kFlipZ) != 0 ? -1 : 1) * (swaps ? x : z)};
  }

  /// So many quarter turns from South towards East, which may be negative.
  static Orientation turned(int quarters) {
    constexpr std::array<std::uint8_t, 4> kTurns{0, kSwap | kFlipZ, kFlipX | kFlipZ, kSwap | kFlipX};
    return {kTurns.at((quarters % 4 + 4) % 4)};
  }

  [[nodiscard]] bool is_mirrored() const { return std::popcount(bits) % 2 == 1; }

  /// `inner`, and then this.
  Orientation operator*(Orientation inner) const {
    const auto [x, z] = inner.turn(1, 2);
    const auto [east, south] = turn(x, z);
    return {static_cast<std::uint8_t>((east % 2 == 0 ? kSwap : 0) | (east < 0 ? kFlipX : 0) |
                                      (south < 0 ? kFlipZ : 0))};
  }

  bool operator==(const Orientation&) const = default;
};

class Image;

/// A height map that displaces a face.
struct Relief {
  int grid = 1;                         ///< Points for each metre.
  double depth = 0;                     ///< Metres from height 0 to 1.
  std::shared_ptr<const Image> height;  ///< Gray16.
};

}  // namespace tilewright
