#include "compiler/recipe/fields.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace tilewright {
namespace {

using ir::Value;
using Aspect = Memo::Aspect;
using Kind = Term::Kind;

/// `Pow(x - 0.5, 2)` is not the square that it looks like.
[[gnu::noinline]] void check_power(const Term& term, std::span<const Value> arguments, Diagnostics& diagnostics) {
  const float exponent = arguments[1].constant().value_or(0);
  const ir::Range base = arguments[0].range();
  if (exponent >= 2 && exponent == std::floor(exponent) && base.bounded() && base.low < -1e-3F) {
    diagnostics.report(Code::NegativeBase, term.operands[0].span, "this can be negative, which Pow counts as 0; use Abs, or multiply it out");
  }
}

}  // namespace

ir::Wrap wrap_of(const Field& field) {
  return field.text == "Clamp" ? ir::Wrap::Clamp : field.text == "Mirror" ? ir::Wrap::Mirror : ir::Wrap::Repeat;
}

Fields::Fields(const Block& root, Job& job, const ir::Canvas& canvas, std::array<double, 2> coverage)
    : root_(root),
      job_(job),
      canvas_(canvas),
      memo_(job),
      wrap_(wrap_of(root["wrap"])),
      coverage_(coverage),
      seed_(hash(job.builder.u64(root["seed"].seed ^ job.options.seed.value_or(0)))) {}

/// Brackets and references are each limited, but their product must fit the stack too.
[[gnu::noinline]] bool Fields::too_deep(Span where) {
  constexpr int kDeepest = 2048;
  if (!job_.exhausted && (job_.depth >= kDeepest || job_.builder.nodes().size() > 2 * Job::kBudget)) {
    job_.exhausted = true;
    job_.diagnostics().report(Code::Limit, where,
                              job_.depth >= kDeepest ? "expressions and references nest more than 2,048 levels deep in all"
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
    case Kind::Field: return term.channel != nullptr ? channel(term, context) : named(*term.target, context, term.span);
    case Kind::Function: return call(term, context);
    case Kind::Random: return random(term, context);
    case Kind::Negate: return -scalar(term.operands[0], context);
    case Kind::Chain: return chain(term, context);
    default: return number(term.number);
  }
}

Value Fields::call(const Term& term, const Context& context) {
  std::vector<Value> arguments;
  arguments.reserve(term.operands.size());
  for (const Term& operand : term.operands) arguments.push_back(scalar(operand, context));
  if (term.function->name == "Pow") check_power(term, arguments, job_.diagnostics());
  return term.function->lower(arguments, {context.uv, job_.time()});
}

Value Fields::chain(const Term& term, const Context& context) {
  Value value = scalar(term.operands[0], context);
  for (const Term& operand : std::span(term.operands).subspan(1)) {
    const Value next = scalar(operand, context);
    if (job_.exhausted) break;
    const ir::Op op = operand.op == '+' ? ir::Op::Add : operand.op == '-' ? ir::Op::Subtract : operand.op == '*' ? ir::Op::Multiply : ir::Op::Divide;
    value = apply(op, {value, next});
  }
  return value;
}

Value Fields::random(const Term& term, const Context& context) {
  const Value draw = unit(hash(seed_ ^ std::rotl(term.integer, 23) ^ id(term.operands[0], context, true)));
  const Value low = scalar(term.operands[1], context);
  return lerp(low, scalar(term.operands[2], context), draw);
}

Value Fields::channel(const Term& term, const Context& context) {
  const Block& block = *term.target;
  if (block.is("Box")) return lower_box_distance(*this, block, context, term.span);
  const auto values = memo_.lower(block, Aspect::Value, context, term.span, [&] { return lower_pattern(*this, block, context); });
  return values ? values->at(term.channel - schema::channels().data()) : number(0);
}

Value Fields::named(const Block& block, const Context& context, Span use) {
  const auto values = memo_.lower(block, Aspect::Value, context, use, [&]() -> Memo::Result {
    if (block.is("Pattern")) return lower_pattern(*this, block, context);
    if (block.is("Noise")) return {lower_noise(*this, block, context)};
    if (block.is("Height")) return {lower_height(*this, block, context)};
    return {scalar(block["source"], context)};
  });
  return values ? values->front() : number(0);
}

Colour Fields::named_colour(const Block& block, const Context& context, Span use) {
  const auto values = memo_.lower(block, Aspect::Value, context, use, [&]() -> Memo::Result {
    const Rgba8 fixed = block["nearest"].given ? nearest(block["nearest"].colours[0], job_.options.palette) : block["exact"].colours[0];
    const Colour c = block["source"].given ? colour(block["source"].term, context).to_linear() : Colour::constant(job_.builder, fixed);
    return {c.r, c.g, c.b, c.a};
  });
  return values ? Colour{(*values)[0], (*values)[1], (*values)[2], (*values)[3]} : Colour::constant(job_.builder, {});
}

Colour Fields::colour(const Term& term, const Context& context) {
  if (term.kind == Kind::Colour || too_deep(term.span)) return Colour::constant(job_.builder, term.colour);
  ++job_.depth;
  Colour result = term.kind == Kind::Field ? named_colour(*term.target, context, term.span) : colour(term.operands[0], context);
  if (term.kind == Kind::Nearest) result = nearest(result, job_.options.palette);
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
    job_.diagnostics().report(Code::Unresolved, term.span, "there is no current unit here, so 'Id' means nothing; name a pattern's id, such as Wall.id");
  }
  return current.value_or(no_id());
}

Unit Fields::place(const Block& pattern, const Context& context, Span use) {
  if (const std::optional<Unit> bound = memo_.binding(context, &pattern)) return *bound;
  const auto values = memo_.lower(pattern, Aspect::Placement, context, use, [&]() -> Memo::Result {
    const Unit found = lower_placement(*this, pattern, context);
    return {found.id, found.local.x, found.local.y};
  });
  return values ? Unit{(*values)[0], {(*values)[1], (*values)[2]}} : Unit{no_id(), context.uv};
}

Unit Fields::domain(const Field& space, const Context& context) {
  return space.term.target != nullptr ? place(*space.term.target, context, space.span) : Unit{no_id(), context.uv};
}

Context Fields::enter(const Field& space, const Context& context) {
  if (space.term.target == nullptr) return context;
  const Unit unit = domain(space, context);
  return memo_.bound(memo_.with_id(context.at(unit.local), unit.id), space.term.target, unit);
}

void Fields::check_unused() {
  const Context context = memo_.with_id(start(), no_id());
  for (const auto& block : root_.children) {
    if (memo_.has_lowered(*block) && !block->is("Pattern")) continue;
    if (block->spec->names == schema::Namespace::Field) named(*block, context, block->span);
    if (block->spec->names == schema::Namespace::Colour) named_colour(*block, context, block->span);
  }
}

}  // namespace tilewright
