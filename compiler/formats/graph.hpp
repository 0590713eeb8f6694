#pragma once
#include "compiler/ir/op.hpp"
#include "compiler/json/entry.hpp"
#include "compiler/parameters/parameter.hpp"

/// `graph/1`: node graphs.
namespace tilewright {

/// A graph's own settings. Its nodes are checked when it is compiled, since they depend on its parameters.
struct Graph {
  std::array<int, 2> size{1, 1};
  std::uint32_t seed = 1;
  ir::Wrap wrap = ir::Wrap::Repeat;
  std::vector<Parameter> parameters;
  bool readable = false;
};

Graph read_graph(const Entry& root);

/// A node's `path` to a source. One Material of a file with several is `file.recipe/id`.
struct NodePath {
  std::string file;
  std::optional<std::string> id;
};
NodePath split_node_path(const std::string& path);

/// A graph's text with its `size` and `seed` replaced. Nothing, with a diagnostic, if it is no JSON object.
std::optional<std::string> declare(const Source& source, std::array<int, 2> size, std::uint32_t seed,
                                   Diagnostics& diagnostics);

/// The `bake_level_offset` that bakes `base` at `wanted`; nothing unless their ratio is a power of two.
std::optional<int> bake_level_for(int base, int wanted);

}  // namespace tilewright
