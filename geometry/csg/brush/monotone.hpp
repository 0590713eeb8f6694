#pragma once
#include "geometry/csg/brush/wireframe.hpp"

namespace tilewright::csg {

/// A vertex of a face, rounded and seen along an axis from the air.
using FlatPoint = std::array<std::int64_t, 2>;

/// Twice the area of a triangle, positive if it is counter-clockwise.
inline std::int64_t twice_area(const FlatPoint& a, const FlatPoint& b, const FlatPoint& c) {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

/// Triangulates faces by a sweep, which divides each into monotone polygons and cuts triangles off those as
/// it goes (de Berg and others, Computational Geometry, chapter 3).
///
/// The exact corners decide the polygons. The rounded ones only choose among a polygon's triangulations, so
/// however rounding has bent a face, its triangles have exactly its edges for their boundary.
class MonotoneSweep {
 public:
  explicit MonotoneSweep(const Wireframe& wireframe) : wireframe_(wireframe) {}

  /// `vertices` are the face's corners in rising order, and `flat` is where each lies. The triangles index
  /// them. Requires: the wireframe is welded.
  void triangulate(const Wireframe::Face& face, std::span<const std::uint32_t> vertices,
                   std::span<const FlatPoint> flat, std::vector<std::uint32_t>& triangles);

 private:
  /// An edge as the sweep meets it.
  struct Border {
    std::uint32_t start;
    std::uint32_t end;
    HalfSpace leftward;  // holds what lies on its left
  };

  /// What is left of a monotone polygon: a stack of vertices, all but the lowest on one of its sides.
  struct Chain {
    int top = -1;
    bool is_on_right = false;
  };

  struct Link {
    std::uint32_t vertex;
    int below;
  };

  /// The face between two edges. Where two spans have just joined, each still has its own polygon.
  struct Span {
    Border left;
    Border right;
    Chain chain;
    Chain right_chain;
  };

  void visit(std::uint32_t vertex, std::span<Border> starting);
  /// Each takes the vertex into a span that it lies on the left of, on the right of, or inside.
  Chain pass_on_left(const Span& span, std::uint32_t vertex);
  Chain pass_on_right(const Span& span, std::uint32_t vertex);
  std::pair<Chain, Chain> divide(const Span& span, std::uint32_t vertex);

  Chain begin(std::uint32_t vertex, int below = -1, bool is_on_right = false);
  Chain extend(Chain chain, std::uint32_t vertex, bool is_on_right);
  void close(Chain chain, std::uint32_t vertex);
  void add_triangle(const Link& upper, std::uint32_t vertex, bool is_on_right);
  [[nodiscard]] bool is_left_of(std::uint32_t vertex, const Border& border) const;

  const Wireframe& wireframe_;
  std::span<const std::uint32_t> vertices_;
  std::span<const FlatPoint> flat_;
  std::vector<std::uint32_t>* triangles_ = nullptr;
  std::vector<Border> borders_;
  std::vector<Span> spans_;  // from left to right
  std::vector<Span> opened_;
  std::vector<Link> links_;
};

}  // namespace tilewright::csg
