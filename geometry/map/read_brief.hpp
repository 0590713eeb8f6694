#pragma once
#include "compiler/world/generate_spec.hpp"
#include "geometry/dungeon/brief.hpp"

namespace tilewright {

/// Checks a Generate, and measures the Maps of its Rooms. Nothing after an error.
std::optional<dungeon::Brief> read_brief(const MapSpec& map, const GenerateSpec& spec, Project& project,
                                         Report& report);

}  // namespace tilewright
