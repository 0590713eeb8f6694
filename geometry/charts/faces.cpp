#include "geometry/charts/faces.hpp"

#include <meshoptimizer.h>

#include <numeric>
#include <span>

namespace tilewright::charts {
namespace {

std::size_t next_corner(std::size_t corner) { return corner % 3 == 2 ? corner - 2 : corner + 1; }

/// The corners at each point.
class CornersByPoint {
 public:
  CornersByPoint(const std::vector<std::uint32_t>& points, std::size_t count)
      : starts_(count + 1), corners_(points.size()) {
    for (const std::uint32_t point : points) ++starts_[point + 1];
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    std::vector<std::uint32_t> ends = starts_;
    for (std::uint32_t corner = 0; corner < points.size(); ++corner)
      corners_[ends[points[corner]]++] = corner;
  }

  [[nodiscard]] std::span<const std::uint32_t> at(std::uint32_t point) const {
    return std::span(corners_).subspan(starts_[point], starts_[point + 1] - starts_[point]);
  }

 private:
  std::vector<std::uint32_t> starts_;
  std::vector<std::uint32_t> corners_;
};

}  // namespace

std::vector<Face> faces_of(const Mesh& mesh, const Eigen::Vector3d& scale) {
  std::vector<Float3> positions;
  std::vector<Eigen::Vector3f> normals;
  for (const Primitive& primitive : mesh.primitives) {
    for (const std::uint32_t index : primitive.indices) {
      const auto& [x, y, z] = primitive.vertices[index].position;
      positions.push_back({x + 0.0F, y + 0.0F, z + 0.0F});  // -0 has other bytes than 0
      normals.emplace_back(primitive.vertices[index].normal.data());
    }
  }
  std::vector<std::uint32_t> points(positions.size());
  const std::size_t count = meshopt_generateVertexRemap(points.data(), nullptr, positions.size(),
                                                        positions.data(), positions.size(), sizeof(Float3));
  const CornersByPoint corners(points, count);

  const auto neighbour_of = [&](std::size_t start) {
    const std::size_t end = next_corner(start);
    // The twin is sought from the less busy end, since thousands may meet at the middle of a fan.
    const bool from_end = corners.at(points[end]).size() <= corners.at(points[start]).size();
    int found = Face::kOpen;
    for (const std::uint32_t corner : corners.at(points[from_end ? end : start])) {
      const std::size_t twin = from_end ? corner : next_corner(next_corner(corner));
      if (points[twin] != points[end] || points[next_corner(twin)] != points[start]) continue;
      if (is_smooth(normals[twin], normals[end]) && is_smooth(normals[next_corner(twin)], normals[start]))
        return static_cast<int>(twin / 3);
      found = Face::kCrease;
    }
    return found;
  };
  std::vector<Face> faces(positions.size() / 3);
  for (std::size_t i = 0; i < faces.size(); ++i) {
    Face& face = faces[i];
    for (std::size_t k = 0; k < 3; ++k) {
      face.corners[k] = Eigen::Vector3f(positions[3 * i + k].data()).cast<double>().cwiseProduct(scale);
      face.points[k] = points[3 * i + k];
      face.neighbours[k] = neighbour_of(3 * i + k);
    }
    const Eigen::Vector3d cross =
        (face.corners[1] - face.corners[0]).cross(face.corners[2] - face.corners[0]);
    face.area = cross.norm() / 2;
    face.normal = face.area > 0 ? Eigen::Vector3d(cross / (2 * face.area)) : Eigen::Vector3d::UnitY();
  }
  return faces;
}

}  // namespace tilewright::charts
