#include "compiler/world/read_shape.hpp"

#include <fmt/format.h>

#include <numbers>

#include "compiler/world/outlines.hpp"
#include "compiler/world/sdf_prism.hpp"

namespace tilewright {
namespace {

using Eigen::Vector2d;
using Eigen::Vector3d;

/// From (a, b) across an axis and c along it, to x, y and z. It is its own inverse.
Eigen::Affine3d frame_along(Axis axis) {
  Eigen::Matrix3d frame = Eigen::Matrix3d::Identity();
  frame.col(2).swap(frame.col(static_cast<int>(axis)));
  return Eigen::Affine3d(frame);
}

Extrusion extrusion_of(Outline2 outline, double depth, Axis axis) {
  Extrusion extrusion{.outline = std::move(outline), .depth = depth, .is_upright = axis == Axis::Y};
  for (const Vector2d& corner : extrusion.outline) extrusion.fit.extend(corner);
  return extrusion;
}

/// From the right foot up to the crown, which is left out.
Outline2 half_arch(double width, double height, double rise, int segments) {
  const double half = width / 2;
  const bool is_pointed = rise > half;
  const double radius = (half * half + rise * rise) / (2 * (is_pointed ? half : rise));
  const Vector2d centre =
      is_pointed ? Vector2d(width - radius, height - rise) : Vector2d(half, height - radius);
  const double first = std::atan2(height - rise - centre.y(), width - centre.x());
  const double last = std::atan2(height - centre.y(), half - centre.x());
  Outline2 points{{width, 0}};
  if (height - rise > 1e-6) points.emplace_back(width, height - rise);
  for (int i = 1; i < segments; ++i)
    points.emplace_back(
        centre + radius * on_circle(std::lerp(first, last, 1.0 * i / segments) / (2 * std::numbers::pi)));
  return points;
}

class ShapeReader {
 public:
  ShapeReader(const Block& block, Formulas& formulas, Project& project, Report& report)
      : block_(block), formulas_(formulas), project_(project), report_(report) {}

  std::optional<Shape> read() {
    switch (block_.kind<SolidKind>()) {
      case SolidKind::Box: return box();
      case SolidKind::Cylinder: return cylinder();
      case SolidKind::Sphere: return sphere();
      case SolidKind::Wedge: return wedge();
      case SolidKind::Stairs: return stairs();
      case SolidKind::Arch: return arch();
      case SolidKind::Prism: return block_.mentions(key::prism::kShape) ? sdf_prism() : prism();
      case SolidKind::Lathe: return lathe();
      case SolidKind::Sheet: return sheet();
      case SolidKind::Group:
      case SolidKind::Part:
      case SolidKind::Use:
      case SolidKind::Mesh: break;
    }
    return std::nullopt;
  }

 private:
  template <class Key>
  auto get(Key key) {
    return formulas_.get(block_, key);
  }

  Vector3d size() { return Vector3d(get(key::solid::kSize).data()); }

  std::nullopt_t refuse(schema::AnyKey key, std::string message) {
    report_.diagnostics.report(Code::BadValue, block_.where(key), std::move(message));
    return std::nullopt;
  }

  static Shape filling(Form form, const Eigen::Affine3d& frame, const Vector3d& size) {
    return {std::move(form), frame, {Vector3d::Zero(), size}};
  }

  static Shape drawn(Form form, Axis axis) {
    const Eigen::AlignedBox3d box = bounds_of(form).transformed(frame_along(axis));
    return {std::move(form), frame_along(axis), box};
  }

  std::optional<Shape> box() {
    const Cuboid cuboid{size(), get(key::box::kBevel)};
    if (const double most = cuboid.size.minCoeff() / 2; cuboid.bevel > most)
      return refuse(key::box::kBevel, fmt::format("a 'bevel' of {:g} is more than half the least side, {:g}",
                                                  cuboid.bevel, most));
    return filling(cuboid, Eigen::Affine3d::Identity(), cuboid.size);
  }

  /// The profile has a radius of 1 at the box's sides, and runs from 0 to 1 along the axis.
  Shape turned_in_box(Outline2 profile, int sides, Axis axis) {
    const Vector3d box = size();
    const Vector3d own = frame_along(axis) * box;
    const Eigen::Affine3d frame = frame_along(axis) * Eigen::Translation3d(own.x() / 2, own.y() / 2, 0) *
                                  Eigen::Scaling(own.x() / 2, own.y() / 2, own.z());
    return filling(Revolution{std::move(profile), sides, axis == Axis::Y}, frame, box);
  }

  Shape cylinder() {
    Outline2 profile{{0, 0}, {1, 0}, {get(key::cylinder::kTaper), 1}};
    if (profile.back().x() > 0) profile.emplace_back(0, 1);
    return turned_in_box(std::move(profile), get(key::solid::kSides), block_.get(key::solid::kAxis));
  }

  Shape sphere() {
    const int sides = get(key::solid::kSides);
    const int bands = (sides + 1) / 2;
    Outline2 profile;
    for (int ring = 0; ring <= bands; ++ring) {
      const Vector2d point = on_circle(0.5 * ring / bands);
      profile.emplace_back(point.y(), (1 - point.x()) / 2);
    }
    return turned_in_box(std::move(profile), sides, Axis::Y);
  }

  Shape wedge() {
    const Vector3d box = size();
    return filling(extrusion_of({{0, 0}, {box.z(), 0}, {box.z(), box.y()}}, box.x(), Axis::X),
                   frame_along(Axis::X), box);
  }

