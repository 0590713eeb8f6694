#pragma once
#include "geometry/csg/brush/polygon.hpp"
#include "geometry/csg/brush/scene.hpp"

namespace tilewright::csg {

/// Where a brush meets a plane: one of its facets, or a cross-section.
struct Section {
  std::uint32_t brush = 0;
  Sides sides = kBothSides;
  std::uint32_t half = 0;  ///< Of a facet, as in `Scene::FacetRef`.
  Box bounds;
  std::uint32_t first_edge = 0;
  std::uint32_t edge_count = 0;
};

/// The flat problem that one plane poses. The boundary can lie only on the facets in that plane, so this
/// holds those and the cross-sections of the brushes that pass through them.
///
/// A cross-section is right only on the facets, and leaves out the edges that matter nowhere else. A facet
/// leaves out what another brush hides, where that keeps it convex, which soon disposes of a buried one.
class Sections {
 public:
  struct Edge {
    Corner from;
    Corner to;
    Corner inner;  ///< A corner of the section that is not on this edge's line.
    HalfSpace bound;
    HalfSpace before;  ///< The bounds of the edges that meet it.
    HalfSpace after;
  };

  Sections(const Scene& scene, const PlaneSet& planes);

  /// Forgets the last plane. The new one is seen from outside `plane`.
  void find(HalfSpace plane);

  /// In the order of their brushes.
  [[nodiscard]] const std::vector<Section>& all() const { return sections_; }
  [[nodiscard]] std::span<const Edge> edges(const Section& section) const {
    return std::span(edges_).subspan(section.first_edge, section.edge_count);
  }

 private:
  bool make_window();
  bool trim_facet(const Scene::Brush& own);
  bool is_buried(const Polygon& piece, const Scene::Brush& own, std::size_t depth);
  void add_facet(Scene::FacetRef facet, bool is_alone);
  void add(Section section, const Polygon& polygon);

  const Scene& scene_;
  const PlaneSet& planes_;
  Clipper clipper_;
  HalfSpace plane_ = 0;
  Polygon window_;  // the plane within the region
  Polygon facet_;
  Polygon crossing_;
  std::vector<std::uint32_t> near_;
  std::array<std::array<Polygon, 2>, 12> pieces_;  // for each depth of `is_buried`
  // For each brush: the last plane, from 1, in which it had a facet, and in which it had a cross-section.
  std::vector<std::uint32_t> had_facet_;
  std::vector<std::uint32_t> had_section_;
  std::vector<Section> sections_;
  std::vector<Edge> edges_;
};

}  // namespace tilewright::csg
