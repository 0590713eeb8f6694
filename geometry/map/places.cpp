#include "geometry/map/places.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/project/configure.hpp"
#include "geometry/failure.hpp"
#include "geometry/level/tile_bounds.hpp"

namespace tilewright {
namespace {

constexpr std::size_t kMostSets = 16'384;

/// The lowest floor and the lowest ceiling of an area's open cells.
struct OpenCells {
  const CellType* first = nullptr;
  double floor = 0;
  double ceiling = 0;
  bool has_ceiling = false;
  bool is_uppermost = true;
};

OpenCells open_cells_of(const Storeys& storeys, int storey, CellArea area) {
  OpenCells found;
  area.for_each([&](Step cell) {
    const CellType& type = storeys.at(storey, cell);
    if (type.solid) return;
    if (found.first == nullptr) found = {&type, type.floor_height, type.ceiling_height};
    found.floor = std::min(found.floor, type.floor_height);
    found.ceiling = std::min(found.ceiling, type.ceiling_height);
    found.has_ceiling =
        found.has_ceiling || (type.ceiling != nullptr && !storeys.is_under_hole(storey, cell));
    found.is_uppermost = found.is_uppermost && !storeys.above(storey, cell);
  });
  return found;
}

/// A stretch of wall that open cells of one height see.
struct WallStretch {
  Step viewer;  ///< The leftmost.
  int heading;
  int length;
};

/// Along one side of an area, whichever of the two is the solid one.
std::vector<WallStretch> stretches_along(const Storeys& storeys, int storey, CellArea area, Step outwards) {
  std::vector<WallStretch> stretches;
  const auto outward_heading = static_cast<int>(std::ranges::find(kHeadings, outwards) - kHeadings.begin());
  beside(area, outwards).for_each([&](Step outside) {
    const Step inside = outside + Step{-outwards.x, -outwards.z};
    const bool is_wall = storeys.at(storey, inside).solid;
    if (is_wall == storeys.at(storey, outside).solid) return;
    const WallStretch next{is_wall ? outside : inside, (outward_heading + (is_wall ? 2 : 0)) % 4, 1};
    if (!stretches.empty() && stretches.back().heading == next.heading) {
      WallStretch& last = stretches.back();
      const Step right = kHeadings.at((next.heading + 1) % 4);
      const bool goes_left = next.viewer + right == last.viewer;
      const CellType& a = storeys.at(storey, last.viewer);
      const CellType& b = storeys.at(storey, next.viewer);
      if ((goes_left || last.viewer + Step{right.x * last.length, right.z * last.length} == next.viewer) &&
          a.floor_height == b.floor_height && a.ceiling_height == b.ceiling_height) {
        last = {goes_left ? next.viewer : last.viewer, next.heading, last.length + 1};
        return;
      }
    }
    stretches.push_back(next);
  });
  return stretches;
}

}  // namespace

const Asset* PlaceResolver::tile_of(const PlaceSpec& spec, std::span<const Override> settings) {
  std::string text;
  for (const Override& setting : settings) text += fmt::format("{}={}\n", setting.name, setting.text);
  const auto [entry, added] = tiles_.try_emplace({&spec, text});
  if (tiles_.size() > kMostSets)
    throw Failure(Code::Limit, spec.span, "the level's Places have more than 16,384 different Sets");
  if (added) {
    Diagnostics problems;
    if (std::optional<Asset> tile =
            kit_.project().resolve(spec.tile->value, spec.tile->span, Wanted::Tile, kit_.report()))
      entry->second = configured(std::move(*tile), settings, problems);
    kit_.report().diagnostics.add(problems);
    if (problems.has_errors()) entry->second.reset();
  }
  return entry->second ? &*entry->second : nullptr;
}

void PlaceResolver::refuse(const Sited<PlaceSpec>& place, std::string_view why) {
  reader_.report(
      *place.spec, Code::Conflict, place.where,
      fmt::format("'{}'{} cannot show in column {} of row {}: {}", place.spec->tile->value,
                  place.prefix.empty()
                      ? ""
                      : fmt::format(", of the Room '{}',", place.prefix.substr(0, place.prefix.size() - 1)),
                  place.area.low.x, place.area.low.z, why));
}

void PlaceResolver::add(const Sited<PlaceSpec>& place, int storey, const CellType& open) {
  const PlaceSpec& spec = *place.spec;
  const Asset* asset = spec.tile && spec.fixed.exists ? tile_of(spec, spec.fixed.settings) : nullptr;
  if (asset == nullptr) return;
  const TileSpec tile = tile_spec(*asset);
  const bool seems_for_wall = tile.blocking || spec.sides || storeys_.at(storey, place.area.low).solid;
  const Host host = tile.host.value_or(seems_for_wall ? Host::Wall : Host::Floor);
  if (host == Host::Wall && spec.facing_key)
    reader_.report(spec, Code::IgnoredField, *spec.facing_key,
                   "'facing' is for a floor or a ceiling; a wall Tile takes 'sides'");
  if (host != Host::Wall && spec.sides)
    reader_.report(spec, Code::IgnoredField, spec.sides->key,
                   "'sides' is for a wall Tile; this one takes 'facing'");
  if (host == Host::Wall) {
    add_to_walls(place, storey);
  } else {
    add_flat(place, storey, open, host);
  }
}

void PlaceResolver::add_to_walls(const Sited<PlaceSpec>& place, int storey) {
  const PlaceSpec& spec = *place.spec;
  bool meets_wall = false;
  for (int side = 0; side < 4; ++side) {
    if (spec.sides && std::ranges::count(spec.sides->value, static_cast<Facing>(side)) == 0) continue;
    const Step outwards = direction_of(side, place.orientation);
    for (const WallStretch& stretch : stretches_along(storeys_, storey, place.area, outwards)) {
      meets_wall = true;
      const int own_depth = outwards.x != 0 ? place.area.size.x : place.area.size.z;
      const int depth = place.area.contains(stretch.viewer) ? storeys_[storey].cell : own_depth;
      const Placement wall =
          storeys_.wall_seen(storey, stretch.viewer, stretch.heading, {stretch.length, depth});
      if (const SiteValues values = reader_.values_of(spec, wall, place.seed, storey, place.area);
          values.exists)
        put(place, wall, values, 0);
    }
  }
  if (!meets_wall && !spec.is_by_rule)
    refuse(place, spec.sides ? "it is for a wall, and solid meets open on none of its 'sides'"
                             : "it is for a wall, and solid meets open on no side of it");
}

void PlaceResolver::add_flat(const Sited<PlaceSpec>& place, int storey, const CellType& open, Host host) {
  const PlaceSpec& spec = *place.spec;
  OpenCells cells = open_cells_of(storeys_, storey, place.area);
  const bool is_in_rock = cells.first == nullptr;
  if (is_in_rock) cells = {&open, open.floor_height, open.ceiling_height};
  const auto placement_for = [&](Orientation orientation) {
    const csg::Coordinate floor = csg::snap(cells.floor);
    const csg::Coordinate ceiling = csg::snap(cells.ceiling);
    const csg::Point corner{place.area.low.x * csg::kMetre, host == Host::Floor ? floor : ceiling,
                            place.area.low.z * csg::kMetre};
    const std::array size{place.area.size.x, place.area.size.z};
    Placement placement = host == Host::Floor ? Placement::on_floor(corner, orientation, size)
                                              : Placement::on_ceiling(corner, floor, orientation, size);
    placement.extent[1] = csg::metres(ceiling - floor);
    placement.surfaces = storeys_.surfaces_of(storey, *cells.first);
    return placement;
  };
  // Its facing decides which of the area's sides is its width, and the rest of its numbers may read that.
  Placement unturned = placement_for({});
  const double degrees = std::fmod(
      spec.found_facing ? reader_.found_degrees(spec, storey, place.area, place.orientation, place.where)
                        : reader_.values_of(spec, unturned, place.seed, storey, place.area).degrees,
      360);
  const auto quarters = static_cast<int>(std::lround(degrees / 90));
  Placement placement = placement_for(place.orientation * Orientation::turned(quarters));
  unturned.extent = placement.extent;
  const SiteValues values = reader_.values_of(spec, unturned, place.seed, storey, place.area);
  if (!values.exists) return;
  if (host == Host::Ceiling && !cells.has_ceiling)
    return refuse(
        place, is_in_rock ? "it is for a ceiling, and its cell is solid" : "it has no ceiling to hang from");

  const Eigen::Vector3d nudge =
      placement.basis.transpose().cast<double>() * Eigen::Vector3d(place.nudge[0], 0, place.nudge[1]);
  placement.move_by({nudge.x(), 0, nudge.z()});
  const PlacedTile* placed = put(place, placement, values, degrees - 90 * quarters);
  if (placed == nullptr) return;
  layout_.tiles.back().hangs_from_roof = host == Host::Ceiling && cells.is_uppermost;
  const std::optional<csg::Box> cuts = world_bounds_of_cuts(*placed);
  if (cuts) carvings_.push_back({storey, place.area, *cuts, layout_.tiles.size() - 1});
  if (!cuts && is_in_rock) refuse(place, "it is for a floor and subtracts nothing, and its cell is solid");
}

const PlacedTile* PlaceResolver::put(const Sited<PlaceSpec>& place, Placement placement,
                                     const SiteValues& values, double degrees) {
  constexpr std::size_t kMostSurfaces = 4096;
  const PlaceSpec& spec = *place.spec;
  const Asset* tile = tile_of(spec, values.settings);
  if (tile == nullptr) return nullptr;
  const Eigen::Vector3d offset = rotation_of({0, degrees, 0}) * Eigen::Vector3d(values.offset.data());
  placement.move_by({offset.x(), offset.y(), offset.z()});
  const std::size_t surfaces = kit_.surfaces().size();
  load_.add(layout_.tiles.emplace_back(PlacedTile{&kit_.placed(*tile, degrees), placement,
                                                  place.prefix + (spec.name.empty() ? "" : spec.name + "."),
                                                  spec.is_optional, false, spec.span, place.where}));
  if (kit_.surfaces().size() > std::max(surfaces, kMostSurfaces))
    throw Failure(Code::Limit, spec.span,
                  "with its Sets the level has more than 4,096 surfaces, and each would be baked");
  return &layout_.tiles.back();
}

}  // namespace tilewright
