// What a Layer's `material` may be: a Material, a texture, a Tile, a coating or a graph.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "compiler/channels/picture.hpp"
#include "compiler/formats/graph.hpp"
#include "compiler/project/configure.hpp"
#include "compiler/recipe/layers.hpp"
#include "compiler/stack/paint.hpp"

namespace tilewright {
namespace {

using ir::Value;
using Metres = std::array<double, 2>;

/// How something repeats across its LayerSite.
struct Repeats {
  LayerSite site;
  Metres tiling;
  Metres metres;  // of each

  /// Something that has a size of its own keeps to that as nearly as whole repeats can, unless there is a
  /// `tiling`.
  explicit Repeats(const LayerSite& where, const Block* tile = nullptr) : site(where) {
    const Metres space = host().metres(site.mapping[key::kSpace]);
    for (std::size_t axis = 0; axis < 2; ++axis) {
      const double span = space.at(axis) * site.region.size().at(axis);
      const bool fits =
          tile != nullptr && !site.mapping[key::kTiling].given &&
          (axis == 0 ? across(tile->get(key::kWrap)) : down(tile->get(key::kWrap))) != ir::Wrap::Clamp;
      tiling.at(axis) = fits ? std::max(1.0, std::round(span / coverage_of(*tile).at(axis)))
                             : site.mapping.get(key::kTiling).at(axis);
      metres.at(axis) = span / tiling.at(axis);
    }
  }

  [[nodiscard]] RecipeLowerer& host() const { return site.stack.lowerer(); }
  [[nodiscard]] Metres pixels() const {
    return {metres[0] * host().pixels_per_metre()[0], metres[1] * host().pixels_per_metre()[1]};
  }

  /// The unit of its space at a position of the stack, with `local` counted in repeats.
  [[nodiscard]] Unit place(ir::Point at) const {
    const Context context =
        site.mapping.is(BlockKind::Layer) ? site.stack.inside(site.level, at) : host().memo().fresh(at);
    Unit unit = host().domain(site.mapping[key::kSpace], context);
    unit.local = {unit.local.x * tiling[0], unit.local.y * tiling[1]};
    return unit;
  }

  /// One that has a pixel for each of the host's that a repeat spans.
  [[nodiscard]] ir::Canvas canvas(ir::Wrap wrap, double authored_width, int pixelate) const {
    const auto side = [](double count) {
      return static_cast<int>(std::clamp<double>(std::round(count), 1, kMaxSide));
    };
    const double scale = side(pixels()[0]) / authored_width;
    return {host().job().builder,
            side(pixels()[0]),
            side(pixels()[1]),
            wrap,
            scale,
            pixelate > 1 ? side(pixelate * scale) : 1};
  }

  /// The position on such a canvas.
  [[nodiscard]] ir::Point on(const ir::Canvas& own, ir::Point at) const {
    const ir::Point local = place(at).local;
    if (local == own.uv()) return local;
    const ir::Point uv = wrapped(local, own.wrap());
    const auto snapped = [&](Value x, double side) {
      return (floor(x * (side / own.pixelate())) + 0.5) * (own.pixelate() / side);
    };
    return own.pixelate() == 1 ? uv : ir::Point{snapped(uv.x, own.width()), snapped(uv.y, own.height())};
  }
};

/// A Tile that is being lowered as a Layer.
struct InnerTile {
  Palette palette;
  ir::Canvas canvas;
  RecipeLowerer lowerer;
  std::optional<LayerStack> stack;

