#pragma once
#include "compiler/recipe/lowerer.hpp"

namespace tilewright {

/// What a Surface gives at a pixel.
struct SurfaceValues {
  Colour colour;
  ir::Value roughness, metallic;
  std::optional<ir::Value> opacity;  ///< If the Surface gives it.
  std::optional<Colour> glow;        ///< The light that it emits, linear and opaque.
  ir::Value detail;                  ///< Added to the height to give the relief.
  bool strict = false;  ///< The colour comes from the palette, and a blend with other such must too.

  double emission_strength = 1;  ///< The most that `glow` can be.

  /// The colour's alpha times the opacity.
  [[nodiscard]] ir::Value alpha() const { return opacity ? *opacity * colour.a : colour.a; }

  /// Rough, opaque, unlit and smooth.
  static SurfaceValues plain(const Colour& colour);
};

/// With `kept`, what the Surface does not give stays as it is there.
SurfaceValues lower_surface(RecipeLowerer& lowerer, const Block& surface, const Context& context,
                            const std::optional<SurfaceValues>& kept = {});

/// A Material at `at.local`, with `at.id` as its current id. `metres` is what one repeat of it spans.
SurfaceValues lower_material_at(const Block& material, const Unit& at, RecipeLowerer& host,
                                std::array<double, 2> metres);

/// A Material by itself.
Channels material_channels(const Block& material, Job& job, const Environment& environment,
                           const ir::Canvas& canvas);

/// What each of a Tile's layers is, from the bottom.
std::vector<std::string> layer_names(const Block& tile);

/// Every channel, alpha included.
SurfaceValues mix(const SurfaceValues& under, const SurfaceValues& over, ir::Value mask);
/// A Layer. Unless it gives `opacity` it is paint: it shows no more than its colour's alpha lets it, and what
/// it lies on stays as opaque as it was.
SurfaceValues layered(const SurfaceValues& under, const SurfaceValues& over, ir::Value mask);

Colour lower_colorize(RecipeLowerer& lowerer, const Block& colorize, ir::Point at);

/// The colour, ORM and emission channels.
Channels channels_of(const SurfaceValues& finish);

/// Offers the named fields as previews, and returns what `Options::field` names, if it is set.
std::optional<Colour> lower_shown_field(RecipeLowerer& lowerer, const Context& context);

}  // namespace tilewright
