#include "runtime/atlas/tileset.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "runtime/parallel.hpp"

namespace tilewright {
namespace {

using SortedJson = nlohmann::json;

constexpr int kMostTiles = 1 << 20;

/// A tile's record, with its properties by name.
struct Tile {
  SortedJson record = SortedJson::object();
  std::map<std::string, SortedJson> properties;

  void set(const std::string& name, const SortedJson& value) {
    properties[name] = {{"name", name}, {"type", value.is_boolean() ? "bool" : "string"}, {"value", value}};
  }
  [[nodiscard]] std::string text(const std::string& name) const {
    const auto found = properties.find(name);
    return found != properties.end() && found->second.at("value").is_string() ? found->second.at("value")
                                                                              : "";
  }
  void stop() {
    record.erase("animation");
    properties.erase("loop");
    properties.erase("next");
  }
};

/// Tiled keeps one animation for each tile, so a second that starts on the same sprite gets a copy of it.
std::map<std::string, const SpriteAnimation*> assign_animations(Atlas& atlas) {
  std::map<std::string, std::size_t> index;
  for (const Sprite& sprite : atlas.sprites) index.emplace(sprite.name, index.size());
  std::map<std::string, const SpriteAnimation*> animations;
  for (const SpriteAnimation& animation : atlas.animations) {
    if (animations.emplace(animation.frames.at(0), &animation).second) continue;
    Sprite copy = atlas.sprites[index.at(animation.frames[0])];
    copy.name = animation.name + " (clip)";
    animations[copy.name] = &animation;
    atlas.sprites.push_back(std::move(copy));
  }
  return animations;
}

std::array<int, 2> commonest_size(std::span<const Sprite> sprites) {
  std::map<std::array<int, 2>, int> counts;
  for (const Sprite& sprite : sprites) counts[{sprite.width(), sprite.height()}] += sprite.is_icon ? 0 : 1;
  return std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
}

class TilesetWriter {
 public:
  explicit TilesetWriter(const TilesetOptions& options) : options_(options), size_(options.tile_size) {
    try {
      if (options.previous) read_previous();
    } catch (const SortedJson::exception& error) {
      refuse_previous(error.what());
    }
  }

  Tileset run(Atlas atlas) {
    const std::map<std::string, const SpriteAnimation*> animations = assign_animations(atlas);
    for (const Sprite& sprite : atlas.sprites) {
      if (ids_.emplace(sprite.name, count_).second) ++count_;
    }
    const AtlasLayout layout = lay_out(atlas.sprites);
    for (const Sprite& sprite : atlas.sprites) {
      Tile& tile = tiles_[ids_.at(sprite.name)];
      tile.set("name", sprite.name);
      if (!sprite.recipe.empty()) tile.set("recipe", sprite.recipe);
      if (animations.contains(sprite.name)) animate(tile, *animations.at(sprite.name));
    }
    for (const WangSet& set : atlas.wang_sets) add_wang_set(set);
    parallel_for(atlas.sprites.size(),
                 [&](std::size_t i) { atlas.sprites[i] = resized(atlas.sprites[i], size_[0], size_[1]); });
    return {std::move(atlas.sprites), layout, describe(layout)};
  }

 private:
  [[noreturn]] void refuse_previous(std::string_view why) const {
    throw Error(
        fmt::format("the tileset '{}' is already there, and its tile ids cannot be kept: {}; move it away to "
                    "start afresh",
                    options_.name, why));
  }

  /// An export animates only the frames of one asset. Any other animation was added in Tiled, and stays.
  [[nodiscard]] bool has_exported_animation(const Tile& tile) const {
    const std::string name = tile.text("name");
    const std::string recipe = tile.text("recipe");
    if (recipe.empty() || name == recipe || !name.starts_with(recipe)) return false;
    const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    const bool is_frame = stem.ends_with('_') || name.ends_with(" (clip)");
    const SortedJson frames = tile.record.value("animation", SortedJson::array());
    return is_frame && std::all_of(frames.begin(), frames.end(), [&](const SortedJson& frame) {
             const auto shown = tiles_.find(frame.at("tileid"));
             return shown != tiles_.end() && shown->second.text("recipe") == recipe;
           });
  }

