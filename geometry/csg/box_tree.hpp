#pragma once
#include <span>
#include <vector>

#include "geometry/csg/box.hpp"

namespace tilewright::csg {

/// Whether two boxes overlap or touch.
inline bool touch(const Box& a, const Box& b) {
  // One test of all the signs, since each alone is too hard to predict.
  return ((b.high[0] - a.low[0]) | (b.high[1] - a.low[1]) | (b.high[2] - a.low[2]) | (a.high[0] - b.low[0]) |
          (a.high[1] - b.low[1]) | (a.high[2] - b.low[2])) >= 0;
}

inline constexpr Box kEverywhere{{-(1 << 29), -(1 << 29), -(1 << 29)}, {1 << 29, 1 << 29, 1 << 29}};

/// A bounding volume hierarchy, for finding the boxes that touch another.
class BoxTree {
 public:
  /// Forgets the boxes that it had.
  void build(std::span<const Box> boxes);

  /// Calls `visit` with the index of each. Near boxes tend to come together, and the order is the same
  /// everywhere.
  template <class Visit>
  void for_each_touching(const Box& box, const Visit& visit) const {
    for (std::size_t i = 0; i < nodes_.size();) {
      const Node& node = nodes_[i];
      if (!touch(node.bounds, box)) {
        i = node.next;
        continue;
      }
      if (node.index != kBranch) visit(node.index);
      ++i;
    }
  }

 private:
  static constexpr std::uint32_t kBranch = ~0U;

  /// They are stored depth first.
  struct Node {
    Box bounds;
    std::uint32_t index = kBranch;
    std::uint32_t next = 0;  // the node after all of its descendants
  };

  Box add(std::span<Node> leaves);

  std::vector<Node> nodes_;
  std::vector<Node> leaves_;
};

}  // namespace tilewright::csg
