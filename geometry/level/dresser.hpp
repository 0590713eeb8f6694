#pragma once
#include "geometry/csg/boundary.hpp"
#include "geometry/csg/brush/trace.hpp"
#include "geometry/level/contents.hpp"
#include "geometry/mesh/chart.hpp"

namespace tilewright {

/// Says what the faces of an assembly wear, and divides them where their images ask for that: at each repeat
/// of one that clamps or has variants, and along the grid of a relief.
class Dresser {
 public:
  /// A `ChartRef` with this for its body names a Sheet.
  static constexpr int kSheet = -2;

  Dresser(const AssemblyContents& contents, std::span<const Surface> surfaces, bool mixes_variants)
      : contents_(contents), surfaces_(surfaces), mixes_variants_(mixes_variants) {}

  /// The faces of boxes as merged patches.
  [[nodiscard]] std::vector<csg::Patch> dress(std::span<const csg::Face> faces,
                                              std::span<const csg::Volume> volumes, int chunk) const;
  /// As a `csg::Labeller`.
  bool dress(const csg::Contact& contact, int chunk, csg::Label& label, csg::ChartRef& chart) const;
  /// For the faces that it labelled.
  void divide(csg::Wireframe& wireframe) const;

  [[nodiscard]] Mapping mapping_of(const csg::Label& label, const csg::Double3& normal) const;
  /// In the world. Requires: `chart` names one.
  [[nodiscard]] Chart chart_of(const csg::ChartRef& chart, const csg::Label& label,
                               const csg::Double3& normal) const;
  /// `at_origin` says that the face's plane passes through the origin.
  [[nodiscard]] bool is_displaced(const csg::Label& label, const csg::Double3& normal, bool at_origin) const;

 private:
  [[nodiscard]] bool has_variants(int surface) const {
    return mixes_variants_ && !surfaces_[surface].variants.empty();
  }
  [[nodiscard]] int variant_of(int surface, std::uint32_t pick) const;
  [[nodiscard]] std::vector<csg::Patch> split_up(std::span<const csg::Patch> merged) const;
  [[nodiscard]] std::vector<csg::Wireframe::Face> by_repeats(csg::Wireframe& wireframe,
                                                             csg::Wireframe::Face face) const;
  [[nodiscard]] std::vector<csg::Wireframe::Face> by_variants(const csg::Wireframe& wireframe,
                                                              std::vector<csg::Wireframe::Face> parts) const;

  const AssemblyContents& contents_;
  std::span<const Surface> surfaces_;
  bool mixes_variants_;
};

}  // namespace tilewright