  void read_previous() {
    json_ = SortedJson::parse(*options_.previous, [this](int depth, SortedJson::parse_event_t, SortedJson&) {
      if (depth > kMaxNesting) refuse_previous("it nests too deeply");
      return true;
    });
    columns_ = json_.at("columns");
    if (size_[0] == 0) size_ = {json_.at("tilewidth"), json_.at("tileheight")};
    if (std::min({columns_, size_[0], size_[1]}) < 1) refuse_previous("it has no grid");
    for (const SortedJson& record : json_.at("tiles")) {
      const int id = record.at("id");
      if (id < 0 || id >= kMostTiles) refuse_previous("an id is out of range");
      Tile& tile = tiles_[id] = {record};
      for (const SortedJson& property : record.value("properties", SortedJson::array()))
        tile.properties[property.at("name")] = property;
      count_ = std::max(count_, id + 1);
      if (!tile.properties.contains("name")) continue;
      ids_[tile.properties["name"].at("value")] = id;
    }
    for (auto& [id, tile] : tiles_) {
      if (has_exported_animation(tile)) tile.stop();
    }
    for (const SortedJson& set : json_.value("wangsets", SortedJson::array()))
      wang_sets_[set.at("name")] = set;
    if (ids_.empty()) refuse_previous("no tile has a 'name' property");
  }

  AtlasLayout lay_out(std::span<const Sprite> sprites) {
    if (size_[0] == 0) size_ = commonest_size(sprites);
    if (columns_ == 0) columns_ = static_cast<int>(std::ceil(std::sqrt(count_)));
    const int gutter = options_.gutter;
    const std::array pitch{size_[0] + 2.0 * gutter, size_[1] + 2.0 * gutter};
    const double rows = std::ceil(1.0 * count_ / columns_);
    if (std::max(columns_ * pitch[0], rows * pitch[1]) > kMaxAtlasSide)
      throw Error("the tileset would be more than 16,384 pixels a side; choose a smaller tile size");
    AtlasLayout layout{static_cast<int>(columns_ * pitch[0]), static_cast<int>(rows * pitch[1]), gutter};
    for (const Sprite& sprite : sprites) {
      const auto [row, column] = std::div(ids_.at(sprite.name), columns_);
      layout.areas.push_back({gutter + static_cast<int>(column * pitch[0]),
                              gutter + static_cast<int>(row * pitch[1]), size_[0], size_[1]});
    }
    return layout;
  }

  void animate(Tile& tile, const SpriteAnimation& animation) const {
    // Each boundary is rounded, not each duration, so the error does not add up.
    const auto start_of = [&](int frame) { return std::llround(1000.0 * frame / animation.fps); };
    tile.stop();
    for (int i = 0; const std::string& frame : animation.frames) {
      tile.record["animation"].push_back(
          {{"tileid", ids_.at(frame)}, {"duration", start_of(i + 1) - start_of(i)}});
      ++i;
    }
    if (animation.loop) return;
    tile.set("loop", false);
    tile.set("next", animation.next);
  }

  void add_wang_set(const WangSet& set) {
    const SortedJson colour{{"name", set.name}, {"color", set.colour}, {"tile", -1}, {"probability", 1}};
    SortedJson& json = wang_sets_[set.name] = {
        {"name", set.name}, {"type", "mixed"}, {"tile", -1}, {"colors", SortedJson::array({colour})}};
    for (const auto& [name, id] : set.tiles)
      json["wangtiles"].push_back({{"tileid", ids_.at(name)}, {"wangid", id}});
  }

  std::string describe(const AtlasLayout& layout) {
    json_.emplace("name", options_.name);
    json_.update({{"type", "tileset"},
                  {"version", "1.10"},
                  {"image", options_.name + ".png"},
                  {"imagewidth", layout.width},
                  {"imageheight", layout.height},
                  {"tilewidth", size_[0]},
                  {"tileheight", size_[1]},
                  {"margin", layout.gutter},
                  {"spacing", 2 * layout.gutter},
                  {"columns", columns_},
                  {"tilecount", layout.height / (size_[1] + 2 * layout.gutter) * columns_},
                  {"tiles", SortedJson::array()},
                  {"wangsets", SortedJson::array()}});
    for (auto& [id, tile] : tiles_) {
      tile.record.update({{"id", id}, {"properties", SortedJson::array()}});
      for (const auto& [name, property] : tile.properties) tile.record["properties"].push_back(property);
      json_["tiles"].push_back(std::move(tile.record));
    }
    for (const auto& [name, set] : wang_sets_) json_["wangsets"].push_back(set);
    return json_.dump(2) + "\n";
  }

  const TilesetOptions& options_;
  std::array<int, 2> size_;
  SortedJson json_ = SortedJson::object();
  int columns_ = 0;
  int count_ = 0;  // the next free id
  std::map<std::string, int> ids_;
  std::map<int, Tile> tiles_;
  std::map<std::string, SortedJson> wang_sets_;
};

}  // namespace

Tileset make_tileset(Atlas atlas, const TilesetOptions& options) {
  return TilesetWriter(options).run(std::move(atlas));
}

}  // namespace tilewright
