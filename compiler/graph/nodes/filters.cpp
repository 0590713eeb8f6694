// Nodes that read other pixels than their own.
#include <numbers>

#include "compiler/channels/operations.hpp"
#include "compiler/channels/picture.hpp"
#include "compiler/graph/detail.hpp"
#include "compiler/graph/lowering.hpp"
#include "compiler/ir/attributes.hpp"

namespace tilewright {
namespace {

using NumberKey = schema::Key<schema::FieldType::Number>;
using ir::Canvas;
using ir::Point;
using ir::Value;

/// Applies a filter to each channel's plane. Colour is filtered premultiplied, so transparent texels leave no
/// rim.
Ports filtered(const GraphNode& node, const std::function<Value(Value plane)>& filter) {
  const auto channel = [&](Value value) {
    return value.constant() ? value : filter(node.canvas.plane(value));
  };
  if (!node.signal().is_colour) return out(channel(node.gray()));
  const Colour c = premultiplied(node.colour());
  return out(unpremultiplied({channel(c.r), channel(c.g), channel(c.b), channel(c.a)}));
}

Ports read_at(const GraphNode& node, Point at) {
  return filtered(node, [&](Value plane) { return node.canvas.read(plane, at); });
}

Value constant(const GraphNode& node, double value) {
  return node.job.builder.f32(static_cast<float>(value));
}

Ports transform(const GraphNode& node) {
  const Canvas& canvas = node.canvas;
  const auto& scale = node.get(key::transform::kScale);
  const auto& offset = node.get(key::transform::kOffset);
  const ir::Wrap wrap = node[key::kWrap].given ? node.get(key::kWrap) : canvas.wrap();
  if (scale[0] == 0 || scale[1] == 0) node.entry["scale"].error("must not be 0");
  const auto source_of = [canvas, scale, offset,
                          angle = constant(node, -node.get(key::node::kAngle))](Point uv) {
    const Point p = turned({(uv.x - 0.5) * canvas.width() - canvas.pixels(offset[0]),
                            (uv.y - 0.5) * canvas.height() - canvas.pixels(offset[1])},
                           angle);
    return Point{p.x / (scale[0] * canvas.width()) + 0.5, p.y / (scale[1] * canvas.height()) + 0.5};
  };
  const Canvas source(node.job.builder, canvas.width(), canvas.height(), wrap);
  Ports ports = filtered(node, [&](Value plane) {
    return sample(prefiltered(source, plane, 1 / std::abs(scale[0]), 1 / std::abs(scale[1])),
                  source_of(canvas.uv()), wrap);
  });

  const Signal& input = node.signal();
  if (!input.detail || input.detail_depth >= kDeepestDetail) return ports;
  Signal& output = ports[0].second;
  output.detail_depth = input.detail_depth + 1;
  output.detail = [source_of, scale, wrap, detail = input.detail](const Magnifier& view) {
    const Point at = source_of({wrapped(view.at.x, view.wrap), wrapped(view.at.y, view.wrap)});
    return detail({at, {view.zoom[0] * std::abs(scale[0]), view.zoom[1] * std::abs(scale[1])}, wrap});
  };
  if (std::max(std::abs(scale[0]), std::abs(scale[1])) > 1)
    output.colour = output.detail({canvas.uv(), {1, 1}, ir::Wrap::Clamp});
  return ports;
}

Ports blur(const GraphNode& node) {
  return filtered(node, [&](Value plane) {
    const double radius = node.get(key::node::kRadius);
    return node.canvas.load(node.get(key::blur::kKind) == BlurKind::Box
                                ? box_blur(node.canvas, plane, radius)
                                : gaussian_blur(node.canvas, plane, radius));
  });
}

Ports warp(const GraphNode& node) {
  const Point offset =
      slope_offset(node.canvas, node.canvas.plane(node.gray("by")), node.get(key::node::kAmount));
  return read_at(node, {node.canvas.uv().x + offset.x, node.canvas.uv().y + offset.y});
}

Ports directional_warp(const GraphNode& node) {
  const Canvas& canvas = node.canvas;
  const Point shift =
      turned({node.gray("by") * canvas.pixels(node.get(key::node::kAmount)), constant(node, 0)},
             constant(node, node.get(key::node::kAngle)));
  return read_at(node, {canvas.uv().x - shift.x / canvas.width(), canvas.uv().y - shift.y / canvas.height()});
}

Ports slope_blur_node(const GraphNode& node) {
  return filtered(node, [&](Value plane) {
    return slope_blur(node.canvas, plane, node.canvas.plane(node.gray("by")), node.get(key::node::kAmount),
                      node.get(key::node::kSteps), node.get(key::slope_blur::kMode));
  });
}

Ports flood_fill(const GraphNode& node) {
  const Canvas& canvas = node.canvas;
  const Value mask = canvas.plane(select(node.gray() >= node.get(key::node::kThreshold), 1, 0));
  const Value planes = node.job.builder.make(ir::Op::Islands, {mask},
                                             ir::Islands{node.get(key::node::kDiagonal), canvas.wrap()});
  const auto read = [&](ir::Id index) { return canvas.load(planes.result(index)); };
  const Value random = select(read(1) > 0, unit(cell_hash(read(0), constant(node, 0), node.seed())), 0);
  return {{"random", Signal::gray(random)},
          {"size", Signal::gray(read(1))},
          {"u", Signal::gray(read(2))},
          {"v", Signal::gray(read(3))}};
}

Ports height_to_normal(const GraphNode& node) {
  const double texel = 1 / node.canvas.pixels(1);
  const Normal n =
      normal_of(node.canvas, node.canvas.plane(node.gray() * node.get(key::node::kDepth)), {texel, texel});
  const bool down = node.get(key::height_to_normal::kGreen) == GreenAxis::Down;
  Signal signal =
      Signal::of({n.x * 0.5 + 0.5, n.y * (down ? -0.5 : 0.5) + 0.5, n.z * 0.5 + 0.5, constant(node, 1)});
  signal.green_down = down;
  return out(signal);
}

/// One stamp of a `tile_sampler`, premultiplied.
Colour stamp(const GraphNode& node, const Colour& source, Point at, Point cell) {
  const Canvas& canvas = node.canvas;
  const auto& cells = node.get(key::tile_sampler::kCells);
  const Value id = cell_hash(modulo(cell.x, cells[0]), modulo(cell.y, cells[1]), node.seed());
  const auto jitter = [&](NumberKey setting, std::uint64_t salt) {
    return (unit(hash(id ^ salt)) - 0.5) * node.get(setting);
  };
  const Point centre{cell.x + 0.5 + jitter(key::tile_sampler::kPositionJitter, 1),
                     cell.y + 0.5 + jitter(key::tile_sampler::kPositionJitter, 2)};
  const auto at_centre = [&](std::string_view port) {
    const Value value = node.gray_or(port, 1);
    return value.constant()
               ? value
               : sample(canvas.plane(value), {centre.x / cells[0], centre.y / cells[1]}, canvas.wrap());
  };
  const Value size = max(node.get(key::tile_sampler::kScale) *
                             (1 + jitter(key::tile_sampler::kScaleJitter, 3)) * sat(at_centre("size")),
                         1e-6);
  const Point p = turned({at.x - centre.x, at.y - centre.y},
                         -(node.get(key::node::kAngle) + 2 * jitter(key::tile_sampler::kAngleJitter, 4)));
  const auto covered = [&](Value offset, double pixels) {
    return sat((size * 0.5 - abs(offset)) * pixels + 0.5);
  };
  const Value coverage =
      select(at_centre("mask") < 0.5, 0,
             covered(p.x, canvas.width() / cells[0]) * covered(p.y, canvas.height() / cells[1]));
  const Value brightness = 1 - unit(hash(id ^ 5U)) * node.get(key::tile_sampler::kValueJitter);
  const Canvas clamped(node.job.builder, canvas.width(), canvas.height(), ir::Wrap::Clamp);
  const auto read = [&](Value channel) {
    if (channel.constant()) return channel * coverage;
    const Value plane =
        prefiltered(clamped, canvas.plane(channel), cells[0] / node.get(key::tile_sampler::kScale),
                    cells[1] / node.get(key::tile_sampler::kScale));
    return select(coverage > 0,
                  sample(plane, {p.x / size + 0.5, p.y / size + 0.5}, ir::Wrap::Clamp) * coverage, 0);
  };
  return {read(source.r) * brightness, read(source.g) * brightness, read(source.b) * brightness,
          read(source.a)};
}

Ports tile_sampler(const GraphNode& node) {
  const bool turns =
      std::fmod(node.get(key::node::kAngle), 90) != 0 || node.get(key::tile_sampler::kAngleJitter) != 0;
  const double extent = node.get(key::tile_sampler::kScale) *
                            (1 + node.get(key::tile_sampler::kScaleJitter) / 2) *
                            (turns ? std::numbers::sqrt2 : 1) +
                        node.get(key::tile_sampler::kPositionJitter);
  const int reach = std::max(0, static_cast<int>(std::ceil(extent / 2 - 0.5)));
  const Point at{node.canvas.uv().x * node.get(key::tile_sampler::kCells)[0],
                 node.canvas.uv().y * node.get(key::tile_sampler::kCells)[1]};
  const Colour source = premultiplied(node.colour());
  const StampMode mode = node.get(key::tile_sampler::kMode);
  const Value zero = constant(node, 0);
  Colour sum{zero, zero, zero, zero};
  for (int dy = -reach; dy <= reach; ++dy) {
    for (int dx = -reach; dx <= reach; ++dx) {
      const Colour next = stamp(node, source, at, {floor(at.x) + dx, floor(at.y) + dy});
      const auto join = [&](Value a, Value b) {
        return mode == StampMode::Max ? max(a, b) : mode == StampMode::Add ? a + b : b + a * (1 - next.a);
      };
      sum = {join(sum.r, next.r), join(sum.g, next.g), join(sum.b, next.b), min(join(sum.a, next.a), 1)};
    }
  }
  return node.signal().is_colour ? out(unpremultiplied(sum)) : out(sum.r);
}

}  // namespace

std::vector<NodeSpec> filter_nodes() {
  using schema::between;
  const auto texels = [](NumberKey setting, std::string_view fallback) {
    return schema::field(setting, fallback, "", schema::at_least(0));
  };
  const auto share = [](NumberKey setting) { return schema::field(setting, "0", "", between(0, 1)); };
  const schema::FieldSpec angle = schema::field(key::node::kAngle, "0");
  const schema::FieldSpec threshold = schema::field(key::node::kThreshold, "0.5");
  const schema::FieldSpec seed = schema::field(key::kSeed, "0");
  return {
      node_spec("auto_levels", "in", "Stretches the least and greatest values to 0 and 1.", {},
                [](const GraphNode& n) { return out(normalized(n.canvas, n.gray())); }),
      node_spec("transform", "in:*",
                "Scales and turns about the centre, then moves by texels. `wrap` is the graph's by default.",
                {schema::field(key::transform::kScale, "F2(1, 1)"), angle,
                 schema::field(key::transform::kOffset, "F2(0, 0)"), choice_setting(key::kWrap)},
                transform),
      node_spec("blur", "in:*", "A Gaussian with sigma = radius / 3, or a box 2 radius + 1 texels wide.",
                {texels(key::node::kRadius, "4"), choice_setting(key::blur::kKind)}, blur),
      node_spec(
          "directional_blur", "in:*", "A centred box along a line.", {texels(key::node::kLength, "8"), angle},
          [](const GraphNode& n) {
            return filtered(n, [&](Value plane) {
              return directional_blur(n.canvas, plane, n.get(key::node::kLength), n.get(key::node::kAngle));
            });
          }),
      node_spec("warp", "in:* by",
                "Reads `amount` texels times the gradient of `by` away; a gradient is for each image width.",
                {schema::field(key::node::kAmount, "1")}, warp),
      node_spec("directional_warp", "in:* by", "Shifts by `amount` texels times `by`.",
                {schema::field(key::node::kAmount, "8"), angle}, directional_warp),
      node_spec(
          "slope_blur", "in:* by", "Combines the start and each of `steps` moves down the gradient of `by`.",
          {schema::field(key::node::kAmount, "4"), schema::field(key::node::kSteps, "8", "", between(1, 64)),
           choice_setting(key::slope_blur::kMode)},
          slope_blur_node),
      node_spec(
          "distance", "in",
          "Exact Euclidean distance over `radius`, clamped. Signed is 0.5 on the edge and higher outside.",
          {schema::field(key::node::kRadius, "16", "", schema::positive()), threshold,
           choice_setting(key::height::kSide)},
          [](const GraphNode& n) {
            return out(distance_field(n.canvas, n.gray(), n.get(key::node::kThreshold),
                                      n.get(key::node::kRadius), n.get(key::height::kSide)));
          }),
      node_spec("flood_fill", "in",
                "For each island gives `random`, `size` (its share of the area), and `u` and `v` in its box; "
                "0 elsewhere.",
                {threshold, schema::field(key::node::kDiagonal, "false"), seed}, flood_fill),
      node_spec("edge_detect", "in", "The Sobel magnitude; a step of 1 gives 1.",
                {texels(key::node::kWidth, "1")},
                [](const GraphNode& n) {
                  return out(sobel(n.canvas, n.canvas.plane(n.gray()), n.get(key::node::kWidth)));
                }),
      node_spec(
          "tile_sampler", "in:* mask? size?",
          "One stamp in each cell. At its centre, `mask` under 0.5 drops it and `size`, 0..1, shrinks it.",
          {schema::field(key::tile_sampler::kCells, "I2(8, 8)", "", schema::kCount),
           schema::field(key::tile_sampler::kScale, "1", "", between(0.001, 4)), angle,
           share(key::tile_sampler::kPositionJitter), share(key::tile_sampler::kScaleJitter),
           schema::field(key::tile_sampler::kAngleJitter, "0", "", between(0, 360)),
           share(key::tile_sampler::kValueJitter), choice_setting(key::tile_sampler::kMode), seed},
          tile_sampler),
      node_spec("height_to_normal", "in", "`depth` is how many texels tall 1 is.",
                {schema::field(key::node::kDepth, "8"), choice_setting(key::height_to_normal::kGreen)},
                height_to_normal),
      node_spec(
          "ambient_occlusion", "in", "1 - the mean sine of the horizon.",
          {texels(key::node::kRadius, "16"), schema::field(key::node::kDirections, "8", "", between(1, 64)),
           texels(key::node::kDepth, "8")},
          [](const GraphNode& n) {
            return out(ambient_occlusion(n.canvas, n.gray(), n.get(key::node::kRadius),
                                         n.get(key::node::kDepth), n.get(key::node::kDirections)));
          }),
      node_spec("curvature", "in", "0.5 + `intensity` times how far the pixel is above four taps.",
                {schema::field(key::node::kIntensity, "4"), texels(key::node::kRadius, "2")},
                [](const GraphNode& n) {
                  return out(curvature(n.canvas, n.canvas.plane(n.gray()), n.get(key::node::kRadius),
                                       n.get(key::node::kIntensity)));
                }),
  };
}

}  // namespace tilewright
