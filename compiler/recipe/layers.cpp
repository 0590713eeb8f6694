#include "compiler/recipe/layers.hpp"

#include "compiler/channels/neighbourhood.hpp"

namespace tilewright {
namespace {

using ir::Value;
using schema::InputMeasure;

Value finish_measure(InputMeasure which, const SurfaceValues& finish) {
  if (which == InputMeasure::Roughness) return finish.roughness;
  if (which == InputMeasure::Metallic) return finish.metallic;
  return finish.alpha();
}

}  // namespace

Value Inset::covers(ir::Point outer) const {
  const auto within = [&](Value x, std::size_t axis) {
    const double from = corner_.at(axis);
    const double to = from + size_.at(axis);
    return select(x < (from > 0 ? from : -1e9), 0, select(x < (to < 1 ? to : 1e9), 1, 0));
  };
  return within(outer.x, 0) * within(outer.y, 1);
}

ir::Point Inset::into(ir::Point outer) {
  if (is_whole()) return outer;
  const ir::Point inner{(outer.x - corner_[0]) * (1 / size_[0]), (outer.y - corner_[1]) * (1 / size_[1])};
  origins_.emplace(std::pair(inner.x.id, inner.y.id), outer);
  return inner;
}

ir::Point Inset::out_of(ir::Point inner) const {
  if (is_whole()) return inner;
  const auto found = origins_.find({inner.x.id, inner.y.id});
  return found != origins_.end()
             ? found->second
             : ir::Point{inner.x * size_[0] + corner_[0], inner.y * size_[1] + corner_[1]};
}

std::vector<std::string> layer_names(const Block& tile) {
  std::vector<std::string> names;
  const std::vector<const Block*> layers = layers_of(tile);
  if (const Block* map = tile.child(BlockKind::MaterialMap)) {
    names.push_back(map->get(key::material_map::kBase));
  } else if (tile[key::tile::kMaterial].given) {
    names.push_back(tile.get(key::tile::kMaterial));
  } else if (tile.child(BlockKind::Surface) != nullptr) {
    names.emplace_back("Surface");
  }
  for (const Block* layer : layers) {
    const Field& material = (*layer)[key::layer::kMaterial];
    names.push_back(material.given ? material.text : "Surface " + std::to_string(names.size()));
  }
  return names;
}

LayerStack::LayerStack(RecipeLowerer& lowerer, Asset tile, double depth, std::optional<int> omitted,
                       std::optional<Ground> ground)
    : lowerer_(lowerer),
      tile_(std::move(tile)),
      depth_(depth),
      ground_(std::move(ground)),
      is_coating_(has_coating_height(lowerer.root())) {
  static const Block kWhole{.spec = &schema::material_map()};
  const auto number = [this](InputMeasure which, const Context& context, Span use) {
    return input_number(which, context, use);
  };
  const auto colour = [this](const Context& context) {
    const auto place = input_place(context);
    return (place ? finish(place->first, place->second) : ground_finish(context.uv)).colour;
  };
  lowerer.set_input({number, colour});
  const Block& root = lowerer.root();
  if (const Block* map = root.child(BlockKind::MaterialMap)) {
    base_ = content_of((*map)[key::material_map::kBase], Wanted::Material, {*this, 0, *map, {}});
  } else if (root[key::tile::kMaterial].given) {
    base_ = content_of(root[key::tile::kMaterial], Wanted::Material, {*this, 0, kWhole, {}});
  }
  const bool has_base = base_.finish || root.child(BlockKind::Surface) != nullptr;
  omits_base_ = has_base && omitted == 0;
  for (int count = has_base ? 1 : 0; const Block* layer : layers_of(root)) {
    if (omitted != count++) add_layer(*layer);
  }
}

void LayerStack::add_layer(const Block& block) {
  const std::size_t level = layers_.size();
  Layer& layer = layers_.emplace_back(Layer{&block});
  if (const Field& region = block[key::layer::kRegion]; region.given) {
    const std::vector<double>& at = region.points;
    layer.region = Inset({at[0], at[1]}, {at[2] - at[0], at[3] - at[1]});
  }
  const auto context_at = [this, level, &block](ir::Point at) {
    return lowerer_.enter(block[key::kSpace], inside(level, at));
  };
  if (const Block* surface = block.child(BlockKind::Surface)) {
    layer.content.finish = [=, this](ir::Point at) {
      const bool keeps = !(*surface)[key::surface::kColor].given;
      return lower_surface(lowerer_, *surface, context_at(at),
                           keeps ? std::optional(finish(level, at)) : std::nullopt);
    };
  } else if (block[key::layer::kMaterial].given) {
    layer.content = content_of(block[key::layer::kMaterial], Wanted::Layer,
                               {*this, level, block, layer.region.value_or(Inset())});
  }
  if (const Field& own = block[key::layer::kHeight]; own.given)
    layer.content.height = [=, this, &own](ir::Point at) { return lowerer_.scalar(own, context_at(at)); };
}

bool LayerStack::has_height() const {
  return height_source(lowerer_.root()) != nullptr ||
         std::ranges::any_of(layers_, [](const Layer& layer) { return layer.content.height != nullptr; });
}

int LayerStack::regions() const {
  return static_cast<int>(
      std::ranges::count_if(layers_, [](const Layer& layer) { return layer.region.has_value(); }));
}

Value LayerStack::region_at(ir::Point at) const {
  Value topmost = lowerer_.number(0);
  for (int number = 1; const Layer& layer : layers_) {
    if (layer.region) topmost = select(layer.region->covers(at) > 0, number++, topmost);
  }
  return topmost;
}

// A Layer has two places: an even one for its mask, in the stack's space, and the odd one after it for its
// region's.
Context LayerStack::inside(std::size_t level, ir::Point at) {
  if (level == layers_.size()) return lowerer_.memo().fresh(at);
  std::optional<Inset>& region = layers_[level].region;
  return lowerer_.memo().in_layer(lowerer_.memo().fresh(region ? region->into(at) : at),
                                  static_cast<int>(2 * level) + (region ? 1 : 0));
}

std::optional<std::pair<std::size_t, ir::Point>> LayerStack::input_place(const Context& context) {
  const std::optional<int> place = lowerer_.memo().layer(context);
  if (!place) return std::nullopt;
  const std::size_t level = *place / 2;
  const std::optional<Inset>& region = layers_[level].region;
  return std::pair(level, region && *place % 2 == 1 ? region->out_of(context.uv) : context.uv);
}

Value LayerStack::mask(std::size_t level, ir::Point at) {
  std::map<std::size_t, Value>& masks = column(at).masks;
  if (const auto found = masks.find(level); found != masks.end()) return found->second;
  const Layer& layer = layers_[level];
  const Block& block = *layer.block;
  ++lowerer_.job().steps;
  Memo& memo = lowerer_.memo();
  Value shown = sat(
      lowerer_.scalar(block[key::layer::kMask], memo.in_layer(memo.fresh(at), static_cast<int>(2 * level))));
  if (block.get(key::layer::kBlend) == LayerBlend::Height) {
    // The mask is a level that rises through the relief: none at 0, all of it at 1.
    const double softness = block.get(key::layer::kSoftness);
    shown =
        ease(sat((shown * (1 + softness) - height(level, at, block.where(key::layer::kBlend))) / softness));
  }
  if (layer.region) shown = shown * layer.region->covers(at);
  if (layer.content.coverage) shown = shown * layer.content.coverage(at);
  return masks[level] = shown;
}

Value LayerStack::height(std::size_t level, ir::Point at, std::optional<Span> use) {
  // A coating's height is held to 0..1 only in its host, whose depth may be greater than its own.
  const auto held = [this](Value height) { return ground_ ? height : sat(height); };
  std::vector<Value>& heights = column(at).heights;
  if (heights.empty())
    heights = {held(lowerer_.own_height(lowerer_.memo().fresh(at), use.value_or(lowerer_.root().span)))};
  while (heights.size() <= level && !lowerer_.job().exhausted) {
    const std::size_t below = heights.size() - 1;
    Value next = heights.back();
    if (const auto& own = layers_[below].content.height) {
      const Value shown = mask(below, at);
      next = blend(next, held(own(at)), shown);
    }
    heights.resize(below + 1);
    heights.push_back(next);
  }
  return heights[std::min(level, heights.size() - 1)];
}

SurfaceValues LayerStack::ground_finish(ir::Point at) {
  return ground_ ? ground_->stack->finish(ground_->level, ground_->repeat->out_of(at))
                 : SurfaceValues::plain(Colour::grey(lowerer_.number(0.5)));
}

SurfaceValues LayerStack::base(ir::Point at) {
  const Block& root = lowerer_.root();
  if (omits_base_) return SurfaceValues::plain(Colour::grey(lowerer_.number(0)));
  if (base_.finish) return base_.finish(at);
  if (const Block* surface = root.child(BlockKind::Surface))
    return lower_surface(lowerer_, *surface, lowerer_.memo().fresh(at),
                         is_coating_ ? std::optional(ground_finish(at)) : std::nullopt);
  if (const Block* colorize = root.child(BlockKind::Colorize))
    return SurfaceValues::plain(lower_colorize(lowerer_, *colorize, at));
  const bool shows_ground = is_coating_ && (ground_ || !layers_.empty());
  return shows_ground ? ground_finish(at) : SurfaceValues::plain(Colour::grey(height(0, at)));
}

SurfaceValues LayerStack::finish(std::size_t level, ir::Point at) {
  std::vector<SurfaceValues>& finishes = column(at).finishes;
  if (finishes.empty()) finishes = {base(at)};
  while (finishes.size() <= level && !lowerer_.job().exhausted) {
    const std::size_t below = finishes.size() - 1;
    SurfaceValues next = finishes.back();
    if (const auto& own = layers_[below].content.finish) {
      const Value shown = mask(below, at);
      next = layered(next, own(at), shown);
    }
    finishes.resize(below + 1);
    finishes.push_back(next);
  }
  return finishes[std::min(level, finishes.size() - 1)];
}

SurfaceValues LayerStack::finish(ir::Point at) {
  SurfaceValues top = finish(layers_.size(), at);
  if (top.strict && !layers_.empty()) top.colour = nearest(top.colour, lowerer_.palette());
  return top;
}

Value LayerStack::measure(InputMeasure which, std::size_t level, ir::Point at, Span use) {
  if (which == InputMeasure::Height) return height(level, at, use);
  if (which != InputMeasure::Slope) return finish_measure(which, finish(level, at));
  const ir::Canvas& canvas = lowerer_.canvas();
  const std::array density = lowerer_.pixels_per_metre();
  const ir::Point rise = gradient(canvas, canvas.plane(height(level, lowerer_.start().uv, use)),
                                  {1 / density[0], 1 / density[1]});
  const Value slope = length(rise.x, rise.y) * depth_;
  return at == lowerer_.start().uv ? slope : lowerer_.read(canvas.plane(slope), at);
}

Value LayerStack::input_number(InputMeasure which, const Context& context, Span use) {
  if (const auto place = input_place(context)) return measure(which, place->first, place->second, use);
  if (ground_) {
    const Value found =
        ground_->stack->measure(which, ground_->level, ground_->repeat->out_of(context.uv), use);
    return which == InputMeasure::Height ? found * (ground_->stack->depth() / depth_) : found;
  }
  if (which != InputMeasure::Height && which != InputMeasure::Slope)
    return finish_measure(which, ground_finish(context.uv));
  if (is_coating_) return lowerer_.number(which == InputMeasure::Height ? 0.5 : 0);
  // The Tile's own height is read with the facts that hold where it is asked for.
  return which == InputMeasure::Height ? sat(lowerer_.own_height(context, use))
                                       : measure(which, 0, context.uv, use);
}

}  // namespace tilewright
