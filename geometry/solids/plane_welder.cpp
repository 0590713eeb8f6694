#include "geometry/solids/plane_welder.hpp"
#include <utility>
#include "runtime/large.hpp"

namespace tilewright {

namespace {

/// Two cells start at one slot, so the neighbour that is searched too is often in the cache.
std::size_t first_slot_of(std::uint32_t cell) { return std::size_t{cell / 2} * 0x9e3779b97f4a7c15 >> 32U; }

}  // namespace

void PlaneWelder::insert(Slot slot) {
  std::size_t place = first_slot_of(slot.cell);
  while (slots_[place & (slots_.size() - 1)].known != 0) ++place;
  slots_[place & (slots_.size() - 1)] = slot;
}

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
  constexpr double kCell = 4 * kFlush;
  constexpr int kMostInCell = 8;
  const double key = std::abs(face.normal.dot(Eigen::Vector3d(7.1, 4.3, 2.9)) + offset) / kCell;
  const auto cell = static_cast<std::uint32_t>(key);
  int tried = 0;
  for (const std::uint32_t near : {key - std::floor(key) < 0.5 ? cell - 1 : cell + 1, cell}) {
    tried = 0;
    for (std::size_t place = first_slot_of(near);; ++place) {
      const Slot slot = slots_[place & (slots_.size() - 1)];
      if (slot.known == 0) break;
      if (slot.cell != near) continue;
      const Known& other = known_[slot.known - 1];
      if (is_flush(other.normal, other.offset)) return other.plane;
      if (is_flush(-other.normal, -other.offset)) return other.plane.flipped();
      ++tried;
    }
  }
  if (tried >= kMostInCell) return rounded;
  known_.push_back({rounded, face.normal, offset});
  if (2 * known_.size() > slots_.size()) {
    for (const Slot slot : std::exchange(slots_, large_vector<Slot>(4 * slots_.size()))) {
      if (slot.known != 0) insert(slot);
    }
  }
  insert({cell, static_cast<std::uint32_t>(known_.size())});
  return rounded;
}

}  // namespace tilewright
