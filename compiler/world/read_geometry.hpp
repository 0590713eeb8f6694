#pragma once
#include "compiler/world/named_assets.hpp"
#include "compiler/world/solid_spec.hpp"

namespace tilewright {

/// What a Tile's numbers may know of the place where it stands.
struct Site {
  Vector3 host{1, 3, 1};       ///< Its width, height and depth.
  std::uint64_t id = 0;        ///< It differs for each placement.
  std::uint64_t seed = 0;      ///< Mixed into the Tile's own.
  bool is_configured = false;  ///< A Place has set its parameters, as a Use would.
};

/// A Tile's Geometry and effects at one site, in its local basis.
struct GeometrySpec {
  GroupForm root;
  // Whether it might be different at a site with another host, id or seed.
  bool reads_host = false;
  bool reads_id = false;
  bool reads_seed = false;
  std::int64_t copies = 0;  ///< Of blocks, that were worked out.
};

/// Works out each copy of each block. One that is in error is reported and left out. An asset that is not a
/// Tile has none.
GeometrySpec read_geometry(const Asset& tile, const Site& site, NamedAssets& assets, Project& project,
                           Report& report);

/// The same for one member of a Tile's Geometry, with no surfaces and no Uses.
GeometrySpec read_bare_member(const Block& tile, const Block& member, Project& project, Report& report);

}  // namespace tilewright
