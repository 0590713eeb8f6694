#pragma once
#include <map>
#include <variant>

#include "compiler/json/entry.hpp"

namespace tilewright {

/// `map/1`: layers of cells, each drawn with a terrain's texture.
struct TerrainMap {
  struct Terrain {
    Entry source;
    char key = 0;
    std::string name, texture, material;
    std::vector<std::string> tags;
  };
  struct Sheet {
    std::string name;
    float z = 0;
    int layer = 0;
    std::vector<std::uint8_t> cells;  ///< Row by row: 0 for empty, else a terrain's index + 1.
  };
  struct Object {
    std::string name;
    std::array<int, 4> area{0, 0, 1, 1};  ///< Column, row, columns, rows.
    std::vector<std::string> tags;
    std::map<std::string, std::variant<std::string, double, bool>> properties;
  };

  int columns = 1;
  int rows = 1;
  float tile = 1;
  std::array<float, 3> origin{};
  std::vector<Terrain> terrains;
  std::vector<Sheet> layers;
  std::vector<Object> objects;
};

/// Reports every problem but those that need other files.
TerrainMap read_terrain_map(const Entry& root);

}  // namespace tilewright
