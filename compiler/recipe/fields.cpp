#include "compiler/recipe/fields.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tilewright {
namespace {

using ir::Value;
using Aspect = Memo::Aspect;
using Kind = Term::Kind;

/// `Pow(x - 0.5, 2)` is not the square that it looks like.
[[gnu::noinline]] void check_power(const Term& term, std::span<const Value> arguments,
                                   Diagnostics& diagnostics) {
  const float exponent = arguments[1].constant().value_or(0);
  const ir::Range base = arguments[0].range();
  if (exponent >= 2 && exponent == std::floor(exponent) && base.bounded() && base.low < -1e-3F) {
    diagnostics.report(Code::NegativeBase, term.operands[0].span,
                       "this can be negative, which Pow counts as 0; use Abs, or multiply it out");
  }
}

}  // namespace

ir::Wrap wrap_of(const Field& field) {
  return field.text == "Clamp"    ? ir::Wrap::Clamp
         : field.text == "Mirror" ? ir::Wrap::Mirror
                                  : ir::Wrap::Repeat;
}

Fields::Fields(const Block& root, Job& job, const ir::Canvas& canvas, std::array<double, 2> coverage,
               std::optional<std::array<double, 2>> pixels_per_metre)
    : root_(root),
      job_(job),
      canvas_(canvas),
      memo_(job),
      wrap_(wrap_of(root["wrap"])),
      coverage_(coverage),
      pixels_per_metre_(
          pixels_per_metre.value_or(std::array{canvas.width() / coverage[0], canvas.height() / coverage[1]})),
      seed_(hash(job.builder.u64(root["seed"].seed ^ job.options.seed.value_or(0)))) {}

/// Brackets and references are each limited, but their product must fit the stack too.
[[gnu::noinline]] bool Fields::too_deep(Span where) {
  constexpr int kDeepest = 2048;
  if (!job_.exhausted && (job_.depth >= kDeepest || job_.builder.nodes().size() > 2 * Job::kBudget)) {
    job_.exhausted = true;
    job_.diagnostics().report(Code::Limit, where,
                              job_.depth >= kDeepest
                                  ? "expressions and references nest more than 2,048 levels deep in all"
                                  : "the recipe expands past 500,000 operations");
  }
  return job_.exhausted;
}

Value Fields::scalar(const Term& term, const Context& context) {
  if (too_deep(term.span)) return number(0);
  ++job_.depth;
  const Value value = term_value(term, context);
  --job_.depth;
  return value;
}

Value Fields::scalar(const Field& field, const Context& context) {
  const schema::Bounds& bounds = field.spec->bounds;
  Value value = scalar(field.term, context);
  if (bounds.absolute) value = abs(value);
  if (!bounds.clamps) return value;
  return bounds.low == 0 && bounds.high == 1 ? sat(value) : clamp(value, bounds.low, bounds.high);
}

Value Fields::term_value(const Term& term, const Context& context) {
  switch (term.kind) {
    case Kind::Field:
      return term.channel != nullptr ? channel(term, context) : named(*term.target, context, term.span);
    case Kind::Function: return call(term, context);
    case Kind::Random: return random(term, context);
    case Kind::Negate: return -scalar(term.operands[0], context);
    case Kind::Height: return final_height(context, term.span);
    case Kind::Chain: return chain(term, context);
    default: return number(term.number);
  }
}

Value Fields::call(const Term& term, const Context& context) {
  std::vector<Value> arguments;
  arguments.reserve(term.operands.size());
  for (const Term& operand : term.operands) arguments.push_back(scalar(operand, context));
  if (term.function->name == "Pow") check_power(term, arguments, job_.diagnostics());
  return term.function->lower(arguments,
                              {context.uv, job_.time(), term.function->name == "Hash" ? seed() : seed_});
}

Value Fields::chain(const Term& term, const Context& context) {
  Value value = scalar(term.operands[0], context);
  for (const Term& operand : std::span(term.operands).subspan(1)) {
    const Value next = scalar(operand, context);
    if (job_.exhausted) break;
    value = schema::apply_operator(operand.op, value, next);
  }
  return value;
}

Value Fields::random(const Term& term, const Context& context) {
  const Value draw = unit(hash(seed() ^ std::rotl(term.integer, 23) ^ id(term.operands[0], context, true)));
  const Value low = scalar(term.operands[1], context);
  return lerp(low, scalar(term.operands[2], context), draw);
}

Value Fields::channel(const Term& term, const Context& context) {
  const Block& block = *term.target;
  if (block.is("Box"))
    return lower_box_distance(*this, block, context, term.span, term.channel->name == "distance_xz");
  const auto index = static_cast<std::size_t>(
      term.channel - &*std::ranges::find(schema::channels(), block.spec->kind, &schema::ChannelSpec::owner));
  if (block.is("Pattern") && index >= 4) {
    const Unit unit = place(block, context, term.span);
    return std::array{unit.inner.x, unit.inner.y, unit.index.x, unit.index.y}.at(index - 4);
  }
  const auto values = memo_.lower(block, Aspect::Value, context, term.span, [&]() -> Memo::Result {
    if (block.is("Pattern")) return lower_pattern(*this, block, context);
    if (block.is("Sdf")) return lower_sdf_field(*this, block, context);
    const Colour c = lower_image(*this, block, context, false);
    return {c.r, c.g, c.b, c.a, c.r * 0.2126 + c.g * 0.7152 + c.b * 0.0722};
  });
  return values ? values->at(index) : number(0);
}

