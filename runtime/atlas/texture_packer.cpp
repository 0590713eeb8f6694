#include <nlohmann/json.hpp>

#include "runtime/atlas/atlas.hpp"

namespace tilewright {

std::string texture_packer_json(const Atlas& atlas, const AtlasLayout& layout, const std::string& image) {
  const auto rectangle = [](Rect r) {
    return nlohmann::json{{"x", r.x}, {"y", r.y}, {"w", r.width}, {"h", r.height}};
  };
  nlohmann::json json{{"animations", nlohmann::json::object()},
                      {"meta",
                       {{"app", "tilewright"},
                        {"image", image},
                        {"format", "RGBA8888"},
                        {"size", {{"w", layout.width}, {"h", layout.height}}},
                        {"scale", "1"}}}};
  for (std::size_t i = 0; i < atlas.sprites.size(); ++i) {
    const Rect area = layout.areas[i];
    json["frames"][atlas.sprites[i].name] = {{"frame", rectangle(area)},
                                             {"rotated", false},
                                             {"trimmed", false},
                                             {"spriteSourceSize", rectangle({0, 0, area.width, area.height})},
                                             {"sourceSize", {{"w", area.width}, {"h", area.height}}}};
  }
  for (const SpriteAnimation& animation : atlas.animations)
    json["animations"][animation.name] = animation.frames;
  return json.dump(2) + "\n";
}

}  // namespace tilewright
