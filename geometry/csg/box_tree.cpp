#include "geometry/csg/box_tree.hpp"

namespace tilewright::csg {

void BoxTree::build(std::span<const Box> boxes) {
  nodes_.clear();
  leaves_.clear();
  for (std::uint32_t i = 0; i < boxes.size(); ++i) leaves_.push_back({boxes[i], i});
  if (!leaves_.empty()) add(leaves_);
}

Box BoxTree::add(std::span<Node> leaves) {
  constexpr std::size_t kMostLeaves = 8;
  const std::size_t branch = nodes_.size();
  nodes_.emplace_back();
  Box bounds = leaves[0].bounds;
  if (leaves.size() <= kMostLeaves) {
    std::ranges::sort(leaves, {}, &Node::index);
    for (const Node& leaf : leaves) {
      nodes_.push_back({leaf.bounds, leaf.index, static_cast<std::uint32_t>(nodes_.size() + 1)});
      bounds = bounds.hull(leaf.bounds);
    }
  } else {
    Box corners{bounds.low, bounds.low};
    for (const Node& leaf : leaves) corners = corners.hull({leaf.bounds.low, leaf.bounds.low});
    const auto extent = [&corners](std::size_t axis) { return corners.high[axis] - corners.low[axis]; };
    const std::size_t axis = std::ranges::max({std::size_t{0}, std::size_t{1}, std::size_t{2}}, {}, extent);
    const std::size_t half = leaves.size() / 2;
    std::ranges::nth_element(
        leaves, leaves.begin() + static_cast<std::ptrdiff_t>(half), {}, [axis](const Node& leaf) {
          return (std::int64_t{leaf.bounds.low[axis]} + leaf.bounds.high[axis]) * (std::int64_t{1} << 32) +
                 leaf.index;
        });
    bounds = add(leaves.first(half));
    bounds = bounds.hull(add(leaves.subspan(half)));
  }
  nodes_[branch] = {bounds, kBranch, static_cast<std::uint32_t>(nodes_.size())};
  return bounds;
}

}  // namespace tilewright::csg
