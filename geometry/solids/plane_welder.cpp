#include "geometry/solids/plane_welder.hpp"

namespace tilewright {

csg::Plane PlaneWelder::weld(const csg::Plane& rounded, const Ideal& face) {
  const double offset = face.normal.dot(face.point);
  Eigen::Index axis = 0;
  face.normal.cwiseAbs().maxCoeff(&axis);
  const Eigen::Vector3d along_axis = Eigen::Vector3d::Unit(axis) * (face.normal[axis] > 0 ? 1 : -1);
  const auto is_flush = [&face](const Eigen::Vector3d& normal, double other) {
    return (normal - face.normal).norm() * std::max(1.0, face.extent) <= kFlush &&
           std::abs(normal.dot(face.point) - other) <= kFlush;
  };
  // Any box may have a face on the grid.
  if (is_flush(along_axis, csg::metres(csg::snap(along_axis.dot(face.point)))))
    return csg::Plane::near({along_axis.x(), along_axis.y(), along_axis.z()},
                            {face.point.x(), face.point.y(), face.point.z()});

  // Planes are filed by one number, which is close for close planes, whichever way they face.
  constexpr double kCell = 16 * kFlush;
  constexpr int kMostTried = 16;
  const double key = std::abs(face.normal.dot(Eigen::Vector3d(0.71, 0.43, 0.29)) + offset) / kCell;
  const auto cell = static_cast<std::int64_t>(key);
  for (const std::int64_t near : {cell, key - std::floor(key) < 0.5 ? cell - 1 : cell + 1}) {
    auto entry = known_.find(near);
    for (int tried = 0; entry != known_.end() && entry->first == near && tried < kMostTried;
         ++entry, ++tried) {
      const Known& other = entry->second;
      if (is_flush(other.normal, other.offset)) return other.plane;
      if (is_flush(-other.normal, -other.offset)) return other.plane.flipped();
    }
  }
  known_.emplace(cell, Known{rounded, face.normal, offset});
  return rounded;
}

}  // namespace tilewright
