// Nodes that work on one pixel at a time.
#include <fmt/format.h>

#include <algorithm>

#include "compiler/graph/lowering.hpp"

namespace tilewright {
namespace {

using ir::Value;

/// Gray stays gray, and a colour keeps its alpha.
Ports each_channel(const GraphNode& node, const std::function<Value(Value)>& function) {
  return node.signal().is_colour ? out(node.colour().map(function)) : out(function(node.gray()));
}

Value blended(BlendMode mode, Value back, Value front) {
  switch (mode) {
    case BlendMode::Normal: break;
    case BlendMode::Multiply: return back * front;
    case BlendMode::Screen: return back + front - back * front;
    case BlendMode::Overlay: return select(back <= 0.5, 2 * back * front, 1 - 2 * (1 - back) * (1 - front));
    case BlendMode::Add: return back + front;
    case BlendMode::Subtract: return back - front;
    case BlendMode::Min: return min(back, front);
    case BlendMode::Max: return max(back, front);
    case BlendMode::Difference: return abs(back - front);
  }
  return front;
}

Ports blend_node(const GraphNode& node) {
  const Colour back = node.colour("back");
  const Colour front = node.colour("front");
  const Value a = sat(front.a * node.gray_or("mask", 1) * node.get(key::node::kOpacity));
  const bool opaque = back.a.constant() == 1.0F;
  const Value alpha = opaque || node.get(key::node::kAtop) ? back.a : a + back.a * (1 - a);
  const auto channel = [&](Value b, Value f) {
    const Value mixed = blended(node.get(key::blend::kMode), b, f);
    if (opaque) return blend(b, mixed, a);
    const Value source = lerp(f, mixed, back.a);
    return node.get(key::node::kAtop) ? lerp(b, source, a) : divide(a * source + (1 - a) * back.a * b, alpha);
  };
  if (!node.signal("back").is_colour && !node.signal("front").is_colour) return out(channel(back.r, front.r));
  return out(Colour{channel(back.r, front.r), channel(back.g, front.g), channel(back.b, front.b), alpha});
}

Ports levels(const GraphNode& node) {
  const auto& from = node.get(key::node::kFrom);
  const auto& to = node.get(key::node::kTo);
  const Value span = away_from_zero(node.job.builder.f32(static_cast<float>(from[1])) - from[0], 1e-5F);
  return each_channel(node, [&](Value x) {
    return lerp(to[0], to[1], pow(sat((x - from[0]) / span), 1 / node.get(key::node::kGamma)));
  });
}

/// A list of `[position, value]` with rising positions; empty if it is absent or wrong.
std::vector<std::pair<double, Entry>> read_stops(const GraphNode& node, std::string_view key, bool strictly) {
  std::vector<std::pair<double, Entry>> stops;
  const auto items = node.entry[key].items();
  if (items && (items->size() < (strictly ? 2 : 1) || items->size() > 256))
    node.entry[key].error(fmt::format("want {} to 256 entries", strictly ? 2 : 1));
  for (const Entry& item : items && items->size() <= 256 ? *items : std::vector<Entry>()) {
    const auto pair = item.items();
    const auto position = !pair               ? std::nullopt
                          : pair->size() == 2 ? node.graph.number((*pair)[0])
                                              : item.error("want [position, value]");
    if (!position) continue;
    if (!stops.empty() && (*position < stops.back().first || (strictly && *position == stops.back().first))) {
      item.error("positions must rise");
    } else {
      stops.emplace_back(*position, (*pair)[1]);
    }
  }
  return stops;
}

/// A monotone cubic, with the weighted harmonic mean of Fritsch and Butland as each inner tangent.
Ports curve(const GraphNode& node) {
  std::vector<double> xs;
  std::vector<double> ys;
  for (const auto& [position, entry] : read_stops(node, "points", true)) {
    xs.push_back(position);
    ys.push_back(node.graph.number(entry).value_or(0));
  }
  if (xs.size() < 2) xs = ys = {0, 1};
  const auto slope = [&](std::size_t i) { return (ys[i + 1] - ys[i]) / (xs[i + 1] - xs[i]); };
  std::vector<double> tangents{slope(0)};
  for (std::size_t i = 1; i + 1 < xs.size(); ++i) {
    const double w0 = 2 * (xs[i + 1] - xs[i]) + (xs[i] - xs[i - 1]);
    const double w1 = (xs[i + 1] - xs[i]) + 2 * (xs[i] - xs[i - 1]);
    tangents.push_back(slope(i - 1) * slope(i) > 0 ? (w0 + w1) / (w0 / slope(i - 1) + w1 / slope(i)) : 0);
  }
  tangents.push_back(slope(xs.size() - 2));
  return each_channel(node, [&](Value x) {
    Value i = node.job.builder.f32(0);
    for (const double knot : std::span(xs).subspan(1, xs.size() - 2)) i = i + select(x >= knot, 1, 0);
    const Value width = lookup(i + 1, xs) - lookup(i, xs);
    const Value t = sat((x - lookup(i, xs)) / width);
    return lerp(lookup(i, ys), lookup(i + 1, ys), ease(t)) +
           width * t * (1 - t) * (lookup(i, tangents) * (1 - t) - lookup(i + 1, tangents) * t);
  });
}

Ports gradient_map(const GraphNode& node) {
  std::vector<RampStop> stops;
  for (const auto& [position, entry] : read_stops(node, "stops", false))
    stops.push_back({static_cast<float>(position), node.graph.constant(entry).colour});
  if (stops.empty())
    stops = {{0, Colour::constant(node.job.builder, {0, 0, 0, 255})},
             {1, Colour::constant(node.job.builder, {255, 255, 255, 255})}};
  return out(ramp(node.gray(), stops));
}

Ports hsl(const GraphNode& node) {
  return out(shifted_in_hsl(node.signal().colour, node.get(key::node::kHue) / 360,
                            node.get(key::node::kSaturation), node.get(key::node::kLightness)));
}

Ports grayscale(const GraphNode& node) {
  std::array weights = kLumaWeights;
  if (const auto items = node.entry["weights"].items(); items && items->size() == 3) {
    std::ranges::transform(*items, weights.begin(),
                           [&](const Entry& item) { return node.graph.number(item).value_or(0); });
  } else if (items) {
    node.entry["weights"].error("want [red, green, blue]");
  }
  const Colour c = node.colour();
  return out(c.r * weights[0] + c.g * weights[1] + c.b * weights[2]);
}

Ports split_node(const GraphNode& node) {
  const Colour c = node.colour();
  return {
      {"r", Signal::gray(c.r)}, {"g", Signal::gray(c.g)}, {"b", Signal::gray(c.b)}, {"a", Signal::gray(c.a)}};
}

Ports combine(const GraphNode& n) {
  return out(Colour{n.gray_or("r", 0), n.gray_or("g", 0), n.gray_or("b", 0), n.gray_or("a", 1)});
}

/// Reoriented normal mapping (Barré-Brisebois and Hill, 2012).
Ports normal_combine(const GraphNode& node) {
  const auto decoded = [&](std::string_view port) {
    return node.signal(port).colour.map([](Value channel) { return channel * 2 - 1; });
  };
  const auto unit_length = [](const Colour& v) {
    return v.map([&](Value channel) { return divide(channel, sqrt(v.r * v.r + v.g * v.g + v.b * v.b)); });
  };
  const Colour base = unit_length(decoded("base"));
  const Colour full = decoded("detail");
  const double opacity = node.get(key::node::kOpacity);
  const Colour detail = unit_length({full.r * opacity, full.g * opacity, lerp(1, full.b, opacity), full.a});
  const Value along = divide(detail.b * (base.b + 1) - detail.r * base.r - detail.g * base.g, base.b + 1);
  const Colour turned{base.r * along + detail.r, base.g * along + detail.g, (base.b + 1) * along - detail.b,
                      base.a};
  return out(turned.map([](Value channel) { return channel * 0.5 + 0.5; }));
}

}  // namespace

std::vector<NodeSpec> colour_nodes() {
  const schema::FieldSpec opacity = schema::field(key::node::kOpacity, "1", "", schema::between(0, 1));
  return {
      node_spec(
          "blend", "back:* front:* mask?", "W3C source-over in linear light; `atop` keeps the back's alpha.",
          {choice_setting(key::blend::kMode), opacity, schema::field(key::node::kAtop, "false")}, blend_node),
      node_spec("levels", "in:*", "Normalises `from`, clamps, raises to 1 / `gamma` and maps to `to`.",
                {schema::field(key::node::kFrom, "F2(0, 1)"),
                 schema::field(key::node::kGamma, "1", "", schema::positive()),
                 schema::field(key::node::kTo, "F2(0, 1)")},
                levels),
      node_spec("curve", "in:*", "A monotone cubic through `[x, y]` points.", {}, curve, "points"),
      node_spec("gradient_map", "in", "Colours by `[position, colour]` stops, mixed in linear light.", {},
                gradient_map, "stops"),
      node_spec("hsl", "in:c", "Offsets on encoded values; `hue` is in degrees.",
                {schema::field(key::node::kHue, "0"), schema::field(key::node::kSaturation, "0"),
                 schema::field(key::node::kLightness, "0")},
                hsl),
      node_spec("invert", "in:*", "1 - x, keeping alpha.", {},
                [](const GraphNode& node) { return each_channel(node, [](Value x) { return 1 - x; }); }),
      node_spec("grayscale", "in:c", "A weighted sum; Rec. 709 luminance by default.", {}, grayscale,
                "weights"),
      node_spec("split", "in:c", "Gives `r`, `g`, `b` and `a`.", {}, split_node),
      node_spec("combine", "r? g? b? a?", "A colour; absent ports read 0, 0, 0, 1.", {}, combine),
      node_spec("normal_combine", "base:c detail:c", "Reoriented normal mapping.", {opacity}, normal_combine),
  };
}

}  // namespace tilewright