  InnerTile(const Block& tile, RecipeLowerer& host, const ir::Canvas& on, Metres coverage,
            std::optional<Metres> density)
      : palette(tile[key::tile::kPalette].given ? palette_of(tile, host.job()) : host.environment().palette),
        canvas(on),
        lowerer(tile, host.job(), {palette, host.environment().fixed_time}, canvas, coverage, density) {}
};

LayerContent material_content(const Asset& material, const Repeats& repeats) {
  return {[=](ir::Point at) {
    return lower_material_at(*material.root(), repeats.place(at), repeats.host(), repeats.metres);
  }};
}

/// A texture is baked at its own size and repeats as a picture does on a mesh.
LayerContent texture_content(const Asset& texture, const Repeats& repeats) {
  const Picture picture(lower_stack_frame(texture, 0, repeats.host().job()), true, true,
                        texture.stack()->repeats() ? ir::Wrap::Repeat : ir::Wrap::Clamp, repeats.pixels());
  return {[=](ir::Point at) {
    return SurfaceValues::plain(picture.at(wrapped(repeats.place(at).local, ir::Wrap::Repeat)));
  }};
}

/// It shares the host's canvas, so that its filters see all of its Input.
LayerContent coating_content(const Asset& coating, const Repeats& repeats) {
  RecipeLowerer& host = repeats.host();
  const LayerSite& site = repeats.site;
  if (const Field& space = site.mapping[key::kSpace]; space.term.target != nullptr)
    host.job().diagnostics().report(Code::Conflict, space.span,
                                    "a coating lies just where its Input does, so it takes no 'space'");
  const auto inner = std::make_shared<InnerTile>(*coating.root(), host, host.canvas(), repeats.metres,
                                                 host.pixels_per_metre());
  const auto repeat = std::make_shared<Inset>(site.region.divided(repeats.tiling));
  inner->lowerer.lay_on(repeat->into(host.start().uv),
                        [repeat, &host](ir::Point at) { return host.on_canvas(repeat->out_of(at)); });
  const Field& own_depth = output_of(*coating.root())[key::output::kDepth];
  const double depth = own_depth.given && own_depth.number() > 0 ? own_depth.number() : site.stack.depth();
  LayerStack& stack = inner->stack.emplace(inner->lowerer, coating, depth, std::nullopt,
                                           LayerStack::Ground{&site.stack, site.level, repeat});
  const double scale = depth / site.stack.depth();
  return {[inner, repeat, &stack](ir::Point at) { return stack.finish(repeat->into(at)); },
          [repeat, &stack, scale](ir::Point at) { return stack.height(repeat->into(at)) * scale; }};
}

LayerContent tile_content(const Asset& tile, const Repeats& repeats, Span where) {
  const Block& root = *tile.root();
  const ir::Canvas canvas =
      repeats.canvas(root.get(key::kWrap), root.get(key::root::kSize)[0] * coverage_of(root)[0],
                     root.get(key::tile::kPixelate));
  const auto inner =
      std::make_shared<InnerTile>(root, repeats.host(), canvas, coverage_of(root), std::nullopt);
  LayerStack& stack = inner->stack.emplace(inner->lowerer, tile, output_of(root).get(key::output::kDepth));
  LayerContent content{[=, &stack](ir::Point at) { return stack.finish(repeats.on(inner->canvas, at)); }};
  if (!stack.has_height() || repeats.site.mapping[key::layer::kHeight].given) return content;
  const double scale = stack.depth() / repeats.site.stack.depth();
  if (scale > 1.001) {
    repeats.host().job().diagnostics().report(
        Code::Clamped, where,
        fmt::format("'{0}' is {1:g} m deep, so its top is cut off; give this Tile's Output 'depth = {1:g}', "
                    "or the Layer a 'height'",
                    tile.alias, stack.depth()));
  }
  content.height = [=, &stack](ir::Point at) { return stack.height(repeats.on(inner->canvas, at)) * scale; };
  return content;
}

LayerContent graph_content(const Asset& graph, const Repeats& repeats) {
  Job& job = repeats.host().job();
  const ir::Canvas canvas = repeats.canvas(graph.graph()->wrap, graph.graph()->size[0], 1);
  const std::vector<Job::Preview> previews = job.previews;
  const Channels channels = job.lower_graph(graph, job, canvas).channels;
  job.previews = previews;
  const auto read = [=](Value value, ir::Point at) {
    const ir::Point uv = repeats.on(canvas, at);
    return value.constant() || uv == canvas.uv() ? value : canvas.read(canvas.plane(value), uv);
  };
  const auto read_colour = [=](const Colour& colour, ir::Point at) {
    const Colour c = colour.to_linear();
    return Colour{read(c.r, at), read(c.g, at), read(c.b, at), read(c.a, at)};
  };
  LayerContent content;
  if (channels.height)
    content.height = [=, height = *channels.height](ir::Point at) { return read(height, at); };
  if (!channels.colour) return content;
  content.finish = [=, colour = *channels.colour](ir::Point at) {
    SurfaceValues finish = SurfaceValues::plain(read_colour(colour, at));
    if (channels.roughness) finish.roughness = read(*channels.roughness, at);
    if (channels.metalness) finish.metallic = read(*channels.metalness, at);
    if (channels.opacity) finish.opacity = read(*channels.opacity, at);
    if (channels.emissive) finish.glow = read_colour(*channels.emissive, at);
    return finish;
  };
  return content;
}

/// The holes of a Tile or a graph show what lies under it; but in a region they are the sheet's own.
LayerContent with_holes(LayerContent content, const LayerSite& site) {
  if (!content.finish) return content;
  const bool cuts = site.mapping[key::layer::kRegion].given;
  const auto whole = content.finish;
  if (!cuts) content.coverage = [=](ir::Point at) { return sat(whole(at).alpha()); };
  content.finish = [=](ir::Point at) {
    SurfaceValues finish = whole(at);
    finish.opacity = cuts ? std::optional(finish.alpha()) : std::nullopt;
    finish.colour.a = at.x.builder->f32(1);
    return finish;
  };
  return content;
}

bool may_open(const Asset& asset, Span where, Job& job) {
  constexpr std::size_t kDeepest = 16;
  constexpr std::size_t kStepsToOpen = 500;
  const std::vector<std::string>& open = job.open_layers;
  if (job.exhausted) return false;
  if (const auto repeat = std::ranges::find(open, asset.alias); repeat != open.end()) {
    job.diagnostics().report(Code::Cycle, where,
                             fmt::format("'{0}' is a Layer of itself: {1} -> {0}", asset.alias,
                                         fmt::join(repeat, open.end(), " -> ")));
    return false;
  }
  job.steps += kStepsToOpen;
  if (open.size() < kDeepest && job.steps <= Job::kBudget) return true;
  job.exhausted = true;
  job.diagnostics().report(Code::Limit, where,
                           open.size() < kDeepest ? "the recipe expands past 500,000 operations"
                                                  : "Tiles lie in each other's Layers more than 16 deep");
  return false;
}

}  // namespace

LayerContent content_of(const Field& alias, Wanted wanted, const LayerSite& site) {
  Job& job = site.stack.lowerer().job();
  LayerContent content{[](ir::Point at) { return SurfaceValues::plain(Colour::grey(at.x.builder->f32(0))); }};
  if (!alias.given) return content;
  std::optional<Asset> asset = inner_material(site.stack.tile(), alias.text);
  if (!asset) asset = job.project.resolve(alias.text, alias.span, wanted, job.result);
  if (!asset) return content;
  if (const Block* set = site.mapping.child(BlockKind::Set))
    asset = configured(*asset, set->settings, job.diagnostics());
  if (asset->kind() == AssetKind::Material) return material_content(*asset, Repeats(site));
  if (asset->kind() == AssetKind::Texture) return texture_content(*asset, Repeats(site));
  if (!may_open(*asset, alias.span, job)) return content;
  job.open_layers.push_back(asset->alias);
  if (asset->kind() == AssetKind::Graph) {
    content = with_holes(graph_content(*asset, Repeats(site)), site);
  } else if (has_coating_height(*asset->root())) {
    content = coating_content(*asset, Repeats(site, asset->root()));
  } else {
    content = with_holes(tile_content(*asset, Repeats(site, asset->root()), alias.span), site);
  }
  job.open_layers.pop_back();
  return content;
}

}  // namespace tilewright
