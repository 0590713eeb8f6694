#pragma once
#include "compiler/formats/graph.hpp"
#include "compiler/parameters/settings.hpp"
#include "compiler/project/project.hpp"

namespace tilewright {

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

/// Whether an asset is a graph that only other graphs can give inputs to.
bool needs_caller(const Asset& asset);

}  // namespace tilewright
