#include "compiler/world/sdf_prism.hpp"

#include <fmt/format.h>

#include <numbers>

#include "compiler/outline/drawing.hpp"
#include "compiler/outline/regions.hpp"
#include "compiler/world/outlines.hpp"

namespace tilewright {
namespace {

using Eigen::Vector2d;

class SdfPrism {
 public:
  SdfPrism(const PrismSettings& settings, const SourceReader& reader, Report& report)
      : settings_(settings), reader_(reader), report_(report) {}

  std::optional<GroupForm> read(const Term& output) {
    GroupForm group{{read(output, 0)}};
    if (overflows_) {
      group.members.push_back(extruded({{0, 0}, {1, 0}, {1, 1}, {0, 1}}));
      group.members.back().operation = SolidOperation::Intersect;
    }
    return has_failed_ ? std::nullopt : std::optional(std::move(group));
  }

 private:
  static constexpr double kTolerance = 0.00015;  // metres; the grid may add the rest

  void fail(Code code, Span span, std::string message) {
    if (!has_failed_) report_.diagnostics.report(code, span, std::move(message));
    has_failed_ = true;
  }

  /// `growth` is how far its outline moves outwards.
  SolidSpec read(const Term& reference, double growth) {
    const Block* named = reference.target;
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
        return read(shape[key::shape::kSource].term, growth + shape.get(key::shape::kAmount));
      case ShapeKind::Contract:
        return read(shape[key::shape::kSource].term, growth - shape.get(key::shape::kAmount));
      case ShapeKind::Union: return joined(shape, SolidOperation::Add, growth);
      case ShapeKind::Intersect: return joined(shape, SolidOperation::Intersect, growth);
      case ShapeKind::Subtract: return joined(shape, SolidOperation::Subtract, growth);
      case ShapeKind::Capsule: return capsule(shape, growth);
      case ShapeKind::Path:
      case ShapeKind::Text: return drawn(shape, growth);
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
    if (shape.get(key::shape::kBlend) > 0)
      fail(Code::Conflict, shape.where(key::shape::kBlend),
           "a blend has no exact outline, so a Prism cannot have this shape; draw it as a Path");
    GroupForm group;
    const auto join = [&](const Term& item, SolidOperation how) {
      group.members.push_back(read(item, how == SolidOperation::Subtract ? -growth : growth));
      if (group.members.size() > 1) group.members.back().operation = how;
    };
    for (const Term& item : shape[key::shape::kA].term.operands)
      join(item, operation == SolidOperation::Subtract ? SolidOperation::Add : operation);
    for (const Term& item : shape[key::shape::kB].term.operands) join(item, operation);
    return {.span = settings_.span, .form = std::move(group)};
  }

  SolidSpec drawn(const Block& shape, double growth) {
    constexpr std::size_t kMostSegments = 4096;  // The time for one line grows with their square.
    const double tolerance = kTolerance / settings_.size.head<2>().maxCoeff();
    const std::vector<outline::Polyline> lines = outline::lines_of(shape, tolerance, true, reader_, report_);
    if (std::ranges::any_of(
            lines, [](const outline::Polyline& line) { return line.points.size() > kMostSegments; })) {
      fail(Code::Limit, shape.span, "a Prism cannot follow one line of more than 4,096 segments");
      return {};
    }
    const std::optional<double> radius = outline::stroke_radius(shape);
    GroupForm group;
    for (const outline::Ring& ring : radius ? outline::stroked(lines, *radius + growth, tolerance)
                                            : outline::filled(lines, growth, tolerance)) {
      Outline2 corners;
      for (const outline::Point point : ring.points) corners.emplace_back(point.real(), point.imag());
      group.members.push_back(placed(std::move(corners), Vector2d::Zero(), Vector2d::UnitX()));
      if (ring.is_hole) group.members.back().operation = SolidOperation::Subtract;
    }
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
  const SourceReader& reader_;
  Report& report_;
  std::vector<const Block*> open_;
  std::int64_t facets_ = 0;
  bool overflows_ = false;  // something passes the edge of the image, which cuts it off
  bool has_failed_ = false;
};

}  // namespace

std::optional<GroupForm> prism_of(const Block& sdf, const PrismSettings& settings, const SourceReader& reader,
                                  Report& report) {
  return SdfPrism(settings, reader, report).read(shown_shape(sdf));
}

}  // namespace tilewright
