#include "compiler/channels/operations.hpp"
#include "compiler/ir/attributes.hpp"

#include <algorithm>
#include <numbers>

namespace tilewright {
namespace {

using ir::Canvas;
using ir::Value;

/// A plane at a fixed offset in baked pixels, read bilinearly with the same weights at every pixel.
Value shifted(const Canvas& canvas, Value plane, double dx, double dy) {
  const auto split = [](double offset) {
    const double steps = std::round(std::clamp(offset, -1e6, 1e6) * 4096) / 4096;
    return std::pair(static_cast<int>(std::floor(steps)), steps - std::floor(steps));
  };
  const auto [x, across] = split(dx);
  const auto [y, down] = split(dy);
  const auto row = [&](int at) {
    return across == 0 ? canvas.load(plane, x, at)
                       : lerp(canvas.load(plane, x, at), canvas.load(plane, x + 1, at), across);
  };
  return down == 0 ? row(y) : lerp(row(y), row(y + 1), down);
}

Value box_of(const Canvas& canvas, Value plane, double width, double height) {
  if (std::max(width, height) <= 1) return plane;
  return canvas.builder().make(
      ir::Op::BoxBlur, {plane},
      ir::BoxBlur{{std::clamp(width, 1.0, 1e7), std::clamp(height, 1.0, 1e7)}, canvas.wrap()});
}

}  // namespace

Value box_blur(const Canvas& canvas, Value plane, double radius) {
  const double width = radius > 0 ? canvas.pixels(2 * radius + 1) : 1;
  return box_of(canvas, plane, width, width);
}

Value prefiltered(const Canvas& canvas, Value plane, double width, double height) {
  return box_of(canvas, plane, width > 2 ? width : 1, height > 2 ? height : 1);
}

// A box of n taps, blurred again by n taps 1/n as far apart, is a box of n^2 taps. So four passes of at most
// eleven taps serve any length that fits an image.
Value directional_blur(const Canvas& canvas, Value plane, double length, double degrees) {
  double span = std::min<double>(canvas.pixels(length), 4 * kMaxSide);
  if (span <= 1) return canvas.load(plane);
  const int passes = std::clamp(static_cast<int>(std::ceil(std::log2(span) / 3.5)), 1, 4);
  const int taps = static_cast<int>(std::ceil(std::pow(span, 1.0 / passes) - 1e-9));
  const double angle = degrees * std::numbers::pi / 180;
  Value mean = canvas.load(plane);
  for (int pass = 0; pass < passes; ++pass) {
    span /= taps;
    const Value source = canvas.plane(mean);
    Value sum = canvas.builder().f32(0);
    for (int tap = 0; tap < taps; ++tap) {
      const double reach = (tap - (taps - 1) / 2.0) * span;
      sum = sum + shifted(canvas, source, reach * std::cos(angle), reach * std::sin(angle));
    }
    mean = sum / taps;
  }
  return mean;
}

ir::Point slope_offset(const Canvas& canvas, Value plane, double amount) {
  const ir::Point slope = gradient(canvas, plane, {1.0 / canvas.width(), 1.0 / canvas.width()});
  return {slope.x * (canvas.pixels(amount) / canvas.width()),
          slope.y * (canvas.pixels(amount) / canvas.height())};
}

Value slope_blur(const Canvas& canvas, Value plane, Value slope_plane, double amount, int steps,
                 SlopeMode mode) {
  const ir::Point move = slope_offset(canvas, slope_plane, amount / steps);
  const ir::Point moves{canvas.plane(move.x), canvas.plane(move.y)};
  ir::Point at = canvas.uv();
  Value result = canvas.read(plane, at);
  for (int step = 0; step < steps; ++step) {
    at = {at.x - canvas.read(moves.x, at), at.y - canvas.read(moves.y, at)};
    const Value next = canvas.read(plane, at);
    result = mode == SlopeMode::Min   ? min(result, next)
             : mode == SlopeMode::Max ? max(result, next)
                                      : result + next;
  }
  return mode == SlopeMode::Mean ? result / (steps + 1) : result;
}

Value distance_field(const Canvas& canvas, Value value, double threshold, double radius, DistanceSide side) {
  const Value inside = select(value >= threshold, 1, 0);
  const auto to = [&](Value features) {
    return canvas.load(
        canvas.builder().make(ir::Op::Distance, {canvas.plane(features)}, ir::Distance{canvas.wrap()}));
  };
  const double reach = canvas.pixels(radius);
  if (side != DistanceSide::Signed)
    return sat(to(side == DistanceSide::Outside ? inside : 1 - inside) / reach);
  // The edge lies half a pixel from the centres on either side of it.
  return sat(0.5 + (max(to(inside) - 0.5, 0) - max(to(1 - inside) - 0.5, 0)) / (2 * reach));
}

Value curvature(const Canvas& canvas, Value plane, double radius, double intensity) {
  const double r = canvas.pixels(radius);
  const Value around = shifted(canvas, plane, r, 0) + shifted(canvas, plane, -r, 0) +
                       (shifted(canvas, plane, 0, r) + shifted(canvas, plane, 0, -r));
  return 0.5 + (canvas.load(plane) - around * 0.25) * intensity;
}

Value ambient_occlusion(const Canvas& canvas, Value value, double radius, double depth, int directions) {
  const double texel = 1 / canvas.pixels(1);
  return 1 - mean_horizon(canvas, canvas.plane(value * depth), {texel, texel}, radius, directions);
}

Value sobel(const Canvas& canvas, Value plane, double width) {
  const auto tap = [&, w = canvas.pixels(width)](int x, int y) {
    return shifted(canvas, plane, x * w, y * w);
  };
  const Value across = (tap(1, -1) - tap(-1, -1)) + 2 * (tap(1, 0) - tap(-1, 0)) + (tap(1, 1) - tap(-1, 1));
  const Value down = (tap(-1, 1) - tap(-1, -1)) + 2 * (tap(0, 1) - tap(0, -1)) + (tap(1, 1) - tap(1, -1));
  return length(across, down) * 0.25;
}

Value normalized(const Canvas& canvas, Value value) {
  const auto [low, high] = canvas.extrema(value);
  return select(high > low, (value - low) / (high - low), value);
}

}  // namespace tilewright
