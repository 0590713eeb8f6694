#include "compiler/recipe/lowerer.hpp"
#include "compiler/ir/attributes.hpp"

#include <fmt/format.h>

namespace tilewright {
namespace {

using ir::Value;
using Aspect = Memo::Aspect;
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

RecipeLowerer::RecipeLowerer(const Block& root, Job& job, const Environment& environment,
                             const ir::Canvas& canvas, std::array<double, 2> coverage,
                             std::optional<std::array<double, 2>> pixels_per_metre)
    : root_(root),
      job_(job),
      environment_(environment),
      canvas_(canvas),
      memo_(job),
      wrap_(root.is(BlockKind::Export) ? canvas.wrap() : root.get(key::kWrap)),
      coverage_(coverage),
      pixels_per_metre_(
          pixels_per_metre.value_or(std::array{canvas.width() / coverage[0], canvas.height() / coverage[1]})),
      seed_(hash(job.builder.u64((root.is(BlockKind::Export) ? 1 : root.get(key::kSeed)) ^
                                 job.options.seed.value_or(0)))),
      grid_(canvas.uv()) {
  job.gradients.measure(canvas, {1 / pixels_per_metre_[0], 1 / pixels_per_metre_[1]});
}

void RecipeLowerer::lay_on(ir::Point grid, std::function<ir::Point(ir::Point)> to_canvas) {
  grid_ = grid;
  to_canvas_ = std::move(to_canvas);
}

Value RecipeLowerer::time() const {
  if (environment_.fixed_time) return job_.builder.f32(*environment_.fixed_time);
  const int frames = job_.result.info.frames;
  return job_.builder.make(ir::Op::Frame, {}, ir::Extent{frames}) / frames;
}

/// Brackets and references are each limited, but their product must fit the stack too.
[[gnu::noinline]] bool RecipeLowerer::too_deep(Span where) {
  constexpr int kDeepest = 2048;
  if (!job_.exhausted && (job_.depth >= kDeepest || job_.builder.nodes().size() > 2 * Job::kBudget ||
                          job_.steps > Job::kBudget)) {
    job_.exhausted = true;
    job_.diagnostics().report(Code::Limit, where,
                              job_.depth >= kDeepest
                                  ? "expressions and references nest more than 2,048 levels deep in all"
                                  : "the recipe expands past 500,000 operations");
  }
  return job_.exhausted;
}

Value RecipeLowerer::scalar(const Term& term, const Context& context) {
  if (too_deep(term.span)) return number(0);
  ++job_.depth;
  const Value value = term_value(term, context);
  --job_.depth;
  return value;
}

Value RecipeLowerer::scalar(const Field& field, const Context& context) {
  const schema::Bounds& bounds = field.spec->bounds;
  Value value = scalar(field.term, context);
  if (bounds.absolute) value = abs(value);
  if (!bounds.clamps) return value;
  return bounds.low == 0 && bounds.high == 1 ? sat(value) : clamp(value, bounds.low, bounds.high);
}

ir::Point RecipeLowerer::pair(const Field& field, const Context& context) {
  const std::vector<Term>& terms = field.term.operands;
  if (terms.empty()) return {number(field.numbers[0]), number(field.numbers[1])};
  return {scalar(terms[0], context), scalar(terms[1], context)};
}

Value RecipeLowerer::term_value(const Term& term, const Context& context) {
  switch (term.kind) {
    case Term::Kind::Field:
      return term.channel != nullptr ? channel(term, context) : named(*term.target, context, term.span);
    case Term::Kind::Function: return call(term, context);
    case Term::Kind::Random: return random(term, context);
    case Term::Kind::Negate: return -scalar(term.operands[0], context);
    case Term::Kind::Input:
      return input_.number
                 ? input_.number(static_cast<schema::InputMeasure>(term.integer), context, term.span)
                 : number(0.5);
    case Term::Kind::Baked: return baked_(static_cast<schema::BakedMap>(term.integer)).r;
    case Term::Kind::Call: return inlined(term, context).r;
    case Term::Kind::Argument: return argument(term, context).r;
    case Term::Kind::Channel: return colour_channel(term, context);
    case Term::Kind::Pixel: return pixel(context);
    case Term::Kind::Chain: return chain(term, context);
    case Term::Kind::Number: return number(term.number);
    case Term::Kind::Index:
    case Term::Kind::Cell:
    case Term::Kind::Host: refuse_placed(term); return number(0);
    case Term::Kind::Id:
    case Term::Kind::Colour:
    case Term::Kind::Nearest:
    case Term::Kind::ColourMix:
    case Term::Kind::Components:
    case Term::Kind::Hsl:
    case Term::Kind::Over:
    case Term::Kind::Ramp: break;
  }
  throw std::logic_error("the checker let a colour or an id stand for a number");
}

/// A Value that only the Geometry uses may read these.
[[gnu::noinline]] void RecipeLowerer::refuse_placed(const Term& term) {
  if (is_checking_unused_) return;
  job_.diagnostics().report(
      Code::Unresolved, term.span,
      fmt::format("a texture is the same wherever it is placed, so only Geometry and effects can read '{}'",
                  term.span.text()));
}

Value RecipeLowerer::call(const Term& term, const Context& context) {
  std::vector<Value> arguments;
  arguments.reserve(term.operands.size());
  for (const Term& operand : term.operands) arguments.push_back(scalar(operand, context));
  if (term.function->name == "Pow") check_power(term, arguments, job_.diagnostics());
  // A coating's position runs on from repeat to repeat, so that it can find its Input.
  const bool repeats = to_canvas_ && context.uv == grid_ && grid_ != canvas_.uv();
  return term.function->lower(arguments, {repeats ? wrapped(context.uv, wrap_) : context.uv, time(),
                                          term.function->name == "Hash" ? seed() : seed_});
}

Colour RecipeLowerer::either(const Term& term, const Context& context) {
  if (term.is_colour) return colour(term, context);
  const Value value = scalar(term, context);
  return {value, value, value, value};
}

[[gnu::noinline]] Colour RecipeLowerer::inlined(const Term& call, const Context& context) {
  ++job_.steps;
  Call frame{call, call_, std::vector<std::optional<Colour>>(call.operands.size())};
  call_ = &frame;
  const Colour result = either(call.body->term, context);
  call_ = frame.caller;
  return result;
}

[[gnu::noinline]] Colour RecipeLowerer::argument(const Term& term, const Context& context) {
  Call& frame = *call_;
  std::optional<Colour>& known = frame.arguments.at(term.integer);
  if (!known) {
    call_ = frame.caller;
    known = either(frame.term.operands[term.integer], context);
    call_ = &frame;
  }
  return *known;
}

Value RecipeLowerer::chain(const Term& term, const Context& context) {
  Value value = scalar(term.operands[0], context);
  for (const Term& operand : std::span(term.operands).subspan(1)) {
    const Value next = scalar(operand, context);
    if (job_.exhausted) break;
    value = schema::apply_operator(operand.op, value, next);
  }
  return value;
}

Value RecipeLowerer::random(const Term& term, const Context& context) {
  const Value draw = schema::random_draw(seed(), term.integer, id(term.operands[0], context, true));
  const Value low = scalar(term.operands[1], context);
  return lerp(low, scalar(term.operands[2], context), draw);
}

Value RecipeLowerer::channel(const Term& term, const Context& context) {
  const Block& block = *term.target;
  // The channels of one block share their work, so they are lowered together.
  const auto shared = [&](std::size_t index) {
    const auto values = memo_.lower(block, Aspect::Value, context, term.span, [&]() -> Memo::Result {
      if (block.is(BlockKind::Pattern)) return lower_pattern(*this, block, context);
      if (block.is(BlockKind::SdfField)) return lower_sdf_field(*this, block, context);
      const Colour c = lower_image(*this, block, context, false);
      return {c.r, c.g, c.b, c.a, luma(c)};
    });
    return values ? values->at(index) : number(0);
  };
  using schema::Channel;
  switch (term.channel->channel) {
    case Channel::Height:
    case Channel::Red:
    case Channel::SdfDistance: return shared(0);
    case Channel::Edge:
    case Channel::Green:
    case Channel::Coverage: return shared(1);
    case Channel::Center:
    case Channel::Blue: return shared(2);
    case Channel::Distance:
    case Channel::Alpha: return shared(3);
    case Channel::Luma: return shared(4);
    case Channel::U: return place(block, context, term.span).inner.x;
    case Channel::V: return place(block, context, term.span).inner.y;
    case Channel::Column: return place(block, context, term.span).index.x;
    case Channel::Row: return place(block, context, term.span).index.y;
    case Channel::FootprintDistance:
    case Channel::WallDistance:
    case Channel::Index: break;
  }
  return lower_solid_distance(*this, block, context, term.span,
                              term.channel->channel == Channel::FootprintDistance);
}

bool RecipeLowerer::is_scalar(const Block& block) {
  return block.is(BlockKind::Noise) || block.is(BlockKind::Pattern) || block.is(BlockKind::Height) ||
         block.is(BlockKind::Value);
}

Value RecipeLowerer::own_height(const Context& context, Span use) {
  static const Block kHeight{.spec = &schema::value(), .name = "Input.height"};
  const auto values = memo_.lower(kHeight, Aspect::Value, context, use,
                                  [&] { return Memo::Result{lower_own_height(*this, context)}; });
  return values ? values->front() : number(0);
}

Value RecipeLowerer::named(const Block& block, const Context& context, Span use) {
  if (const auto found = bound_.find(&block); found != bound_.end()) {
    return context.uv == canvas_.uv() ? found->second
                                      : canvas_.read(canvas_.plane(found->second), context.uv);
  }
  const auto values = memo_.lower(block, Aspect::Value, context, use, [&]() -> Memo::Result {
    if (block.is(BlockKind::Pattern)) return lower_pattern(*this, block, context);
    if (block.is(BlockKind::Noise)) return {lower_noise(*this, block, context)};
    const Context inside = enter(block[key::kSpace], context);
    if (block.is(BlockKind::Height)) return {lower_height(*this, block, inside)};
    return {scalar(block[key::value::kSource], inside)};
  });
  return values ? values->front() : number(0);
}

Value RecipeLowerer::id(const Term& term, const Context& context, bool required) {
  if (term.kind != Term::Kind::Id) return no_id();
  if (term.target != nullptr && term.target->holds_solids()) {
    refuse_placed(term);
    return no_id();
  }
  if (term.target != nullptr) return place(*term.target, context, term.span).id;
  const std::optional<Value> current = memo_.current_id(context);
  if (!current && required) {
    job_.diagnostics().report(
        Code::Unresolved, term.span,
        "there is no current unit here, so 'Id' means nothing; name a pattern's id, such as Wall.id");
  }
  return current.value_or(no_id());
}

Unit RecipeLowerer::place(const Block& pattern, const Context& context, Span use) {
  if (const std::optional<Unit> bound = memo_.binding(context, &pattern)) return *bound;
  const auto values = memo_.lower(pattern, Aspect::Placement, context, use, [&]() -> Memo::Result {
    const Unit u = pattern.is(BlockKind::Space) ? lower_space(*this, pattern, context)
                                                : lower_placement(*this, pattern, context);
    return {u.id, u.local.x, u.local.y, u.inner.x, u.inner.y, u.index.x, u.index.y};
  });
  if (!values) return {no_id(), context.uv, context.uv, context.uv};
  const Memo::Result& v = *values;
  return {v[0], {v[1], v[2]}, {v[3], v[4]}, {v[5], v[6]}};
}

Unit RecipeLowerer::domain(const Field& space, const Context& context) {
  return space.term.target != nullptr ? place(*space.term.target, context, space.span)
                                      : Unit{no_id(), context.uv};
}

Context RecipeLowerer::enter(const Field& space, const Context& context) {
  if (space.term.target == nullptr) return context;
  const Unit unit = domain(space, context);
  if (const Block& target = *space.term.target; target.is(BlockKind::Space)) {
    // A cycle among Spaces has been reported by now, and must not be followed.
    if (job_.diagnostics().has_errors()) return memo_.with_id(context.at(unit.local), unit.id);
    return memo_.bound(enter(target[key::kSpace], context).at(unit.local), &target, unit);
  }
  return memo_.bound(memo_.with_id(context.at(unit.local), unit.id), space.term.target, unit);
}

void RecipeLowerer::check_unused() {
  is_checking_unused_ = true;
  const Context context = memo_.with_id(start(), no_id());
  for (const auto& block : root_.children) {
    if (memo_.has_lowered(*block) && !block->is(BlockKind::Pattern)) continue;
    if (is_scalar(*block)) named(*block, context, block->span);
    if (block->is(BlockKind::Space)) place(*block, context, block->span);
    if (block->is(BlockKind::Image)) lower_image(*this, *block, context, false);
    if (block->is(BlockKind::SdfField)) lower_sdf_field(*this, *block, context);
    if (block->spec->names == schema::Namespace::Colour) named_colour(*block, context, block->span);
  }
}

}  // namespace tilewright
