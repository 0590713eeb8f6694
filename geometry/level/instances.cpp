#include "geometry/level/instances.hpp"

#include <algorithm>

namespace tilewright {

Eigen::AlignedBox3f bounds_of(const Mesh& mesh) {
  Eigen::AlignedBox3f box;
  for (const Primitive& primitive : mesh.primitives) {
    for (const Vertex& vertex : primitive.vertices) box.extend(Eigen::Vector3f(vertex.position.data()));
  }
  return box;
}

Eigen::Affine3f transform_of(const PropInstance& instance) {
  const Eigen::Affine3d transform = Eigen::Translation3d(Eigen::Vector3d(instance.position.data())) *
                                    Eigen::Quaterniond(instance.rotation.data()) *
                                    Eigen::Scaling(Eigen::Vector3d(instance.scale.data()));
  return transform.cast<float>();
}

Mesh transformed(Mesh prop, const PropInstance& instance) {
  using View = Eigen::Map<Eigen::Vector3f>;
  const Eigen::Affine3f transform = transform_of(instance);
  // Eigen sums three floats in another order on NEON. With doubles, that is lost in the rounding.
  const Eigen::Matrix3d linear = transform.linear().cast<double>();
  const Eigen::Matrix3d for_normals = linear.inverse().transpose();
  const auto turn = [](const Eigen::Matrix3d& by, float* direction) {
    View view(direction);
    view = (by * view.cast<double>()).normalized().cast<float>();
  };
  for (Primitive& primitive : prop.primitives) {
    for (Vertex& vertex : primitive.vertices) {
      View(vertex.position.data()) = transform * Eigen::Vector3f(vertex.position.data());
      turn(for_normals, vertex.normal.data());
      turn(linear, vertex.tangent.data());
    }
  }
  return prop;
}

WeldedMesh transformed(WeldedMesh collider, const Part& part) {
  const Eigen::Affine3f transform = transform_of({.position = part.position, .rotation = part.rotation});
  for (Float3& position : collider.positions)
    Eigen::Map<Eigen::Vector3f>(position.data()) = transform * Eigen::Vector3f(position.data());
  return collider;
}

void append(Primitive& to, const Primitive& more) {
  const auto first = static_cast<std::uint32_t>(to.vertices.size());
  to.vertices.insert(to.vertices.end(), more.vertices.begin(), more.vertices.end());
  for (const std::uint32_t index : more.indices) to.indices.push_back(first + index);
  if (to.colours.empty() && more.colours.empty()) return;
  to.colours.resize(first, {1, 1, 1});
  to.colours.insert(to.colours.end(), more.colours.begin(), more.colours.end());
  to.colours.resize(to.vertices.size(), {1, 1, 1});
}

void append(Mesh& to, const Mesh& more) {
  for (const Primitive& primitive : more.primitives) {
    const auto same = std::ranges::find(to.primitives, primitive.surface, &Primitive::surface);
    if (same == to.primitives.end()) {
      to.primitives.push_back(primitive);
    } else {
      append(*same, primitive);
    }
  }
}

void append(WeldedMesh& to, const WeldedMesh& more) {
  const auto first = static_cast<std::uint32_t>(to.positions.size());
  to.positions.insert(to.positions.end(), more.positions.begin(), more.positions.end());
  for (const std::uint32_t index : more.indices) to.indices.push_back(first + index);
}

}  // namespace tilewright
