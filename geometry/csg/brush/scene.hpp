#pragma once
#include "geometry/csg/box_tree.hpp"
#include "geometry/csg/brush/solid.hpp"
#include "geometry/csg/exact/plane_set.hpp"
#include "geometry/csg/volume.hpp"

namespace tilewright::csg {

/// The volumes that touch one region, as convex brushes in the world, in their order.
class Scene {
 public:
  struct Brush {
    Box bounds;
    std::uint32_t first_half = 0;
    std::uint32_t half_count = 0;
    int volume = 0;
    std::uint32_t index = 0;  ///< In its body's solid.
    /// Its place among all the volumes' brushes, and the places of those that make no difference inside it.
    std::uint32_t rank = 0;
    std::uint32_t first_hidden = 0;
    std::uint32_t end_hidden = 0;
    std::uint32_t first_covered = 0;

    /// Whether its facet leaves no trace of one of the other's that lies on it, facing the same way.
    [[nodiscard]] bool covers(const Brush& other) const {
      return other.rank >= first_covered && other.rank < rank;
    }

    [[nodiscard]] bool hides(const Brush& other) const {
      return other.rank >= first_hidden && other.rank < end_hidden;
    }
  };

  /// A half-space of a brush, by its place in the list of all of them.
  struct FacetRef {
    std::uint32_t brush;
    std::uint32_t half;
  };

  /// The planes go into `planes`. Space that no volume holds is solid if `rock` is set. Throws `Error` if the
  /// brushes are heaped on each other so that tracing them could take minutes.
  Scene(std::span<const Volume> volumes, std::span<const Body> bodies, bool rock, const Box& region,
        PlaneSet& planes);

  [[nodiscard]] const std::vector<Brush>& brushes() const { return brushes_; }
  [[nodiscard]] const BoxTree& tree() const { return tree_; }
  [[nodiscard]] std::span<const HalfSpace> halves(const Brush& brush) const {
    return std::span(halves_).subspan(brush.first_half, brush.half_count);
  }
  [[nodiscard]] HalfSpace half(FacetRef facet) const { return halves_[facet.half]; }
  [[nodiscard]] int chart(FacetRef facet) const { return charts_[facet.half]; }
  /// One of the half-spaces that make the region.
  [[nodiscard]] HalfSpace border(Side side) const { return borders_[static_cast<std::size_t>(side)]; }
  [[nodiscard]] std::span<const FacetRef> facets_on(std::uint32_t plane) const {
    return std::span(by_plane_).subspan(plane_starts_[plane],
                                        plane_starts_[plane + 1] - plane_starts_[plane]);
  }

  /// The sides that are solid where these of its brushes are present, and the presence that owns the face
  /// between them: that of the later volume. It overwrites `present`.
  [[nodiscard]] Solid::Filling fill(std::span<Presence> present) const;

 private:
  void add_box(const Volume& volume, Brush brush, PlaneSet& planes);
  void add_body(const Body& body, const Brush& whole, const Box& region, PlaneSet& planes);
  /// False if the brush is now empty.
  bool add_half(Brush& brush, HalfSpace half, int chart);
  void drop_copies();
  void check_overlaps() const;
  void group_by_plane(std::size_t plane_count);

  std::span<const Volume> volumes_;
  std::span<const Body> bodies_;
  bool rock_;
  std::array<HalfSpace, 6> borders_{};
  std::vector<Brush> brushes_;
  std::vector<HalfSpace> halves_;
  std::vector<int> charts_;
  std::vector<std::uint32_t> last_use_;  // of each plane in `halves_`, from 1
  std::vector<FacetRef> by_plane_;
  std::vector<std::uint32_t> plane_starts_;
  BoxTree tree_;
};

}  // namespace tilewright::csg
