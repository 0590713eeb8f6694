#include "geometry/kit/prop_collider.hpp"

#include <Eigen/Geometry>

#include "geometry/csg/hull.hpp"

namespace tilewright {

WeldedMesh collider_of(const Mesh& prop, Collision collision) {
  WeldedMesh mesh;
  Eigen::AlignedBox3f bounds;
  for (const Primitive& primitive : prop.primitives) {
    for (const std::uint32_t index : primitive.indices) mesh.indices.push_back(mesh.positions.size() + index);
    for (const Vertex& vertex : primitive.vertices)
      bounds.extend(Eigen::Vector3f(mesh.positions.emplace_back(vertex.position).data()));
  }
  if (collision == Collision::Mesh) return mesh;

  // A prop may be in any unit, so the hull is found on a grid of its own.
  const float step = bounds.sizes().maxCoeff() * 0x1p-20F;
  if (!std::isnormal(step)) return mesh;  // It is as good as a point, or far past the limit of reach.
  const auto on_grid = [&](const Eigen::Vector3f& position) {
    const Eigen::Vector3i point = ((position - bounds.min()) / step).array().round().cast<int>();
    return csg::Point{point.x(), point.y(), point.z()};
  };
  std::vector<csg::Point> points;
  for (int corner = 0; corner < 8 && collision == Collision::Box; ++corner)
    points.push_back(on_grid(bounds.corner(static_cast<Eigen::AlignedBox3f::CornerType>(corner))));
  for (std::size_t i = 0; i < mesh.positions.size() && collision == Collision::Hull; ++i)
    points.push_back(on_grid(Eigen::Vector3f(mesh.positions[i].data())));
  const std::vector<csg::HullTriangle> triangles = csg::convex_hull(points);
  if (triangles.empty()) return mesh;  // It is flat, and so its own hull.
  WeldedMesh hull;
  for (const csg::HullTriangle& triangle : triangles) {
    for (const csg::Point& corner : triangle) {
      const Eigen::Vector3f position = bounds.min() + Eigen::Vector3i(corner.data()).cast<float>() * step;
      hull.indices.push_back(hull.positions.size());
      hull.positions.push_back({position.x(), position.y(), position.z()});
    }
  }
  return hull;
}

}  // namespace tilewright
