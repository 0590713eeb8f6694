#pragma once
#include "geometry/level/assembly.hpp"
#include "geometry/level/placement.hpp"

namespace tilewright {

struct PieceOptions {
  /// By default the Tile's own; else a wall if it blocks or is a Fixture, else a floor.
  std::optional<Host> host;
  double height = 3;  ///< Of a wall, in metres, and `Host.height` on any host.
  int cells = 1;      ///< Placements side by side: a row on a wall, a square on a floor or a ceiling.
  /// A surface of the kit for a Fixture's host to wear. Without one, a Fixture's piece is its Adds alone.
  std::optional<int> backing;
  std::optional<Relief> relief;  ///< Displaces the placed face.
};

Host host_of(const TileModel& tile, const PieceOptions& options);

std::vector<Placement> placements_in(Host host, const PieceOptions& options);

/// Fits a tile that varies to each of its places in the piece, so that the kit has all that it will wear, and
/// the kit's report all its problems.
void fit_to_piece(const TileModel& tile, const PieceOptions& options);

/// One tile on its host, ready to build.
Assembly assemble_piece(const Kit& kit, const TileModel& tile, const PieceOptions& options);

/// One tile as a closed piece of a modular kit.
Model build_piece(const Kit& kit, const TileModel& tile, const PieceOptions& options = {});

}  // namespace tilewright
