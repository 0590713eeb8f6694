// Nodes that read other pixels than their own.
#include <numbers>

#include "compiler/channels/operations.hpp"
#include "compiler/channels/picture.hpp"
#include "compiler/graph/detail.hpp"
#include "compiler/graph/lowering.hpp"

namespace tilewright {
namespace {

using ir::Canvas;
using ir::Point;
using ir::Value;

/// Applies a filter to each channel's plane. Colour is filtered premultiplied, so transparent texels leave no
/// rim.
Ports filtered(const Node& node, const std::function<Value(Value plane)>& filter) {
  const auto channel = [&](Value value) {
    return value.constant() ? value : filter(node.canvas.plane(value));
  };
  if (!node.signal().is_colour) return out(channel(node.gray()));
  const Colour c = premultiplied(node.colour());
  return out(unpremultiplied({channel(c.r), channel(c.g), channel(c.b), channel(c.a)}));
}

Ports read_at(const Node& node, Point at) {
  return filtered(node, [&](Value plane) { return node.canvas.read(plane, at); });
}

Value constant(const Node& node, double value) { return node.job.builder.f32(static_cast<float>(value)); }

Ports transform(const Node& node) {
  const Canvas& canvas = node.canvas;
  const auto& scale = node["scale"].numbers;
  const auto& offset = node["offset"].numbers;
  const ir::Wrap wrap = node["wrap"].given ? wrap_of(node["wrap"]) : canvas.wrap();
  if (scale[0] == 0 || scale[1] == 0) node.entry["scale"].error("must not be 0");
  const auto source_of = [canvas, scale, offset, angle = constant(node, -node.number("angle"))](Point uv) {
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

Ports blur(const Node& node) {
  return filtered(node, [&](Value plane) {
    const double radius = node.number("radius");
    return node.canvas.load(node["kind"].text == "Box" ? box_blur(node.canvas, plane, radius)
                                                       : gaussian_blur(node.canvas, plane, radius));
  });
}

Ports warp(const Node& node) {
  const Point offset = slope_offset(node.canvas, node.canvas.plane(node.gray("by")), node.number("amount"));
  return read_at(node, {node.canvas.uv().x + offset.x, node.canvas.uv().y + offset.y});
}

Ports directional_warp(const Node& node) {
  const Canvas& canvas = node.canvas;
  const Point shift = turned({node.gray("by") * canvas.pixels(node.number("amount")), constant(node, 0)},
                             constant(node, node.number("angle")));
  return read_at(node, {canvas.uv().x - shift.x / canvas.width(), canvas.uv().y - shift.y / canvas.height()});
}

Ports slope_blur_node(const Node& node) {
  return filtered(node, [&](Value plane) {
    return slope_blur(node.canvas, plane, node.canvas.plane(node.gray("by")), node.number("amount"),
                      node["steps"].integer(), node["mode"].text);
  });
}

Ports flood_fill(const Node& node) {
  const Canvas& canvas = node.canvas;
  const Value mask = canvas.plane(select(node.gray() >= node.number("threshold"), 1, 0));
  const Value planes =
      node.job.builder.make(ir::Op::Islands, {mask}, {node.number("diagonal"), ir::as_arg(canvas.wrap())});
  const auto read = [&](ir::Id index) { return canvas.load(planes.result(index)); };
  const Value random = select(read(1) > 0, unit(cell_hash(read(0), constant(node, 0), node.seed())), 0);
  return {{"random", Signal::gray(random)},
          {"size", Signal::gray(read(1))},
          {"u", Signal::gray(read(2))},
          {"v", Signal::gray(read(3))}};
}

Ports height_to_normal(const Node& node) {
  const double texel = 1 / node.canvas.pixels(1);
  const Normal n =
      normal_of(node.canvas, node.canvas.plane(node.gray() * node.number("depth")), {texel, texel});
  const bool down = node["green"].text == "Down";
  Signal signal =
      Signal::of({n.x * 0.5 + 0.5, n.y * (down ? -0.5 : 0.5) + 0.5, n.z * 0.5 + 0.5, constant(node, 1)});
  signal.green_down = down;
  return out(signal);
}

/// One stamp of a `tile_sampler`, premultiplied.
Colour stamp(const Node& node, const Colour& source, Point at, Point cell) {
  const Canvas& canvas = node.canvas;
  const auto& cells = node["cells"].numbers;
  const Value id = cell_hash(modulo(cell.x, cells[0]), modulo(cell.y, cells[1]), node.seed());
  const auto jitter = [&](std::string_view setting, std::uint64_t salt) {
    return (unit(hash(id ^ salt)) - 0.5) * node.number(setting);
  };
  const Point centre{cell.x + 0.5 + jitter("position_jitter", 1),
                     cell.y + 0.5 + jitter("position_jitter", 2)};
  const auto at_centre = [&](std::string_view port) {
    const Value value = node.gray_or(port, 1);
    return value.constant()
               ? value
               : sample(canvas.plane(value), {centre.x / cells[0], centre.y / cells[1]}, canvas.wrap());
  };
  const Value size =
      max(node.number("scale") * (1 + jitter("scale_jitter", 3)) * sat(at_centre("size")), 1e-6);
  const Point p =
      turned({at.x - centre.x, at.y - centre.y}, -(node.number("angle") + 2 * jitter("angle_jitter", 4)));
  const auto covered = [&](Value offset, double pixels) {
    return sat((size * 0.5 - abs(offset)) * pixels + 0.5);
  };
  const Value coverage =
      select(at_centre("mask") < 0.5, 0,
             covered(p.x, canvas.width() / cells[0]) * covered(p.y, canvas.height() / cells[1]));
  const Value brightness = 1 - unit(hash(id ^ 5U)) * node.number("value_jitter");
  const Canvas clamped(node.job.builder, canvas.width(), canvas.height(), ir::Wrap::Clamp);
  const auto read = [&](Value channel) {
    if (channel.constant()) return channel * coverage;
    const Value plane = prefiltered(clamped, canvas.plane(channel), cells[0] / node.number("scale"),
                                    cells[1] / node.number("scale"));
    return select(coverage > 0,
                  sample(plane, {p.x / size + 0.5, p.y / size + 0.5}, ir::Wrap::Clamp) * coverage, 0);
  };
  return {read(source.r) * brightness, read(source.g) * brightness, read(source.b) * brightness,
          read(source.a)};
}

Ports tile_sampler(const Node& node) {
  const bool turns = std::fmod(node.number("angle"), 90) != 0 || node.number("angle_jitter") != 0;
  const double extent =
      node.number("scale") * (1 + node.number("scale_jitter") / 2) * (turns ? std::numbers::sqrt2 : 1) +
      node.number("position_jitter");
  const int reach = std::max(0, static_cast<int>(std::ceil(extent / 2 - 0.5)));
  const Point at{node.canvas.uv().x * node["cells"].numbers[0],
                 node.canvas.uv().y * node["cells"].numbers[1]};
  const Colour source = premultiplied(node.colour());
  const std::string& mode = node["mode"].text;
  const Value zero = constant(node, 0);
  Colour sum{zero, zero, zero, zero};
  for (int dy = -reach; dy <= reach; ++dy) {
    for (int dx = -reach; dx <= reach; ++dx) {
      const Colour next = stamp(node, source, at, {floor(at.x) + dx, floor(at.y) + dy});
      const auto join = [&](Value a, Value b) {
        return mode == "Max" ? max(a, b) : mode == "Add" ? a + b : b + a * (1 - next.a);
      };
      sum = {join(sum.r, next.r), join(sum.g, next.g), join(sum.b, next.b), min(join(sum.a, next.a), 1)};
    }
  }
  return node.signal().is_colour ? out(unpremultiplied(sum)) : out(sum.r);
}

}  // namespace

std::vector<NodeSpec> filter_nodes() {
  using enum schema::FieldType;
  using schema::between;
  const auto texels = [](std::string_view name, std::string_view fallback) {
    return schema::FieldSpec{name, Number, fallback, "", schema::at_least(0)};
  };
  const auto share = [](std::string_view name) {
    return schema::FieldSpec{name, Number, "0", "", between(0, 1)};
  };
  const schema::FieldSpec angle{"angle", Number, "0"};
  const schema::FieldSpec threshold{"threshold", Number, "0.5"};
  const schema::FieldSpec seed{"seed", Seed, "0"};
  return {
      node_spec("auto_levels", "in", "Stretches the least and greatest values to 0 and 1.", {},
                [](const Node& n) { return out(normalized(n.canvas, n.gray())); }),
      node_spec("transform", "in:*",
                "Scales and turns about the centre, then moves by texels. `wrap` is the graph's by default.",
                {{"scale", Float2, "F2(1, 1)"},
                 angle,
                 {"offset", Float2, "F2(0, 0)"},
                 choice_setting("wrap", "Repeat Clamp Mirror")},
                transform),
      node_spec("blur", "in:*", "A Gaussian with sigma = radius / 3, or a box 2 radius + 1 texels wide.",
                {texels("radius", "4"), choice_setting("kind", "Gaussian Box")}, blur),
      node_spec("directional_blur", "in:*", "A centred box along a line.", {texels("length", "8"), angle},
                [](const Node& n) {
                  return filtered(n, [&](Value plane) {
                    return directional_blur(n.canvas, plane, n.number("length"), n.number("angle"));
                  });
                }),
      node_spec("warp", "in:* by",
                "Reads `amount` texels times the gradient of `by` away; a gradient is for each image width.",
                {{"amount", Number, "1"}}, warp),
      node_spec("directional_warp", "in:* by", "Shifts by `amount` texels times `by`.",
                {{"amount", Number, "8"}, angle}, directional_warp),
      node_spec("slope_blur", "in:* by",
                "Combines the start and each of `steps` moves down the gradient of `by`.",
                {{"amount", Number, "4"},
                 {"steps", Integer, "8", "", between(1, 64)},
                 choice_setting("mode", "Mean Min Max")},
                slope_blur_node),
      node_spec(
          "distance", "in",
          "Exact Euclidean distance over `radius`, clamped. Signed is 0.5 on the edge and higher outside.",
          {{"radius", Number, "16", "", schema::positive()},
           threshold,
           choice_setting("side", "Outside Inside Signed")},
          [](const Node& n) {
            return out(distance_field(n.canvas, n.gray(), n.number("threshold"), n.number("radius"),
                                      n["side"].text));
          }),
      node_spec("flood_fill", "in",
                "For each island gives `random`, `size` (its share of the area), and `u` and `v` in its box; "
                "0 elsewhere.",
                {threshold, {"diagonal", Flag, "false"}, seed}, flood_fill),
      node_spec(
          "edge_detect", "in", "The Sobel magnitude; a step of 1 gives 1.", {texels("width", "1")},
          [](const Node& n) { return out(sobel(n.canvas, n.canvas.plane(n.gray()), n.number("width"))); }),
      node_spec(
          "tile_sampler", "in:* mask? size?",
          "One stamp in each cell. At its centre, `mask` under 0.5 drops it and `size`, 0..1, shrinks it.",
          {{"cells", Int2, "I2(8, 8)", "", schema::kCount},
           {"scale", Number, "1", "", between(0.001, 4)},
           angle,
           share("position_jitter"),
           share("scale_jitter"),
           {"angle_jitter", Number, "0", "", between(0, 360)},
           share("value_jitter"),
           choice_setting("mode", "Max Add Over"),
           seed},
          tile_sampler),
      node_spec("height_to_normal", "in", "`depth` is how many texels tall 1 is.",
                {{"depth", Number, "8"}, choice_setting("green", "Up Down")}, height_to_normal),
      node_spec(
          "ambient_occlusion", "in", "1 - the mean sine of the horizon.",
          {texels("radius", "16"), {"directions", Integer, "8", "", between(1, 64)}, texels("depth", "8")},
          [](const Node& n) {
            return out(ambient_occlusion(n.canvas, n.gray(), n.number("radius"), n.number("depth"),
                                         n["directions"].integer()));
          }),
      node_spec("curvature", "in", "0.5 + `intensity` times how far the pixel is above four taps.",
                {{"intensity", Number, "4"}, texels("radius", "2")},
                [](const Node& n) {
                  return out(curvature(n.canvas, n.canvas.plane(n.gray()), n.number("radius"),
                                       n.number("intensity")));
                }),
  };
}

}  // namespace tilewright
