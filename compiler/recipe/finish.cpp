#include "compiler/recipe/finish.hpp"

#include "compiler/document/scope.hpp"

namespace tilewright {

using ir::Value;

Finish Finish::plain(const Colour& colour) {
  const Value zero = colour.r.builder->f32(0);
  const Value one = colour.r.builder->f32(1);
  return {
      .colour = colour, .roughness = one, .metallic = zero, .opacity = one, .emission = zero, .detail = zero};
}

Finish lower_surface(Fields& fields, const Block& surface, const Context& context) {
  Finish finish{.colour = fields.colour(surface["color"].term, context),
                .roughness = fields.scalar(surface["roughness"], context),
                .metallic = fields.scalar(surface["metallic"], context),
                .opacity = fields.scalar(surface["opacity"], context),
                .emission = fields.scalar(surface["emission"], context),
                .detail = fields.number(0),
                .strict = surface["palette"].text == "Strict"};
  if (surface["normal"].given) {
    finish.detail =
        (fields.scalar(surface["normal"], context) - 0.5) * (0.2 * surface["normal_strength"].number());
  }
  if (finish.strict) finish.colour = nearest(finish.colour, fields.job().palette);
  return finish;
}

Finish mix(const Finish& under, const Finish& over, Value mask) {
  return {.colour = mix(under.colour, over.colour, mask),
          .roughness = blend(under.roughness, over.roughness, mask),
          .metallic = blend(under.metallic, over.metallic, mask),
          .opacity = blend(under.opacity, over.opacity, mask),
          .emission = blend(under.emission, over.emission, mask),
          .detail = blend(under.detail, over.detail, mask),
          .strict = under.strict && over.strict};
}

Channels channels_of(const Finish& finish) {
  Channels channels{.colour = finish.colour,
                    .opacity = finish.opacity,
                    .roughness = finish.roughness,
                    .metalness = finish.metallic};
  if (finish.emission.constant() != 0.0F) {
    channels.emissive =
        finish.colour.to_linear().map([&](Value channel) { return channel * finish.emission; });
  }
  return channels;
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
