#include "compiler/world/sdf_prism.hpp"

#include <fmt/format.h>

#include <numbers>

#include "compiler/world/outlines.hpp"

namespace tilewright {
namespace {

using Eigen::Vector2d;

class SdfPrism {
 public:
  SdfPrism(const PrismSettings& settings, Diagnostics& diagnostics)
      : settings_(settings), diagnostics_(diagnostics) {}

  std::optional<GroupForm> read(const Field& output) {
    GroupForm group{{read(output, 0)}};
    if (overflows_) {
      group.members.push_back(extruded({{0, 0}, {1, 0}, {1, 1}, {0, 1}}));
      group.members.back().operation = SolidOperation::Intersect;
    }
    return has_failed_ ? std::nullopt : std::optional(std::move(group));
  }

 private:
  void fail(Code code, Span span, std::string message) {
    if (!has_failed_) diagnostics_.report(code, span, std::move(message));
    has_failed_ = true;
  }

  /// `growth` is how far its outline moves outwards.
  SolidSpec read(const Field& reference, double growth) {
    const Block* named = reference.term.target;
    if (named == nullptr || named->children.empty() || has_failed_) return {};
    if (std::ranges::count(open_, named) != 0)
      fail(Code::Cycle, reference.span, fmt::format("'{}' needs itself", named->name));
    if (std::ssize(open_) > kMaxNesting)
      fail(Code::Limit, reference.span, "Shapes nest more than 256 levels deep");
    if (++facets_ > kMaxTileFacets)
      fail(Code::Limit, settings_.span, "this Prism has more than a million facets");
    if (has_failed_) return {};
    open_.push_back(named);
    SolidSpec solid = primitive(*named->children.front(), growth);
    open_.pop_back();
    return solid;
  }

  SolidSpec primitive(const Block& shape, double growth) {
    switch (shape.kind<ShapeKind>()) {
      case ShapeKind::Expand:
        return read(shape[key::shape::kSource], growth + shape.get(key::shape::kAmount));
      case ShapeKind::Contract:
        return read(shape[key::shape::kSource], growth - shape.get(key::shape::kAmount));
      case ShapeKind::Union: return joined(shape, SolidOperation::Add, growth);
      case ShapeKind::Intersect: return joined(shape, SolidOperation::Intersect, growth);
      case ShapeKind::Subtract: return joined(shape, SolidOperation::Subtract, growth);
      case ShapeKind::Capsule: return capsule(shape, growth);
      case ShapeKind::Ellipse:
      case ShapeKind::RoundedRectangle: break;
    }
    const Vector2d half = Vector2d(shape.get(key::shape::kSize).data()) / 2;
    const Vector2d centre(shape.get(key::shape::kPosition).data());
    const Vector2d direction = on_circle(shape.get(key::shape::kRotation) / 360);
    if (half.minCoeff() + growth <= 0) return {};
    if (shape.is(ShapeKind::Ellipse)) return placed(ellipse(half, growth), centre, direction);
    const double radius = std::min(shape.get(key::shape::kRadius), half.minCoeff()) + growth;
    return placed(rounded_rectangle(half.array() + growth, std::max(0.0, radius)), centre, direction);
  }

  SolidSpec joined(const Block& shape, SolidOperation operation, double growth) {
    GroupForm group;
    group.members.push_back(read(shape[key::shape::kA], growth));
    group.members.push_back(
        read(shape[key::shape::kB], operation == SolidOperation::Subtract ? -growth : growth));
    group.members.back().operation = operation;
    return {.span = settings_.span, .form = std::move(group)};
  }

  SolidSpec capsule(const Block& shape, double growth) {
    const Vector2d from(shape.get(key::shape::kFrom).data());
    const Vector2d to(shape.get(key::shape::kTo).data());
    const double radius = shape.get(key::shape::kRadius) + growth;
    if (radius <= 0) return {};
    return placed(rounded_rectangle({(to - from).norm() / 2 + radius, radius}, radius), (from + to) / 2,
                  from == to ? Vector2d::UnitX() : Vector2d((to - from).normalized()));
  }

