#pragma once
#include <functional>
#include <nlohmann/json.hpp>

#include "runtime/image/image.hpp"

namespace tilewright {

/// A texture to look over.
struct Subject {
  Image image;  ///< Rgba8: level 0, with all frames.
  int frame_width = 0;
  int frame_height = 0;
  bool sheet_is_authored =
      true;  ///< Else the compiler laid the frames out, and only a frame's size is judged.
  bool tiling = false;
  bool mipmaps = true;
  std::vector<std::string> layers;  ///< What each top-level layer is.
  /// The same image, painted without one layer.
  std::function<Image(int layer)> without;
};

struct Finding {
  bool warning = true;  ///< Else it is only information.
  std::string code;
  int count = 1;
  nlohmann::ordered_json where;
  std::string hint;
};

struct Inspection {
  nlohmann::ordered_json metrics;
  std::vector<Finding> findings;  ///< Warnings first, then by code.
};

struct TerrainMap;

Inspection inspect(const Subject& subject);
Inspection inspect(const TerrainMap& map);

}  // namespace tilewright
