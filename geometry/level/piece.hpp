#pragma once
#include "geometry/kit/kit.hpp"
#include "geometry/level/model.hpp"

namespace tilewright {

enum class Host : std::uint8_t { Wall, Floor, Ceiling };

struct PieceOptions {
  std::optional<Host> host;  ///< By default a wall for a blocking Tile or a Fixture, else a floor.
  double height = 3;         ///< Of a wall, in metres.
  int cells = 1;             ///< Placements side by side: a row on a wall, a square on a floor or a ceiling.
  /// A surface of the kit for a Fixture's host to wear. Without one, a Fixture's piece is its Adds alone.
  std::optional<int> backing;
};

Host host_of(const TileModel& tile, const PieceOptions& options);

/// One tile as a closed piece of a modular kit.
Model build_piece(const Kit& kit, const TileModel& tile, const PieceOptions& options = {});

}  // namespace tilewright