  [[nodiscard]] int sides_for(double radius) const {
    constexpr double kTolerance = 0.00015;  // metres; the grid may add the rest
    if (settings_.sides > 0) return settings_.sides;
    const double needed =
        std::numbers::pi * std::sqrt(radius * settings_.size.head<2>().maxCoeff() / (2 * kTolerance));
    return 4 * static_cast<int>(std::clamp(std::ceil(needed / 4), 1.0, schema::kMostSides / 4.0));
  }

  [[nodiscard]] Outline2 ellipse(const Vector2d& half, double growth) const {
    Outline2 outline;
    const int sides = sides_for(half.maxCoeff() + std::max(0.0, growth));
    for (int i = 0; i < sides; ++i) {
      const Vector2d turn = on_circle(1.0 * i / sides);
      const Vector2d point = half.cwiseProduct(turn) + growth * turn.cwiseQuotient(half).normalized();
      // Contracting takes the tips away: there the curve would pass over the long axis.
      const Eigen::Index thin = half.x() < half.y() ? 0 : 1;
      if (half[thin] + growth / (turn.cwiseQuotient(half).norm() * half[thin]) > 0) outline.push_back(point);
    }
    return outline;
  }

  [[nodiscard]] Outline2 rounded_rectangle(const Vector2d& half, double radius) const {
    const int chords = radius > 0 ? (sides_for(radius) + 3) / 4 : 0;
    Outline2 outline;
    for (int quarter = 0; quarter < 4; ++quarter) {
      const Vector2d centre = (half.array() - radius) * on_circle((quarter + 0.5) / 4).array().sign();
      for (int i = 0; i <= chords; ++i)
        outline.emplace_back(centre + radius * on_circle((quarter + 1.0 * i / std::max(1, chords)) / 4));
    }
    return outline;
  }

  SolidSpec placed(Outline2 outline, const Vector2d& centre, const Vector2d& direction) {
    for (Vector2d& point : outline) {
      point = centre + point.x() * direction + point.y() * Vector2d(-direction.y(), direction.x());
      overflows_ = overflows_ || point.minCoeff() < -1e-9 || point.maxCoeff() > 1 + 1e-9;
    }
    return extruded(std::move(outline));
  }

  /// From the image's coordinates.
  SolidSpec extruded(Outline2 outline) {
    const Vector2d size = settings_.size.head<2>();
    for (Vector2d& point : outline) {
      point = Vector2d(point.x(), settings_.is_upright ? point.y() : 1 - point.y()).cwiseProduct(size);
      if (point.cwiseAbs().maxCoeff() > kMaxReach)
        fail(Code::Limit, settings_.span, "a Shape of this Prism reaches more than 1,000 m");
    }
    if (has_failed_ || outline.empty()) return {};
    drop_idle_corners(outline);
    if (outline.size() < 3) return {};
    if (twice_area_of(outline) < 0) std::ranges::reverse(outline);
    facets_ += std::ssize(outline);
    return {.span = settings_.span,
            .form = Extrusion{.outline = std::move(outline),
                              .depth = settings_.size.z(),
                              .is_upright = settings_.is_upright,
                              .fit = {Vector2d::Zero(), size}}};
  }

  const PrismSettings& settings_;
  Diagnostics& diagnostics_;
  std::vector<const Block*> open_;
  std::int64_t facets_ = 0;
  bool overflows_ = false;  // something passes the edge of the image, which cuts it off
  bool has_failed_ = false;
};

}  // namespace

std::optional<GroupForm> prism_of(const Block& sdf, const PrismSettings& settings, Diagnostics& diagnostics) {
  const Block* output = sdf.child(BlockKind::Output);
  return output != nullptr ? SdfPrism(settings, diagnostics).read((*output)[key::output::kCoverage])
                           : std::nullopt;
}

}  // namespace tilewright
