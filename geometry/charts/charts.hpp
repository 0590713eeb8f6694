#pragma once
#include <Eigen/Core>

#include "geometry/mesh/mesh.hpp"
#include "runtime/image/image.hpp"

namespace tilewright::charts {

/// Faces that lie flat in one rectangle of texels. They stay between the centres of its outermost texels, so
/// bilinear reading touches no others.
struct Chart {
  Rect area;                             ///< Its corner is set when it is packed.
  std::array<Eigen::Vector3f, 2> steps;  ///< From one texel to the next across and down, in the mesh.
  std::uint32_t first_texel = 0;         ///< Of those of all the mesh's charts, each row by row.
  std::uint32_t first_face = 0;          ///< In `MeshCharts::order`.
  std::uint32_t face_count = 0;
};

struct ChartFace {
  std::array<Eigen::Vector2f, 3> corners;  ///< In its chart, where texel centres have whole numbers.
  std::uint32_t chart = 0;
  std::uint16_t primitive = 0;
  std::uint8_t seams = 0;  ///< A bit for each edge on the chart's rim across which the surface may run on.
};

struct MeshCharts {
  std::vector<Chart> charts;
  std::vector<ChartFace> faces;            ///< For the triangles of all primitives in turn.
  std::vector<std::uint32_t> first_faces;  ///< For each primitive.
  std::vector<std::uint32_t> order;        ///< The faces, chart by chart.
  std::size_t texels = 0;

  [[nodiscard]] std::span<const std::uint32_t> faces_in(const Chart& chart) const {
    return std::span(order).subspan(chart.first_face, chart.face_count);
  }
};

/// The longest side of a lightmap.
inline constexpr int kMaxPageSide = 4096;

/// Divides a mesh, stretched by `scale`, into charts of about `density` texels to the metre.
MeshCharts find_charts(const Mesh& mesh, double density, const Eigen::Vector3d& scale);

}  // namespace tilewright::charts
