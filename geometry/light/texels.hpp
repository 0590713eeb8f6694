#pragma once
#include "geometry/charts/unwrap.hpp"
#include "geometry/rays/ray_scene.hpp"

namespace tilewright::baking {

/// Where a texel takes its light, and what its piece of the surface does with it.
struct Texel {
  Vec position = Vec::Zero();  ///< A little above the surface, and outside any solid.
  Vec normal = Vec::Zero();    ///< Smooth where the surface is.
  float area = 0;              ///< Of the surface that is nearer to it than to other texels.
  Rgb reflectance = Rgb::Zero();
  Rgb emission = Rgb::Zero();
  /// How far it is free along +X, -X, +Y and -Y of its chart, in 255ths of a step.
  std::array<std::uint8_t, 4> room{};
  /// How well it may be mixed with the next texel along X and Y, in 255ths: not at all past an obstacle.
  std::array<std::uint8_t, 2> links{};
  bool is_used = false;  ///< Bilinear reading gives it some weight.
  /// Its point of the surface lies inside a solid, such as a prop that stands there.
  bool is_buried = false;
  bool is_beyond = false;  ///< Its centre lies outside its chart's faces.
};

/// One chart of one body.
struct Patch {
  std::uint32_t body;
  const charts::Chart* chart;
  std::uint32_t first;       ///< Its first texel.
  std::array<Vec, 2> steps;  ///< In the world.
  std::uint32_t used = 0;    ///< How many of its texels are.

  [[nodiscard]] int width() const { return chart->area.width; }
  [[nodiscard]] int height() const { return chart->area.height; }
  [[nodiscard]] std::uint32_t at(int x, int y) const { return first + y * width() + x; }
  /// A step along X or Y, in the plane of a texel.
  [[nodiscard]] Vec step(std::size_t axis, const Texel& texel) const {
    return steps[axis] - texel.normal * texel.normal.dot(steps[axis]);
  }
};

/// A part of a patch that is small enough to share one list of lights.
struct Tile {
  static constexpr int kSide = 16;

  std::uint32_t patch;
  Rect area;
  Eigen::AlignedBox3f bounds;  ///< Of its texels' positions.
};

/// All the texels of a level, as points in the world.
class Texels {
 public:
  /// The arguments must outlive it.
  Texels(const Model& level, const charts::ModelCharts& charts, const RayScene& scene);

  std::vector<Texel> all;
  std::vector<Patch> patches;
  std::vector<Tile> tiles;

  /// A body's charts; null for one that has no lightmap.
  [[nodiscard]] const charts::MeshCharts* charts_of(std::size_t body) const { return bodies_[body].charts; }

  /// The texel that is nearest to a hit.
  [[nodiscard]] std::uint32_t at(const RayHit& hit) const {
    const auto [mesh, first] = bodies_[hit.body];
    const charts::ChartFace& face = mesh->faces[mesh->first_faces[hit.primitive] + hit.triangle];
    const charts::Chart& chart = mesh->charts[face.chart];
    const Eigen::Vector2f point = face.corners[0] * hit.weights[0] + face.corners[1] * hit.weights[1] +
                                  face.corners[2] * hit.weights[2];
    const Eigen::Array2i nearest = (point.array() + 0.5F).cast<int>();
    return first + chart.first_texel + std::clamp(nearest.y(), 0, chart.area.height - 1) * chart.area.width +
           std::clamp(nearest.x(), 0, chart.area.width - 1);
  }

  /// Calls `visit` with each tile, on all threads.
  void for_each_tile(const std::function<void(const Tile&)>& visit) const;

  /// Calls `visit` with the x, the y and the number of each texel of a tile that is used.
  template <class Visit>
  void for_each_texel(const Tile& tile, const Visit& visit) const {
    const Patch& patch = patches[tile.patch];
    for (int y = tile.area.y; y < tile.area.y + tile.area.height; ++y) {
      for (int x = tile.area.x; x < tile.area.x + tile.area.width; ++x) {
        if (all[patch.at(x, y)].is_used) visit(x, y, patch.at(x, y));
      }
    }
  }

 private:
  struct BodyTexels {
    const charts::MeshCharts* charts;
    std::uint32_t first;
  };

  void add_tiles();
  void link_neighbours(const RayScene& scene, const Tile& tile);
  void find_room(const RayScene& scene, Tile& tile);

  std::vector<BodyTexels> bodies_;
};

/// Patches and tiles are handed to threads in runs of this many, since most are tiny.
inline constexpr std::size_t kInRun = 32;

}  // namespace tilewright::baking
