#pragma once
#include "compiler/json/entry.hpp"
#include "compiler/parameters/settings.hpp"
#include "compiler/project/project.hpp"

/// `graph/1`: node graphs.
namespace tilewright {

/// A graph's own settings. Its nodes are checked when it is compiled, since they depend on its parameters.
struct Graph {
  std::array<int, 2> size{1, 1};
  std::uint32_t seed = 1;
  std::string wrap = "Repeat";
  std::vector<Parameter> parameters;
  bool readable = false;
};

Graph read_graph(const Entry& root);

/// A graph's text with its `size` and `seed` replaced. Nothing, with a diagnostic, if it is no JSON object.
std::optional<std::string> declare(const Source& source, std::array<int, 2> size, std::uint32_t seed,
                                   Diagnostics& diagnostics);

/// A published graph as a node of other graphs.
struct NodeDefinition {
  struct Port {
    std::string name;
    bool colour = false;
    bool required = false;
  };
  std::string path;
  std::vector<Port> inputs;
  std::vector<std::string> outputs;
  std::vector<SettingDefinition> settings;
  bool needs_caller =
      false;  ///< An input has no default, or an output no usage, so it cannot be baked alone.
};
NodeDefinition definition(const Asset& graph);

/// The `bake_level_offset` that bakes `base` at `wanted`; nothing unless their ratio is a power of two.
std::optional<int> bake_level_for(int base, int wanted);

}  // namespace tilewright
