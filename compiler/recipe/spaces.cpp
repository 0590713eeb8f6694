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

bool is_whole(double x) { return std::abs(x - std::round(x)) < 1e-6; }

bool must_tile(Fields& fields, const Block& space) {
  return space["space"].term.target == nullptr && fields.wrap() == ir::Wrap::Repeat;
}

/// Whether a rigid turn by an odd number of quarters leaves no whole number of the Space in the tile.
bool misfits(const Block& space, double degrees, double aspect) {
  const auto& scale = space["scale"].numbers;
  return is_whole(degrees / 90) && !is_whole(degrees / 180) && aspect != 1 &&
         !(is_whole(scale[0] / aspect) && is_whole(scale[1] * aspect));
}

/// The one angle that a rotation has all round the tile's edge, if the compiler can see that it has one.
std::optional<float> angle_along_edge(Fields& fields, const Field& rotation, const Context& context) {
  constexpr std::array<std::array<double, 2>, 4> kProbes{{{0, 0.5}, {0.5, 1}, {1, 0.13}, {0.79, 0}}};
  std::optional<float> angle;
  for (const auto& [u, v] : kProbes) {
    const std::optional<float> here =
        fields.scalar(rotation, context.at({fields.number(u), fields.number(v)})).constant();
    if (!here || (angle && angle != here)) return std::nullopt;
    angle = here;
  }
  return angle;
}

/// The seams that the checker cannot see: those that depend on a field, or on the metres that the tile spans.
void warn_of_seam(Fields& fields, const Block& space, const Context& context, double aspect) {
  const Field& rotation = space["rotation"];
  if (!rotation.given || !must_tile(fields, space) || !fields.first_visit(space)) return;
  const std::optional<float> angle = angle_along_edge(fields, rotation, context);
  Diagnostics& diagnostics = fields.job().diagnostics();
  if (!angle || !is_whole(*angle / 90)) {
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

}  // namespace

Unit lower_space(Fields& fields, const Block& space, const Context& context) {
  Unit unit = fields.domain(space["space"], context);
  const Context inside = fields.enter(space["space"], context);
  const ir::Point at = warped(fields, space, inside, unit.local);
  const std::array metres = fields.metres(space["space"]);
  const Value degrees = -fields.scalar(space["rotation"], inside);
  double aspect = metres[0] / metres[1];
  // A quarter turn that cannot be both rigid and seamless swaps the tile's sides instead.
  if (degrees.constant() && must_tile(fields, space) && misfits(space, *degrees.constant(), aspect))
    aspect = 1;
  const ir::Point p = turned_rigidly({at.x - 0.5, at.y - 0.5}, degrees, aspect);
  warn_of_seam(fields, space, inside, aspect);
  const auto& scale = space["scale"].numbers;
  const auto& offset = space["offset"].numbers;
  unit.index = unit.inner =
      unit.local = {(p.x + 0.5) * scale[0] - offset[0], (p.y + 0.5) * scale[1] - offset[1]};
  return unit;
}

ir::Point warped(Fields& fields, const Block& block, const Context& context, ir::Point position) {
  const Field& warp = block["warp"];
  if (!warp.given) return position;
  const ir::Point elsewhere{wrapped(context.uv.x + 0.173, fields.wrap()),
                            wrapped(context.uv.y + 0.317, fields.wrap())};
  const double strength = 2 * block["warp_amount"].number();
  const Value x = position.x + (fields.scalar(warp, context) - 0.5) * strength;
  return {x, position.y + (fields.scalar(warp, context.at(elsewhere)) - 0.5) * strength};
}

std::array<double, 2> Fields::metres(const Field& space) const {
  std::vector<const Block*> chain;
  for (const Block* block = space.term.target; block != nullptr && chain.size() < kMaxNesting;
       block = (*chain.back())["space"].term.target) {
    if (block->is("Pattern") && block->children.empty()) break;
    chain.push_back(block->is("Pattern") ? block->children.front().get() : block);
  }
  std::array size = coverage_;
  for (const Block* block : std::views::reverse(chain)) {
    const Block& b = *block;
    const double stamp = b.is("Scatter") ? (b["size"].numbers[0] + b["size"].numbers[1]) / 2 : 0;
    const std::array counts = b.is("Space") ? std::array{b["scale"].numbers[0], b["scale"].numbers[1]}
                                            : generator_of(b).counts(b, size);
    size = stamp > 0 ? std::array{stamp, stamp} : std::array{size[0] / counts[0], size[1] / counts[1]};
    if (b.is("Planks") && b["vertical"].flag()) std::swap(size[0], size[1]);
    for (double& side : size) side = std::clamp(side, 1e-9, 1e9);
  }
  return size;
}

}  // namespace tilewright
