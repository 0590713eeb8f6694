#include "compiler/stack/paint.hpp"
#include "compiler/ir/attributes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tilewright {
namespace {

using ir::Op;
using ir::Value;

float unit_of(std::uint8_t byte) { return static_cast<float>(byte) / 255; }

Colour flat(const PaintTarget& target, Rgba8 colour) {
  const auto channel = [&](std::size_t c) { return target.job.builder.f32(unit_of(colour.at(c))); };
  return {channel(0), channel(1), channel(2), channel(3), true};
}

Colour flat(const PaintTarget& target, Rgba8 colour, Value coverage) {
  Colour result = flat(target, colour);
  result.a = result.a * coverage;
  return result;
}

Colour four_results(Value first) { return {first, first.result(1), first.result(2), first.result(3), true}; }

/// Authored pixels for each baked one.
ir::Pair pixel_size(const PaintTarget& target) {
  return {1.0 * target.size[0] / target.baked[0], 1.0 * target.size[1] / target.baked[1]};
}

Colour noise(const Layer& layer, const PaintTarget& target) {
  double across = layer.scale;
  if (target.tiling) across = std::max(1.0, std::floor(across + 0.5));
  double down = target.size[1] * across / target.size[0];
  if (target.tiling) down = std::max(1.0, std::floor(down + 0.5));
  ir::Builder& builder = target.job.builder;
  return flat(target, layer.colours[0],
              builder.make(Op::GridNoise, {builder.u64(layer.seed)},
                           ir::GridNoise{.cells = {across, down},
                                         .octaves = layer.octaves,
                                         .tiles = target.tiling,
                                         .pixels = {1.0 * target.baked[0], 1.0 * target.baked[1]}}));
}

Colour stripes(const Layer& layer, const PaintTarget& target) {
  ir::Stripes bands{
      .pixel_size = pixel_size(target), .direction = direction_of(layer.angle), .width = layer.width};
  for (const Rgba8 colour : layer.colours)
    std::ranges::transform(colour, std::back_inserter(bands.colours), unit_of);
  return four_results(target.job.builder.make(Op::Stripes, {}, std::move(bands)));
}

Colour shape(const Layer& layer, const PaintTarget& target) {
  const double outline = layer.outline < std::ranges::min(layer.half_size) ? layer.outline : 0;
  return flat(target, layer.colours[0],
              target.job.builder.make(Op::BoxCoverage, {},
                                      ir::BoxCoverage{.pixel_size = pixel_size(target),
                                                      .centre = {layer.centre[0], layer.centre[1]},
                                                      .half_size = {layer.half_size[0], layer.half_size[1]},
                                                      .corner_radius = layer.corner,
                                                      .outline = outline}));
}

/// The centre of the pixel, in doubles.
Value centre(const PaintTarget& target, std::size_t axis) {
  return apply(Op::Widen, {(axis == 0 ? target.canvas.pixel().x : target.canvas.pixel().y) + 0.5});
}

Colour gradient(const Layer& layer, const PaintTarget& target) {
  ir::Builder& builder = target.job.builder;
  const auto [dx, dy] = direction_of(layer.angle);
  const double right = target.baked[0] - 0.5;
  const double bottom = target.baked[1] - 0.5;
  const auto [low, high] = std::minmax(
      {0.5 * dx + 0.5 * dy, right * dx + 0.5 * dy, 0.5 * dx + bottom * dy, right * dx + bottom * dy});
  const auto along = [&](std::size_t axis, double d) {
    return d == 0 ? builder.f64(0) : apply(Op::Multiply64, {centre(target, axis), builder.f64(d)});
  };
  const Value from_start =
      apply(Op::Add64, {apply(Op::Add64, {along(0, dx), along(1, dy)}), builder.f64(-low)});
  const Value t =
      high == low ? builder.f32(0)
                  : sat(apply(Op::Narrow, {apply(Op::Quotient64, {from_start, builder.f64(high - low)})}));

  const Colour from = flat(target, layer.colours[0]);
  const Colour to = flat(target, layer.colours[1]);
  const Value alpha = from.a == to.a ? from.a : from.a * (1 - t) + to.a * t;
  const auto channel = [&](Value a, Value b) {
    return from.a == to.a ? a * (1 - t) + b * t : min((a * from.a * (1 - t) + b * to.a * t) / alpha, 1);
  };
  return {channel(from.r, to.r), channel(from.g, to.g), channel(from.b, to.b), alpha, true};
}

Colour checker(const Layer& layer, const PaintTarget& target) {
  ir::Builder& builder = target.job.builder;
  const auto cell = [&](std::size_t axis) {
    const Value scaled = apply(Op::Multiply64, {centre(target, axis), builder.f64(layer.cells)});
    return apply(Op::Narrow,
                 {apply(Op::Floor64, {apply(Op::Quotient64, {scaled, builder.f64(target.baked.at(axis))})})});
  };
  const Value even = modulo(cell(0) + cell(1), 2) < 0.5;
  const Colour a = flat(target, layer.colours[0]);
  const Colour b = flat(target, layer.colours[1]);
  return {select(even, a.r, b.r), select(even, a.g, b.g), select(even, a.b, b.b), select(even, a.a, b.a),
          true};
}

std::array<double, 4> crop_of(const Entry& entry, ImageInfo image) {
  const std::array<double, 4> whole{0, 0, 1.0 * image.width, 1.0 * image.height};
  const auto items = entry.items();
  if (items && items->size() != 4) entry.error("must be [x, y, width, height] in pixels of the image");
  if (!items || items->size() != 4) return whole;
  std::array<double, 4> crop{0, 0, 1, 1};
  for (std::size_t i = 0; i < 4; ++i)
    crop.at(i) = static_cast<double>((*items)[i].integer().value_or(static_cast<std::int64_t>(crop.at(i))));
  if (std::min(crop[0], crop[1]) >= 0 && std::min(crop[2], crop[3]) >= 1 && crop[0] + crop[2] <= whole[2] &&
      crop[1] + crop[3] <= whole[3])
    return crop;
  entry.error(
      fmt::format("[{:.0f}] is not inside the {} × {} image (x and y from 0, width and height at least 1)",
                  fmt::join(crop, " "), image.width, image.height));
  return whole;
}

Colour image(const Layer& layer, const PaintTarget& target) {
  Job& job = target.job;
  if (layer.path.empty()) return unpainted(job.builder);
  const Entry source = layer.source.reporting_to(job.diagnostics());
  const auto probed = job.probe(target.assets, layer.path);
  const auto* info = std::get_if<ImageInfo>(&probed);
  if (info == nullptr || !info->is_png) {
    source["path"].error(
        fmt::format("{}: {}", json::quoted(layer.path),
                    info == nullptr ? std::get<std::string>(probed) : "not a PNG image (it is a JPEG)"),
        Code::Unresolved);
    return unpainted(job.builder);
  }
  const std::array crop = crop_of(source["rect"], *info);
  const std::array<double, 2> room{1.0 * target.baked[0], 1.0 * target.baked[1]};
  const auto [least, most] = std::minmax({room[0] / crop[2], room[1] / crop[3]});
  const double zoom = layer.fit == Layer::Fit::Contain ? least : most;
  const std::array placed =
      layer.fit == Layer::Fit::Stretch ? room : std::array{crop[2] * zoom, crop[3] * zoom};
  const Value texels = job.external(
      {.node = target.node, .reference = layer.path, .folder = target.assets, .eight_bits = true});
  return four_results(job.builder.make(
      Op::Place, {texels},
      ir::Place{.source_corner = {crop[0], crop[1]},
                .source_size = {crop[2], crop[3]},
                .corner = {(room[0] - placed[0]) / 2, (room[1] - placed[1]) / 2},
                .size = placed,
                .canvas_size = {1.0 * target.canvas.width(), 1.0 * target.canvas.height()}}));
}

Value blended(Layer::Blend blend, Value under, Value over) {
  switch (blend) {
    case Layer::Blend::Multiply: return under * over;
    case Layer::Blend::Screen: return 1 - (1 - under) * (1 - over);
    case Layer::Blend::Add: return min(under + over, 1);
    default: return over;
  }
}

}  // namespace

