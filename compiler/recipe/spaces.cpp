// The spaces that a field can be read in: the context's own, a unit's, or a Space block's.
#include <algorithm>
#include <ranges>

#include "compiler/recipe/patterns/generator.hpp"

namespace tilewright {

using ir::Value;

Unit lower_space(Fields& fields, const Block& space, const Context& context) {
  Unit unit = fields.domain(space["space"], context);
  const Context inside = fields.enter(space["space"], context);
  const ir::Point at = warped(fields, space, inside, unit.local);
  const ir::Point p = turned({at.x - 0.5, at.y - 0.5}, -fields.scalar(space["rotation"], inside));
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
