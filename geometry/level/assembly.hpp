#pragma once
#include "geometry/kit/kit.hpp"
#include "geometry/level/model.hpp"
#include "geometry/mesh/mesh.hpp"

namespace tilewright {

struct AssemblyContents;
struct Placement;
struct Sketch;
class ShapeMemory;

/// What the faces of one box wear, by the way that they look.
struct Lining {
  static constexpr int kOpen = -1;  ///< The face is left out.
  std::array<int, 6> surface{kOpen, kOpen, kOpen, kOpen, kOpen, kOpen};
  std::array<int, 6> shift{};  ///< See `Mapping`.
  csg::Coordinate floor = 0;
  Orientation orientation;  ///< Of the faces that look up.

  static Lining all(int surface) { return {{surface, surface, surface, surface, surface, surface}}; }
  bool operator==(const Lining&) const = default;
};

/// A host's solid and the tiles placed on it: (host - every Subtract) + every Add.
class Assembly {
 public:
  enum class Space : std::uint8_t { Air, Rock };

  struct Result {
    Model model;
  };

  struct Colliders {
    WeldedMesh level;         ///< The boundary of all that collides, but for the `parts`.
    std::vector<Part> parts;  ///< As a model of the assembly has them.
  };

  Assembly(const Kit& kit, Space background);
  Assembly(const Kit& kit, AssemblyContents contents);
  Assembly(const Assembly& other);
  Assembly(Assembly&& other) noexcept;
  Assembly& operator=(const Assembly&) = delete;
  ~Assembly();

  /// Host volumes; a later one overrides an earlier one.
  void add_solid(const csg::Box& box, const Lining& lining);
  void add_air(const csg::Box& box, const Lining& lining);
  /// The tile's Geometry and effects. Later placements count as declared later. `prefix` goes before the
  /// names of its Parts.
  void place(const TileModel& tile, const Placement& placement, std::string_view prefix = "");

  /// Stands for how all looks that is added from now on, in the keys of a sketch.
  void mark(std::uint64_t key);

  /// A chunk that too many lights reach is divided at such a height before it is halved.
  void add_storey(csg::Coordinate elevation);

  /// Gives relief to the faces of `surface` that look towards `side` from the plane through the origin.
  /// Requires: one chunk.
  void displace(csg::Side side, int surface, const Relief& relief);

  /// Meshes everything in chunks of `chunk_side` metres over `core`; a side of 0 gives one chunk. With
  /// `divide_lit`, those that too many lights reach are halved. Throws `Error` if solids span so many chunks
  /// as to pass the limit.
  [[nodiscard]] Result build(int chunk_side = 0, const std::optional<csg::Box>& core = std::nullopt,
                             bool divide_lit = false) const;

  /// Only the chunks whose keys are not `held`.
  [[nodiscard]] Sketch sketch(int chunk_side, const csg::Box& core, const std::set<std::string>& held,
                              ShapeMemory& memory) const;

  /// It is traced in the same chunks.
  [[nodiscard]] Colliders collide(int chunk_side = 0,
                                  const std::optional<csg::Box>& core = std::nullopt) const;

  /// Throws as `build` would for a limit, without making the triangles.
  void check_limits(int chunk_side, const csg::Box& core) const;

  [[nodiscard]] const AssemblyContents& contents() const { return *contents_; }

 private:
  const Kit& kit_;
  std::unique_ptr<AssemblyContents> contents_;
};

}  // namespace tilewright
