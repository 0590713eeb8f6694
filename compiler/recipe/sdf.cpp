#include <fmt/format.h>
#include <algorithm>
#include <numbers>

#include "compiler/document/scope.hpp"
#include "compiler/ir/attributes.hpp"
#include "compiler/outline/drawing.hpp"
#include "compiler/outline/regions.hpp"
#include "compiler/recipe/context.hpp"
#include "compiler/recipe/lower.hpp"

namespace tilewright {
namespace {

using ir::Point;
using ir::Value;

/// The signed distance from an ellipse with half-axes `a` and `b`. Each step takes the arc near the best
/// point so far for a circle about its centre of curvature, and moves to that circle's closest point.
Value ellipse_distance(Point point, double a, double b) {
  constexpr int kSteps = 5;
  const Point p{abs(point.x), abs(point.y)};
  const Value start = p.x.builder->f32(std::numbers::sqrt2_v<float> / 2);
  Point best{start, start};  // the cosine and sine of its parameter
  for (int step = 0; step < kSteps; ++step) {
    const Point centre{best.x * best.x * best.x * ((a * a - b * b) / a),
                       best.y * best.y * best.y * ((b * b - a * a) / b)};
    const Point outwards{p.x - centre.x, p.y - centre.y};
    const Value stretch =
        length(best.x * a - centre.x, best.y * b - centre.y) / max(length(outwards.x, outwards.y), 1e-12);
    const Point next{sat((centre.x + outwards.x * stretch) / a), sat((centre.y + outwards.y * stretch) / b)};
    const Value norm = max(length(next.x, next.y), 1e-12);
    best = {next.x / norm, next.y / norm};
  }
  const Value distance = length(p.x - best.x * a, p.y - best.y * b);
  return select(length(p.x / a, p.y / b) < 1, -distance, distance);
}

/// The lesser, rounded where the two are within `blend` of each other.
Value smooth_min(Value a, Value b, double blend) {
  if (blend == 0) return min(a, b);
  const Value overlap = max(blend - abs(a - b), 0);
  return min(a, b) - overlap * overlap / (4 * blend);
}

Value smooth_max(Value a, Value b, double blend) {
  return blend == 0 ? max(a, b) : -smooth_min(-a, -b, blend);
}

/// Null if a Path or a Text draws nothing.
ir::SharedAttributes segments_of(const Block& shape, Job& job) {
  constexpr double kTolerance = 5e-5;  // a fifth of a pixel, in 4,096
  ir::Outline all{.is_filled = !outline::stroke_radius(shape)};
  const auto add = [&](outline::Point from, outline::Point to) {
    all.from_x.push_back(static_cast<float>(from.real()));
    all.from_y.push_back(static_cast<float>(from.imag()));
    all.to_x.push_back(static_cast<float>(to.real()));
    all.to_y.push_back(static_cast<float>(to.imag()));
  };
  std::vector<outline::Polyline> lines =
      outline::lines_of(shape, kTolerance, all.is_filled, job.project.reader(), job.result);
  if (all.is_filled) {
    for (outline::Ring& ring : outline::filled(std::exchange(lines, {}), 0, kTolerance)) {
      ring.points.push_back(ring.points.front());
      lines.push_back({std::move(ring.points)});
    }
  }
  if (lines.empty()) return nullptr;
  for (const outline::Polyline& line : lines) {
    for (std::size_t i = 1; i < line.points.size(); ++i) add(line.points[i - 1], line.points[i]);
  }
  while (all.from_x.size() % ir::Outline::kPadding != 0) add(lines[0].points[0], lines[0].points[0]);
  return ir::share(std::move(all));
}

/// All that a Shape says, which Parameters may change.
std::string settings_of(const Block& shape) {
  std::string text(shape.spec->word());
  for (const Field& field : shape.fields)
    text += fmt::format("\n{} {} {} {}", field.spec->name, field.numbers[0], field.numbers[1], field.text);
  return text;
}

class Shapes {
 public:
  Shapes(Job& job, Point at) : job_(job), memo_(job), at_(at) {}

  /// By each `Measure`. The plan drops the one that nothing reads.
  struct Distance {
    Value rough, exact;
  };

  Distance distance(const Block* shape, Span use) {
    const Value zero = job_.builder.f32(0);
    if (shape == nullptr || shape->children.empty()) return {zero, zero};
    const auto values = memo_.lower(*shape, Memo::Aspect::Value, memo_.fresh(at_), use, [&] {
      const Distance found = primitive(*shape->children.front());
      return Memo::Result{found.rough, found.exact};
    });
    return values ? Distance{values->at(0), values->at(1)} : Distance{zero, zero};
  }
  Distance distance(const Term& reference) { return distance(reference.target, reference.span); }

 private:
  static Distance exactly(Value distance) { return {distance, distance}; }

