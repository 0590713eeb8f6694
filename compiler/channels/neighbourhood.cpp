#include "compiler/channels/neighbourhood.hpp"
#include "compiler/ir/attributes.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

namespace tilewright {

using ir::Canvas;
using ir::Value;

namespace {

Normal normal_to(ir::Point slope) {
  const Value z = 1 / sqrt(slope.x * slope.x + slope.y * slope.y + 1);
  return {-slope.x * z, slope.y * z, z};
}

}  // namespace

Value gaussian_blur(const Canvas& canvas, Value plane, double radius) {
  const double sigma = canvas.pixels(radius) / 3;
  return sigma > 0 ? canvas.builder().make(ir::Op::Blur, {plane}, ir::Blur{{sigma, sigma}, canvas.wrap()})
                   : plane;
}

ir::Point gradient(const Canvas& canvas, Value plane, PixelSize pixel) {
  const int step = canvas.pixelate();
  // A clamped edge has a neighbour on one side only, half as far away.
  const auto span = [&](Value at, int side, ir::Wrap wrap) {
    if (wrap != ir::Wrap::Clamp) return canvas.builder().f32(2.0F * static_cast<float>(step));
    const Value block = floor(at / step);
    const int last = (side - 1) / step;
    return max(min(block + 1, last) - max(block - 1, 0), 1) * step;
  };
  const Value across = canvas.load(plane, step, 0) - canvas.load(plane, -step, 0);
  const Value down = canvas.load(plane, 0, step) - canvas.load(plane, 0, -step);
  return {across / (span(canvas.pixel().x, canvas.width(), ir::across(canvas.wrap())) * pixel[0]),
          down / (span(canvas.pixel().y, canvas.height(), ir::down(canvas.wrap())) * pixel[1])};
}

Normal normal_of(const Canvas& canvas, Value plane, PixelSize pixel) {
  return normal_to(gradient(canvas, plane, pixel));
}

Normal normal_within(const Canvas& canvas, Value plane, Value regions, PixelSize pixel) {
  const int step = canvas.pixelate();
  const auto slope = [&](std::size_t axis) {
    const Value at = axis == 0 ? canvas.pixel().x : canvas.pixel().y;
    const int last = (axis == 0 ? canvas.width() : canvas.height()) - 1;
    const bool clamps = (axis == 0 ? across(canvas.wrap()) : down(canvas.wrap())) == ir::Wrap::Clamp;
    Value rise = canvas.builder().f32(0);
    Value steps = rise;
    for (const int way : {-step, step}) {
      const auto beside = [&](Value image) {
        return canvas.load(image, axis == 0 ? way : 0, axis == 1 ? way : 0);
      };
      Value counts = select(equal(beside(regions), canvas.load(regions)), 1, 0);
      if (clamps) counts = select(equal(clamp(at + way, 0, last), at + way), counts, 0);
      rise = rise + (beside(plane) - canvas.load(plane)) * counts / way;
      steps = steps + counts;
    }
    return rise / (max(steps, 1) * pixel.at(axis));
  };
  return normal_to({slope(0), slope(1)});
}

Value mean_horizon(const Canvas& canvas, Value plane, PixelSize pixel, double radius, int directions) {
  constexpr int kTaps = 8;
  const int block = canvas.pixelate();
  const auto offset = [block](double pixels) {
    return std::round(std::clamp(pixels, -1e6, 1e6) / block) * block;
  };
  radius = std::max(radius, block * std::max(pixel[0], pixel[1]));
  Value sum = canvas.builder().f32(0);
  for (int direction = 0; direction < directions; ++direction) {
    const double angle = 2 * std::numbers::pi * direction / directions;
    ir::Horizon horizon{canvas.wrap(), {}};
    std::array<double, 2> previous{};
    for (int tap = 1; tap <= kTaps; ++tap) {
      const double reach =
          radius * tap * (tap + 1) / (kTaps * (kTaps + 1));  // closer together near the pixel
      const std::array step{offset(reach * std::cos(angle) / pixel[0]),
                            offset(reach * std::sin(angle) / pixel[1])};
      if (step == previous) continue;
      previous = step;
      horizon.taps.push_back({static_cast<int>(step[0]), static_cast<int>(step[1]),
                              1 / std::hypot(step[0] * pixel[0], step[1] * pixel[1])});
    }
    sum = sum + canvas.builder().make(ir::Op::Horizon, {plane}, std::move(horizon));
  }
  return sum / directions;
}

}  // namespace tilewright
