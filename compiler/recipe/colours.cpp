// Colour expressions.
#include "compiler/recipe/lowerer.hpp"

namespace tilewright {

using ir::Value;

Colour RecipeLowerer::named_colour(const Block& block, const Context& context, Span use) {
  if (block.is(BlockKind::Image)) return lower_image(*this, block, context, true);
  const auto values = memo_.lower(block, Memo::Aspect::Value, context, use, [&]() -> Memo::Result {
    const Rgba8 fixed = block[key::color::kNearest].given
                            ? nearest(block.get(key::color::kNearest), palette())
                            : block.get(key::color::kExact);
    const Colour c =
        block[key::color::kSource].given
            ? colour(block[key::color::kSource].term, enter(block[key::kSpace], context)).to_linear()
            : Colour::constant(job_.builder, fixed);
    return {c.r, c.g, c.b, c.a};
  });
  return values ? Colour{(*values)[0], (*values)[1], (*values)[2], (*values)[3]}
                : Colour::constant(job_.builder, {});
}

[[gnu::noinline]] Colour RecipeLowerer::colour_ramp(const Term& term, const Context& context) {
  const Value x = scalar(term.operands[0], context);
  std::vector<RampStop> stops;
  for (const Term& stop : std::span(term.operands).subspan(1))
    stops.push_back({stop.number, colour(stop, context)});
  return ramp(x, stops);
}

[[gnu::noinline]] Colour RecipeLowerer::colour_chain(const Term& term, const Context& context) {
  Colour result = either(term.operands[0], context).to_linear();
  bool has_alpha = term.operands[0].is_colour;
  for (const Term& operand : std::span(term.operands).subspan(1)) {
    const Colour next = either(operand, context).to_linear();
    if (job_.exhausted) break;
    const auto joined = [&](Value a, Value b) { return schema::apply_operator(operand.op, a, b); };
    result = {joined(result.r, next.r), joined(result.g, next.g), joined(result.b, next.b),
              has_alpha ? result.a : next.a};
    has_alpha = has_alpha || operand.is_colour;
  }
  return result;
}

[[gnu::noinline]] Value RecipeLowerer::colour_channel(const Term& term, const Context& context) {
  const Colour c = colour(term.operands[0], context).to_encoded();
  switch (term.channel->channel) {
    case schema::Channel::Red: return c.r;
    case schema::Channel::Green: return c.g;
    case schema::Channel::Blue: return c.b;
    case schema::Channel::Alpha: return c.a;
    default: return luma(c);
  }
}

Colour RecipeLowerer::colour_value(const Term& term, const Context& context) {
  const auto level = [&](std::size_t i) { return scalar(term.operands[i], context); };
  switch (term.kind) {
    case Term::Kind::Field: return named_colour(*term.target, context, term.span);
    case Term::Kind::Ramp: return colour_ramp(term, context);
    case Term::Kind::Chain: return colour_chain(term, context);
    case Term::Kind::Call: return inlined(term, context);
    case Term::Kind::Argument: return argument(term, context);
    case Term::Kind::Input: return input_.colour ? input_.colour(context) : Colour::grey(number(0.5));
    case Term::Kind::Baked: return baked_(static_cast<schema::BakedMap>(term.integer));
    case Term::Kind::Components: return {sat(level(0)), sat(level(1)), sat(level(2)), number(1), true};
    default: break;
  }
  const Colour first = colour(term.operands[0], context);
  if (term.kind == Term::Kind::Nearest) return nearest(first, palette());
  if (term.kind == Term::Kind::Hsl) {
    const std::array shift{level(1), level(2), level(3)};
    return shifted_in_hsl(first, shift[0], shift[1], shift[2]);
  }
  const Colour second = colour(term.operands[1], context);
  return term.kind == Term::Kind::Over ? over(first, second) : mix(first, second, sat(level(2)));
}

Colour RecipeLowerer::colour(const Term& term, const Context& context) {
  if (term.kind == Term::Kind::Colour || too_deep(term.span))
    return Colour::constant(job_.builder, term.colour);
  ++job_.depth;
  const Colour result = colour_value(term, context);
  --job_.depth;
  return result;
}

}  // namespace tilewright
