#pragma once
#include <deque>
#include <functional>

#include "compiler/graph/definition.hpp"
#include "compiler/graph/settings.hpp"
#include "compiler/recipe/lowerer.hpp"

namespace tilewright {

/// Where a `transform` reads a signal.
struct Magnifier {
  ir::Point at;
  std::array<double, 2> zoom;  ///< Pixels of the result for each pixel of the canvas.
  ir::Wrap wrap;
};

/// What flows along a wire.
struct Signal {
  Colour colour;  ///< A gray signal has its value in r, g and b, and is opaque.
  bool is_colour = false;
  /// How a recipe would name a gray signal, where it could. Generators then evaluate it wherever they look,
  /// as they do in a recipe, and read no pixels.
  std::optional<Term> term;
  bool broken = false;      ///< It stands in after an error, and suits any port.
  bool green_down = false;  ///< It comes from normals that were drawn that way.
  /// Set if it comes from an image with more texels than the canvas; see `detail.hpp`.
  std::function<Colour(const Magnifier&)> detail;
  int detail_depth = 0;  ///< Nodes between here and that image.

  static Signal gray(ir::Value value) { return {{value, value, value, value.builder->f32(1)}}; }
  static Signal of(const Colour& colour) { return {colour, true}; }
};

/// A node's outputs; the first is the one that its bare id names.
using Ports = std::vector<std::pair<std::string, Signal>>;

class GraphLowering;

/// One node while it is lowered, with its settings checked and its inputs connected.
struct GraphNode {
  GraphLowering& graph;
  Job& job;
  const ir::Canvas& canvas;
  Entry entry;
  std::string id;  ///< With the ids of the `graph` nodes round it.
  Block& settings;
  std::map<std::string, Signal, std::less<>> inputs;  ///< By port.

  [[nodiscard]] const Field& operator[](schema::AnyKey setting) const { return settings[setting]; }
  [[nodiscard]] decltype(auto) get(auto setting) const { return settings.get(setting); }
  [[nodiscard]] bool has(std::string_view port) const { return inputs.contains(port); }
  [[nodiscard]] const Signal& signal(std::string_view port = "in") const {
    return inputs.at(std::string(port));
  }
  [[nodiscard]] ir::Value gray(std::string_view port = "in") const { return signal(port).colour.r; }
  [[nodiscard]] ir::Value gray_or(std::string_view port, float absent) const {
    return has(port) ? gray(port) : job.builder.f32(absent);
  }
  /// In linear light.
  [[nodiscard]] Colour colour(std::string_view port = "in") const { return signal(port).colour.to_linear(); }
  /// Mixed from the graph's seed and the node's.
  [[nodiscard]] ir::Value seed() const;
};

inline Ports out(const Signal& signal) { return {{"out", signal}}; }
inline Ports out(ir::Value gray) { return out(Signal::gray(gray)); }
inline Ports out(const Colour& colour) { return out(Signal::of(colour)); }

inline constexpr NodeType kSubgraphNode{"graph"};
inline constexpr NodeType kOutputNode{"output"};

struct NodeSpec {
  /// `kind` is the node's type, and `fields` are its settings.
  schema::BlockSpec block;
  /// Gray, or with `:c` colour, or with `:*` either; `?` marks an optional one.
  std::string_view inputs;
  Ports (*lower)(const GraphNode&);
  /// Keys that the node reads from its JSON itself.
  std::string_view own_keys;
  /// A pixel of its outputs depends only on that pixel of its inputs.
  bool is_per_pixel = false;
};

NodeSpec node_spec(std::string_view type, std::string_view inputs, std::string_view doc,
                   std::vector<schema::FieldSpec> settings, Ports (*lower)(const GraphNode&),
                   std::string_view own_keys = "");
/// The first choice is the default.
schema::FieldSpec choice_setting(schema::AnyKey key);

// The families of nodes, each in the file of that name.
std::vector<NodeSpec> source_nodes();
std::vector<NodeSpec> generator_nodes();
std::vector<NodeSpec> colour_nodes();
std::vector<NodeSpec> filter_nodes();
std::vector<NodeSpec> structure_nodes();
const std::vector<NodeSpec>& node_specs();

/// The table of nodes, as Markdown.
std::string node_reference();

}  // namespace tilewright
