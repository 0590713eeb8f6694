// `.distance` and `.distance_xz`: metres from the outline of a shape of the Geometry, over all its copies.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/recipe/lowerer.hpp"
#include "compiler/world/read_geometry.hpp"
#include "compiler/world/silhouette.hpp"

namespace tilewright {
namespace {

using ir::Value;

bool encloses(const Block& outer, const Block& shape) {
  return &outer == &shape || std::ranges::any_of(outer.children, [&shape](const auto& member) {
    return encloses(*member, shape);
  });
}

class SolidDistance {
 public:
  SolidDistance(RecipeLowerer& lowerer, const Block& shape, const Context& context, bool footprint)
      : shape_(shape), up_axis_(footprint ? 2 : 1) {
    const auto [across, up] = lowerer.coverage();
    at_ = {fract(context.uv.x * across), footprint ? fract(context.uv.y * up) : (1 - context.uv.y) * up};
    view_.linear().row(2).swap(view_.linear().row(footprint ? 1 : 2));
  }

  /// Takes in the copies of the shape among these members.
  void visit(const GroupForm& group, const Eigen::Affine3d& outer) {
    for (const SolidSpec& solid : group.members) {
      const auto* members = std::get_if<GroupForm>(&solid.form);
      if (solid.span.source == shape_.span.source && solid.span.begin == shape_.span.begin) {
        add_copy(solid, outer);
      } else if (members != nullptr) {
        solid.for_each_repeat(outer, [&](const Eigen::Affine3d& frame) { visit(*members, frame); });
      }
    }
  }

  std::optional<Value> nearest;
  double top = 0;
  bool is_too_fine = false;

 private:
  static constexpr std::size_t kMostEdges = 4096;

  static void take(std::optional<Value>& least, const std::optional<Value>& distance) {
    if (distance) least = least ? min(*least, *distance) : *distance;
  }

  bool spend(std::size_t edges) {
    is_too_fine = is_too_fine || edges > edges_left_;
    if (!is_too_fine) edges_left_ -= edges;
    return !is_too_fine;
  }

  void add_copy(const SolidSpec& solid, const Eigen::Affine3d& outer) {
    if (const Eigen::AlignedBox3d bounds = bounds_of(solid); !bounds.isEmpty())
      top = std::max(top, bounds.transformed(outer).max().y());
    const auto* box = std::get_if<Cuboid>(&solid.form);
    if (box != nullptr && box->bevel == 0 && outer.linear().isIdentity(0) &&
        solid.frame.linear().isIdentity(0)) {
      if (spend(1)) take(nearest, from_boxes(solid, outer * solid.frame.translation(), box->size));
    } else {
      solid.for_each_repeat(
          view_ * outer, [&](const Eigen::Affine3d& frame) { take(nearest, from_form(solid.form, frame)); });
    }
  }

  /// Repeats form a grid, so the nearest is the nearest on each axis.
  [[nodiscard]] Value from_boxes(const SolidSpec& solid, const Eigen::Vector3d& corner,
                                 const Eigen::Vector3d& size) const {
    const auto from_nearest = [&](Value at, int axis) {
      const Value offset = at - (corner[axis] + size[axis] / 2);
      const double spacing = solid.spacing.at(axis);
      if (solid.repeat.at(axis) == 1) return offset;
      return offset - clamp(round(offset / spacing), 0, solid.repeat.at(axis) - 1) * spacing;
    };
    return ir::box_distance({from_nearest(at_.x, 0), from_nearest(at_.y, up_axis_)}, size.x() / 2,
                            size[up_axis_] / 2, 0);
  }

  /// A Group here is an Sdf's tree. Its holes show only from the end.
  std::optional<Value> from_form(const Form& form, const Eigen::Affine3d& frame) {
    const auto* group = std::get_if<GroupForm>(&form);
    if (group == nullptr) return from_outline(form, frame);
    std::optional<Value> distance;
    for (const SolidSpec& member : group->members) {
      if (member.operation == SolidOperation::Subtract && !is_seen_end_on(frame)) continue;
      const std::optional<Value> own = from_form(member.form, frame);
      if (member.operation == SolidOperation::Add) {
        take(distance, own);
      } else if (distance && own) {
        distance = max(*distance, member.operation == SolidOperation::Subtract ? -*own : *own);
      } else if (member.operation == SolidOperation::Intersect) {
        distance.reset();
      }
    }
    return distance;
  }