  Distance primitive(const Block& shape) {
    switch (shape.kind<ShapeKind>()) {
      case ShapeKind::Capsule: return exactly(capsule(shape));
      case ShapeKind::Expand:
        return exactly(distance(shape[key::shape::kSource].term).exact - shape.get(key::shape::kAmount));
      case ShapeKind::Contract:
        return exactly(distance(shape[key::shape::kSource].term).exact + shape.get(key::shape::kAmount));
      case ShapeKind::Union:
      case ShapeKind::Intersect:
      case ShapeKind::Subtract: return joined(shape);
      case ShapeKind::Path:
      case ShapeKind::Text: return exactly(drawn(shape));
      case ShapeKind::Ellipse:
      case ShapeKind::RoundedRectangle: break;
    }
    return framed(shape);
  }

  Distance joined(const Block& shape) {
    const double blend = shape.get(key::shape::kBlend);
    std::optional<Distance> sum;
    const auto join = [&](const Term& item, ShapeKind how) {
      const Distance next = distance(item);
      const auto both = [&](Value a, Value b) {
        return how == ShapeKind::Union ? smooth_min(a, b, blend)
                                       : smooth_max(a, how == ShapeKind::Subtract ? -b : b, blend);
      };
      sum = sum ? Distance{both(sum->rough, next.rough), both(sum->exact, next.exact)} : next;
    };
    const auto kind = shape.kind<ShapeKind>();
    for (const Term& item : shape[key::shape::kA].term.operands)
      join(item, kind == ShapeKind::Subtract ? ShapeKind::Union : kind);
    for (const Term& item : shape[key::shape::kB].term.operands) join(item, kind);
    return sum.value_or(exactly(job_.builder.f32(0)));
  }

  [[nodiscard]] Value drawn(const Block& shape) const {
    const auto [known, is_new] = job_.outlines.try_emplace(settings_of(shape));
    if (is_new) known->second = segments_of(shape, job_);
    if (!known->second) return job_.builder.f32(1);
    job_.steps += std::get<ir::Outline>(known->second->value).from_x.size() / 256;
    return job_.builder.make(ir::Op::Outline, {at_.x, at_.y}, *known->second) -
           outline::stroke_radius(shape).value_or(0);
  }

  [[nodiscard]] Value capsule(const Block& shape) const {
    const auto& from = shape.get(key::shape::kFrom);
    const double dx = shape.get(key::shape::kTo)[0] - from[0];
    const double dy = shape.get(key::shape::kTo)[1] - from[1];
    const Point p{at_.x - from[0], at_.y - from[1]};
    const Value along = sat((p.x * dx + p.y * dy) / std::max(dx * dx + dy * dy, 1e-12));
    return length(p.x - along * dx, p.y - along * dy) - shape.get(key::shape::kRadius);
  }

  [[nodiscard]] Distance framed(const Block& shape) const {
    const auto& centre = shape.get(key::shape::kPosition);
    const Point p = turned({at_.x - centre[0], at_.y - centre[1]},
                           job_.builder.f32(static_cast<float>(-shape.get(key::shape::kRotation))));
    const double x = shape.get(key::shape::kSize)[0] / 2;
    const double y = shape.get(key::shape::kSize)[1] / 2;
    if (!shape.is(ShapeKind::Ellipse))
      return exactly(box_distance(p, x, y, std::min({shape.get(key::shape::kRadius), x, y})));
    const Value rough = (length(p.x / x, p.y / y) - 1) * std::min(x, y);
    return {rough, x == y ? rough : ellipse_distance(p, x, y)};
  }

  Job& job_;
  Memo memo_;
  Point at_;
};

}  // namespace

Value sdf_distance(const Block& sdf, Point at, Job& job, Measure measure) {
  Shapes shapes(job, at);
  const Shapes::Distance result = shapes.distance(shown_shape(sdf));
  for (const Block* shape : sdf.all(BlockKind::Shape))
    shapes.distance(shape, shape->span);  // finds cycles among the unused
  return measure == Measure::Exact ? result.exact : result.rough;
}

Lowered lower_sdf(const Block& sdf, Job& job) {
  constexpr int kSide = 256;
  job.result.info.name = display_name(sdf);
  const ir::Canvas canvas = job.canvas(kSide, kSide, ir::Wrap::Clamp, sdf.span);
  const auto coverage = [&](Value distance) { return sat(0.5 - distance * canvas.width()); };
  Channels channels{.mask = coverage(sdf_distance(sdf, canvas.uv(), job, Measure::Rough))};
  if (!job.options.field.empty()) {
    const Source text("--field", job.options.field);
    const Scope scope{sdf, job.diagnostics()};
    const Block* shape = scope.find(schema::Namespace::Shape, text.text());
    if (shape == nullptr)
      scope.unresolved(schema::Namespace::Shape, Span::of(text, text.text()), "the name of a Shape");
    channels.picture = Colour::grey(coverage(Shapes(job, canvas.uv()).distance(shape, sdf.span).rough));
  }
  return {canvas, channels, {kSide, kSide}};
}

}  // namespace tilewright
