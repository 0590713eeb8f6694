#include "geometry/csg/brush/polygon.hpp"
#include <limits>

namespace tilewright::csg {

Box bounds_of(std::span<const PolygonEdge> polygon) {
  Box box = bounds_of(polygon[0].from);
  for (const PolygonEdge& edge : polygon.subspan(1)) box = box.hull(bounds_of(edge.from));
  return box;
}

bool Clipper::clip(Polygon& polygon, HalfSpace half) {
  const std::size_t count = polygon.size();
  if (sides_.size() <= count) sides_.resize(2 * count);
  int least = 1;
  int most = -1;
  for (std::size_t i = 0; i < count; ++i) {
    sides_[i] = planes_.side(polygon[i].from, half);
    least = std::min(least, sides_[i]);
    most = std::max(most, sides_[i]);
  }
  if (most <= 0) return true;
  if (least >= 0) return false;

  sides_[count] = sides_[0];
  kept_.clear();
  for (std::size_t i = 0; i < count; ++i) {
    const PolygonEdge& edge = polygon[i];
    const int from = sides_[i];
    const int to = sides_[i + 1];
    if (from < 0 || (from == 0 && to < 0)) kept_.push_back(edge);
    if (from == 0 && to > 0) kept_.push_back({edge.from, half, true});
    if (from < 0 && to > 0) kept_.push_back({planes_.corner(plane_, edge.bound, half), half, true});
    if (from > 0 && to < 0)
      kept_.push_back({planes_.corner(plane_, edge.bound, half), edge.bound, edge.is_cut});
  }
  std::swap(polygon, kept_);
  return true;
}

std::optional<std::span<const HalfSpace>> Clipper::cutting(const Polygon& polygon,
                                                           std::span<const HalfSpace> halves) {
  cutting_.clear();
  for (const HalfSpace half : halves) {
    if (plane_of(half) == plane_of(plane_)) continue;
    double least = std::numeric_limits<double>::infinity();
    double most = -least;
    for (const PolygonEdge& edge : polygon) {
      const double distance = planes_.distance(edge.from, half);
      least = std::min(least, distance);
      most = std::max(most, distance);
    }
    const auto has_corner = [&](int side) {
      return std::ranges::any_of(
          polygon, [&](const PolygonEdge& edge) { return planes_.side(edge.from, half) == side; });
    };
    if (least > kSlack || (least >= -kSlack && !has_corner(-1))) return std::nullopt;
    if (most > kSlack || (most >= -kSlack && has_corner(1))) cutting_.push_back(half);
  }
  return cutting_;
}

bool Clipper::clip(const Polygon& window, std::span<const HalfSpace> halves, Polygon& result) {
  // Most brushes miss the window, and one plane usually shows that before any corner is made.
  const auto cuts = cutting(window, halves);
  if (!cuts) return false;
  result = window;
  for (PolygonEdge& edge : result) edge.is_cut = false;
  return std::ranges::all_of(*cuts, [&](HalfSpace half) { return clip(result, half); });
}

}  // namespace tilewright::csg
