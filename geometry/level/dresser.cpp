#include "geometry/level/dresser.hpp"

#include <utility>

#include "geometry/mesh/relief.hpp"
#include "geometry/solids/solid_model.hpp"

namespace tilewright {
namespace {

using csg::Patch;
using csg::Wireframe;

/// The least shift that lays the image in the same way, so that more faces merge.
int least_shift(int shift, const Surface& surface) {
  const double metres = surface.coverage[0] * (across(surface.wrap) == Wrap::Mirror ? 2 : 1);
  const auto period = static_cast<int>(metres);
  return period == metres ? (shift % period + period) % period : shift;
}

csg::Label label_on(csg::Side side, const Lining& lining, int chunk, int surface) {
  if (axis_of(side) != 1)
    return {chunk, surface, lining.shift.at(static_cast<std::size_t>(side)), lining.floor};
  return {chunk, surface, side == csg::Side::Up ? lining.orientation.bits : 0, 0};
}

csg::Box bounds_of_face(const Wireframe& wireframe, const Wireframe::Face& face) {
  std::optional<csg::Box> bounds;
  for (const Wireframe::Edge& edge : face.edges) {
    const csg::Point point = wireframe.planes.rounded(wireframe.corners[edge.from], csg::kMetre);
    bounds = bounds.value_or(csg::Box{point, point}).hull({point, point});
  }
  return *bounds;
}

std::vector<Wireframe::Face> divide_all(Wireframe& wireframe, std::vector<Wireframe::Face> faces,
                                        std::span<const csg::Plane> cuts) {
  std::vector<Wireframe::Face> parts;
  for (Wireframe::Face& face : faces)
    std::ranges::move(wireframe.divided(std::move(face), cuts), std::back_inserter(parts));
  return parts;
}

csg::Plane plane_where_zero(const Linear& function) {
  const Eigen::Vector3d normal = function.gradient.normalized();
  const Eigen::Vector3d point = normal * -function.constant / function.gradient.norm();
  return csg::Plane::near({normal.x(), normal.y(), normal.z()}, {point.x(), point.y(), point.z()});
}

/// As `Chart::level_set`, for a face that is mapped by its plane.
Linear flat_level_set(const FlatFrame& frame, std::size_t coordinate, double value, const Mapping& mapping) {
  const Eigen::Vector3d direction =
      coordinate == 0 ? Eigen::Vector3d(frame.right.data()) : -Eigen::Vector3d(frame.up.data());
  return {direction / mapping.coverage[coordinate],
          frame.uv_of({}, csg::kMetre, mapping)[coordinate] - value};
}

}  // namespace

Mapping Dresser::mapping_of(const csg::Label& label, const csg::Double3& normal) const {
  const Surface& surface = surfaces_[label.surface];
  Mapping mapping{.coverage = surface.coverage,
                  .floor = label.floor,
                  .clamped = surface.clamps(),
                  .mirrors = {across(surface.wrap) == Wrap::Mirror, down(surface.wrap) == Wrap::Mirror}};
  if (normal[0] == 0 && normal[2] == 0) {
    mapping.orientation.bits = label.alignment;
  } else {
    mapping.shift = label.alignment;
  }
  return mapping;
}

Chart Dresser::chart_of(const csg::ChartRef& chart, const csg::Label& label,
                        const csg::Double3& normal) const {
  if (chart.body == kSheet) {
    const AssemblyContents::Sheet& sheet = contents_.sheets[chart.index];
    return sheet.model->chart->placed(sheet.motion, label.floor, normal);
  }
  return contents_.sources[chart.body].model->charts[chart.index].placed(contents_.bodies[chart.body].motion,
                                                                         label.floor, normal);
}

bool Dresser::is_displaced(const csg::Label& label, const csg::Double3& normal, bool at_origin) const {
  const auto& displaced = contents_.displaced;
  return displaced && at_origin && label.surface == displaced->surface &&
         normal == csg::normal_of(displaced->side);
}

int Dresser::variant_of(int surface, std::uint32_t pick) const {
  const std::vector<int>& variants = surfaces_[surface].variants;
  const std::size_t variant = pick % (variants.size() + 1);
  return variant == 0 ? surface : variants[variant - 1];
}

std::vector<Patch> Dresser::dress(std::span<const csg::Face> faces, std::span<const csg::Volume> volumes,
                                  int chunk) const {
  std::vector<Patch> patches;
  patches.reserve(faces.size());
  for (const csg::Face& face : faces) {
    // An Add comes after any cut, and a cut after the host, so the later volume names the surface.
    const Lining& lining = contents_.dressings[volumes[std::max(face.solid, face.air)].tag].lining;
    const int worn = lining.surface.at(static_cast<std::size_t>(face.side));
    if (worn == Lining::kOpen) continue;
    const csg::Label whole = label_on(face.side, lining, chunk, worn);
    Patch patch{face.area, face.side, whole};
    if (axis_of(face.side) != 1) patch.label.alignment = least_shift(whole.alignment, surfaces_[worn]);
    if (!has_variants(worn)) {
      patches.push_back(patch);
      continue;
    }
    for (const auto& [area, pick] :
         split_into_repeats(face.area, face.side, mapping_of(whole, csg::normal_of(face.side)))) {
      patch.area = area;
      patch.label.surface = variant_of(worn, pick);
      patches.push_back(patch);
    }
  }
  return split_up(csg::merge(std::move(patches)));
}

std::vector<Patch> Dresser::split_up(std::span<const Patch> merged) const {
  std::vector<Patch> patches;
  patches.reserve(merged.size());
  for (const Patch& patch : merged) {
    if (!surfaces_[patch.label.surface].clamps()) {
      patches.push_back(patch);
      continue;
    }
    for (const auto& [area, hash] :
         split_into_repeats(patch.area, patch.side, mapping_of(patch.label, csg::normal_of(patch.side))))
      patches.push_back({area, patch.side, patch.label});
  }
  if (!contents_.displaced) return patches;
  const auto raised = std::ranges::stable_partition(patches, [this](const Patch& patch) {
    return !is_displaced(patch.label, csg::normal_of(patch.side), patch.area.low[axis_of(patch.side)] == 0);
  });
  const std::vector<Patch> grid = split_into_grid(raised, contents_.displaced->relief.grid);
  patches.erase(raised.begin(), raised.end());
  patches.insert(patches.end(), grid.begin(), grid.end());
  return patches;
}

bool Dresser::dress(const csg::Contact& contact, int chunk, csg::Label& label, csg::ChartRef& chart) const {
  const Lining& lining = contents_.dressings[contact.volume.tag].lining;
  const csg::Side side = csg::nearest_side(contact.normal);
  int worn = lining.surface.at(static_cast<std::size_t>(side));
  if (contact.volume.body != csg::Volume::kNoBody) {
    const AssemblyContents::Source& source = contents_.sources[contact.volume.body];
    worn = source.surfaces[source.model->solid.brushes()[contact.brush].tag].facing(contact.normal[1]);
  }
  if (worn == Lining::kOpen) return false;

  label = {chunk, worn, 0, lining.floor};
  if (contact.chart >= 0) {
    chart = {0, contact.volume.body, contact.chart};
    chart.digest = contact.is_alone ? 1 : chart_of(chart, label, contact.normal).digest();
  } else if (csg::is_along_axis(contact.normal)) {
    label = label_on(side, lining, chunk, worn);
    // A variant is picked by the whole shift.
    if (axis_of(side) != 1 && !has_variants(worn))
      label.alignment = least_shift(label.alignment, surfaces_[worn]);
  }
  return true;
}

std::vector<Wireframe::Face> Dresser::by_repeats(Wireframe& wireframe, Wireframe::Face face) const {
  const csg::Double3 normal = wireframe.planes.normal(face.plane);
  const Mapping mapping = mapping_of(face.label, normal);
  const FlatFrame frame(normal, mapping.orientation);
  const std::optional<Chart> chart =
      face.chart.index >= 0 ? std::optional(chart_of(face.chart, face.label, normal)) : std::nullopt;
  Eigen::AlignedBox2d range;
  for (const Wireframe::Edge& edge : face.edges) {
    const csg::Double3& at = wireframe.corners[edge.from].at;
    const std::array uv =
        chart ? chart->uv_of(chart->place_of(Eigen::Vector3d(at.data()) / csg::kMetre, 1e-6), mapping)
              : frame.uv_of(at, csg::kMetre, mapping);
    range.extend(Eigen::Vector2d(uv.data()));
  }
  std::vector<Wireframe::Face> parts;
  parts.push_back(std::move(face));
  for (int k = 0; k < 2 && !(chart && chart->fits); ++k) {
    constexpr double kNear = 1e-5;  // of a repeat; a cut that near an edge would leave only a sliver
    std::vector<csg::Plane> cuts;
    for (double line = std::ceil(range.min()[k] + kNear); line < range.max()[k] - kNear; ++line)
      cuts.push_back(plane_where_zero(chart ? chart->level_set(k, line, mapping)
                                            : flat_level_set(frame, k, line, mapping)));
    parts = divide_all(wireframe, std::move(parts), cuts);
  }
  return parts;
}

std::vector<Wireframe::Face> Dresser::by_variants(const Wireframe& wireframe,
                                                  std::vector<Wireframe::Face> parts) const {
  std::vector<Wireframe::Face> joined;
  for (Wireframe::Face& part : parts) {
    const csg::Double3& normal = wireframe.planes.normal(part.plane);
    const csg::Box bounds = bounds_of_face(wireframe, part);
    csg::Box middle;
    for (std::size_t axis = 0; axis < 3; ++axis) {
      middle.low[axis] = bounds.low[axis] + (bounds.high[axis] - bounds.low[axis]) / 2;
      middle.high[axis] = middle.low[axis] + 1;
    }
    const Mapping mapping = mapping_of(part.label, normal);
    part.label.surface = variant_of(part.label.surface,
                                    split_into_repeats(middle, csg::nearest_side(normal), mapping)[0].second);
    const auto same =
        mapping.clamped ? joined.end() : std::ranges::find(joined, part.label, &Wireframe::Face::label);
    if (same == joined.end()) {
      joined.push_back(std::move(part));
    } else {
      same->edges.insert(same->edges.end(), part.edges.begin(), part.edges.end());
    }
  }
  return joined;
}

void Dresser::divide(Wireframe& wireframe) const {
  std::vector<Wireframe::Face> added;
  for (Wireframe::Face& face : wireframe.faces) {
    const csg::Double3 normal = wireframe.planes.normal(face.plane);
    const bool is_plain = face.chart.index < 0 && csg::is_along_axis(normal);
    const bool mixes = is_plain && has_variants(face.label.surface);
    const bool is_raised =
        is_plain && is_displaced(face.label, normal, wireframe.planes.exact(face.plane).offset == 0);
    const bool repeats = mixes || surfaces_[face.label.surface].clamps();
    if (!repeats && !is_raised) continue;

    const csg::Box bounds = bounds_of_face(wireframe, face);
    std::vector<Wireframe::Face> parts{std::exchange(face, {})};
    if (repeats) parts = by_repeats(wireframe, std::move(parts[0]));
    if (mixes) parts = by_variants(wireframe, std::move(parts));
    for (std::size_t axis = 0; axis < 3 && is_raised; ++axis) {
      std::vector<csg::Plane> cuts;
      const std::array lines = grid_lines(bounds, contents_.displaced->relief.grid);
      for (const csg::Coordinate line : lines[axis])
        cuts.push_back(csg::Plane::of({{}, {line, line, line}}, csg::side_of(axis, true)));
      parts = divide_all(wireframe, std::move(parts), cuts);
    }
    std::ranges::move(parts, std::back_inserter(added));
  }
  if (added.empty()) return;
  std::erase_if(wireframe.faces, [](const Wireframe::Face& face) { return face.edges.empty(); });
  std::ranges::move(added, std::back_inserter(wireframe.faces));
}

}  // namespace tilewright
