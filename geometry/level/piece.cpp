#include "geometry/level/piece.hpp"

namespace tilewright {

using csg::kMetre;

std::vector<Placement> placements_in(Host host, const PieceOptions& options) {
  std::vector<Placement> placements;
  for (int row = 0; row < (host == Host::Wall ? 1 : options.cells); ++row) {
    for (int column = 0; column < options.cells; ++column) {
      const csg::Point corner{column * kMetre, 0, row * kMetre};
      placements.push_back(host == Host::Wall
                               ? Placement::wall(corner, csg::Side::South, csg::snap(options.height), column)
                           : host == Host::Floor ? Placement::on_floor(corner)
                                                 : Placement::on_ceiling(corner, 0));
      placements.back().extent[1] = options.height;
    }
  }
  return placements;
}

Host host_of(const TileModel& tile, const PieceOptions& options) {
  return options.host.value_or(tile.host.value_or(tile.blocking || tile.fixture ? Host::Wall : Host::Floor));
}

void fit_to_piece(const TileModel& tile, const PieceOptions& options) {
  for (const Placement& placement : placements_in(host_of(tile, options), options))
    static_cast<void>(placement.fitted(tile));
}

Assembly assemble_piece(const Kit& kit, const TileModel& tile, const PieceOptions& options) {
  constexpr csg::Coordinate kSlab = kMetre / 4;
  const Host host = host_of(tile, options);
  const csg::Coordinate height = csg::snap(options.height);
  const csg::Coordinate side = options.cells * kMetre;
  const csg::Box solid = host == Host::Wall    ? csg::Box{{0, 0, -kMetre}, {side, height, 0}}
                         : host == Host::Floor ? csg::Box{{0, -kSlab, 0}, {side, 0, side}}
                                               : csg::Box{{0, 0, 0}, {side, kSlab, side}};
  Assembly assembly(kit, Assembly::Space::Air);
  if (const std::optional<int> worn = tile.fixture ? options.backing : tile.surface)
    assembly.add_solid(solid, Lining::all(*worn));
  for (const Placement& placement : placements_in(host, options)) assembly.place(tile, placement);
  if (options.relief && !tile.fixture)
    assembly.displace(host == Host::Wall    ? csg::Side::South
                      : host == Host::Floor ? csg::Side::Up
                                            : csg::Side::Down,
                      tile.surface, *options.relief);
  return assembly;
}

Model build_piece(const Kit& kit, const TileModel& tile, const PieceOptions& options) {
  return assemble_piece(kit, tile, options).build().model;
}

}  // namespace tilewright
