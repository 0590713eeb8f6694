#include "geometry/level/build_surveyed.hpp"

#include <algorithm>
#include <utility>

namespace tilewright {
namespace {

/// A cell is open if it is so in any storey at the main elevation.
std::vector<std::string> main_blocking(std::span<const Storey> storeys) {
  auto storey = std::find_if(storeys.begin(), storeys.end() - 1,
                             [](const Storey& each) { return each.elevation >= 0; });
  std::vector<std::string> rows = storey->blocking;
  const double elevation = storey->elevation;
  for (++storey; storey != storeys.end() && storey->elevation == elevation; ++storey) {
    for (std::size_t row = 0; row < rows.size(); ++row)
      std::ranges::transform(rows[row], storey->blocking.at(row), rows[row].begin(),
                             [](char a, char b) { return a == '.' ? a : b; });
  }
  return rows;
}

/// For a layout that names none.
Storey storey_of_spaces(const LevelLayout& layout) {
  Storey storey{.blocking = std::vector(layout.depth, std::string(layout.width, '#')),
                .floors = std::vector<float>(static_cast<std::size_t>(layout.width) * layout.depth)};
  const auto cell = [](csg::Coordinate at, int count) {
    return std::clamp(csg::floor_divide(at + csg::kMetre / 2 - 1, csg::kMetre), 0, count);
  };
  for (const Space& space : layout.spaces) {
    for (int z = cell(space.box.low[2], layout.depth); z < cell(space.box.high[2], layout.depth); ++z) {
      for (int x = cell(space.box.low[0], layout.width); x < cell(space.box.high[0], layout.width); ++x) {
        if (std::exchange(storey.blocking[z][x], '.') == '#')
          storey.floors[static_cast<std::size_t>(z) * layout.width + x] =
              static_cast<float>(csg::metres(space.box.low[1]));
      }
    }
  }
  return storey;
}

}  // namespace

Model build_surveyed(const Kit& kit, const LevelLayout& layout, const LevelOptions& options, Survey survey) {
  Model model = assemble_level(kit, layout, survey.is_left_out, options.ceilings)
                    .build(options.chunk_side, layout.core(), options.divide_lit)
                    .model;
  model.markers = std::move(survey.markers);
  if (options.gameplay) model.collision = std::move(survey.colliders.level);
  if (options.gameplay && options.navigation) {
    model.navigation = std::move(survey.navigation);
    // Without ceilings, it may lack some Parts.
    model.gates = options.ceilings ? std::move(survey.gates) : std::vector(survey.gates.size(), -1);
  }
  model.storeys = layout.storeys.empty() ? std::vector{storey_of_spaces(layout)} : layout.storeys;
  model.blocking = main_blocking(model.storeys);
  model.rooms = layout.rooms;
  model.openings = layout.openings;
  return model;
}

}  // namespace tilewright
