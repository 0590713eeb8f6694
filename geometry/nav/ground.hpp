#pragma once
#include <Eigen/Geometry>
#include <optional>
#include <span>

#include "geometry/mesh/mesh.hpp"
#include "geometry/nav/agent.hpp"

namespace tilewright::nav {

/// X and Z are counted in steps of the lattice, and Y in metres.
inline constexpr int kStepsPerMetre = 20;
inline constexpr int kSquareSide = 4 * kStepsPerMetre;

/// Heights that differ by less are equal. It covers a float's error 1,000 m from the origin.
inline constexpr float kHeightSlack = 3e-4F;

/// The radius in steps. It is never 0, so that two sheets of the mesh that touch are always joined.
inline double radius_in_steps(const Agent& agent) {
  return std::max(agent.radius * kStepsPerMetre - 1e-6, 1e-3);
}
inline int whole_radius(const Agent& agent) { return static_cast<int>(std::ceil(radius_in_steps(agent))); }

using Corners = std::array<Eigen::Vector3d, 3>;

/// In metres.
inline Corners corners_of(const WeldedMesh& mesh, std::size_t triangle) {
  Corners corners;
  for (std::size_t i = 0; i < 3; ++i)
    corners[i] = Eigen::Vector3f(mesh.positions[mesh.indices[3 * triangle + i]].data()).cast<double>();
  return corners;
}

/// The height of a triangle straight above or below a point, if it is there.
std::optional<double> height_at(const Corners& triangle, double x, double z);

/// A triangle on the lattice.
struct Facet {
  /// `stretch` is what a metre is along X and Z.
  Facet(const Corners& points, double stretch);

  Corners corners;
  Eigen::Vector3d low;
  Eigen::Vector3d high;
  Eigen::Vector3d normal{0, 0, 0};  ///< Of length 1, in metres. A part that is nearly 0 is 0.
  bool is_along_axis = false;

  [[nodiscard]] bool is_walkable() const { return normal.y() > 0.7065; }  // 45 degrees, and a float's error
  /// The least and the greatest that it has of one coordinate, where another is between two values. If it has
  /// no such part, the least is the greater.
  [[nodiscard]] std::array<double, 2> range_of(int wanted, int where, double from, double to) const {
    if (from <= low[where] && to >= high[where]) return {low[wanted], high[wanted]};
    std::array span{1e9, -1e9};
    for (std::size_t i = 0; i < 3; ++i) {
      const Eigen::Vector3d* a = &corners[i];
      const Eigen::Vector3d* b = &corners[i == 2 ? 0 : i + 1];
      if ((*a)[where] > (*b)[where]) std::swap(a, b);
      if ((*a)[where] > to || (*b)[where] < from) continue;
      const double length = (*b)[where] - (*a)[where];
      const double slope = length > 0 ? ((*b)[wanted] - (*a)[wanted]) / length : 0;
      const double first = (*a)[wanted] + slope * std::max(from - (*a)[where], 0.0);
      const double last = (*b)[wanted] - slope * std::max((*b)[where] - to, 0.0);
      span = {std::min(span[0], std::min(first, last)), std::max(span[1], std::max(first, last))};
    }
    return span;
  }
};

/// Whether the first surface above a point looks up, as it does from inside a prop that is sunk in the floor.
bool is_buried(std::span<const Facet* const> facets, const Eigen::Vector3d& point);

/// What collides, by the squares that it lies in or near.
class Ground {
 public:
  /// It keeps a reference to the mesh.
  Ground(const WeldedMesh& mesh, const Agent& agent);

  [[nodiscard]] const Agent& agent() const { return agent_; }
  /// Steps round a square in which a triangle can matter to it.
  [[nodiscard]] int margin() const { return margin_; }
  [[nodiscard]] std::size_t squares() const { return starts_.size() - 1; }
  /// The least X and Z of a square.
  [[nodiscard]] Eigen::Vector2i origin_of(std::size_t square) const;
  void facets_of(std::size_t square, std::vector<Facet>& facets) const;
  /// Calls `visit` for each square that a rectangle of the lattice, or its margin, touches.
  template <class Visit>
  void for_each_square(const Eigen::AlignedBox2d& area, const Visit& visit) const {
    for (int row = index_of(area.min().y() - margin(), 1); row <= index_of(area.max().y() + margin(), 1);
         ++row)
      for_each_in_row(row, {area.min().x(), area.max().x()}, visit);
  }

  /// The heights above a point, in metres, of the surfaces that have the agent's headroom. They rise.
  [[nodiscard]] std::vector<double> footholds_at(double x, double z) const;

 private:
  [[nodiscard]] Facet facet(std::size_t triangle) const;
  [[nodiscard]] int index_of(double at, int axis) const {
    return static_cast<int>(std::clamp(at * (1.0 / kSquareSide) - first_[axis], 0.0, count_[axis] - 1.0));
  }
  template <class Visit>
  void for_each_in_row(int row, std::array<double, 2> span, const Visit& visit) const {
    for (int column = index_of(span[0] - margin(), 0); column <= index_of(span[1] + margin(), 0); ++column)
      visit(static_cast<std::size_t>(row) * count_.x() + column);
  }

  const WeldedMesh& mesh_;
  std::vector<Eigen::Vector3d> points_;  // on the lattice
  Agent agent_;
  int margin_;
  Eigen::Vector2i first_{0, 0};  // in squares
  Eigen::Vector2i count_{1, 1};
  std::vector<std::size_t> starts_;  // of each square in `triangles_`, and the end
  std::vector<std::uint32_t> triangles_;
};

}  // namespace tilewright::nav
