#include "geometry/mesh/triangulate.hpp"

#include <Eigen/Geometry>
#include <algorithm>
#include <cmath>

namespace tilewright {
namespace {

using Eigen::Vector2d;

/// Positive if the path through the three points turns left.
double turn(const Vector2d& a, const Vector2d& b, const Vector2d& c) {
  return (b.x() - a.x()) * (c.y() - a.y()) - (b.y() - a.y()) * (c.x() - a.x());
}

/// The polygon seen along the axis nearest to its normal, from the side where it runs counter-clockwise.
/// Its corners are rounded to whole numbers of 25 bits, so that `turn` is exact and never contradicts itself.
std::vector<Vector2d> flattened(std::span<const Eigen::Vector3d> corners) {
  const Eigen::Vector3d normal = area_vector(corners);
  Eigen::Index axis = 0;
  normal.cwiseAbs().maxCoeff(&axis);
  std::vector<Vector2d> points;
  points.reserve(corners.size());
  for (const Eigen::Vector3d& corner : corners)
    points.emplace_back(corner[(axis + 1) % 3], corner[(axis + 2) % 3] * (normal[axis] < 0 ? -1 : 1));
  Eigen::AlignedBox2d bounds;
  for (const Vector2d& point : points) bounds.extend(point);
  int exponent = 0;
  std::frexp(bounds.sizes().maxCoeff(), &exponent);
  for (Vector2d& point : points)
    point = (point - bounds.min()).unaryExpr([exponent](double x) {
      return std::round(std::ldexp(x, 25 - exponent));
    });
  return points;
}

class EarClipper {
 public:
  explicit EarClipper(std::vector<Vector2d> points) : points_(std::move(points)), ring_(points_.size()) {
    const auto count = static_cast<std::uint32_t>(points_.size());
    for (std::uint32_t i = 0; i < count; ++i) ring_[i] = {(i + count - 1) % count, (i + 1) % count};
    for (std::uint32_t i = 0; i < count; ++i) {
      if (turn_at(i) <= 0) hollows_.push_back(i);
    }
    for (std::uint32_t i = 0; i < count; ++i) ring_[i].is_ear = is_ear(i);
  }

  std::vector<Triangle> run(std::uint32_t at) {
    std::vector<Triangle> triangles;
    for (std::size_t left = points_.size(); left >= 3; --left) {
      const std::uint32_t tip = next_tip(at);
      const Link link = ring_[tip];
      triangles.push_back({link.before, tip, link.after});
      ring_[link.before].after = link.after;
      ring_[link.after].before = link.before;
      std::erase_if(hollows_, [&](std::uint32_t i) {
        return i == tip || ((i == link.before || i == link.after) && turn_at(i) > 0);
      });
      for (const std::uint32_t i : {link.before, link.after}) ring_[i].is_ear = is_ear(i);
      at = ring_[link.after].after;  // skipping one avoids a fan of slivers
    }
    return triangles;
  }

 private:
  struct Link {
    std::uint32_t before = 0;
    std::uint32_t after = 0;
    bool is_ear = false;
  };

  [[nodiscard]] double turn_at(std::uint32_t i) const {
    return turn(points_[ring_[i].before], points_[i], points_[ring_[i].after]);
  }

  [[nodiscard]] bool is_ear(std::uint32_t i) const {
    const Vector2d& a = points_[ring_[i].before];
    const Vector2d& b = points_[i];
    const Vector2d& c = points_[ring_[i].after];
    const auto inside = [&](const Vector2d& p) {
      return turn(a, b, p) > 0 && turn(b, c, p) > 0;  // of the angle at the tip
    };
    return turn_at(i) > 0 && std::ranges::none_of(hollows_, [&](std::uint32_t other) {
             const Vector2d& p = points_[other];
             // A second copy of the tip is in the way only if its own edges lead into the ear.
             if (p == b) return inside(points_[ring_[other].before]) || inside(points_[ring_[other].after]);
             return p != a && p != c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
           });
  }

  /// The next ear. Where there is none, the corner whose triangle is smallest, and so does least harm.
  [[nodiscard]] std::uint32_t next_tip(std::uint32_t start) const {
    std::uint32_t smallest = start;
    std::uint32_t i = start;
    do {
      if (ring_[i].is_ear) return i;
      if (std::abs(turn_at(i)) < std::abs(turn_at(smallest))) smallest = i;
      i = ring_[i].after;
    } while (i != start);
    return smallest;
  }

  std::vector<Vector2d> points_;
  std::vector<Link> ring_;
  std::vector<std::uint32_t> hollows_;  // corners that are not convex: only they can lie in an ear
};

}  // namespace

Eigen::Vector3d area_vector(std::span<const Eigen::Vector3d> corners) {
  Eigen::Vector3d sum = Eigen::Vector3d::Zero();
  for (std::size_t i = 2; i < corners.size(); ++i)
    sum += (corners[i - 1] - corners[0]).cross(corners[i] - corners[0]);
  return sum / 2;
}

std::vector<Triangle> triangulate(std::span<const Eigen::Vector3d> corners) {
  if (corners.size() == 3) return {{0, 1, 2}};
  // A quad that is not flat keeps its shape best when it folds along its shorter diagonal.
  const bool from_first = corners.size() == 4 &&
                          (corners[3] - corners[1]).squaredNorm() <= (corners[2] - corners[0]).squaredNorm();
  return EarClipper(flattened(corners)).run(from_first ? 0 : 1);
}

}  // namespace tilewright
