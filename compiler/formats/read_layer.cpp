#include <fmt/format.h>

#include <algorithm>

#include "compiler/formats/stack.hpp"
#include "grammar/path.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

constexpr float kUnbounded = std::numeric_limits<float>::infinity();
constexpr std::string_view kCommon = "type opacity blend";
constexpr std::string_view kOwnedByTypes =
    "angle_deg cells center color colors corner fit from octaves outline path radius rect scale seed size to "
    "width xy";
constexpr std::array<std::string_view, 8> kFieldsByType{"color",
                                                        "seed scale octaves color",
                                                        "width angle_deg colors",
                                                        "xy size color corner outline",
                                                        "center radius color outline",
                                                        "from to angle_deg",
                                                        "cells colors",
                                                        "fit path rect"};

Rgba8 required_colour(const Entry& entry) {
  return entry.require("is required (#RRGGBB or #RRGGBBAA)") ? entry.colour().value_or(Rgba8{}) : Rgba8{};
}
float required_positive(const Entry& entry) { return entry.require() ? entry.positive().value_or(1) : 1; }

std::vector<Rgba8> read_colours(const Entry& entry, std::size_t most) {
  std::vector<Rgba8> colours;
  const auto items = entry.require() ? entry.items() : std::nullopt;
  if (items && (items->size() < 2 || items->size() > most)) {
    entry.error(fmt::format("want {} colors, got {}", most == 2 ? "exactly 2" : "2 to 64", items->size()));
  } else if (items) {
    for (const Entry& item : *items) colours.push_back(item.colour().value_or(Rgba8{}));
  }
  colours.resize(std::max<std::size_t>(2, colours.size()));
  return colours;
}

std::array<double, 2> read_pair(const Entry& entry, bool is_size) {
  const auto items =
      entry.require(is_size ? "is required ([width, height] in pixels)" : "is required ([x, y] in pixels)")
          ? entry.items()
          : std::nullopt;
  if (items && items->size() != 2) entry.error(fmt::format("want 2 numbers, got {}", items->size()));
  if (!items || items->size() != 2) return {1, 1};
  const auto read = [is_size](const Entry& item) {
    return (is_size ? item.positive() : item.number()).value_or(1);
  };
  return {read((*items)[0]), read((*items)[1])};
}

void read_noise(const Entry& entry, Layer& layer) {
  layer.seed = entry["seed"].integer().value_or(0);
  const float scale = entry["scale"].number().value_or(layer.scale);
  if (scale > 0 && scale <= 4096) {
    layer.scale = scale;
  } else {
    entry["scale"].error(shortest(scale) + " out of range (0, 4096]");
  }
  layer.octaves = static_cast<int>(entry["octaves"].integer(1, 8).value_or(1));
}

void read_shape(const Entry& entry, Layer& layer) {
  if (layer.type == Layer::Type::Circle) {
    layer.centre = read_pair(entry["center"], false);
    layer.half_size.fill(layer.corner = required_positive(entry["radius"]));
  } else {
    const std::array corner = read_pair(entry["xy"], false);
    const std::array size = read_pair(entry["size"], true);
    layer.half_size = {size[0] / 2, size[1] / 2};
    layer.centre = {corner[0] + layer.half_size[0], corner[1] + layer.half_size[1]};
    layer.corner = std::min<double>(entry["corner"].number(0, kUnbounded).value_or(0),
                                    std::ranges::min(layer.half_size));
  }
  layer.outline = entry["outline"].number(0, kUnbounded).value_or(0);
}

void read_image(const Entry& entry, Layer& layer) {
  layer.fit = static_cast<Layer::Fit>(entry["fit"].choice("contain cover stretch").value_or(0));
  const std::optional<std::string> path = entry["path"].text();
  if (entry["path"].absent() || path == "")
    entry["path"].error("is required (a .png file relative to the assets directory)", Code::Missing);
  if (!path || path->empty()) return;
  std::string_view problem = path_problem(*path);
  if (problem.empty() && !lower_case(*path).ends_with(".png")) problem = "must be a .png file";
  if (problem.empty()) {
    layer.path = *path;
  } else {
    entry["path"].error(fmt::format("{}: {}", json::quoted(*path), problem));
  }
}

void read_own_fields(const Entry& entry, Layer& layer) {
  using enum Layer::Type;
  const std::vector<std::string_view> own =
      split(kFieldsByType.at(static_cast<std::size_t>(layer.type)), ' ');
  const auto has = [&own](std::string_view key) { return std::ranges::count(own, key) != 0; };
  for (const std::string_view key : split(kOwnedByTypes, ' ')) {
    if (!has(key) && entry[key].value() != nullptr)
      entry[key].error("not used by layer type " + entry["type"].value()->text, Code::Unknown);
  }
  if (has("color")) layer.colours = {required_colour(entry["color"])};
  if (has("colors")) layer.colours = read_colours(entry["colors"], layer.type == Checker ? 2 : 64);
  if (has("angle_deg")) layer.angle = entry["angle_deg"].number().value_or(0);
  switch (layer.type) {
    case Noise: read_noise(entry, layer); break;
    case Stripes: layer.width = required_positive(entry["width"]); break;
    case Rect:
    case Circle: read_shape(entry, layer); break;
    case Gradient: layer.colours = {required_colour(entry["from"]), required_colour(entry["to"])}; break;
    case Checker:
      if (entry["cells"].require("is required (cells per side, 1 to 4096)"))
        layer.cells = static_cast<int>(entry["cells"].integer(1, 4096).value_or(1));
      break;
    case Image: read_image(entry, layer); break;
    case Solid: break;
  }
}

}  // namespace

Layer read_layer(const Entry& entry) {
  Layer layer{.source = entry, .colours = {Rgba8{}}};
  if (!entry.object_of(fmt::format("{} {}", kCommon, kOwnedByTypes))) return layer;
  const Entry type = entry["type"];
  if (type.absent() || (type.is(json::Kind::String) && type.value()->text.empty())) {
    type.error(fmt::format("is required (one of [{}])", Layer::kTypes), Code::Missing);
  } else if (const std::optional<int> index = type.choice(Layer::kTypes)) {
    layer.type = static_cast<Layer::Type>(*index);
    read_own_fields(entry, layer);
  }
  layer.opacity = entry["opacity"].number(0, 1).value_or(1);
  layer.blend = static_cast<Layer::Blend>(entry["blend"].choice("normal multiply screen add").value_or(0));
  return layer;
}

}  // namespace tilewright
