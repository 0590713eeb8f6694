#include "geometry/map/map_level.hpp"

#include <algorithm>

#include "geometry/failure.hpp"
#include "geometry/map/carved_air.hpp"
#include "geometry/map/check_cells.hpp"
#include "geometry/map/check_walks.hpp"
#include "geometry/map/lookahead.hpp"
#include "geometry/map/markers.hpp"
#include "geometry/map/rooms.hpp"

namespace tilewright {
namespace {

/// In metres. The navigation mesh lies within this of a floor.
constexpr double kFloorSlack = 0.2;

Level cells_in_world(const StoreyCanvas& storey) {
  Level level{storey.size.x, storey.size.z, storey.types};
  for (CellType& type : level.types) {
    type.floor_height += storey.elevation;
    type.ceiling_height += storey.elevation;
  }
  level.cells.reserve(level.index(0, level.height));
  CellArea{{}, storey.size}.for_each([&](Step cell) { level.cells.push_back(storey.at(cell).type); });
  return level;
}

/// Lets `Cell.distance` run through what a Place cuts, and from there into any other storey that it meets.
void walk_through(const Carving& carving, CarvedAir carved, const Storeys& storeys, CellMeasures& measures) {
  carving.area.for_each([&](Step cell) {
    measures.carve({carving.storey, cell});
    for (int storey = 0; storey < storeys.count(); ++storey) {
      for (const Step step : kHeadings) {
        const Step next = cell + step;
        if (storey != carving.storey && !carving.area.contains(next) && !storeys.at(storey, next).solid &&
            carved.meeting(storeys.air_of(storey, next)))
          measures.link({carving.storey, cell}, {storey, next});
      }
    }
  });
}

}  // namespace

MapLevel::MapLevel(const Asset& map, Kit& kit, bool limits_lights, const forecast::Wanted& wanted)
    : kit_(kit), diagnostics_(kit.report().diagnostics), painter_(kit) {
  const Canvas* canvas = painter_.paint(map);
  if (canvas == nullptr || canvas->storeys.empty()) return;
  const MapSpec spec = map_spec(map);
  const std::vector<StoreyCanvas::Origin>& origins = canvas->storeys[0].origins;
  span_ = origins.empty() ? spec.span : origins[0].span;
  for (const StoreyCanvas& storey : canvas->storeys) storeys_.push_back(&storey);
  std::ranges::stable_sort(storeys_, {}, &StoreyCanvas::elevation);
  try {
    layout_ = lay_out(spec, *canvas, limits_lights, wanted);
  } catch (const Failure& failure) {
    diagnostics_.add(failure.diagnostic);
  } catch (const Error& error) {
    diagnostics_.report(Code::Limit, span_, error.what());
  }
  if (diagnostics_.has_errors()) layout_.reset();
}

LevelLayout MapLevel::lay_out(const MapSpec& spec, const Canvas& canvas, bool limits_lights,
                              const forecast::Wanted& wanted) {
  std::deque<Level> levels;
  std::vector<StoreyCells> described;
  for (const StoreyCanvas* storey : storeys_) {
    if (std::abs(storey->elevation) > kMaxReach) {
      diagnostics_.report(Code::Limit, storey->locate({}),
                          "a storey's elevation is more than 1,000 m from 0");
      return {};
    }
    described.push_back(
        {storey->name, storey->elevation, storey->cell, &levels.emplace_back(cells_in_world(*storey))});
  }
  const Storeys storeys(described);
  SiteReader reader(storeys, kit_);
  Lookahead lookahead(storeys, storeys_, kit_, reader, wanted);
  LevelLoad load;
  for (const StoreyCanvas* storey : storeys_) load.effects += std::ssize(storey->markers);
  LevelLayout layout = storeys.lay_out(load, [&lookahead] { lookahead.look(); });
  PlaceResolver places(storeys, kit_, reader, layout, load);
  std::vector<CellType> defaults(storeys_.size());
  std::ranges::transform(storeys_, defaults.begin(),
                         [](const StoreyCanvas* storey) { return open_type_of(*storey); });
  const std::vector<MarkerSite> markers = markers_in_order(spec, storeys_);
  bool needs_distance =
      std::ranges::any_of(markers, [](MarkerSite each) { return each.site->spec->reads_distance; });
  const auto add_places = [&](bool that_read_distance) {
    for (int storey = 0; storey < storeys.count(); ++storey) {
      for (const Sited<PlaceSpec>& place : storeys_[storey]->places) {
        needs_distance = needs_distance || place.spec->reads_distance;
        if (place.spec->reads_distance != that_read_distance || load.is_past_limit() || diagnostics_.full())
          continue;
        places.add(place, storey, defaults[storey]);
        lookahead.look();
      }
    }
  };
  add_places(false);
  if (needs_distance && !markers.empty() && !load.is_past_limit()) {
    for (const Carving& carving : places.carvings())
      walk_through(carving, {carving, layout, kit_}, storeys, reader.measures());
    reader.measures().measure_from({markers[0].storey, markers[0].site->area.low});
  }
  lookahead.take_in_distances();
  if (needs_distance) add_places(true);
  carvings_ = places.carvings();
  if (load.is_past_limit()) {
    diagnostics_.report(Code::Limit, span_, load.excess());
  } else if (layout.spaces.empty() && places.carvings().empty()) {
    diagnostics_.report(Code::Missing, span_, "the map has no open cell");
  } else {
    for (const auto [storey, site] : markers) {
      if (std::optional<Entity> entity = entity_at(*site, storey, defaults[storey], storeys, reader))
        layout.entities.push_back(std::move(*entity));
    }
    const std::vector<Light> lights = limits_lights ? lights_of(layout) : std::vector<Light>();
    for (int storey = 0; storey < storeys.count(); ++storey)
      check_cells(storeys, storey, *storeys_[storey], lights, diagnostics_);
    find_rooms(canvas.rooms, storeys_, storeys, places.carvings(), kit_, layout);
  }
  return layout;
}

std::optional<Span> MapLevel::floor_at(const Vector3& point) const {
  const Step cell = cell_under(point[0], point[2]);
  for (const StoreyCanvas* storey : storeys_) {
    const CellType& type = storey->type_at(cell);
    if (!type.solid && !type.is_hole &&
        std::abs(storey->elevation + type.floor_height - point[1]) < kFloorSlack)
      return storey->locate(cell);
  }
  return std::nullopt;
}

int MapLevel::storey_at(const Vector3& point) const {
  const Step cell = cell_under(point[0], point[2]);
  for (auto number = static_cast<int>(storeys_.size()) - 1; number > 0; --number) {
    const StoreyCanvas& storey = *storeys_[number];
    const CellType& type = storey.type_at(cell);
    const double floor = storey.elevation + (type.solid ? storey.open : type).floor_height;
    if (point[1] < floor - kFloorSlack) continue;
    // What is carved in its rock is its own, unless a tall cell of the storey below reaches there.
    const StoreyCanvas& under = *storeys_[number - 1];
    const CellType& below = under.type_at(cell);
    if (!type.solid || below.solid || point[1] > under.elevation + below.ceiling_height) return number;
  }
  return 0;
}

Survey MapLevel::survey(const LevelOptions& options) {
  Survey survey = survey_level(kit_, *layout_, options);
  reachability_ = reachability_of(*layout_, survey);
  check_walks(*layout_, survey, reachability_, std::bind_front(&MapLevel::floor_at, this), span_,
              diagnostics_);
  return survey;
}

}  // namespace tilewright