Colour unpainted(ir::Builder& builder) {
  return {builder.f32(0), builder.f32(0), builder.f32(0), builder.f32(0), true};
}

Colour cleared(const Colour& colour) {
  // A select would make all the colours wait for the last alpha, with every layer's coverage held until then.
  const Value visible = select(colour.a * 255 + 0.5 >= 1, 1, 0);
  return colour.map([&](Value channel) { return channel * visible; });
}

Colour paint(const Layer& layer, const PaintTarget& target) {
  using enum Layer::Type;
  switch (layer.type) {
    case Noise: return noise(layer, target);
    case Stripes: return stripes(layer, target);
    case Rect:
    case Circle: return shape(layer, target);
    case Gradient: return gradient(layer, target);
    case Checker: return checker(layer, target);
    case Image: return image(layer, target);
    default: return flat(target, layer.colours[0]);
  }
}

// Every case is a lazy select, so a block pays only for the cases that occur in it: nothing for a layer that
// misses it. An opaque layer does not refer to those below, which drops them from the plan.
Colour composite(const Colour& under, const Layer& layer, const PaintTarget& target) {
  const Colour over = paint(layer, target);
  const Value a = min(over.a * layer.opacity, 1);
  if (a.constant() == 1.0F && layer.blend == Layer::Blend::Normal) return {over.r, over.g, over.b, a, true};
  // Noise misses no block, and on a solid ground needs no case for a pixel that it misses.
  const bool is_everywhere = layer.type == Layer::Type::Noise && under.a.constant() == 1.0F;
  const Value touched = is_everywhere ? target.job.builder.mask(true) : a > 0;
  const Value bare = under.a <= 0;
  const Value solid = under.a >= 1;
  const Value total = a + under.a * (1 - a);
  const auto channel = [&](Value c, Value s) {
    const Value b = blended(layer.blend, c, s);
    const Value translucent = (a * (1 - under.a) * s + a * under.a * b + (1 - a) * under.a * c) / total;
    return select(touched, select(solid, lerp(c, b, a), select(bare, s, translucent)), c);
  };
  // Alpha comes last, as the last use of the one below, so where the layer misses it stays in its register.
  return {channel(under.r, over.r), channel(under.g, over.g), channel(under.b, over.b),
          under.a.constant() == 1.0F ? under.a : select(touched, select(solid, 1, min(total, 1)), under.a),
          true};
}

}  // namespace tilewright
