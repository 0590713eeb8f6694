#include "compiler/recipe/surface.hpp"

#include "compiler/document/scope.hpp"

namespace tilewright {

using ir::Value;

namespace {

std::optional<Colour> glow_of(RecipeLowerer& lowerer, const Block& surface, const Colour& base,
                              const Context& context) {
  const Field& emission = surface[key::surface::kEmission];
  const bool has_own = emission.term.is_colour;
  const Colour colour =
      has_own ? lowerer.colour(emission.term, context).to_linear().map(ir::sat) : base.to_linear();
  const Value amount =
      (has_own ? colour.a : lowerer.scalar(emission, context)) * surface.get(key::surface::kEmissionStrength);
  if (amount.constant() == 0.0F) return std::nullopt;
  return Colour{colour.r * amount, colour.g * amount, colour.b * amount, lowerer.number(1)};
}

}  // namespace

SurfaceValues SurfaceValues::plain(const Colour& colour) {
  const Value zero = colour.r.builder->f32(0);
  const Value one = colour.r.builder->f32(1);
  return {.colour = colour, .roughness = one, .metallic = zero, .detail = zero};
}

SurfaceValues lower_surface(RecipeLowerer& lowerer, const Block& surface, const Context& context,
                            const std::optional<SurfaceValues>& kept) {
  const auto gives = [&](schema::AnyKey field) { return !kept || surface[field].given; };
  const Field& colour = surface[key::surface::kColor];
  SurfaceValues finish = kept.value_or(SurfaceValues::plain(Colour::grey(lowerer.number(0))));
  if (colour.given) finish.colour = lowerer.colour(colour.term, context);
  if (gives(key::surface::kRoughness))
    finish.roughness = lowerer.scalar(surface[key::surface::kRoughness], context);
  if (gives(key::surface::kMetallic))
    finish.metallic = lowerer.scalar(surface[key::surface::kMetallic], context);
  if (colour.given || gives(key::surface::kPalette))
    finish.strict = surface.get(key::surface::kPalette) == PaletteUse::Strict;
  if (surface[key::surface::kNormal].given) {
    finish.detail = (lowerer.scalar(surface[key::surface::kNormal], context) - 0.5) *
                    (0.2 * surface.get(key::surface::kNormalStrength));
  }
  if (finish.strict) finish.colour = nearest(finish.colour, lowerer.palette());
  if (surface[key::surface::kOpacity].given)
    finish.opacity = lowerer.scalar(surface[key::surface::kOpacity], context);
  if (gives(key::surface::kEmission)) {
    finish.glow = glow_of(lowerer, surface, finish.colour, context);
    finish.emission_strength = finish.glow ? std::max(1.0, surface.get(key::surface::kEmissionStrength)) : 1;
  }
  return finish;
}

SurfaceValues mix(const SurfaceValues& under, const SurfaceValues& over, Value mask) {
  const Value zero = mask.builder->f32(0);
  const Value one = mask.builder->f32(1);
  SurfaceValues finish{.colour = mix(under.colour, over.colour, mask),
                       .roughness = blend(under.roughness, over.roughness, mask),
                       .metallic = blend(under.metallic, over.metallic, mask),
                       .detail = blend(under.detail, over.detail, mask),
                       .strict = under.strict && over.strict,
                       .emission_strength = std::max(under.emission_strength, over.emission_strength)};
  if (under.opacity || over.opacity)
    finish.opacity = blend(under.opacity.value_or(one), over.opacity.value_or(one), mask);
  if (under.glow || over.glow) {
    const Colour dark{zero, zero, zero, one};
    finish.glow = mix(under.glow.value_or(dark), over.glow.value_or(dark), mask);
    finish.glow->a = one;
  }
  return finish;
}

SurfaceValues layered(const SurfaceValues& under, const SurfaceValues& over, Value mask) {
  if (over.opacity) return mix(under, over, mask);
  // The lesser and not the product, so that a picture masked by its own alpha is not faded twice.
  const bool is_opaque = over.colour.a.range().low >= 1;
  SurfaceValues finish = mix(under, over, is_opaque ? mask : min(mask, over.colour.a));
  finish.colour.a = under.colour.a;
  finish.opacity = under.opacity;
  return finish;
}

Channels channels_of(const SurfaceValues& finish) {
  return {.colour = finish.colour,
          .emissive = finish.glow,
          .opacity = finish.opacity.value_or(finish.roughness.builder->f32(1)),
          .roughness = finish.roughness,
          .metalness = finish.metallic,
          .emission_strength = finish.emission_strength};
}

std::optional<Colour> lower_shown_field(RecipeLowerer& lowerer, const Context& context) {
  Job& job = lowerer.job();
  if (lowerer.environment().fixed_time) return std::nullopt;
  const Context in_unit = lowerer.memo().with_id(context, lowerer.no_id());
  for (const auto& block : lowerer.root().children) {
    if (!job.options.preview_every_node) break;
    if (RecipeLowerer::is_scalar(*block))
      job.offer_preview(block->name, "out", Colour::grey(lowerer.named(*block, in_unit, block->span)), false);
    if (block->is(BlockKind::Color))
      job.offer_preview(
          block->name, "color",
          lowerer.colour({.kind = Term::Kind::Field, .target = block.get(), .span = block->span}, in_unit),
          true);
  }
  if (job.options.field.empty()) return std::nullopt;
  const Source text("--field", job.options.field);
  const Scope scope{lowerer.root(), job.diagnostics()};
  const syntax::Expr expr = syntax::parse_value(Span::of(text, text.text()), job.diagnostics());
  if (const Block* field = scope.find(schema::Namespace::Field, expr.text());
      field != nullptr && field->is(BlockKind::Pattern)) {
    return Colour::grey(lowerer.named(*field, in_unit, expr.span));
  }
  if (scope.find(schema::Namespace::Colour, expr.text()) != nullptr)
    return lowerer.colour(read_colour_term(expr, scope), in_unit);
  return Colour::grey(lowerer.scalar(read_scalar(expr, scope), in_unit));
}

}  // namespace tilewright