  std::optional<Value> from_outline(const Form& form, const Eigen::Affine3d& frame) {
    if (is_too_fine) return std::nullopt;
    const std::optional<Silhouette> silhouette = silhouette_of(form, frame, edges_left_);
    if (!spend(silhouette ? silhouette->edges.size() : kMostEdges + 1)) return std::nullopt;
    std::optional<Value> squared;
    for (const auto& [from, to] : silhouette->edges) {
      const Eigen::Vector2d along = to - from;
      const ir::Point p{at_.x - from.x(), at_.y - from.y()};
      const Value t = sat(p.x * (along.x() / along.squaredNorm()) + p.y * (along.y() / along.squaredNorm()));
      const ir::Point gap{p.x - t * along.x(), p.y - t * along.y()};
      take(squared, gap.x * gap.x + gap.y * gap.y);
    }
    if (!squared) return std::nullopt;
    std::optional<Value> sign;
    for (const Outline2& piece : silhouette->pieces) take(sign, sign_within(piece));
    return sign ? sqrt(*squared) * *sign : sqrt(*squared);
  }

  /// -1 inside the polygon and 1 outside, by the edges that a ray to the right crosses.
  [[nodiscard]] Value sign_within(const Outline2& polygon) const {
    Value sign = at_.x.builder->f32(1);
    for (std::size_t i = 0, before = polygon.size() - 1; i < polygon.size(); before = i++) {
      const auto [low, high] = std::minmax(polygon[before], polygon[i],
                                           [](const auto& a, const auto& b) { return a.y() < b.y(); });
      if (static_cast<float>(low.y()) == static_cast<float>(high.y())) continue;
      const Value crossing = (at_.y - low.y()) * ((high.x() - low.x()) / (high.y() - low.y())) + low.x();
      sign = sign * select(at_.y < low.y(), 1, select(at_.y < high.y(), select(at_.x < crossing, -1, 1), 1));
    }
    return sign;
  }

  const Block& shape_;
  int up_axis_;
  ir::Point at_;
  Eigen::Affine3d view_ = Eigen::Affine3d::Identity();  // takes the direction of view to z
  std::size_t edges_left_ = kMostEdges;
};

}  // namespace

Value lower_solid_distance(RecipeLowerer& lowerer, const Block& shape, const Context& context, Span use,
                           bool footprint) {
  Job& job = lowerer.job();
  const Block& tile = lowerer.root();
  const auto& members = tile.child(BlockKind::Geometry)->children;
  const Block& member =
      **std::ranges::find_if(members, [&shape](const auto& each) { return encloses(*each, shape); });
  const GeometrySpec geometry = read_bare_member(tile, member, job.project, job.result);
  if (geometry.reads_host || geometry.reads_id) {
    job.diagnostics().report(Code::BadValue, use,
                             fmt::format("a texture is the same wherever it is placed, but '{}' reads {}",
                                         member.name, geometry.reads_host ? "its Host" : "'Id'"));
  }

  SolidDistance distance(lowerer, shape, context, footprint);
  distance.visit(geometry.root, Eigen::Affine3d::Identity());
  if (distance.is_too_fine)
    job.diagnostics().report(Code::Limit, use,
                             fmt::format("the outline of '{}' has more than 4,096 edges", shape.name));
  if (const double up = lowerer.coverage()[1]; !footprint && !tile.damaged && distance.top > up + 1e-6) {
    job.diagnostics().report(
        Code::AboveCoverage, use,
        fmt::format("'{}' reaches {:g} m, but the image spans only {} m; raise 'coverage'", shape.name,
                    distance.top, up));
  }
  // With no copy, everywhere is far from it.
  return distance.nearest.value_or(lowerer.number(kMaxReach));
}

}  // namespace tilewright
