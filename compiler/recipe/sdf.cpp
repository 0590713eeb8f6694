#include <algorithm>

#include "compiler/document/scope.hpp"
#include "compiler/recipe/context.hpp"
#include "compiler/recipe/lower.hpp"

namespace tilewright {
namespace {

using ir::Point;
using ir::Value;

class Shapes {
 public:
  Shapes(Job& job, Point at) : job_(job), memo_(job), at_(at) {}

  Value distance(const Block* shape, Span use) {
    if (shape == nullptr || shape->children.empty()) return job_.builder.f32(0);
    const auto value = memo_.lower(*shape, Memo::Aspect::Value, memo_.fresh(at_), use,
                                   [&] { return Memo::Result{primitive(*shape->children.front())}; });
    return value ? value->front() : job_.builder.f32(0);
  }
  Value distance(const Field& reference) { return distance(reference.term.target, reference.span); }

 private:
  Value primitive(const Block& shape) {
    if (shape.is("Capsule")) return capsule(shape);
    if (shape.is("Ellipse") || shape.is("RoundedRectangle")) return framed(shape);
    if (shape.is("Expand")) return distance(shape["source"]) - shape["amount"].number();
    if (shape.is("Contract")) return distance(shape["source"]) + shape["amount"].number();
    const Value a = distance(shape["a"]);
    const Value b = distance(shape["b"]);
    return shape.is("Union") ? min(a, b) : max(a, shape.is("Subtract") ? -b : b);
  }

  [[nodiscard]] Value capsule(const Block& shape) const {
    const auto& from = shape["from"].numbers;
    const double dx = shape["to"].numbers[0] - from[0];
    const double dy = shape["to"].numbers[1] - from[1];
    const Point p{at_.x - from[0], at_.y - from[1]};
    const Value along = sat((p.x * dx + p.y * dy) / std::max(dx * dx + dy * dy, 1e-12));
    return length(p.x - along * dx, p.y - along * dy) - shape["radius"].number();
  }

  [[nodiscard]] Value framed(const Block& shape) const {
    const auto& centre = shape["position"].numbers;
    const Point p = turned({at_.x - centre[0], at_.y - centre[1]},
                           job_.builder.f32(static_cast<float>(-shape["rotation"].number())));
    const double x = shape["size"].numbers[0] / 2;
    const double y = shape["size"].numbers[1] / 2;
    if (shape.is("Ellipse")) return (length(p.x / x, p.y / y) - 1) * std::min(x, y);
    return box_distance(p, x, y, std::min({shape["radius"].number(), x, y}));
  }

  Job& job_;
  Memo memo_;
  Point at_;
};

}  // namespace

Value sdf_distance(const Block& sdf, Point at, Job& job) {
  Shapes shapes(job, at);
  const Block* output = sdf.child("Output");
  const Value result = output != nullptr ? shapes.distance((*output)["coverage"]) : job.builder.f32(0);
  for (const Block* shape : sdf.all("Shape"))
    shapes.distance(shape, shape->span);  // finds cycles among the unused
  return result;
}

Lowered lower_sdf(const Block& sdf, Job& job) {
  constexpr int kSide = 256;
  job.result.info.name = display_name(sdf);
  const ir::Canvas canvas = job.canvas(kSide, kSide, ir::Wrap::Clamp, sdf.span);
  const auto coverage = [&](Value distance) { return sat(0.5 - distance * canvas.width()); };
  Channels channels{.mask = coverage(sdf_distance(sdf, canvas.uv(), job))};
  if (!job.options.field.empty()) {
    const Source text("--field", job.options.field);
    const Scope scope{sdf, job.diagnostics()};
    const Block* shape = scope.find(schema::Namespace::Shape, text.text());
    if (shape == nullptr)
      scope.unresolved(schema::Namespace::Shape, Span::of(text, text.text()), "the name of a Shape");
    channels.picture = Colour::grey(coverage(Shapes(job, canvas.uv()).distance(shape, sdf.span)));
  }
  return {canvas, channels, {kSide, kSide}};
}

}  // namespace tilewright
