#pragma once
#include "geometry/csg/brush/solid.hpp"
#include "geometry/csg/volume.hpp"
#include "geometry/level/assembly.hpp"
#include "geometry/level/placement.hpp"

namespace tilewright {

/// All that has been put into an `Assembly`, in world space.
struct AssemblyContents {
  /// What the volumes of one solid in one placement have in common. A volume's tag is its place among these.
  struct Dressing {
    Lining lining;  ///< Of a body, only how its images lie.
    Roles roles;
    std::uint64_t mark = 0;
  };

  /// What a body was made from.
  struct Source {
    std::shared_ptr<const SolidModel> model;
    std::vector<FaceSurfaces> surfaces;
  };

  struct Sheet {
    std::shared_ptr<const SheetModel> model;
    csg::Motion motion;
    FaceSurfaces surfaces;
    csg::Coordinate floor;
    std::uint64_t mark;
  };

  struct PropCollider {
    std::shared_ptr<const WeldedMesh> mesh;
    PropInstance instance;
  };

  /// The body of a Part, as one kind of placement has it: mirrored, upside down, or in its host's surfaces.
  struct PartShape {
    std::shared_ptr<const TileModel> body;
    Placement placement;
    /// The mark of the first tile to have it, and which of its Parts it is.
    std::array<std::uint64_t, 2> origin;
  };

  struct Displaced {
    csg::Side side;
    int surface;
    Relief relief;
  };

  bool rock = false;
  std::uint64_t mark = 0;  ///< The latest that `Assembly::mark` was given.
  std::vector<csg::Volume> hosts, cuts, adds;
  std::vector<Dressing> dressings;
  std::vector<csg::Body> bodies;
  std::vector<Source> sources;  ///< For each body.
  std::optional<csg::Box> bounds;
  std::vector<Sheet> sheets;
  std::vector<PropInstance> instances;
  std::vector<PropCollider> colliders;

  std::vector<PartShape> shapes;
  std::map<std::tuple<const TileModel*, int, int, std::array<std::optional<int>, 3>>, int> shape_numbers;
  std::vector<PropInstance> part_copies;  ///< The `prop` of each is its shape.
  std::vector<Part> parts;                ///< With no colliders.
  std::map<std::string, int> part_names;  ///< How often each was asked for.

  std::vector<csg::Coordinate> elevations;
  Effects effects;
  std::optional<Displaced> displaced;
};

}  // namespace tilewright
