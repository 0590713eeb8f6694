#pragma once
#include "compiler/channels/channels.hpp"
#include "compiler/compilation.hpp"
#include "compiler/document/block.hpp"
#include "compiler/ir/gradient.hpp"

#include <functional>

namespace tilewright {

struct Lowered;

/// What the front ends share while they lower one asset.
struct Job {
  /// IR nodes and lowering steps for one asset. Nested warps can multiply both.
  static constexpr std::size_t kBudget = 500'000;

  Project& project;
  const Options& options;
  Compilation& result;
  /// Lowers a graph on a canvas, for a Layer. Graphs build on recipes, so recipes cannot call that
  /// themselves.
  std::function<Lowered(const Asset&, Job&, const ir::Canvas&)> lower_graph;
  ir::Builder builder{options.optimise};
  ir::Gradients gradients;
  std::vector<std::string>
      open_layers;  ///< The aliases of the Tiles and graphs that are being lowered as Layers.
  /// Of each Path and Text, by what it says. One with an error has none.
  std::map<std::string, ir::SharedAttributes> outlines;

  /// Baked pixels for each authored one. If it is still 0, the asset's canvas settles it.
  double scale = 0;

  std::size_t steps = 0;
  int depth = 0;  ///< Of the lowering's own recursion.
  bool exhausted = false;

  struct Preview {
    std::string node, port;
    Colour colour;
  };
  std::vector<Preview> previews;

  [[nodiscard]] Diagnostics& diagnostics() const { return result.diagnostics; }

  /// The canvas for an authored size at this bake's scale, recorded in `result.info` and checked against the
  /// limits. Set `result.info.frames` first.
  ir::Canvas canvas(double width, double height, ir::Wrap wrap, Span where, int pixelate = 1);

  std::variant<ImageInfo, std::string> probe(const std::string& folder, const std::string& path);
  /// Why an image cannot be used, or "" if it can or if only the host can tell.
  std::string image_problem(const std::string& folder, const std::string& path);
  /// The image for an external, recorded once however often it is read.
  ir::Value external(External wanted);

  /// Notes a node's port, for `Options::field` and `Options::preview_every_node`. A gray one shows as stored.
  void offer_preview(const std::string& node, const std::string& port, const Colour& colour, bool is_colour);
  /// The preview that `Options::field` names, as `node` or `node.port`.
  std::optional<Colour> shown_preview(const std::string& file);
};

/// A front end's result.
struct Lowered {
  ir::Canvas canvas;
  Channels channels;
  std::array<int, 2> base_size;
  std::uint64_t seed = 0;
  int frames = 1;                            ///< How often the plan runs.
  std::map<std::string, std::string> nodes;  ///< The graph node that gives each usage.
  bool green_down = false;                   ///< A graph asks for its loose normal map that way.
};

}  // namespace tilewright