bool Fields::is_scalar(const Block& block) {
  return block.is("Noise") || block.is("Pattern") || block.is("Height") || block.is("Value");
}

Value Fields::final_height(const Context& context, Span use) {
  static const Block kHeight{.spec = &schema::value(), .name = "Input.height"};
  const auto values = memo_.lower(kHeight, Aspect::Value, context, use,
                                  [&] { return Memo::Result{lower_final_height(*this, context)}; });
  return values ? values->front() : number(0);
}

Value Fields::named(const Block& block, const Context& context, Span use) {
  if (const auto found = bound_.find(&block); found != bound_.end()) {
    return context.uv == canvas_.uv() ? found->second
                                      : canvas_.read(canvas_.plane(found->second), context.uv);
  }
  const auto values = memo_.lower(block, Aspect::Value, context, use, [&]() -> Memo::Result {
    if (block.is("Pattern")) return lower_pattern(*this, block, context);
    if (block.is("Noise")) return {lower_noise(*this, block, context)};
    if (block.is("Height")) return {lower_height(*this, block, context)};
    return {scalar(block["source"], context)};
  });
  return values ? values->front() : number(0);
}

Colour Fields::named_colour(const Block& block, const Context& context, Span use) {
  if (block.is("Image")) return lower_image(*this, block, context, true);
  const auto values = memo_.lower(block, Aspect::Value, context, use, [&]() -> Memo::Result {
    const Rgba8 fixed = block["nearest"].given ? nearest(block["nearest"].colours[0], job_.use_palette())
                                               : block["exact"].colours[0];
    const Colour c = block["source"].given ? colour(block["source"].term, context).to_linear()
                                           : Colour::constant(job_.builder, fixed);
    return {c.r, c.g, c.b, c.a};
  });
  return values ? Colour{(*values)[0], (*values)[1], (*values)[2], (*values)[3]}
                : Colour::constant(job_.builder, {});
}

Colour Fields::colour_ramp(const Term& term, const Context& context) {
  const Value x = scalar(term.operands[0], context);
  std::vector<RampStop> stops;
  for (const Term& stop : std::span(term.operands).subspan(1))
    stops.push_back({stop.number, colour(stop, context)});
  return ramp(x, stops);
}

Colour Fields::colour(const Term& term, const Context& context) {
  if (term.kind == Kind::Colour || too_deep(term.span)) return Colour::constant(job_.builder, term.colour);
  ++job_.depth;
  Colour result = term.kind == Kind::Field  ? named_colour(*term.target, context, term.span)
                  : term.kind == Kind::Ramp ? colour_ramp(term, context)
                                            : colour(term.operands[0], context);
  if (term.kind == Kind::Nearest) result = nearest(result, job_.use_palette());
  if (term.kind == Kind::ColourMix) {
    const Colour over = colour(term.operands[1], context);
    result = mix(result, over, sat(scalar(term.operands[2], context)));
  }
  --job_.depth;
  return result;
}

Value Fields::id(const Term& term, const Context& context, bool required) {
  if (term.kind != Kind::Id) return no_id();
  if (term.target != nullptr) return place(*term.target, context, term.span).id;
  const std::optional<Value> current = memo_.current_id(context);
  if (!current && required) {
    job_.diagnostics().report(
        Code::Unresolved, term.span,
        "there is no current unit here, so 'Id' means nothing; name a pattern's id, such as Wall.id");
  }
  return current.value_or(no_id());
}

Unit Fields::place(const Block& pattern, const Context& context, Span use) {
  if (const std::optional<Unit> bound = memo_.binding(context, &pattern)) return *bound;
  const auto values = memo_.lower(pattern, Aspect::Placement, context, use, [&]() -> Memo::Result {
    const Unit u =
        pattern.is("Space") ? lower_space(*this, pattern, context) : lower_placement(*this, pattern, context);
    return {u.id, u.local.x, u.local.y, u.inner.x, u.inner.y, u.index.x, u.index.y};
  });
  if (!values) return {no_id(), context.uv, context.uv, context.uv};
  const Memo::Result& v = *values;
  return {v[0], {v[1], v[2]}, {v[3], v[4]}, {v[5], v[6]}};
}

Unit Fields::domain(const Field& space, const Context& context) {
  return space.term.target != nullptr ? place(*space.term.target, context, space.span)
                                      : Unit{no_id(), context.uv};
}

Context Fields::enter(const Field& space, const Context& context) {
  if (space.term.target == nullptr) return context;
  const Unit unit = domain(space, context);
  if (const Block& target = *space.term.target; target.is("Space")) {
    // A cycle among Spaces has been reported by now, and must not be followed.
    if (job_.diagnostics().has_errors()) return memo_.with_id(context.at(unit.local), unit.id);
    return memo_.bound(enter(target["space"], context).at(unit.local), &target, unit);
  }
  return memo_.bound(memo_.with_id(context.at(unit.local), unit.id), space.term.target, unit);
}

void Fields::check_unused() {
  const Context context = memo_.with_id(start(), no_id());
  for (const auto& block : root_.children) {
    if (memo_.has_lowered(*block) && !block->is("Pattern")) continue;
    if (is_scalar(*block)) named(*block, context, block->span);
    if (block->is("Space")) place(*block, context, block->span);
    if (block->is("Image")) lower_image(*this, *block, context, false);
    if (block->is("Sdf")) lower_sdf_field(*this, *block, context);
    if (block->spec->names == schema::Namespace::Colour) named_colour(*block, context, block->span);
  }
}

}  // namespace tilewright
