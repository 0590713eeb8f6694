// Nodes that bring an image in from elsewhere.
#include <fmt/format.h>

#include "compiler/channels/picture.hpp"
#include "compiler/graph/lowering.hpp"
#include "compiler/graph/nodes/referenced.hpp"
#include "compiler/recipe/lower.hpp"
#include "compiler/stack/paint.hpp"
#include "grammar/path.hpp"

namespace tilewright {
namespace {

/// How to read an image.
struct Reading {
  bool decodes_srgb = true;
  bool bilinear = true;
  bool red_only = false;
  std::array<double, 2> size{};  ///< In texels, if it is known.
};

/// An image stretched over the canvas.
Signal stretched(const GraphNode& node, ir::Value image, const Reading& reading) {
  const std::array<double, 2> pixels{1.0 * node.canvas.width(), 1.0 * node.canvas.height()};
  const auto read = [=](const Magnifier& view) {
    const Picture picture(image, reading.decodes_srgb, reading.bilinear, view.wrap,
                          {pixels[0] * view.zoom[0], pixels[1] * view.zoom[1]});
    const Colour colour = picture.at(view.at);
    return reading.red_only ? Signal::gray(colour.r).colour : colour;
  };
  Signal signal{.colour = read({node.canvas.uv(), {1, 1}, node.canvas.wrap()}),
                .is_colour = !reading.red_only};
  const bool is_known = reading.size[0] > 0;
  if (!is_known || reading.size[0] > pixels[0] || reading.size[1] > pixels[1]) signal.detail = read;
  return signal;
}

Ports constant(const GraphNode& node) {
  return node.entry["value"].absent() ? out(node.job.builder.f32(0))
                                      : out(node.graph.constant(node.entry["value"]));
}

Ports bitmap(const GraphNode& node) {
  const std::string& path = node.get(key::node::kPath);
  const std::string& folder = node.graph.asset().document->assets_folder;
  if (const std::string problem = node[key::node::kPath].given ? node.job.image_problem(folder, path) : "";
      !problem.empty()) {
    node.entry["path"].error(fmt::format("{}: {}", json::quoted(path), problem), Code::Unresolved);
  }
  Reading reading{.decodes_srgb = node.get(key::bitmap::kAs) == BitmapReading::Color,
                  .bilinear = node.get(key::image::kFilter) == ImageFilter::Linear,
                  .red_only = node.get(key::bitmap::kAs) == BitmapReading::Gray};
  if (node[key::node::kPath].given && scheme_of(path).empty()) {
    const std::variant<ImageInfo, std::string> found = node.job.probe(folder, path);
    if (const auto* info = std::get_if<ImageInfo>(&found))
      reading.size = {1.0 * info->width, 1.0 * info->height};
  }
  return out(
      stretched(node, node.job.external({.node = node.id, .reference = path, .folder = folder}), reading));
}

Ports mesh_map(const GraphNode& node) {
  const MeshMap map = node.get(key::mesh_map::kMap);
  const bool is_gray =
      map == MeshMap::Curvature || map == MeshMap::Height || map == MeshMap::Ao || map == MeshMap::Thickness;
  return out(stretched(
      node, node.job.external({.node = node.id, .reference = "meshmap:" + node[key::mesh_map::kMap].text}),
      {.decodes_srgb = false, .bilinear = map != MeshMap::Id, .red_only = is_gray}));
}

int frame_of(const GraphNode& node, int frames) {
  if (node.get(key::node::kFrame) >= frames)
    node.entry["frame"].error(
        fmt::format("frame {} out of range [0, {}]", node.get(key::node::kFrame), frames - 1));
  return std::min(node.get(key::node::kFrame), frames - 1);
}

Ports recipe(const GraphNode& node) {
  const std::optional<Asset> found =
      referenced(node, {AssetKind::Tile, AssetKind::Material}, "a Tile or a Material");
  if (!found) return {};
  const Asset asset = node.graph.with_settings(*found, node.entry["set"]);
  const Block* animation = asset.root()->child(BlockKind::Animation);
  const int frames = animation != nullptr ? animation->get(key::animation::kFrames) : 1;
  const Channels c = lower_embedded(asset, node.job, node.canvas,
                                    static_cast<float>(frame_of(node, frames)) / static_cast<float>(frames));
  const ir::Value zero = node.job.builder.f32(0);
  const ir::Value one = node.job.builder.f32(1);
  const Normal n = c.normal.value_or(Normal{zero, zero, one});
  return {{"baseColor", Signal::of(*c.colour)},
          {"emissive", Signal::of(c.emissive.value_or(Colour{zero, zero, zero, one}))},
          {"normal", Signal::of({n.x * 0.5 + 0.5, n.y * 0.5 + 0.5, n.z * 0.5 + 0.5, one})},
          {"roughness", Signal::gray(c.roughness.value_or(one))},
          {"metalness", Signal::gray(c.metalness.value_or(zero))},
          {"occlusion", Signal::gray(c.occlusion.value_or(one))},
          {"height", Signal::gray(c.height.value_or(zero))},
          {"opacity", Signal::gray(c.opacity.value_or(one))}};
}

Ports texture(const GraphNode& node) {
  const std::optional<Asset> asset = referenced(node, {AssetKind::Texture}, "a .vtex");
  if (!asset) return {};
  const std::array size = asset->stack()->frame_size();
  const double scale = node.job.scale;
  return out(stretched(node,
                       lower_stack_frame(*asset, frame_of(node, asset->stack()->frame_count()), node.job),
                       {.size = {size[0] * scale, size[1] * scale}}));
}

Ports layer(const GraphNode& node) {
  const Colour under = node.has("in") ? node.signal().colour.to_encoded() : unpainted(node.job.builder);
  if (!node.entry["layer"].require()) return out(under);
  const GraphLowering* outermost = &node.graph;
  while (outermost->caller() != nullptr) outermost = &outermost->caller()->graph;
  const PaintTarget target{node.job,
                           node.canvas,
                           outermost->asset().graph()->size,
                           {node.canvas.width(), node.canvas.height()},
                           node.canvas.wrap() == ir::Wrap::Repeat,
                           node.graph.asset().document->assets_folder,
                           node.id};
  return out(composite(under, read_layer(node.entry["layer"]), target));
}

}  // namespace

std::vector<NodeSpec> source_nodes() {
  const schema::FieldSpec path = schema::field(key::node::kPath, schema::kRequired);
  const schema::FieldSpec frame = schema::field(key::node::kFrame, "0", "", schema::between(0, 65535));
  return {
      node_spec("constant", "", "A number or a colour; 0 by default.", {}, constant, "value"),
      node_spec("bitmap", "",
                "A PNG or JPEG, stretched to fit. Only `color` decodes sRGB, and `gray` is red.",
                {path, choice_setting(key::bitmap::kAs), choice_setting(key::image::kFilter)}, bitmap),
      node_spec("mesh_map", "",
                "The external `meshmap:<map>`, which the host must bind. The first four are gray.",
                {choice_setting(key::mesh_map::kMap)}, mesh_map),
      node_spec("recipe", "",
                "A Tile or Material at this bake's size, with one port for each usage but `mask`.",
                {path, frame}, recipe, "set"),
      node_spec("texture", "", "A `.vtex`, stretched to fit.", {path, frame}, texture),
      node_spec(
          "layer", "in:c?",
          "Paints one `texture/1` layer object on sRGB-encoded values. Its noise tiles if the graph repeats.",
          {}, layer, "layer"),
  };
}

}  // namespace tilewright
