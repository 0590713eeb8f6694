#include "geometry/level/storeys.hpp"

#include <algorithm>

namespace tilewright {
namespace {

using csg::kMetre;
using csg::Side;

/// The way that the wall looks which is seen on each heading.
constexpr std::array kFaceSeen{Side::South, Side::West, Side::North, Side::East};

constexpr std::size_t slot_of(Side side) { return static_cast<std::size_t>(side); }

/// Lengthens the last space of a row, if `next` goes on from it with the same faces.
void append_space(std::vector<Space>& spaces, const Space& next) {
  if (!spaces.empty()) {
    Space joined = spaces.back();
    const bool touches = joined.box.high[0] == next.box.low[0];
    joined.box.high[0] = next.box.high[0];
    joined.lining.surface[slot_of(Side::West)] = next.lining.surface[slot_of(Side::West)];
    joined.lining.shift[slot_of(Side::West)] = next.lining.shift[slot_of(Side::West)];
    Space same = next;
    same.box.low[0] = joined.box.low[0];
    same.lining.surface[slot_of(Side::East)] = joined.lining.surface[slot_of(Side::East)];
    same.lining.shift[slot_of(Side::East)] = joined.lining.shift[slot_of(Side::East)];
    if (touches && joined.box == same.box && joined.lining == same.lining &&
        joined.is_uppermost == same.is_uppermost) {
      spaces.back() = joined;
      return;
    }
  }
  spaces.push_back(next);
}

bool places_nothing(const CellType& type) {
  const auto is_plain = [](const TileModel* tile) { return tile == nullptr || tile->is_plain(); };
  return type.fixture == nullptr && type.more_fixtures.empty() && is_plain(type.tile) &&
         (type.solid || (is_plain(type.ceiling) && is_plain(type.ceiling_fixture)));
}

}  // namespace

Storeys::Storeys(std::span<const StoreyCells> storeys) : storeys_(storeys), roofs_(storeys.size(), -kSky) {
  runs_.reserve(storeys.size());
  for (const StoreyCells& storey : storeys) {
    size_ = {std::max(size_.x, storey.cells->width), std::max(size_.z, storey.cells->height)};
    runs_.emplace_back(*storey.cells);
  }
  if (storeys.size() == 1) return;
  std::vector<std::int16_t> last_open(static_cast<std::size_t>(size_.x) * size_.z, -1);
  for (int storey = 0; storey < count(); ++storey) {
    const Level& level = *storeys[storey].cells;
    links_.emplace_back(level.cells.size(), Links{-1, -1});
    csg::Coordinate top = -kSky;
    CellArea{{}, {level.width, level.height}}.for_each([&](Step cell) {
      if (at(storey, cell).solid) return;
      top = std::max(top, csg::snap(at(storey, cell).ceiling_height));
      const std::int16_t lower = std::exchange(last_open[static_cast<std::size_t>(cell.z) * size_.x + cell.x],
                                               static_cast<std::int16_t>(storey));
      links_[storey][level.index(cell.x, cell.z)][0] = lower;
      if (lower >= 0)
        links_[lower][storeys[lower].cells->index(cell.x, cell.z)][1] = static_cast<std::int16_t>(storey);
    });
    for (int lower = 0; lower < storey; ++lower) roofs_[lower] = std::max(roofs_[lower], top);
  }
}

std::optional<int> Storeys::linked(int storey, Step cell, std::size_t way) const {
  const Level& level = *storeys_[storey].cells;
  if (links_.empty() || !level.contains(cell.x, cell.z)) return std::nullopt;
  const int other = links_[storey][level.index(cell.x, cell.z)].at(way);
  return other >= 0 ? std::optional(other) : std::nullopt;
}

bool Storeys::is_under_hole(int storey, Step cell) const {
  const std::optional<int> upper = above(storey, cell);
  return upper && at(*upper, cell).is_hole;
}

csg::Box Storeys::air_of(int storey, Step cell) const {
  const CellType& type = at(storey, cell);
  const std::optional<int> lower = type.is_hole ? below(storey, cell) : std::nullopt;
  return {{cell.x * kMetre, csg::snap(lower ? at(*lower, cell).ceiling_height : type.floor_height),
           cell.z * kMetre},
          {(cell.x + 1) * kMetre, csg::snap(type.ceiling_height), (cell.z + 1) * kMetre}};
}

const TileModel& Storeys::step_wall_of(int storey, const CellType& open) const {
  return open.step_wall != nullptr ? *open.step_wall : *storeys_[storey].cells->types[0].tile;
}

std::array<std::optional<int>, 3> Storeys::surfaces_of(int storey, const CellType& open) const {
  const int wall = step_wall_of(storey, open).surface;
  return {wall, open.tile->surface, open.ceiling != nullptr ? open.ceiling->surface : wall};
}

Placement Storeys::wall_seen(int storey, Step viewer, int heading, std::array<int, 2> size) const {
  constexpr std::array<Step, 4> kLeftCorners{{{0, 0}, {1, 0}, {1, 1}, {0, 1}}};
  const CellType& open = at(storey, viewer);
  const Step corner = viewer + kLeftCorners.at(heading);
  const csg::Coordinate floor = csg::snap(open.floor_height);
  Placement wall =
      Placement::wall({corner.x * kMetre, floor, corner.z * kMetre}, kFaceSeen.at(heading),
                      csg::snap(open.ceiling_height) - floor, runs_[storey].at(viewer, heading), size);
  const int surface = at(storey, viewer + kHeadings.at(heading)).tile->surface;
  wall.surfaces = {surface, open.tile->surface, open.ceiling != nullptr ? open.ceiling->surface : surface};
  return wall;
}

Lining Storeys::lining_of(int storey, Step cell) const {
  const CellType& type = at(storey, cell);
  Lining lining = Lining::all(step_wall_of(storey, type).surface);
  lining.floor = csg::snap(type.floor_height);
  lining.orientation = type.tile_orientation;
  lining.surface[slot_of(Side::Up)] = type.tile->surface;
  lining.surface[slot_of(Side::Down)] = type.ceiling != nullptr ? type.ceiling->surface : Lining::kOpen;
  bool has_wall_detail = false;
  for (int heading = 0; heading < 4; ++heading) {
    const CellType& neighbour = at(storey, cell + kHeadings.at(heading));
    if (!neighbour.solid) continue;
    lining.surface.at(slot_of(kFaceSeen.at(heading))) = neighbour.tile->surface;
    lining.shift.at(slot_of(kFaceSeen.at(heading))) = wall_seen(storey, cell, heading).shift;
    has_wall_detail = has_wall_detail || !neighbour.tile->is_plain();
  }
  // The walls of a tall hall run on upwards from below, unless a tile's image must line up with its own
  // solids.
  if (const std::optional<int> lower = below(storey, cell); type.is_hole && lower && !has_wall_detail) {
    const Lining under = lining_of(*lower, cell);
    lining.floor = under.floor;
    lining.shift = under.shift;
  }
  return lining;
}

void Storeys::add_spaces(int storey, LevelLayout& layout) const {
  const Level& level = *storeys_[storey].cells;
  std::vector<Space> shafts;
  std::vector<Space> skies;
  CellArea{{}, {level.width, level.height}}.for_each([&](Step cell) {
    const CellType& type = at(storey, cell);
    if (type.solid) return;
    Space space{air_of(storey, cell), lining_of(storey, cell), !above(storey, cell)};
    append_space(layout.spaces, space);
    if (type.ceiling != nullptr || is_under_hole(storey, cell)) return;
    // A yard has walls as high as the storeys round it.
    space.box.low[1] = std::exchange(space.box.high[1], std::max(space.box.high[1], roofs_[storey]));
    if (!space.box.empty()) append_space(shafts, space);
    space.box.low[1] = std::exchange(space.box.high[1], kSky);
    append_space(skies, {space.box, {}});
  });
  layout.spaces.insert(layout.spaces.end(), shafts.begin(), shafts.end());
  layout.spaces.insert(layout.spaces.end(), skies.begin(), skies.end());
}

void Storeys::add_tiles(int storey, Step cell, LevelLayout& layout, LevelLoad& load) const {
  const auto place = [&](const TileModel* tile, const Placement& placement) {
    if (tile == nullptr || tile->is_plain()) return;
    load.add(layout.tiles.emplace_back(
        PlacedTile{.tile = tile,
                   .placement = placement,
                   .hangs_from_roof = placement.face == Side::Down && !above(storey, cell)}));
  };
  const CellType& type = at(storey, cell);
  if (type.solid) {
    for (int heading = 0; heading < 4; ++heading) {
      const Step viewer = cell + kHeadings.at((heading + 2) % 4);
      if (at(storey, viewer).solid) continue;
      const Placement wall = wall_seen(storey, viewer, heading);
      place(type.tile, wall);
      type.for_each_fixture([&](Fixture fixture) { place(fixture.tile, wall); });
    }
    return;
  }
  const csg::Point corner{cell.x * kMetre, csg::snap(type.floor_height), cell.z * kMetre};
  const csg::Point top{corner[0], csg::snap(type.ceiling_height), corner[2]};
  const auto in_room = [&](Placement placement) {
    placement.extent[1] = csg::metres(top[1] - corner[1]);
    placement.surfaces = surfaces_of(storey, type);
    return placement;
  };
  if (!type.is_hole) place(type.tile, in_room(Placement::on_floor(corner, type.tile_orientation)));
  type.for_each_fixture([&](Fixture fixture) {
    if (fixture.tile->host != Host::Ceiling)
      place(fixture.tile, in_room(Placement::on_floor(corner, fixture.orientation)));
  });
  if (type.ceiling == nullptr || is_under_hole(storey, cell)) return;
  const Placement ceiling = in_room(Placement::on_ceiling(top, corner[1], type.ceiling_orientation));
  place(type.ceiling, ceiling);
  place(type.ceiling_fixture, ceiling);
  type.for_each_fixture([&](Fixture fixture) {
    if (fixture.tile->host == Host::Ceiling) place(fixture.tile, ceiling);
  });
}

Storey Storeys::describe(int storey) const {
  const StoreyCells& own = storeys_[storey];
  Storey result{own.name, own.elevation, std::vector(size_.z, std::string(size_.x, '#')), {}, own.cell};
  area().for_each([&](Step cell) {
    const CellType& type = at(storey, cell);
    if (!type.solid) result.blocking[cell.z][cell.x] = '.';
    result.floors.push_back(static_cast<float>(type.solid ? own.elevation : type.floor_height));
  });
  return result;
}

void Storeys::for_each_with_tiles(int storey, const std::function<void(Step)>& visit) const {
  const Level& level = *storeys_[storey].cells;
  // With the ring of rock round the grid, whose walls the outer cells see.
  CellArea{{-1, -1}, {level.width + 2, level.height + 2}}.for_each([&](Step cell) {
    if (!places_nothing(at(storey, cell))) visit(cell);
  });
}

LevelLayout Storeys::lay_out_spaces() const {
  LevelLayout layout{size_.x, size_.z};
  for (int storey = 0; storey < count(); ++storey) {
    add_spaces(storey, layout);
    layout.storeys.push_back(describe(storey));
  }
  return layout;
}

LevelLayout Storeys::lay_out(LevelLoad& load, const std::function<void()>& after_cell) const {
  LevelLayout placed{size_.x, size_.z};
  for (int storey = 0; storey < count() && !load.is_past_limit(); ++storey) {
    for_each_with_tiles(storey, [&](Step cell) {
      if (load.is_past_limit()) return;
      add_tiles(storey, cell, placed, load);
      after_cell();
    });
  }
  if (load.is_past_limit()) return placed;
  LevelLayout layout = lay_out_spaces();
  layout.tiles = std::move(placed.tiles);
  return layout;
}

}  // namespace tilewright