  std::optional<Shape> stairs() {
    const Vector3d box = size();
    const int steps = get(key::stairs::kSteps);
    if (steps == 0) return std::nullopt;  // It is missing or in error, which has been reported.
    Outline2 outline{{box.z(), 0}};
    for (int step = steps; step > 0; --step) {
      outline.emplace_back(box.z() * step / steps, box.y() * step / steps);
      outline.emplace_back(box.z() * (step - 1) / steps, box.y() * step / steps);
    }
    outline.emplace_back(0, 0);
    return filling(extrusion_of(std::move(outline), box.x(), Axis::X), frame_along(Axis::X), box);
  }

  std::optional<Shape> arch() {
    const Axis axis = block_.get(key::arch::kAxis) == ArchAxis::X ? Axis::X : Axis::Z;
    const Vector3d box = size();
    const Vector3d own = frame_along(axis) * box;
    const double given = get(key::arch::kRise);
    // Sums of floats may pass the height that they are meant to equal.
    if (given > own.y() + 1e-6)
      return refuse(key::arch::kRise,
                    fmt::format("a 'rise' of {:g} is more than the height, {:g}", given, own.y()));
    const double rise = std::min(given > 0 ? given : own.x() / 2, own.y());
    Outline2 outline = half_arch(own.x(), own.y(), rise, get(key::arch::kSegments));
    const std::size_t crown = outline.size();
    outline.emplace_back(own.x() / 2, own.y());
    for (std::size_t i = crown; i-- > 0;)
      outline.push_back(Vector2d(own.x() - outline[i].x(), outline[i].y()));
    Extrusion extrusion = extrusion_of(std::move(outline), own.z(), axis);
    extrusion.seam = crown;
    return filling(std::move(extrusion), frame_along(axis), box);
  }

  Outline2 points(schema::Key<schema::FieldType::Points> key) {
    const std::vector<double> numbers = get(key);
    Outline2 points;
    for (std::size_t i = 0; i < numbers.size(); i += 2) points.emplace_back(numbers[i], numbers[i + 1]);
    return points;
  }

  /// Turns it counter-clockwise, or reports why it bounds nothing.
  bool make_simple(Outline2& polygon, schema::AnyKey key, Meeting meeting) {
    if (const auto edges = find_meeting(polygon, meeting); edges && polygon.size() > 3) {
      const auto& [first, second] = *edges;
      refuse(key, fmt::format(
                      "the outline meets itself, where the edges from ({:g}, {:g}) and from ({:g}, {:g}) do",
                      first.x(), first.y(), second.x(), second.y()));
      return false;
    }
    const double area = twice_area_of(polygon);
    if (area < 0) std::ranges::reverse(polygon);
    if (std::abs(area) < 1e-12) refuse(key, "the outline has no area");
    return std::abs(area) >= 1e-12;
  }

  std::optional<Shape> prism() {
    Outline2 outline = points(key::prism::kPoints);
    if (outline.empty()) return std::nullopt;
    drop_idle_corners(outline);
    if (!make_simple(outline, key::prism::kPoints, Meeting::CrossingOrTouching)) return std::nullopt;
    const Axis axis = block_.get(key::solid::kAxis);
    return drawn(extrusion_of(std::move(outline), get(key::prism::kDepth), axis), axis);
  }

  std::optional<Shape> sdf_prism() {
    const Field& alias = block_[key::prism::kShape];
    const Block* sdf = alias.term.target;
    if (sdf == nullptr && alias.given) {
      if (const std::optional<Asset> file = project_.resolve(alias.text, alias.span, Wanted::Sdf, report_))
        sdf = file->root();
    }
    if (sdf == nullptr) return std::nullopt;
    const Axis axis = block_.get(key::solid::kAxis);
    const double depth = get(key::prism::kDepth);
    Vector3d own = size();
    own = own.z() == 0 ? Vector3d(own.x(), own.y(), depth) : frame_along(axis) * own;
    if (block_[key::prism::kDepth].given && own.z() != depth)
      return refuse(key::prism::kDepth,
                    fmt::format("'size' already gives a depth of {:g}; write it as F2(a, b)", own.z()));
    std::optional<GroupForm> group = prism_of(
        *sdf, {own, axis == Axis::Y, get(key::solid::kSides), block_.span}, project_.reader(), report_);
    if (!group) return std::nullopt;
    return filling(std::move(*group), frame_along(axis), frame_along(axis) * own);
  }

  std::optional<Shape> lathe() {
    Outline2 profile = points(key::lathe::kProfile);
    if (profile.empty()) return std::nullopt;
    if (std::ranges::any_of(profile, [](const Vector2d& ring) { return ring.x() < 0; }))
      return refuse(key::lathe::kProfile, "a radius must not be negative");
    profile.insert(profile.begin(), Vector2d(0, profile.front().y()));
    profile.push_back(Vector2d(0, profile.back().y()));
    // A corner on the far side of the axis keeps both ends from seeming idle.
    profile.emplace_back(-1, 2 * kMaxReach);
    drop_idle_corners(profile);
    profile.pop_back();
    if (!make_simple(profile, key::lathe::kProfile, Meeting::Crossing)) return std::nullopt;
    return drawn(Revolution{std::move(profile), get(key::solid::kSides)}, Axis::Y);
  }

  std::optional<Shape> sheet() {
    const Vector3d box = size();
    if ((box.array() == 0).count() == 1) return filling(SheetForm{box}, Eigen::Affine3d::Identity(), box);
    if (!block_[key::solid::kSize].given) return std::nullopt;
    return refuse(key::solid::kSize, "a Sheet is flat, so exactly one number of its 'size' is 0");
  }

  const Block& block_;
  Formulas& formulas_;
  Project& project_;
  Report& report_;
};

}  // namespace

std::optional<Shape> read_shape(const Block& block, Formulas& formulas, Project& project, Report& report) {
  return ShapeReader(block, formulas, project, report).read();
}

}  // namespace tilewright
