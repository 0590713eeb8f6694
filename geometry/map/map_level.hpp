#pragma once
#include "geometry/forecast/forecast.hpp"
#include "geometry/level/reachability.hpp"
#include "geometry/map/painter.hpp"
#include "geometry/map/places.hpp"

namespace tilewright {

/// A Map as a layout, with the places in its text that each part came from. Problems go to the kit's report.
class MapLevel {
 public:
  /// With `limits_lights`, cells that more than 8 lights reach get a warning. `wanted` is what will be made
  /// of the level, whose limits may thus show early.
  MapLevel(const Asset& map, Kit& kit, bool limits_lights, const forecast::Wanted& wanted = {});

  /// Null after an error.
  [[nodiscard]] const LevelLayout* layout() const { return layout_ ? &*layout_ : nullptr; }

  /// For what concerns the whole level.
  [[nodiscard]] Span span() const { return span_; }

  /// From the lowest.
  [[nodiscard]] std::span<const StoreyCanvas* const> storeys() const { return storeys_; }
  [[nodiscard]] std::span<const Carving> carvings() const { return carvings_; }

  /// The character of the cell whose floor a point lies on, if it does.
  [[nodiscard]] std::optional<Span> floor_at(const Vector3& point) const;
  /// The place among `storeys` of the one whose air has a point, or else of the nearest below.
  [[nodiscard]] int storey_at(const Vector3& point) const;

  /// Warns of what cannot be reached. Throws `Error` past a limit. Requires: a layout.
  Survey survey(const LevelOptions& options);
  /// That of the last survey.
  [[nodiscard]] const Reachability& reachability() const { return reachability_; }

 private:
  LevelLayout lay_out(const MapSpec& spec, const Canvas& canvas, bool limits_lights,
                      const forecast::Wanted& wanted);

  Kit& kit_;
  Diagnostics& diagnostics_;
  Painter painter_;
  Span span_;
  std::vector<const StoreyCanvas*> storeys_;  // from the lowest
  std::vector<Carving> carvings_;
  std::optional<LevelLayout> layout_;
  Reachability reachability_;
};

}  // namespace tilewright
