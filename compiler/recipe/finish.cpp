#include "compiler/recipe/finish.hpp"

#include "compiler/document/scope.hpp"

namespace tilewright {

using ir::Value;

Finish Finish::plain(const Colour& colour) {
  const Value zero = colour.r.builder->f32(0);
  const Value one = colour.r.builder->f32(1);
  return {.colour = colour, .roughness = one, .metallic = zero, .detail = zero};
}

Finish lower_surface(Fields& fields, const Block& surface, const Context& context) {
  Finish finish{.colour = fields.colour(surface["color"].term, context),
                .roughness = fields.scalar(surface["roughness"], context),
                .metallic = fields.scalar(surface["metallic"], context),
                .detail = fields.number(0),
                .strict = surface["palette"].text == "Strict"};
  if (surface["normal"].given) {
    finish.detail =
        (fields.scalar(surface["normal"], context) - 0.5) * (0.2 * surface["normal_strength"].number());
  }
  if (finish.strict) finish.colour = nearest(finish.colour, fields.job().use_palette());
  if (surface["opacity"].given) finish.opacity = fields.scalar(surface["opacity"], context);
  if (const Value emission = fields.scalar(surface["emission"], context); emission.constant() != 0.0F) {
    finish.glow = finish.colour.to_linear().map([&](Value channel) { return channel * emission; });
    finish.glow->a = fields.number(1);
  }
  return finish;
}

Finish mix(const Finish& under, const Finish& over, Value mask) {
  const Value zero = mask.builder->f32(0);
  const Value one = mask.builder->f32(1);
  Finish finish{.colour = mix(under.colour, over.colour, mask),
                .roughness = blend(under.roughness, over.roughness, mask),
                .metallic = blend(under.metallic, over.metallic, mask),
                .detail = blend(under.detail, over.detail, mask),
                .strict = under.strict && over.strict};
  if (under.opacity || over.opacity)
    finish.opacity = blend(under.opacity.value_or(one), over.opacity.value_or(one), mask);
  if (under.glow || over.glow) {
    const Colour dark{zero, zero, zero, one};
    finish.glow = mix(under.glow.value_or(dark), over.glow.value_or(dark), mask);
    finish.glow->a = one;
  }
  return finish;
}

Finish layered(const Finish& under, const Finish& over, Value mask) {
  if (over.opacity) return mix(under, over, mask);
  // The lesser and not the product, so that a picture masked by its own alpha is not faded twice.
  const bool is_opaque = over.colour.a.range().low >= 1;
  Finish finish = mix(under, over, is_opaque ? mask : min(mask, over.colour.a));
  finish.colour.a = under.colour.a;
  finish.opacity = under.opacity;
  return finish;
}

Channels channels_of(const Finish& finish) {
  return {.colour = finish.colour,
          .emissive = finish.glow,
          .opacity = finish.opacity.value_or(finish.roughness.builder->f32(1)),
          .roughness = finish.roughness,
          .metalness = finish.metallic};
}

std::optional<Colour> lower_shown_field(Fields& fields, const Context& context) {
  Job& job = fields.job();
  if (job.embedded_time) return std::nullopt;
  const Context in_unit = fields.memo().with_id(context, fields.no_id());
  for (const auto& block : fields.root().children) {
    if (!job.options.preview_every_node) break;
    if (Fields::is_scalar(*block))
      job.offer_preview(block->name, "out", Colour::grey(fields.named(*block, in_unit, block->span)), false);
    if (block->is("Color"))
      job.offer_preview(
          block->name, "color",
          fields.colour({.kind = Term::Kind::Field, .target = block.get(), .span = block->span}, in_unit),
          true);
  }
  if (job.options.field.empty()) return std::nullopt;
  const Source text("--field", job.options.field);
  const Scope scope{fields.root(), job.diagnostics()};
  const syntax::Expr expr = syntax::parse_value(Span::of(text, text.text()), job.diagnostics());
  if (const Block* field = scope.find(schema::Namespace::Field, expr.text());
      field != nullptr && field->is("Pattern")) {
    return Colour::grey(fields.named(*field, in_unit, expr.span));
  }
  if (scope.find(schema::Namespace::Colour, expr.text()) != nullptr)
    return fields.colour(read_colour_term(expr, scope), in_unit);
  return Colour::grey(fields.scalar(read_scalar(expr, scope), in_unit));
}

}  // namespace tilewright
