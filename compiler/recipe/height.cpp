#include <algorithm>

#include "compiler/channels/operations.hpp"
#include "compiler/recipe/fields.hpp"

namespace tilewright {
namespace {

using ir::Value;
using Operations = std::span<const std::unique_ptr<Block>>;

Value shape(Fields& fields, const Block& op, Value x, const Context& context) {
  const Value contrast = fields.scalar(op["contrast"], context);
  const Value bias = fields.scalar(op["bias"], context);
  const Value plateau = fields.scalar(op["plateau"], context);
  const Value rim = fields.scalar(op["rim"], context);
  x = sat((x - 0.5) * contrast + 0.5);

  const Value raises = bias > 0;
  const Value bent = pow(select(raises, 1 - x, x), 1 + 3 * abs(bias));
  x = select(equal(bias, 0), x, select(raises, 1 - bent, bent));
  x = sat(x - 0.18 * rim * sat(4 * x * (1 - x)));

  const Value top = clamp(1 - 0.18 * plateau, 0.35, 0.999);
  const Value squash = clamp(0.2 / (1 + 1.2 * plateau), 0.03, 0.2);
  const Value flattened = top + (1 - top) * ease(sat((x - top) / (1 - top))) * squash;
  return select(plateau > 0, select(x > top, flattened, x), x);
}

Value remap(Fields& fields, const Block& op, Value x) {
  const auto& from = op["from"].numbers;
  const auto& to = op["to"].numbers;
  const Value span = away_from_zero(fields.number(from[1]) - from[0], 1e-5F);
  return lerp(to[0], to[1], sat((x - from[0]) / span));
}

Value combine(Fields& fields, const Block& op, Value x, const Context& context) {
  const Value source = fields.scalar(op["source"], context);
  const Value amount = fields.scalar(op["amount"], context);
  if (op.is("Add")) return x + source * amount;
  if (op.is("Subtract")) return x - source * amount;
  if (op.is("Multiply")) return x * lerp(1, source, sat(amount));
  return lerp(x, op.is("Min") ? min(x, source) : max(x, source), sat(amount));
}

Value apply_at_pixel(Fields& fields, const Block& op, Value x, const Context& context) {
  if (op.is("Invert")) return 1 - x;
  if (op.is("Shape")) return shape(fields, op, x, context);
  if (op.is("Remap")) return remap(fields, op, x);
  if (op.is("Terrace")) {
    const double levels = op["steps"].number() - 1;
    return lerp(round(sat(x) * levels) / levels, x, op["smoothness"].number());
  }
  if (op.is("Clamp")) {
    const Value a = fields.scalar(op["min"], context);
    const Value b = fields.scalar(op["max"], context);
    return clamp(x, min(a, b), max(a, b));
  }
  return combine(fields, op, x, context);
}

bool reads_neighbours(const std::unique_ptr<Block>& op) {
  return std::ranges::count(schema::words("Blur SlopeBlur Distance Curvature Occlusion Normalize"),
                            op->spec->kind) != 0;
}

Value apply_to_image(Fields& fields, const Block& op, Value x, const Context& grid) {
  const ir::Canvas& canvas = fields.canvas();
  const auto number = [&op](std::string_view key) { return op[key].number(); };
  if (op.is("Normalize")) return normalized(canvas, x);
  if (op.is("Distance"))
    return distance_field(canvas, x, number("threshold"), number("radius"), op["side"].text);
  if (op.is("Occlusion"))
    return ambient_occlusion(canvas, x, number("radius"), number("depth"), op["directions"].integer());
  const Value plane = canvas.plane(x);
  if (op.is("Curvature")) return curvature(canvas, plane, number("radius"), number("intensity"));
  if (op.is("SlopeBlur")) {
    return slope_blur(canvas, plane, canvas.plane(fields.scalar(op["source"], grid)), number("amount"),
                      op["steps"].integer(), op["mode"].text);
  }
  if (op["direction"].given)
    return directional_blur(canvas, plane, 2 * number("radius"), number("direction"));
  return canvas.load(gaussian_blur(canvas, plane, number("radius")));
}

/// Runs `ops`, the last of which reads neighbours, on the tile's own pixel grid.
Value prefix_plane(Fields& fields, const Block& height, Operations ops, const Context& grid) {
  Value x = fields.scalar(height["source"], grid);
  Value plane;
  for (const auto& op : ops) {
    if (reads_neighbours(op)) {
      plane = fields.canvas().plane(apply_to_image(fields, *op, x, grid));
      x = fields.canvas().read(plane, grid.uv);
    } else {
      x = apply_at_pixel(fields, *op, x, grid);
    }
  }
  return plane;
}

}  // namespace

Value lower_height(Fields& fields, const Block& height, const Context& context) {
  const Operations ops = height.children;
  const auto on_grid =
      static_cast<std::size_t>(ops.rend() - std::find_if(ops.rbegin(), ops.rend(), reads_neighbours));
  Value x = fields.number(0);
  if (on_grid == 0) {
    x = fields.scalar(height["source"], context);
  } else {
    const Context grid = fields.start();
    const auto plane = fields.memo().lower(height, Memo::Aspect::Prefix, grid, height.where("source"), [&] {
      return Memo::Result{prefix_plane(fields, height, ops.first(on_grid), grid)};
    });
    if (plane) x = fields.canvas().read(plane->front(), context.uv);
  }
  for (const auto& op : ops.subspan(on_grid)) x = apply_at_pixel(fields, *op, x, context);
  return x;
}

}  // namespace tilewright
