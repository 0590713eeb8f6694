#pragma once
#include "geometry/csg/brush/solid.hpp"
#include "geometry/csg/volume.hpp"
#include "geometry/level/assembly.hpp"

namespace tilewright {

/// All that has been put into an `Assembly`, in world space.
struct AssemblyContents {
  /// What the volumes of one solid in one placement have in common. A volume's tag is its place among these.
  struct Dressing {
    Lining lining;  ///< Of a body, only how its images lie.
    Roles roles;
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
  };

  struct PropCollider {
    std::shared_ptr<const WeldedMesh> mesh;
    std::size_t instance;
  };

  struct Displaced {
    csg::Side side;
    int surface;
    Relief relief;
  };

  bool rock = false;
  std::vector<csg::Volume> hosts, cuts, adds;
  std::vector<Dressing> dressings;
  std::vector<csg::Body> bodies;
  std::vector<Source> sources;  ///< For each body.
  std::optional<csg::Box> bounds;
  std::vector<Sheet> sheets;
  std::vector<PropInstance> instances;
  std::vector<PropCollider> colliders;
  Effects effects;
  std::optional<Displaced> displaced;
};

}  // namespace tilewright
