#pragma once
#include <Eigen/Core>
#include <deque>
#include <vector>

#include "geometry/csg/exact/plane.hpp"

namespace tilewright {

/// Does for turned faces what the grid does for a box's: those that a recipe means to be flush get exactly
/// one plane, though they were worked out by different sums. Otherwise a cut that is flush with a turned wall
/// could leave a film over its opening. This rounds the input once, and every test after it is exact.
class PlaneWelder {
 public:
  /// Faces within this many metres of each other all over are flush.
  static constexpr double kFlush = 1e-5;

  /// A face as the recipe gives it.
  struct Ideal {
    Eigen::Vector3d normal;  ///< Of length 1.
    Eigen::Vector3d point;
    double extent;  ///< How far it reaches from that point, at most.
  };

  /// The plane of an earlier face that this is flush with, or else `rounded`.
  csg::Plane weld(const csg::Plane& rounded, const Ideal& face);

 private:
  struct Known {
    csg::Plane plane;
    Eigen::Vector3d normal;
    double offset;
  };

  /// Of a hash table that is at most half full.
  struct Slot {
    std::uint32_t cell = 0;
    std::uint32_t known = 0;  // from 1
  };

  void insert(Slot slot);

  std::deque<Known> known_;
  std::vector<Slot> slots_ = std::vector<Slot>(64);
};

}  // namespace tilewright
