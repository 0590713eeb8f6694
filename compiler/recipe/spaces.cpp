// The spaces that a field can be read in: the context's own, a unit's, or a Space block's.
#include <algorithm>
#include <cmath>
#include <ranges>

#include "compiler/recipe/patterns/generator.hpp"

namespace tilewright {

using ir::Value;

namespace {

/// Turns a point of a space that is `aspect` times as wide as it is tall, so that angles and lengths are
/// kept.
ir::Point turned_rigidly(ir::Point point, Value degrees, double aspect) {
  if (aspect == 1 || degrees.constant() == 0.0F) return turned(point, degrees);
  const ir::Point square = turned({point.x * aspect, point.y}, degrees);
  return {square.x / aspect, square.y};
}

bool is_nearly_whole(double x) { return std::abs(x - std::round(x)) < 1e-6; }

bool must_tile(RecipeLowerer& lowerer, const Block& space) {
  return space[key::kSpace].term.target == nullptr && lowerer.wrap() == ir::Wrap::Repeat &&
         !space[key::space::kPosition].given && !space[key::space::kSymmetry].given &&
         !space[key::space::kMirror].given && !space[key::kWrap].given;
}

/// Whether a rigid turn by an odd number of quarters leaves no whole number of the Space in the tile.
bool misfits(const Block& space, double degrees, double aspect) {
  const auto& scale = space.get(key::space::kScale);
  return is_nearly_whole(degrees / 90) && !is_nearly_whole(degrees / 180) && aspect != 1 &&
         !(is_nearly_whole(scale[0] / aspect) && is_nearly_whole(scale[1] * aspect));
}

/// The one angle that a rotation has all round the tile's edge, if the compiler can see that it has one.
std::optional<float> angle_along_edge(RecipeLowerer& lowerer, const Field& rotation, const Context& context) {
  constexpr std::array<std::array<double, 2>, 4> kProbes{{{0, 0.5}, {0.5, 1}, {1, 0.13}, {0.79, 0}}};
  std::optional<float> angle;
  for (const auto& [u, v] : kProbes) {
    const std::optional<float> here =
        lowerer.scalar(rotation, context.at({lowerer.number(u), lowerer.number(v)})).constant();
    if (!here || (angle && angle != here)) return std::nullopt;
    angle = here;
  }
  return angle;
}

/// The seams that the checker cannot see: those that depend on a field, or on the metres that the tile spans.
void warn_of_seam(RecipeLowerer& lowerer, const Block& space, const Context& context, double aspect) {
  const Field& rotation = space[key::space::kRotation];
  if (!rotation.given || !must_tile(lowerer, space) || !lowerer.first_visit(space)) return;
  const std::optional<float> angle = angle_along_edge(lowerer, rotation, context);
  Diagnostics& diagnostics = lowerer.job().diagnostics();
  if (!angle || !is_nearly_whole(*angle / 90)) {
    if (rotation.term.kind == Term::Kind::Number) return;
    diagnostics.report(
        Code::CannotTile, rotation.span,
        "a Global Space tiles only if it is turned by whole quarters all along the tile's edge");
  } else if (misfits(space, *angle, aspect)) {
    diagnostics.report(Code::CannotTile, rotation.span,
                       "the tile is not square, so after a quarter turn the Space does not fit it a whole "
                       "number of times; raise its 'scale'");
  }
}

/// The steps that repeat a part of a Space about its pivot, which is the origin here.
ir::Point folded(ir::Point point, const Block& space, double aspect) {
  if (const int sectors = space.get(key::space::kSymmetry); sectors > 1) {
    const Value sector = round(atan2_turns(point.x * aspect, -point.y) * sectors);
    point = turned_rigidly(point, sector * (-360.0 / sectors), aspect);
  }
  const MirrorAxes axes = space.get(key::space::kMirror);
  if (axes == MirrorAxes::X || axes == MirrorAxes::Both) point.x = abs(point.x);
  if (axes == MirrorAxes::Y || axes == MirrorAxes::Both) point.y = -abs(point.y);
  return point;
}

bool varies(const Field& pair) { return !pair.term.operands.empty(); }

}  // namespace

Unit lower_space(RecipeLowerer& lowerer, const Block& space, const Context& context) {
  Unit unit = lowerer.domain(space[key::kSpace], context);
  const Context inside = lowerer.enter(space[key::kSpace], context);
  ir::Point at = warped(lowerer, space, inside, unit.local);
  const Field& position = space[key::space::kPosition];
  if (position.given) at = lowerer.pair(position, inside.at(at));
  const std::array metres = lowerer.metres(space[key::kSpace]);
  const Value degrees = -lowerer.scalar(space[key::space::kRotation], inside);
  double aspect = metres[0] / metres[1];
  // A quarter turn that cannot be both rigid and seamless swaps the tile's sides instead.
  if (degrees.constant() && must_tile(lowerer, space) && misfits(space, *degrees.constant(), aspect))
    aspect = 1;
  const auto& pivot = space.get(key::space::kPivot);
  const ir::Point p = turned_rigidly(folded({at.x - pivot[0], at.y - pivot[1]}, space, metres[0] / metres[1]),
                                     degrees, aspect);
  warn_of_seam(lowerer, space, inside, aspect);
  const ir::Point scale = lowerer.pair(space[key::space::kScale], inside);
  const ir::Point offset = lowerer.pair(space[key::space::kOffset], inside);
  const auto scaled = [&](Value x, Value by, double centre) {
    return space[key::space::kPivot].given ? x * by + centre : (x + centre) * by;
  };
  unit.index = unit.inner =
      unit.local = {scaled(p.x, scale.x, pivot[0]) - offset.x, scaled(p.y, scale.y, pivot[1]) - offset.y};
  if (space[key::kWrap].given) unit.local = wrapped(unit.local, space.get(key::kWrap));
  if (varies(position) || varies(space[key::space::kScale]) || varies(space[key::space::kOffset]))
    lowerer.job().gradients.mark_bent(unit.local);
  return unit;
}

Value RecipeLowerer::metres_per(Value value) {
  return 1 / (job_.gradients.steepness(value) * (job_.gradients.pixel_width() * pixels_per_metre_[0]));
}

Value RecipeLowerer::unbent(Value distance, ir::Point at, std::array<double, 2> span) {
  // On a ridge a distance has no slope, but the space still has.
  return distance *
         min(metres_per(distance), 2 * max(metres_per(at.x) / span[0], metres_per(at.y) / span[1]));
}

[[gnu::noinline]] Value RecipeLowerer::pixel(const Context& context) {
  if (context.uv.x == canvas_.uv().x) return number(1.0 / canvas_.width());
  return job_.gradients.steepness(context.uv.x) * job_.gradients.pixel_width();
}

ir::Point warped(RecipeLowerer& lowerer, const Block& block, const Context& context, ir::Point position) {
  const Field& warp = block[key::kWarp];
  if (!warp.given) return position;
  const ir::Point elsewhere = wrapped({context.uv.x + 0.173, context.uv.y + 0.317}, lowerer.wrap());
  const double strength = 2 * block.get(key::kWarpAmount);
  const Value x = position.x + (lowerer.scalar(warp, context) - 0.5) * strength;
  return {x, position.y + (lowerer.scalar(warp, context.at(elsewhere)) - 0.5) * strength};
}

std::array<double, 2> RecipeLowerer::metres(const Field& space) const {
  std::vector<const Block*> chain;
  for (const Block* block = space.term.target; block != nullptr && chain.size() < kMaxNesting;
       block = (*chain.back())[key::kSpace].term.target) {
    if (block->is(BlockKind::Pattern) && block->children.empty()) break;
    chain.push_back(block->is(BlockKind::Pattern) ? block->children.front().get() : block);
  }
  std::array size = coverage_;
  for (const Block* block : std::views::reverse(chain)) {
    const Block& b = *block;
    const double stamp = b.is(GeneratorKind::Scatter)
                             ? (b.get(key::scatter::kSize)[0] + b.get(key::scatter::kSize)[1]) / 2
                             : 0;
    const std::array counts = b.is(BlockKind::Space)
                                  ? std::array{b.get(key::space::kScale)[0], b.get(key::space::kScale)[1]}
                                  : generator_of(b).counts(b, size);
    size = stamp > 0 ? std::array{stamp, stamp} : std::array{size[0] / counts[0], size[1] / counts[1]};
    if (b.is(GeneratorKind::Planks) && b.get(key::planks::kVertical)) std::swap(size[0], size[1]);
    for (double& side : size) side = std::clamp(side, 1e-9, 1e9);
  }
  return size;
}

}  // namespace tilewright
