#pragma once
#include "compiler/recipe/surface.hpp"

/// A Tile as a stack: its own height and Surface, and then each Layer. Every level is a function of position.
namespace tilewright {

/// A rectangle of one space that is the 0..1 of another.
class Inset {
 public:
  Inset() = default;
  Inset(std::array<double, 2> corner, std::array<double, 2> size) : corner_(corner), size_(size) {}

  [[nodiscard]] std::array<double, 2> size() const { return size_; }
  [[nodiscard]] Inset divided(std::array<double, 2> parts) const {
    return {corner_, {size_[0] / parts[0], size_[1] / parts[1]}};
  }
  /// 1 within it and 0 outside.
  [[nodiscard]] ir::Value covers(ir::Point outer) const;
  ir::Point into(ir::Point outer);
  /// For a position that `into` gave, the very one that it was given.
  [[nodiscard]] ir::Point out_of(ir::Point inner) const;

 private:
  [[nodiscard]] bool is_whole() const {
    return corner_ == std::array{0.0, 0.0} && size_ == std::array{1.0, 1.0};
  }

  std::array<double, 2> corner_{0, 0};
  std::array<double, 2> size_{1, 1};
  std::map<std::pair<ir::Id, ir::Id>, ir::Point> origins_;
};

class LayerStack;

/// Where a Material, a texture, a Tile or a graph is laid.
struct LayerSite {
  LayerStack& stack;
  std::size_t level;     ///< How many Layers lie under it.
  const Block& mapping;  ///< The Layer or the MaterialMap.
  Inset region;
};

/// What lies there, at a position of the stack.
struct LayerContent {
  std::function<SurfaceValues(ir::Point)> finish;
  std::function<ir::Value(ir::Point)> height;    ///< Over the stack's depth. Empty if it has none.
  std::function<ir::Value(ir::Point)> coverage;  ///< Empty if it has no holes.
};

/// Black after an error.
LayerContent content_of(const Field& alias, Wanted wanted, const LayerSite& site);

class LayerStack {
 public:
  /// What a coating lies on.
  struct Ground {
    LayerStack* stack;
    std::size_t level;
    std::shared_ptr<Inset> repeat;
  };

  /// `omitted` is one of its `layer_names` to leave out.
  LayerStack(RecipeLowerer& lowerer, Asset tile, double depth, std::optional<int> omitted = {},
             std::optional<Ground> ground = {});
  LayerStack(const LayerStack&) = delete;
  LayerStack& operator=(const LayerStack&) = delete;

  [[nodiscard]] RecipeLowerer& lowerer() const { return lowerer_; }
  [[nodiscard]] const Asset& tile() const { return tile_; }
  /// Metres from height 0 to 1.
  [[nodiscard]] double depth() const { return depth_; }
  [[nodiscard]] bool has_height() const;

  ir::Value height(ir::Point at) { return height(layers_.size(), at); }
  SurfaceValues finish(ir::Point at);
  /// How many Layers have a `region`, and the number from 1 of the topmost at a position, or 0.
  [[nodiscard]] int regions() const;
  [[nodiscard]] ir::Value region_at(ir::Point at) const;

  /// The context of a Layer's own fields at a position of the stack, before its `space`.
  Context inside(std::size_t level, ir::Point at);

 private:
  struct Layer {
    const Block* block;
    std::optional<Inset> region;
    LayerContent content;
  };
  /// The levels that have been lowered at one position, from the bottom.
  struct Column {
    std::vector<ir::Value> heights;
    std::vector<SurfaceValues> finishes;
    std::map<std::size_t, ir::Value> masks;
  };

  void add_layer(const Block& block);
  Column& column(ir::Point at) { return columns_[{at.x.id, at.y.id}]; }
  ir::Value mask(std::size_t level, ir::Point at);
  ir::Value height(std::size_t level, ir::Point at, std::optional<Span> use = {});
  SurfaceValues finish(std::size_t level, ir::Point at);
  SurfaceValues base(ir::Point at);
  ir::Value measure(schema::InputMeasure which, std::size_t level, ir::Point at, Span use);

  /// The level and the position that `Input` means in a context; nothing outside any Layer.
  std::optional<std::pair<std::size_t, ir::Point>> input_place(const Context& context);
  SurfaceValues ground_finish(ir::Point at);
  ir::Value input_number(schema::InputMeasure which, const Context& context, Span use);

  RecipeLowerer& lowerer_;
  Asset tile_;
  double depth_;
  bool omits_base_ = false;
  std::optional<Ground> ground_;
  bool is_coating_;
  LayerContent base_;
  std::vector<Layer> layers_;
  std::map<std::pair<ir::Id, ir::Id>, Column> columns_;
};

/// Its Output, or one of defaults.
const Block& output_of(const Block& tile);
std::array<double, 2> coverage_of(const Block& tile);
/// The command's, or else the Tile's own.
Palette palette_of(const Block& tile, Job& job);

}  // namespace tilewright
