#include "geometry/csg/brush/monotone.hpp"

#include <optional>
#include <stdexcept>

namespace tilewright::csg {

void MonotoneSweep::triangulate(const Wireframe::Face& face, std::span<const std::uint32_t> vertices,
                                std::span<const FlatPoint> flat, std::vector<std::uint32_t>& triangles) {
  vertices_ = vertices;
  flat_ = flat;
  triangles_ = &triangles;
  links_.clear();
  borders_.clear();
  std::uint32_t from = 0;
  for (const Wireframe::Edge& edge : face.edges) {
    if (vertices[from] != edge.from) ++from;
    const auto to =
        static_cast<std::uint32_t>(std::ranges::lower_bound(vertices, edge.to) - vertices.begin());
    borders_.push_back(from < to ? Border{from, to, edge.bound} : Border{to, from, opposite(edge.bound)});
  }
  std::ranges::sort(borders_, {}, &Border::start);
  auto first = borders_.begin();
  for (std::uint32_t vertex = 0; vertex < vertices.size(); ++vertex) {
    const auto end =
        std::find_if(first, borders_.end(), [vertex](const Border& each) { return each.start != vertex; });
    visit(vertex, {first, end});
    first = end;
  }
  if (!spans_.empty()) throw std::logic_error("a face of the CSG is not closed");
}

bool MonotoneSweep::is_left_of(std::uint32_t vertex, const Border& border) const {
  return wireframe_.planes.side(wireframe_.corners[vertices_[vertex]], border.leftward) < 0;
}

void MonotoneSweep::visit(std::uint32_t vertex, std::span<Border> starting) {
  const auto first = std::ranges::partition_point(
      spans_, [&](const Span& span) { return span.right.end != vertex && !is_left_of(vertex, span.right); });
  // The spans that go on, to the left of the vertex and to its right. Each has lost one border.
  std::optional<Span> on_left;
  std::optional<Span> on_right;
  auto end = first;
  for (; end != spans_.end() && (end->left.end == vertex || !is_left_of(vertex, end->left)); ++end) {
    const Span& span = *end;
    if (span.left.end == vertex && span.right.end == vertex) {
      close(span.chain, vertex);
      close(span.right_chain, vertex);
    } else if (span.left.end == vertex) {
      on_right = {.right = span.right, .chain = pass_on_left(span, vertex)};
    } else if (span.right.end == vertex) {
      on_left = {.left = span.left, .chain = pass_on_right(span, vertex)};
    } else {
      const auto [left, right] = divide(span, vertex);
      on_left = {.left = span.left, .chain = left};
      on_right = {.right = span.right, .chain = right};
    }
  }

  opened_.clear();
  if (starting.empty() && on_left && on_right) {
    opened_.push_back({on_left->left, on_right->right, on_left->chain, on_right->chain});
  } else {
    const std::size_t needed = (on_left ? 1 : 0) + (on_right ? 1 : 0);
    if (starting.size() < needed || (starting.size() - needed) % 2 != 0)
      throw std::logic_error("a face of the CSG crosses itself");
    std::ranges::sort(starting, [this](const Border& a, const Border& b) {
      return a.end != b.end && is_left_of(a.end, b);
    });
    std::size_t next = 0;
    if (on_left) opened_.push_back({on_left->left, starting[next++], on_left->chain});
    for (; next + 1 < starting.size(); next += 2)
      opened_.push_back({starting[next], starting[next + 1], begin(vertex)});
    if (on_right) opened_.push_back({starting[next], on_right->right, on_right->chain});
  }
  if (end - first == std::ssize(opened_)) {
    std::ranges::copy(opened_, first);
  } else {
    spans_.insert(spans_.erase(first, end), opened_.begin(), opened_.end());
  }
}

MonotoneSweep::Chain MonotoneSweep::pass_on_left(const Span& span, std::uint32_t vertex) {
  if (span.right_chain.top < 0) return extend(span.chain, vertex, false);
  close(span.chain, vertex);
  return extend(span.right_chain, vertex, false);
}

MonotoneSweep::Chain MonotoneSweep::pass_on_right(const Span& span, std::uint32_t vertex) {
  close(span.right_chain, vertex);
  return extend(span.chain, vertex, true);
}

std::pair<MonotoneSweep::Chain, MonotoneSweep::Chain> MonotoneSweep::divide(const Span& span,
                                                                            std::uint32_t vertex) {
  Chain left = span.chain;
  Chain right = span.right_chain;
  if (right.top < 0) {
    // A diagonal goes to the latest vertex, and a new polygon starts there on that vertex's side.
    right = begin(links_[left.top].vertex);
    if (!left.is_on_right) std::swap(left, right);
  }
  left = extend(left, vertex, true);
  return {left, extend(right, vertex, false)};
}

MonotoneSweep::Chain MonotoneSweep::begin(std::uint32_t vertex, int below, bool is_on_right) {
  links_.push_back({vertex, below});
  return {static_cast<int>(links_.size()) - 1, is_on_right};
}

MonotoneSweep::Chain MonotoneSweep::extend(Chain chain, std::uint32_t vertex, bool is_on_right) {
  int top = chain.top;
  if (chain.is_on_right != is_on_right) {
    close(chain, vertex);
    links_[top].below = -1;
  }
  for (; links_[top].below >= 0; top = links_[top].below) {
    const std::int64_t turn =
        twice_area(flat_[links_[links_[top].below].vertex], flat_[links_[top].vertex], flat_[vertex]);
    if (is_on_right ? turn <= 0 : turn >= 0) break;
    add_triangle(links_[top], vertex, is_on_right);
  }
  return begin(vertex, top, is_on_right);
}

void MonotoneSweep::close(Chain chain, std::uint32_t vertex) {
  for (int top = chain.top; top >= 0 && links_[top].below >= 0; top = links_[top].below)
    add_triangle(links_[top], vertex, chain.is_on_right);
}

void MonotoneSweep::add_triangle(const Link& upper, std::uint32_t vertex, bool is_on_right) {
  const std::uint32_t lower = links_[upper.below].vertex;
  triangles_->push_back(is_on_right ? lower : upper.vertex);
  triangles_->push_back(is_on_right ? upper.vertex : lower);
  triangles_->push_back(vertex);
}

}  // namespace tilewright::csg
