#include <algorithm>

#include "compiler/channels/operations.hpp"
#include "compiler/recipe/lowerer.hpp"

namespace tilewright {
namespace {

using ir::Value;
using Operations = std::span<const std::unique_ptr<Block>>;

Value shape(RecipeLowerer& lowerer, const Block& op, Value x, const Context& context) {
  const Value contrast = lowerer.scalar(op[key::height::kContrast], context);
  const Value bias = lowerer.scalar(op[key::height::kBias], context);
  const Value plateau = lowerer.scalar(op[key::height::kPlateau], context);
  const Value rim = lowerer.scalar(op[key::height::kRim], context);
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

Value remap(RecipeLowerer& lowerer, const Block& op, Value x) {
  const auto& from = op.get(key::height::kFrom);
  const auto& to = op.get(key::height::kTo);
  const Value span = away_from_zero(lowerer.number(from[1]) - from[0], 1e-5F);
  return lerp(to[0], to[1], sat((x - from[0]) / span));
}

bool reads_neighbours(const std::unique_ptr<Block>& op) {
  constexpr std::array kOnImages{HeightOperation::Blur,      HeightOperation::SlopeBlur,
                                 HeightOperation::Distance,  HeightOperation::Curvature,
                                 HeightOperation::Occlusion, HeightOperation::Normalize};
  return std::ranges::count(kOnImages, op->kind<HeightOperation>()) != 0;
}

Value blur(const ir::Canvas& canvas, const Block& op, Value x) {
  const double radius = op.get(key::height::kRadius);
  if (!op[key::height::kDirection].given) return canvas.load(gaussian_blur(canvas, canvas.plane(x), radius));
  return directional_blur(canvas, canvas.plane(x), 2 * radius, op.get(key::height::kDirection));
}

/// Requires: for one that reads neighbours, the context of the tile's own pixel grid.
Value apply_operation(RecipeLowerer& lowerer, const Block& op, Value x, const Context& context) {
  namespace height = key::height;
  const ir::Canvas& canvas = lowerer.canvas();
  const auto source = [&] { return lowerer.scalar(op[height::kSource], context); };
  const auto amount = [&] { return lowerer.scalar(op[height::kAmount], context); };
  switch (op.kind<HeightOperation>()) {
    case HeightOperation::Add: return x + source() * amount();
    case HeightOperation::Subtract: return x - source() * amount();
    case HeightOperation::Multiply: return x * lerp(1, source(), sat(amount()));
    case HeightOperation::Min: return lerp(x, min(x, source()), sat(amount()));
    case HeightOperation::Max: return lerp(x, max(x, source()), sat(amount()));
    case HeightOperation::Clamp: {
      const Value a = lowerer.scalar(op[height::kMin], context);
      const Value b = lowerer.scalar(op[height::kMax], context);
      return clamp(x, min(a, b), max(a, b));
    }
    case HeightOperation::Remap: return remap(lowerer, op, x);
    case HeightOperation::Terrace: {
      const double levels = op.get(height::kSteps) - 1;
      return lerp(round(sat(x) * levels) / levels, x, op.get(height::kSmoothness));
    }
    case HeightOperation::Invert: return 1 - x;
    case HeightOperation::Shape: return shape(lowerer, op, x, context);
    case HeightOperation::Blur: return blur(canvas, op, x);
    case HeightOperation::SlopeBlur:
      return slope_blur(canvas, canvas.plane(x), canvas.plane(source()), op.get(key::slope_blur::kAmount),
                        op.get(height::kSteps), op.get(key::slope_blur::kMode));
    case HeightOperation::Distance:
      return distance_field(canvas, x, op.get(height::kThreshold), op.get(height::kRadius),
                            op.get(height::kSide));
    case HeightOperation::Curvature:
      return curvature(canvas, canvas.plane(x), op.get(height::kRadius), op.get(height::kIntensity));
    case HeightOperation::Occlusion:
      return ambient_occlusion(canvas, x, op.get(height::kRadius), op.get(height::kDepth),
                               op.get(height::kDirections));
    case HeightOperation::Normalize: break;
  }
  return normalized(canvas, x);
}

/// Runs `ops`, the last of which reads neighbours, on the tile's own pixel grid.
Value prefix_plane(RecipeLowerer& lowerer, const Block& height, Operations ops, const Context& grid) {
  Value x = lowerer.scalar(height[key::height::kSource], grid);
  Value plane;
  for (const auto& op : ops) {
    x = apply_operation(lowerer, *op, x, grid);
    if (!reads_neighbours(op)) continue;
    plane = lowerer.canvas().plane(x);
    x = lowerer.read(plane, grid.uv);
  }
  return plane;
}

}  // namespace

Value lower_height(RecipeLowerer& lowerer, const Block& height, const Context& context) {
  const Operations ops = height.children;
  const auto on_grid =
      static_cast<std::size_t>(ops.rend() - std::find_if(ops.rbegin(), ops.rend(), reads_neighbours));
  Value x = lowerer.number(0);
  if (on_grid == 0) {
    x = lowerer.scalar(height[key::height::kSource], context);
  } else {
    const Context grid = lowerer.memo().fresh_beside(context, lowerer.start().uv);
    const auto plane = lowerer.memo().lower(
        height, Memo::Aspect::Prefix, grid, height.where(key::height::kSource),
        [&] { return Memo::Result{prefix_plane(lowerer, height, ops.first(on_grid), grid)}; });
    if (plane) x = lowerer.read(plane->front(), context.uv);
  }
  for (const auto& op : ops.subspan(on_grid)) x = apply_operation(lowerer, *op, x, context);
  return x;
}

}  // namespace tilewright
