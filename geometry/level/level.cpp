#include "geometry/level/level.hpp"

#include <fmt/format.h>
#include "compiler/world/map_spec.hpp"
#include "geometry/level/assembly.hpp"
#include "geometry/level/navigation.hpp"
#include "geometry/level/placement.hpp"
#include "geometry/level/wall_runs.hpp"
#include "geometry/mesh/from_faces.hpp"
#include "runtime/progress.hpp"

namespace tilewright {
namespace {

using csg::kMetre;
using csg::Side;

/// The placement of the wall that an open cell sees when it looks along `heading`.
Placement wall_seen(const Level& level, const WallRuns& runs, Step cell, int heading) {
  constexpr std::array kFaces{Side::South, Side::West, Side::North, Side::East};
  constexpr std::array<Step, 4> kLeftCorners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
  const CellType& open = level.at(cell.x, cell.z);
  const Step corner = cell + kLeftCorners.at(heading);
  const csg::Coordinate floor = csg::snap(open.floor_height);
  return Placement::wall({corner.x * kMetre, floor, corner.z * kMetre}, kFaces.at(heading),
                         csg::snap(open.ceiling_height) - floor, runs.at(cell, heading));
}

csg::Box room_of(Step cell, const CellType& type) {
  return {{cell.x * kMetre, csg::snap(type.floor_height), cell.z * kMetre},
          {(cell.x + 1) * kMetre, csg::snap(type.ceiling_height), (cell.z + 1) * kMetre}};
}

/// Tells a placement in an open cell what it may know of that cell.
Placement hosted(Placement placement, const CellType& open, const TileModel& wall) {
  placement.extent[1] = csg::metres(csg::snap(open.ceiling_height) - csg::snap(open.floor_height));
  placement.surfaces = {wall.surface, open.tile->surface,
                        open.ceiling != nullptr ? open.ceiling->surface : wall.surface};
  return placement;
}

/// Calls `place` with each tile that a cell brings and where it stands, in the order in which they are
/// declared.
template <class Place>
void place_tiles(const Level& level, const WallRuns& runs, Step cell, bool ceilings, const Place& place) {
  const CellType& type = level.at(cell.x, cell.z);
  if (type.solid) {
    for (int heading = 0; heading < 4; ++heading) {
      const Step viewer = cell + kHeadings.at((heading + 2) % 4);
      if (level.at(viewer.x, viewer.z).solid) continue;
      const Placement wall =
          hosted(wall_seen(level, runs, viewer, heading), level.at(viewer.x, viewer.z), *type.tile);
      place(*type.tile, wall);
      type.for_each_fixture([&](Fixture fixture) { place(*fixture.tile, wall); });
    }
    return;
  }
  const csg::Box room = room_of(cell, type);
  const auto in_room = [&](const Placement& placement) {
    return hosted(placement, type, *level.types[0].tile);
  };
  place(*type.tile, in_room(Placement::on_floor(room.low, type.tile_orientation)));
  type.for_each_fixture([&](Fixture fixture) {
    if (fixture.tile->host != Host::Ceiling)
      place(*fixture.tile, in_room(Placement::on_floor(room.low, fixture.orientation)));
  });
  if (type.ceiling == nullptr || !ceilings) return;
  const Placement ceiling =
      in_room(Placement::on_ceiling({room.low[0], room.high[1], room.low[2]}, room.low[1]));
  place(*type.ceiling, ceiling);
  if (type.ceiling_fixture != nullptr) place(*type.ceiling_fixture, ceiling);
  type.for_each_fixture([&](Fixture fixture) {
    if (fixture.tile->host == Host::Ceiling) place(*fixture.tile, ceiling);
  });
}

/// With the ring of rock round the grid, whose walls the outer cells see.
template <class Visit>
void for_each_cell(const Level& level, const Visit& visit) {
  for (int row = -1; row <= level.height; ++row) {
    for (int column = -1; column <= level.width; ++column) visit(Step{column, row});
  }
}

void cut_room(const Level& level, const WallRuns& runs, Step cell, bool ceilings, Assembly& assembly) {
  constexpr csg::Coordinate kSky = 3000 * kMetre;
  const CellType& type = level.at(cell.x, cell.z);
  const csg::Box room = room_of(cell, type);
  const bool roofed = type.ceiling != nullptr && ceilings;
  Lining lining = Lining::all(type.tile->surface);
  lining.floor = room.low[1];
  lining.orientation = type.tile_orientation;
  lining.surface[static_cast<std::size_t>(Side::Down)] = roofed ? type.ceiling->surface : Lining::kOpen;
  for (int heading = 0; heading < 4; ++heading) {
    const Step next = cell + kHeadings.at(heading);
    const CellType& neighbour = level.at(next.x, next.z);
    const Placement wall = wall_seen(level, runs, cell, heading);
    lining.surface.at(static_cast<std::size_t>(wall.face)) =
        (neighbour.solid ? neighbour : level.types[0]).tile->surface;
    lining.shift.at(static_cast<std::size_t>(wall.face)) = neighbour.solid ? wall.shift : 0;
  }
  assembly.add_air(room, lining);
  if (!roofed)
    assembly.add_air({{room.low[0], room.high[1], room.low[2]}, {room.high[0], kSky, room.high[2]}}, {});
}

Assembly::Result assemble(const Kit& kit, const Level& level, const LevelOptions& options) {
  const Portion step(options.gameplay ? 0.6 : 1);
  Assembly assembly(kit, Assembly::Space::Rock);
  const WallRuns runs(level);
  for_each_cell(level, [&](Step cell) {
    if (!level.at(cell.x, cell.z).solid) cut_room(level, runs, cell, options.ceilings, assembly);
    place_tiles(level, runs, cell, options.ceilings, std::bind_front(&Assembly::place, &assembly));
  });
  return assembly.build(options.chunk_side,
                        csg::Box{{0, 0, 0}, {level.width * kMetre, 0, level.height * kMetre}},
                        options.divide_lit, options.gameplay);
}

/// The sum of `measure` over all that a cell of this type can place on one host.
template <class Measure>
std::int64_t sum_over_tiles(const CellType& type, const Measure& measure) {
  std::int64_t sum = 0;
  for (const TileModel* tile :
       {type.tile, type.solid ? nullptr : type.ceiling, type.solid ? nullptr : type.ceiling_fixture})
    sum += tile != nullptr ? measure(*tile) : 0;
  type.for_each_fixture([&](Fixture fixture) { sum += measure(*fixture.tile); });
  return sum;
}

void check(const Level& level, const LevelOptions& options) {
  if (std::min(level.width, level.height) < 1 || std::max(level.width, level.height) > kMaxMapSide) {
    throw Error("a level has 1 to 1,024 cells a side");
  }
  if (level.cells.size() != level.index(0, level.height) ||
      std::ranges::max(level.cells) >= level.types.size() || !level.types[0].solid) {
    throw Error("a level needs a type for each cell, and type 0 must be solid");
  }
  for (const CellType& type : level.types) {
    const bool fits = type.floor_height >= -kMaxReach && type.floor_height < type.ceiling_height &&
                      type.ceiling_height <= kMaxReach;
    if (type.tile == nullptr || (!type.solid && !fits))
      throw Error("each cell type needs a tile, and a ceiling above its floor within 1,000 m");
  }
  if (options.chunk_side < 1 || options.chunk_side > kMaxMapSide)
    throw Error("a chunk has 1 to 1,024 cells a side");
  if (const std::string excess = load_of(level).excess(); !excess.empty()) throw Error(excess);
}

}  // namespace

void CellType::add(Fixture added) {
  if (fixture == nullptr) {
    fixture = added.tile;
    fixture_orientation = added.orientation;
  } else {
    more_fixtures.push_back(added);
  }
}

std::vector<Light> lights_of(const Level& level) {
  std::vector<Light> lights;
  const auto is_lit = [](const CellType& type) {
    return sum_over_tiles(type, [](const TileModel& tile) {
             return tile.fit ? 1 : std::ssize(tile.effects.lights);
           }) > 0;
  };
  if (std::ranges::none_of(level.types, is_lit)) return lights;
  const WallRuns runs(level);
  for_each_cell(level, [&](Step cell) {
    if (!is_lit(level.at(cell.x, cell.z))) return;
    place_tiles(level, runs, cell, true, [&](const TileModel& tile, const Placement& placement) {
      for (const Light& light : placement.fitted(tile).effects.lights)
        lights.push_back(placement.to_world(light));
    });
  });
  return lights;
}

std::string LevelLoad::excess() const {
  if (instances > kMaxInstances)
    return "the level has more than 4 million instances of solids, props and effects";
  if (facets > kMaxFacets)
    return fmt::format("the level has more than 4 million facets, and '{}' brings the most", heaviest->alias);
  return "";
}

LevelLoad load_of(const Level& level) {
  const auto counts = [](const CellType& type) {
    return sum_over_tiles(type, [](const TileModel& tile) { return tile.fit ? 1 : tile.instances; }) > 0;
  };
  LevelLoad load;
  if (std::ranges::none_of(level.types, counts)) return load;
  std::map<const TileModel*, std::int64_t> facets;
  const WallRuns runs(level);
  for_each_cell(level, [&](Step cell) {
    if (load.instances > kMaxInstances || load.facets > kMaxFacets || !counts(level.at(cell.x, cell.z)))
      return;
    place_tiles(level, runs, cell, true, [&](const TileModel& tile, const Placement& placement) {
      const TileModel& fitted = placement.fitted(tile);
      load.instances += fitted.instances;
      load.facets += fitted.facets;
      if (fitted.facets > 0 && (facets[&tile] += fitted.facets) > facets[load.heaviest])
        load.heaviest = &tile;
    });
  });
  return load;
}

Model build_level(const Kit& kit, const Level& level, const LevelOptions& options) {
  check(level, options);
  Assembly::Result result = assemble(kit, level, options);
  Model& model = result.model;
  if (options.gameplay) {
    {
      const Portion step(0.15);
      model.collision = weld(*result.collision);
    }
    model.navigation = build_navigation(level, *result.collision, options.agent);
  }
  for (int row = 0; row < level.height; ++row) {
    std::string& line = model.blocking.emplace_back();
    for (int column = 0; column < level.width; ++column) {
      const CellType& type = level.at(column, row);
      line += type.solid ? '#' : '.';
      if (!type.marker.empty())
        model.markers.push_back({type.marker, {column + 0.5, type.floor_height, row + 0.5}});
    }
  }
  model.markers.insert(model.markers.end(), level.markers.begin(), level.markers.end());
  return std::move(model);
}

}  // namespace tilewright
