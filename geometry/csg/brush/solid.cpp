#include "geometry/csg/brush/solid.hpp"
#include <utility>

namespace tilewright::csg {
namespace {

Sides combined(Sides so_far, Operator operation, Sides member) {
  switch (operation) {
    case Operator::Add: return so_far | member;
    case Operator::Subtract: return so_far & ~member;
    case Operator::Intersect: return so_far & member;
    case Operator::Toggle: break;
  }
  return so_far ^ member;
}

}  // namespace

void Solid::add_node(Operator operation, bool is_brush) {
  const auto next = static_cast<std::uint32_t>(brushes_.size());
  const std::uint32_t before = std::exchange(nodes_[open_].last_member, nodes_.size());
  const std::uint32_t first_of_run =
      before != 0 && nodes_[before].operation == operation ? nodes_[before].first_of_run : next;
  nodes_.push_back({operation, is_brush, open_, next, next + 1, first_of_run, 0, nodes_[open_].intersects});
  if (operation == Operator::Intersect) ++nodes_[open_].intersects;
}

void Solid::open_group(Operator operation) {
  add_node(operation, false);
  open_ = static_cast<std::uint32_t>(nodes_.size() - 1);
}

void Solid::close_group() {
  nodes_[open_].end_brush = static_cast<std::uint32_t>(brushes_.size());
  open_ = nodes_[open_].parent;
}

void Solid::add_brush(Operator operation, std::span<const Facet> facets, const Box& bounds, int tag) {
  add_node(operation, true);
  brushes_.push_back({.first_facet = static_cast<std::uint32_t>(facets_.size()),
                      .facet_count = static_cast<std::uint32_t>(facets.size()),
                      .bounds = bounds,
                      .tag = tag,
                      .node = static_cast<std::uint32_t>(nodes_.size() - 1)});
  facets_.insert(facets_.end(), facets.begin(), facets.end());
}

// Inside an Add or a Subtract, nothing before it in its group matters, nor any member in an unbroken run of
// the same operation. A brush hides what the largest group that it lies wholly inside does.
void Solid::finish() {
  close_group();
  struct Later {
    std::uint32_t end_of_run = 0;
    Operator next = Operator::Toggle;
    bool only_adds = true;
  };
  std::vector<Later> of_group(nodes_.size());
  std::vector<Later> of_member(nodes_.size());
  for (std::size_t i = nodes_.size() - 1; i > 0; --i) {
    const Node& node = nodes_[i];
    Later& later = of_group[node.parent];
    if (node.operation != later.next) later.end_of_run = node.end_brush;
    later.next = node.operation;
    later.only_adds = later.only_adds && node.operation == Operator::Add;
    of_member[i] = later;
  }

  const auto adds = [](Operator operation) {
    return operation == Operator::Add || operation == Operator::Toggle;
  };
  for (Brush& brush : brushes_) {
    std::uint32_t top = brush.node;
    while (top != 0 && of_member[top].only_adds) top = nodes_[top].parent;
    const Node& node = nodes_[top];
    const bool paints = top != 0 && (node.operation == Operator::Add || node.operation == Operator::Subtract);
    brush.first_hidden = paints ? nodes_[node.parent].first_brush : node.first_brush;
    brush.end_hidden = paints ? of_member[top].end_of_run : node.end_brush;
    // Whether a Subtract owns a face depends on what was there before its run.
    brush.first_covered = node.operation == Operator::Subtract ? node.first_of_run : brush.first_hidden;
    brush.is_whole = top == 0;

    while (top != 0 && adds(nodes_[top].operation)) top = nodes_[top].parent;
    if (top == 0) bounds_ = bounds_ ? bounds_->hull(brush.bounds) : brush.bounds;
  }
}

Solid::Filling Solid::fill(std::uint32_t group, std::span<const Presence> present) const {
  Filling result;
  int intersects = 0;
  bool is_cut = false;  // a Subtract owns the face
  while (!present.empty()) {
    std::uint32_t index = brushes_[present[0].brush].node;
    while (nodes_[index].parent != group) index = nodes_[index].parent;
    const Node& member = nodes_[index];
    std::size_t count = 1;
    while (count < present.size() && present[count].brush < member.end_brush) ++count;
    const Filling own =
        member.is_brush ? Filling{present[0].sides, present[0].id} : fill(index, present.first(count));
    present = present.subspan(count);

    // An Intersect that is not present has cleared all that came before it.
    if (member.intersects_before > intersects) result.sides = 0;
    intersects = member.intersects_before + (member.operation == Operator::Intersect ? 1 : 0);
    const Sides sides = combined(result.sides, member.operation, own.sides);
    const bool has_facet = own.sides == kBehind || own.sides == kInFront;
    const bool subtracts = member.operation == Operator::Subtract;
    if (has_facet && (member.operation == Operator::Add || sides != result.sides || (subtracts && is_cut))) {
      result.id = own.id;
      is_cut = subtracts;
    }
    result.sides = sides;
  }
  if (nodes_[group].intersects > intersects) result.sides = 0;
  return result;
}

}  // namespace tilewright::csg
