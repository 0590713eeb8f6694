#include "compiler/outline/regions.hpp"

#include <algorithm>
#include <polyclipping/clipper.hpp>

#include "grammar/diagnostic.hpp"

namespace tilewright::outline {
namespace {

namespace clipper = ClipperLib;

/// Clipper's whole numbers across the image: as fine as the floats that a kernel measures with.
constexpr double kSteps = 0x1p24;

clipper::Paths paths_of(std::span<const Polyline> lines) {
  clipper::Paths paths;
  for (const Polyline& line : lines) {
    clipper::Path& path = paths.emplace_back();
    for (const Point point : line.points)
      path.emplace_back(std::llround(point.real() * kSteps), std::llround(point.imag() * kSteps));
  }
  return paths;
}

std::vector<Ring> rings_of(const clipper::Paths& paths) {
  clipper::Clipper merger(clipper::ioStrictlySimple);
  merger.AddPaths(paths, clipper::ptSubject, true);
  clipper::PolyTree tree;
  merger.Execute(clipper::ctUnion, tree, clipper::pftNonZero);
  std::vector<Ring> rings;
  for (const clipper::PolyNode* node = tree.GetFirst(); node != nullptr; node = node->GetNext()) {
    Ring& ring = rings.emplace_back(Ring{.is_hole = node->IsHole()});
    for (const clipper::IntPoint& point : node->Contour)
      ring.points.emplace_back(static_cast<double>(point.X) / kSteps, static_cast<double>(point.Y) / kSteps);
  }
  return rings;
}

clipper::Paths offset(const clipper::Paths& paths, clipper::EndType ends, double distance, double tolerance) {
  clipper::ClipperOffset offsetter(2, tolerance * kSteps);
  offsetter.AddPaths(paths, clipper::jtRound, ends);
  clipper::Paths result;
  offsetter.Execute(result, std::clamp(distance, -2000.0, 2000.0) * kSteps);
  return result;
}

struct Segment {
  Point from, to;  // from left to right

  [[nodiscard]] bool parts(const Segment& other) const {
    const auto side = [this](Point point) { return (std::conj(to - from) * (point - from)).imag(); };
    return side(other.from) * side(other.to) < 0;
  }
};

}  // namespace

void check_crossings(std::span<const Polyline> lines) {
  constexpr int kMostCrossings = 5000;
  std::vector<Segment> segments;
  for (const Polyline& line : lines) {
    for (Point from = line.points.back(); const Point to : line.points) {
      segments.push_back(from.real() < to.real() ? Segment{from, to} : Segment{to, from});
      from = to;
    }
  }
  std::ranges::sort(segments, {}, [](const Segment& segment) { return segment.from.real(); });
  int crossings = 0;
  for (auto one = segments.begin(); one != segments.end(); ++one) {
    for (auto other = one + 1; other != segments.end() && other->from.real() < one->to.real(); ++other)
      crossings += one->parts(*other) && other->parts(*one) ? 1 : 0;
    if (crossings > kMostCrossings) throw Error("it crosses itself more than 5,000 times");
  }
}

std::vector<Ring> filled(std::span<const Polyline> lines, double growth, double tolerance) {
  clipper::Paths paths = paths_of(lines);
  if (growth == 0) return rings_of(paths);
  clipper::SimplifyPolygons(paths, clipper::pftNonZero);
  return rings_of(offset(paths, clipper::etClosedPolygon, growth, tolerance));
}

std::vector<Ring> stroked(std::span<const Polyline> lines, double radius, double tolerance) {
  return radius > 0 ? rings_of(offset(paths_of(lines), clipper::etOpenRound, radius, tolerance))
                    : std::vector<Ring>();
}

}  // namespace tilewright::outline
