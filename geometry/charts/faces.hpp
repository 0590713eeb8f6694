#pragma once
#include <Eigen/Geometry>

#include "geometry/mesh/mesh.hpp"

namespace tilewright::charts {

/// A triangle of a mesh, and how it joins others. Edge i runs from corner i to the next.
struct Face {
  static constexpr int kOpen = -1;    ///< No triangle of the mesh has the edge the other way round.
  static constexpr int kCrease = -2;  ///< One has, with other normals, so the light breaks there.

  std::array<Eigen::Vector3d, 3> corners;
  std::array<std::uint32_t, 3> points;  ///< Equal positions have one number.
  std::array<int, 3> neighbours;        ///< Across each edge: a face, or one of the above.
  Eigen::Vector3d normal;
  double area;

  [[nodiscard]] Eigen::Vector3d centre() const { return (corners[0] + corners[1] + corners[2]) / 3; }
};

/// The triangles of all primitives in turn, with the mesh stretched by `scale`.
std::vector<Face> faces_of(const Mesh& mesh, const Eigen::Vector3d& scale);

/// Whether two vertex normals are so alike that the light runs on from one face to the other.
inline bool is_smooth(const Eigen::Vector3f& a, const Eigen::Vector3f& b) { return a.dot(b) > 0.999F; }

}  // namespace tilewright::charts
