#include "geometry/level/level.hpp"

#include "compiler/schema/schema.hpp"
#include "geometry/level/assembly.hpp"
#include "geometry/level/navigation.hpp"
#include "geometry/level/placement.hpp"
#include "geometry/level/wall_runs.hpp"
#include "geometry/mesh/from_patches.hpp"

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

class LevelAssembler {
 public:
  LevelAssembler(const Level& level, const LevelOptions& options, Assembly& assembly)
      : level_(level), options_(options), assembly_(assembly), runs_(level) {}

  void run() {
    for (int row = -1; row <= level_.height; ++row) {
      for (int column = -1; column <= level_.width; ++column) {
        const CellType& type = level_.at(column, row);
        type.solid ? add_walls({column, row}, type) : add_room({column, row}, type);
      }
    }
  }

 private:
  void place(const TileModel* tile, const TileModel* fixture, const Placement& placement) {
    for (const TileModel* each : {tile, fixture}) {
      if (each != nullptr) assembly_.place(*each, placement);
    }
  }

  void add_walls(Step cell, const CellType& type) {
    for (int heading = 0; heading < 4; ++heading) {
      const Step viewer = cell + kHeadings.at((heading + 2) % 4);
      if (!level_.at(viewer.x, viewer.z).solid)
        place(type.tile, type.fixture, wall_seen(level_, runs_, viewer, heading));
    }
  }

  void add_room(Step cell, const CellType& type) {
    constexpr csg::Coordinate kSky = 3000 * kMetre;
    const csg::Box room{{cell.x * kMetre, csg::snap(type.floor_height), cell.z * kMetre},
                        {(cell.x + 1) * kMetre, csg::snap(type.ceiling_height), (cell.z + 1) * kMetre}};
    const csg::Point top{room.low[0], room.high[1], room.low[2]};
    const bool roofed = type.ceiling != nullptr && options_.ceilings;
    Lining lining = Lining::all(type.tile->surface);
    lining.floor = room.low[1];
    lining.orientation = type.tile_orientation;
    lining.surface[static_cast<std::size_t>(Side::Down)] = roofed ? type.ceiling->surface : Lining::kOpen;
    for (int heading = 0; heading < 4; ++heading) {
      const Step next = cell + kHeadings.at(heading);
      const CellType& neighbour = level_.at(next.x, next.z);
      const Placement wall = wall_seen(level_, runs_, cell, heading);
      lining.surface.at(static_cast<std::size_t>(wall.face)) =
          (neighbour.solid ? neighbour : level_.types[0]).tile->surface;
      lining.shift.at(static_cast<std::size_t>(wall.face)) = neighbour.solid ? wall.shift : 0;
    }
    assembly_.add_air(room, lining);
    if (!roofed) assembly_.add_air({top, {room.high[0], kSky, room.high[2]}}, {});
    assembly_.place(*type.tile, Placement::on_floor(room.low, type.tile_orientation));
    if (type.fixture != nullptr)
      assembly_.place(*type.fixture, Placement::on_floor(room.low, type.fixture_orientation));
    if (roofed) place(type.ceiling, type.ceiling_fixture, Placement::on_ceiling(top, room.low[1]));
  }

  const Level& level_;
  const LevelOptions& options_;
  Assembly& assembly_;
  WallRuns runs_;
};

void check(const Level& level, const LevelOptions& options) {
  if (std::min(level.width, level.height) < 1 || std::max(level.width, level.height) > schema::kMaxMapSide) {
    throw Error("a level has 1 to 1,024 cells a side");
  }
  if (level.cells.size() != level.index(0, level.height) ||
      std::ranges::max(level.cells) >= level.types.size() || !level.types[0].solid) {
    throw Error("a level needs a type for each cell, and type 0 must be solid");
  }
  for (const CellType& type : level.types) {
    const bool fits = type.floor_height >= -schema::kMaxReach && type.floor_height < type.ceiling_height &&
                      type.ceiling_height <= schema::kMaxReach;
    if (type.tile == nullptr || (!type.solid && !fits))
      throw Error("each cell type needs a tile, and a ceiling above its floor within 1,000 m");
  }
  if (options.chunk_side < 1 || options.chunk_side > schema::kMaxMapSide)
    throw Error("a chunk has 1 to 1,024 cells a side");
  if (count_instances(level) > kMaxInstances) throw Error("the level has more than 4 million instances");
}

}  // namespace

std::int64_t count_instances(const Level& level) {
  const auto of = [](const TileModel* tile) { return tile != nullptr ? tile->instances : 0; };
  std::int64_t count = 0;
  for (int row = 0; row < level.height; ++row) {
    for (int column = 0; column < level.width; ++column) {
      const CellType& type = level.at(column, row);
      if (type.solid) continue;
      count += of(type.tile) + of(type.fixture) + of(type.ceiling) + of(type.ceiling_fixture);
      for (const Step step : kHeadings) {
        if (const CellType& next = level.at(column + step.x, row + step.z); next.solid)
          count += of(next.tile) + of(next.fixture);
      }
    }
  }
  return count;
}

Model build_level(const Kit& kit, const Level& level, const LevelOptions& options) {
  check(level, options);
  Assembly::Result result = [&] {
    Assembly assembly(kit, Assembly::Space::Rock);
    LevelAssembler(level, options, assembly).run();
    return assembly.build(options.chunk_side,
                          csg::Box{{0, 0, 0}, {level.width * kMetre, 0, level.height * kMetre}});
  }();
  Model& model = result.model;
  if (options.gameplay) {
    model.collision = weld(result.bins, result.outline);
    model.navigation = build_navigation(level, result.bins, result.outline, options.agent);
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
