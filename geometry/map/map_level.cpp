#include "geometry/map/map_level.hpp"

#include <algorithm>

#include "geometry/map/check_cells.hpp"
#include "geometry/map/check_walks.hpp"
#include "geometry/map/markers.hpp"
#include "geometry/map/rooms.hpp"

namespace tilewright {
namespace {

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

}  // namespace

MapLevel::MapLevel(const Asset& map, Kit& kit, bool limits_lights)
    : kit_(kit), diagnostics_(kit.report().diagnostics), painter_(kit) {
  const Canvas* canvas = painter_.paint(map);
  if (canvas == nullptr || canvas->storeys.empty()) return;
  const MapSpec spec = map_spec(map);
  const std::vector<StoreyCanvas::Origin>& origins = canvas->storeys[0].origins;
  span_ = origins.empty() ? spec.span : origins[0].span;
  for (const StoreyCanvas& storey : canvas->storeys) storeys_.push_back(&storey);
  std::ranges::stable_sort(storeys_, {}, &StoreyCanvas::elevation);
  layout_ = lay_out(spec, *canvas, limits_lights);
  if (diagnostics_.has_errors()) layout_.reset();
}

LevelLayout MapLevel::lay_out(const MapSpec& spec, const Canvas& canvas, bool limits_lights) {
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
  LevelLoad load;
  for (const StoreyCanvas* storey : storeys_) load.effects += std::ssize(storey->markers);
  LevelLayout layout = storeys.lay_out(load);

  PlaceResolver places(storeys, kit_, layout, load);
  for (int storey = 0; storey < storeys.count(); ++storey) {
    const CellType open = open_type_of(*storeys_[storey]);
    for (const Sited<PlaceSpec>& place : storeys_[storey]->places) {
      if (!load.is_past_limit() && !diagnostics_.full()) places.add(place, storey, open);
    }
  }
  if (load.is_past_limit()) {
    diagnostics_.report(Code::Limit, span_, load.excess());
  } else if (layout.spaces.empty() && places.carvings().empty()) {
    diagnostics_.report(Code::Missing, span_, "the map has no open cell");
  } else {
    add_entities(spec, storeys_, storeys, kit_, layout);
    const std::vector<Light> lights = limits_lights ? lights_of(layout) : std::vector<Light>();
    for (int storey = 0; storey < storeys.count(); ++storey)
      check_cells(storeys, storey, *storeys_[storey], lights, diagnostics_);
    find_rooms(canvas.rooms, storeys_, storeys, places.carvings(), kit_, layout);
  }
  return layout;
}

std::optional<Span> MapLevel::floor_at(const Vector3& point) const {
  const Step cell{static_cast<int>(std::floor(point[0])), static_cast<int>(std::floor(point[2]))};
  for (const StoreyCanvas* storey : storeys_) {
    const CellType& type = storey->types[storey->at(cell).type];
    if (!type.solid && !type.is_hole && std::abs(storey->elevation + type.floor_height - point[1]) < 0.2)
      return storey->locate(cell);
  }
  return std::nullopt;
}

std::optional<Survey> MapLevel::survey(const LevelOptions& options) {
  try {
    Survey survey = survey_level(kit_, *layout_, options);
    check_drawn_limits(kit_, *layout_, options, survey);
    check_walks(*layout_, survey, std::bind_front(&MapLevel::floor_at, this), span_, diagnostics_);
    return survey;
  } catch (const Error& error) {
    diagnostics_.report(Code::Limit, span_, error.what());
    return std::nullopt;
  }
}

}  // namespace tilewright
