#include "geometry/level/instances.hpp"

namespace tilewright {

Eigen::Affine3f transform_of(const PropInstance& instance) {
  const Eigen::Affine3d transform = Eigen::Translation3d(Eigen::Vector3d(instance.position.data())) *
                                    Eigen::Quaterniond(instance.rotation.data()) *
                                    Eigen::Scaling(Eigen::Vector3d(instance.scale.data()));
  return transform.cast<float>();
}

Mesh transformed(Mesh prop, const PropInstance& instance) {
  using View = Eigen::Map<Eigen::Vector3f>;
  const Eigen::Affine3f transform = transform_of(instance);
  const Eigen::Matrix3f for_normals = transform.linear().inverse().transpose();
  for (Primitive& primitive : prop.primitives) {
    for (Vertex& vertex : primitive.vertices) {
      View(vertex.position.data()) = transform * Eigen::Vector3f(vertex.position.data());
      View(vertex.normal.data()) = (for_normals * Eigen::Vector3f(vertex.normal.data())).normalized();
      View(vertex.tangent.data()) =
          (transform.linear() * Eigen::Vector3f(vertex.tangent.data())).normalized();
    }
  }
  return prop;
}

}  // namespace tilewright
