// Nodes that make an image from nothing. Noises, patterns and expressions are the recipe's own blocks.
#include <algorithm>

#include "compiler/graph/lowering.hpp"

namespace tilewright {
namespace {

using ir::Value;

/// A recipe block's fields that make sense with no spaces, no ids and no metres.
std::vector<schema::FieldSpec> settings_of(const schema::BlockSpec& spec) {
  std::vector<schema::FieldSpec> fields = spec.fields;
  std::erase_if(fields, [](const schema::FieldSpec& f) {
    return std::ranges::count(schema::words("space key warp perturb drift joint"), f.name) != 0;
  });
  for (schema::FieldSpec& field : fields) {
    if (field.name == "type") std::swap(field.name, field.synonym);
  }
  return fields;
}

/// The recipe block with this node's settings.
Block as_block(const GraphNode& node, const schema::BlockSpec& spec) {
  Block block{.spec = &spec, .name = node.settings.name, .span = node.settings.span};
  for (Field field : node.settings.fields) {
    field.spec = spec.field(field.spec->name);
    if (field.spec != nullptr) block.fields.push_back(std::move(field));
  }
  return block;
}

Signal signal_of(const GraphNode& node, Term term) {
  term.span = node.settings.span;
  Signal signal = Signal::gray(node.graph.lowerer().scalar(term, node.graph.lowerer().start()));
  signal.term = std::move(term);
  return signal;
}

Signal signal_of(const GraphNode& node, Block block) {
  return signal_of(node, {.kind = Term::Kind::Field, .target = &node.graph.keep(std::move(block))});
}

Block value_block(const GraphNode& node, Term source) {
  Block block{.spec = &schema::value(), .name = node.settings.name, .span = node.settings.span};
  block.fields.push_back(
      {.spec = block.spec->field(key::value::kSource.name), .given = true, .term = std::move(source)});
  return block;
}

Ports pattern(const GraphNode& node) {
  auto generator =
      std::make_unique<Block>(as_block(node, *schema::pattern().child(node.settings.spec->word())));
  for (const auto& [port, signal] : node.inputs)
    generator->fields.push_back(
        {.spec = generator->spec->field(port), .given = true, .term = node.graph.term_of(signal)});
  Block& block =
      node.graph.keep({.spec = &schema::pattern(), .name = node.get(key::kName), .span = node.settings.span});
  block.children.push_back(std::move(generator));
  Ports ports;
  for (const schema::ChannelSpec& channel : schema::channels().first(3)) {
    ports.emplace_back(channel.name,
                       signal_of(node, {.kind = Term::Kind::Field, .target = &block, .channel = &channel}));
  }
  ports.emplace_back("random", signal_of(node, Term{.kind = Term::Kind::Random,
                                                    .operands = {{.kind = Term::Kind::Id, .target = &block},
                                                                 {.number = 0},
                                                                 {.number = 1}}}));
  return ports;
}

Ports expression(const GraphNode& node) {
  std::map<std::string, const Block*> names;
  for (const auto& [port, signal] : node.inputs)
    names[port] = &node.graph.keep(value_block(node, node.graph.term_of(signal)));
  return out(signal_of(node, value_block(node, node.graph.expression(node.entry["source"], names))));
}

Ports gradient(const GraphNode& node) {
  const ir::Point p{node.canvas.uv().x - 0.5, node.canvas.uv().y - 0.5};
  const GradientKind kind = node.get(key::gradient::kKind);
  if (kind == GradientKind::Radial) return out(sat(2 * length(p.x, p.y)));
  if (kind == GradientKind::Angular)
    return out(fract(atan2_turns(p.y, p.x) - node.get(key::node::kAngle) / 360));
  const Value turns = node.job.builder.f32(static_cast<float>(node.get(key::node::kAngle) / 360));
  return out(0.5 + (p.x * cos_turns(turns) + p.y * sin_turns(turns)) /
                       (abs(cos_turns(turns)) + abs(sin_turns(turns))));
}

Ports shape(const GraphNode& node) {
  const ir::Canvas& canvas = node.canvas;
  const double half = node.get(key::shape_node::kSize) / 2;
  const ir::Point p{(canvas.uv().x - 0.5) / half, (canvas.uv().y - 0.5) / half};
  const CentredShape kind = node.get(key::shape_node::kKind);
  const Value reach = kind == CentredShape::Square ? max(abs(p.x), abs(p.y)) : length(p.x, p.y);
  const double pixels = half * std::min(canvas.width(), canvas.height());
  const Value inside =
      sat(0.5 + (1 - reach) * (pixels / std::max(1.0, canvas.pixels(node.get(key::shape_node::kSoftness)))));
  return out(kind == CentredShape::Cone   ? sat(1 - reach) * inside
             : kind == CentredShape::Dome ? sqrt(1 - reach * reach) * inside
                                          : inside);
}

}  // namespace

std::vector<NodeSpec> generator_nodes() {
  std::vector<NodeSpec> nodes{
      node_spec("gradient", "", "0 to 1 from corner to corner, from the centre to the edge, or round it.",
                {choice_setting(key::gradient::kKind),
                 schema::only_with({.field = "kind", .choices = "Linear Angular"},
                                   schema::field(key::node::kAngle, "0"))},
                gradient),
      node_spec("shape", "", "A centred shape; `size` is a share of the image and `softness` is in texels.",
                {choice_setting(key::shape_node::kKind),
                 schema::field(key::shape_node::kSize, "1", "", schema::positive()),
                 schema::field(key::shape_node::kSoftness, "0", "", schema::at_least(0))},
                shape),
      node_spec("noise", "", "A recipe's [Noise](#noise).", settings_of(schema::noise()),
                [](const GraphNode& node) { return out(signal_of(node, as_block(node, schema::noise()))); }),
      node_spec("expression", "a? b? c? d?",
                "A recipe expression over the ports, the parameters and the coordinates.", {}, expression,
                "source")};
  for (const std::string_view type : {"bricks", "voronoi", "discs", "rings", "weave"}) {
    nodes.push_back(node_spec(
        type, "warp? perturb?",
        "The recipe's generator; `name` stands for the pattern's in the seed. Gives "
        "`height`, `edge`, `center` and `random`.",
        schema::join(settings_of(*schema::pattern().child(type)), {schema::field(key::kName, "")}), pattern));
  }
  return nodes;
}

}  // namespace tilewright
