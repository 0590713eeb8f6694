#include "geometry/csg/shell.hpp"
#include <utility>

namespace tilewright::csg {

void Shell::for_each_patch(std::size_t bin, const std::function<void(const PlanarFace&)>& visit) const {
  if (patches[bin].empty()) return;
  const Stitcher stitcher = bins.stitcher(bin, patches);
  PlanarFace face;
  for (const Patch& patch : patches[bin]) {
    stitcher.triangulate(patch, face);
    visit(face);
  }
}

void Shell::for_each_face(std::size_t bin, const std::function<void(const PlanarFace&)>& visit) const {
  for_each_patch(bin, visit);
  for (const PlanarFace& face : faces[bin]) visit(face);
}

void Shell::add(PlanarFace face, std::span<const Double3> points) {
  for (const Double3& point : points) {
    Point& rounded = face.points.emplace_back();
    for (std::size_t axis = 0; axis < 3; ++axis)
      rounded[axis] = static_cast<Coordinate>(std::llround(point[axis] * steps_per_metre));
  }
  const std::vector<std::uint32_t> all = std::exchange(face.triangles, {});
  for (std::size_t i = 0; i < all.size(); i += 3) {
    if (!in_line(face.points[all[i]], face.points[all[i + 1]], face.points[all[i + 2]]))
      face.triangles.insert(face.triangles.end(), {all[i], all[i + 1], all[i + 2]});
  }
  if (!face.triangles.empty())
    faces[bins.holding(snap(points[0][0]), snap(points[0][2]))].push_back(std::move(face));
}

Box Shell::on_lattice(const Box& box) const {
  const auto rounded = [this](Coordinate at) {
    return static_cast<Coordinate>(
        std::clamp(std::floor(1.0 * at * steps_per_metre / kMetre + 0.5), -0x1p30, 0x1p30));
  };
  Box result;
  std::ranges::transform(box.low, result.low.begin(), rounded);
  std::ranges::transform(box.high, result.high.begin(), rounded);
  return result;
}

}  // namespace tilewright::csg
