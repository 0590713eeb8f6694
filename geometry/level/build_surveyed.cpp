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

void check_drawn_limits(const Kit& kit, const LevelLayout& layout, const LevelOptions& options,
                        const Survey& survey) {
  const LevelLoad load = load_of(layout);
  const std::ptrdiff_t quads = std::ssize(survey.colliders.level.indices) / 6;
  auto faces = static_cast<double>(load.facets + 6 * load.instances + quads);
  // An image that clamps or has variants divides a face at each repeat.
  const auto repeats_in_square_metre = [&kit](int number) -> double {
    if (number < 0) return 0;
    const Surface& surface = kit.surfaces()[number];
    return surface.clamps() || !surface.variants.empty()
               ? 1 / std::min(1.0, surface.coverage[0] * surface.coverage[1])
               : 0;
  };
  double level_repeats = 0;  // on floors and ceilings; the side of a space may open into another
  for (const Space& space : layout.spaces) {
    for (std::size_t side = 0; side < 6; ++side) {
      const auto length = [&](std::size_t axis) {
        return csg::metres(space.box.high[axis] - space.box.low[axis]);
      };
      const double repeats = repeats_in_square_metre(space.lining.surface[side]) *
                             length((side / 2 + 1) % 3) * length((side / 2 + 2) % 3);
      faces += std::max(0.5, repeats);
      if (side / 2 == 1) level_repeats += repeats;
    }
  }
  if (level_repeats > kMaxTriangles)
    throw Error(
        "images that clamp or have variants repeat more than 24 million times over the level's floors and "
        "ceilings");
  if (faces > static_cast<double>(kMaxTriangles) / 8)
    assemble_level(kit, layout, survey.is_left_out, true).check_limits(options.chunk_side, layout.core());
}

}  // namespace tilewright
