#pragma once
#include "geometry/kit/kit.hpp"
#include "geometry/level/model.hpp"
#include "geometry/mesh/mesh.hpp"

namespace tilewright {

namespace csg {
struct Patch;
struct Volume;
enum class VolumeKind : std::uint8_t;
}  // namespace csg
struct Outline;
struct Placement;

/// What the faces of one box wear, by the way that they look.
struct Lining {
  static constexpr int kOpen = -1;  ///< The face is left out.
  std::array<int, 6> surface{kOpen, kOpen, kOpen, kOpen, kOpen, kOpen};
  std::array<int, 6> shift{};  ///< See `Mapping`.
  csg::Coordinate floor = 0;
  Orientation orientation;  ///< Of the faces that look up.

  static Lining all(int surface) { return {{surface, surface, surface, surface, surface, surface}}; }
};

/// A host's solid and the tiles placed on it: (host - every Subtract) + every Add.
class Assembly {
 public:
  enum class Space : std::uint8_t { Air, Rock };

  /// The chunks and the boundary that they were made from.
  struct Result {
    Model model;
    std::shared_ptr<const Outline> outline;  ///< Only with chunks.
  };

  Assembly(const Kit& kit, Space background);
  Assembly(const Assembly& other);
  Assembly& operator=(const Assembly&) = delete;
  ~Assembly();

  /// Host volumes; a later one overrides an earlier one.
  void add_solid(const csg::Box& box, const Lining& lining);
  void add_air(const csg::Box& box, const Lining& lining);
  /// The tile's Geometry and effects. Later placements count as declared later.
  void place(const TileModel& tile, const Placement& placement);

  /// Gives relief to the faces of `surface` that look towards `side` from the plane through the origin.
  /// Requires: one chunk.
  void displace(csg::Side side, int surface, const Relief& relief) { displaced_ = {side, surface, relief}; }

  /// Meshes everything in chunks of `chunk_side` metres over `core`; a side of 0 gives one chunk. With
  /// `divide_lit`, those that too many lights reach are halved. Throws `Error` if boxes span so many chunks
  /// as to pass the limit.
  [[nodiscard]] Result build(int chunk_side = 0, const std::optional<csg::Box>& core = std::nullopt,
                             bool divide_lit = false) const;

 private:
  void add(std::vector<csg::Volume>& to, const csg::Box& box, csg::VolumeKind kind);
  void place_boxes(const BoxGroup& group, const Placement& placement);
  [[nodiscard]] std::vector<csg::Patch> patches_in(std::span<const csg::Volume> volumes,
                                                   const csg::Box& region, int chunk,
                                                   bool mix_variants) const;
  [[nodiscard]] std::vector<Mesh> mesh_displaced(std::vector<csg::Patch> patches) const;

  struct Displaced {
    csg::Side side;
    int surface;
    Relief relief;
  };

  const Kit& kit_;
  bool rock_;
  std::vector<csg::Volume> hosts_, cuts_, adds_;  // tagged with their lining
  std::vector<Lining> linings_;
  std::optional<csg::Box> bounds_;
  std::vector<PropInstance> instances_;
  Effects effects_;
  std::optional<Displaced> displaced_;
};

}  // namespace tilewright
