#pragma once
#include "geometry/level/reachability.hpp"

namespace tilewright {

/// The character of the cell whose floor a point lies on, if it does.
using FloorLocator = std::function<std::optional<Span>(const Vector3&)>;

/// Warns of each entity that is off the navigation mesh, or that cannot be reached from the first. With fewer
/// than two, there is nothing to say what matters, so it warns of any floor that is cut off. `map` is where
/// to say that there is none.
void check_walks(const LevelLayout& layout, const Survey& survey, const Reachability& reach,
                 const FloorLocator& floor_at, Span map, Diagnostics& diagnostics);

}  // namespace tilewright
