#pragma once
#include "compiler/recipe/fields.hpp"

namespace tilewright {

/// What a Surface gives at a pixel.
struct Finish {
  Colour colour;
  ir::Value roughness, metallic;
  std::optional<ir::Value> opacity;  ///< If the Surface gives it.
  std::optional<Colour> glow;        ///< The light that it emits, linear and opaque.
  ir::Value detail;                  ///< Added to the height to give the relief.
  bool strict = false;  ///< The colour comes from the palette, and a blend with other such must too.

  /// Rough, opaque, unlit and smooth.
  static Finish plain(const Colour& colour);
};

Finish lower_surface(Fields& fields, const Block& surface, const Context& context);

/// A Material at `at.local`, with `at.id` as its current id. `metres` is what one repeat of it spans.
Finish lower_material_at(const Block& material, const Unit& at, Fields& host, std::array<double, 2> metres);

/// Every channel, alpha included.
Finish mix(const Finish& under, const Finish& over, ir::Value mask);
/// A Layer. Unless it gives `opacity` it is paint: it shows no more than its colour's alpha lets it, and what
/// it lies on stays as opaque as it was.
Finish layered(const Finish& under, const Finish& over, ir::Value mask);

/// The Tile's materials, blended; nothing if it has none.
std::optional<Finish> lower_materials(Fields& fields, const Asset& tile);

Colour lower_colorize(Fields& fields, const Block& colorize, ir::Value height);

/// The colour, ORM and emission channels.
Channels channels_of(const Finish& finish);

/// Offers the named fields as previews, and returns what `Options::field` names, if it is set.
std::optional<Colour> lower_shown_field(Fields& fields, const Context& context);

}  // namespace tilewright
