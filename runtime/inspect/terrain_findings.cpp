#include <fmt/format.h>

#include <algorithm>

#include "compiler/formats/terrain_map.hpp"
#include "runtime/inspect/findings.hpp"

namespace tilewright {

Inspection inspect(const TerrainMap& map) {
  constexpr std::size_t kMostOverlaps = 1000;
  Inspection result{{{"cells", {map.columns, map.rows}}, {"tile", map.tile}, {"objects", map.objects.size()}},
                    {}};
  for (auto a = map.objects.begin(); a != map.objects.end(); ++a) {
    for (auto b = a + 1; b != map.objects.end() && result.findings.size() < kMostOverlaps; ++b) {
      const auto meets = [&](std::size_t axis) {
        return a->area.at(axis) < b->area.at(axis) + b->area.at(axis + 2) &&
               b->area.at(axis) < a->area.at(axis) + a->area.at(axis + 2);
      };
      if (!meets(0) || !meets(1)) continue;
      result.findings.push_back({true,
                                 "MAP_OBJECTS_OVERLAP",
                                 1,
                                 {{"a", a->name}, {"b", b->name}},
                                 fmt::format("{} and {} share a cell", a->name, b->name)});
    }
  }
  std::vector<std::int64_t> uses(map.terrains.size() + 1);
  for (const TerrainMap::Sheet& sheet : map.layers) {
    for (const std::uint8_t cell : sheet.cells) ++uses[cell];
    result.metrics["layers"].push_back(
        {{"name", sheet.name},
         {"cells", std::ssize(sheet.cells) - std::ranges::count(sheet.cells, 0)},
         {"z", sheet.z},
         {"layer", sheet.layer}});
  }
  for (std::size_t i = 0; i < map.terrains.size(); ++i) {
    const std::string& name = map.terrains[i].name;
    result.metrics["terrains"].push_back({{"name", name}, {"cells", uses[i + 1]}});
    if (uses[i + 1] == 0)
      result.findings.push_back(
          {false, "MAP_UNUSED_TERRAIN", 1, {{"terrain", name}}, fmt::format("{} is on no cell", name)});
  }
  return result;
}

}  // namespace tilewright
