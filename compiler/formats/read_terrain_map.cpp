#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compiler/formats/terrain_map.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

using Entries = std::vector<Entry>;

/// The names of one list's items.
class UniqueNames {
 public:
  explicit UniqueNames(std::string_view thing) : thing_(thing) {}

  std::string read(const Entry& entry) {
    std::string name = (entry.require() ? entry.name() : std::nullopt).value_or("");
    const auto [first, added] = seen_.try_emplace(name, count_++);
    if (!added && !name.empty())
      entry.error(fmt::format("duplicate {0} name {1} (first used by {0}s[{2}])", thing_, json::quoted(name),
                              first->second),
                  Code::Duplicate);
    return name;
  }

 private:
  std::string_view thing_;
  std::map<std::string, int> seen_;
  int count_ = 0;
};

std::vector<std::string> read_tags(const Entry& entry) {
  std::vector<std::string> tags;
  std::set<std::string> seen;
  for (const Entry& item : entry.items().value_or(Entries())) {
    const std::optional<std::string> tag = item.name();
    if (tag && !seen.insert(*tag).second) item.error("duplicate " + json::quoted(*tag), Code::Duplicate);
    tags.push_back(tag.value_or(""));
  }
  return tags;
}

Entries read_list(const Entry& entry, std::string_view thing, bool required, std::size_t most) {
  Entries items = entry.items().value_or(Entries());
  if (required && items.empty() && (entry.absent() || entry.is(json::Kind::Array)))
    entry.error(fmt::format("at least one {} is required", thing), Code::Missing);
  if (items.size() > most)
    entry.error(fmt::format("{} {}s, want at most {}", items.size(), thing, most), Code::Limit);
  items.erase(items.begin() + static_cast<std::ptrdiff_t>(std::min(items.size(), most)), items.end());
  return items;
}

std::optional<std::array<std::int64_t, 2>> read_pair(const Entry& entry, std::string_view form,
                                                     std::int64_t least, std::int64_t most) {
  const auto items = entry.items();
  if (!items) return std::nullopt;
  if (items->size() != 2) return entry.error(fmt::format("want {}, got {} numbers", form, items->size()));
  const std::array pair{(*items)[0].integer(least, most), (*items)[1].integer(least, most)};
  return pair[0] && pair[1] ? std::optional(std::array{*pair[0], *pair[1]}) : std::nullopt;
}

class MapReader {
 public:
  TerrainMap run(const Entry& root) {
    root.object_of("veduta size tile origin terrains layers objects");
    map_.tile = root["tile"].positive().value_or(1);
    if (const auto origin = root["origin"].items(); origin && origin->size() != 3) {
      root["origin"].error(fmt::format("want 3 numbers, got {}", origin->size()));
    } else if (origin) {
      std::ranges::transform(*origin, map_.origin.begin(),
                             [](const Entry& item) { return item.number().value_or(0); });
    }
    if (const auto size = root["size"].require("is required ([columns, rows])")
                              ? read_pair(root["size"], "[columns, rows]", 1, 1024)
                              : std::nullopt) {
      std::tie(map_.columns, map_.rows, size_known_) = std::tuple((*size)[0], (*size)[1], true);
    }
    for (const Entry& entry : read_list(root["terrains"], "terrain", true, 92)) read_terrain(entry);
    for (const Entry& entry : read_list(root["layers"], "layer", true, 16)) read_layer(entry);
    for (const Entry& entry : read_list(root["objects"], "object", false, 4096)) read_object(entry);
    return std::move(map_);
  }

 private:
  void read_terrain(const Entry& entry) {
    TerrainMap::Terrain& terrain = map_.terrains.emplace_back(TerrainMap::Terrain{entry});
    if (!entry.object_of("key name texture material tags")) return;
    const std::optional<std::string> key = entry["key"].require() ? entry["key"].text() : std::nullopt;
    if (key && (key->size() != 1 || (*key)[0] <= ' ' || (*key)[0] > '~' || key == "\"" || key == "\\")) {
      entry["key"].error(R"(must be one printable ASCII character but space, '"' and '\', got )" +
                         json::quoted(*key));
    } else if (key && !by_key_.try_emplace(*key, map_.terrains.size()).second) {
      entry["key"].error(
          fmt::format("duplicate key {} (first used by terrains[{}])", json::quoted(*key), by_key_[*key] - 1),
          Code::Duplicate);
    } else if (key) {
      terrain.key = (*key)[0];
    }
    keys_known_ = keys_known_ && terrain.key != 0;
    terrain.name = terrain_names_.read(entry["name"]);
    if (entry["texture"].absent() && entry["material"].absent()) {
      entry.error("needs a texture or a material", Code::Missing);
    } else if (!entry["texture"].absent() && !entry["material"].absent()) {
      entry["material"].error("not allowed with texture: a terrain is drawn with one or the other",
                              Code::Conflict);
    } else {
      terrain.texture = entry["texture"].name().value_or("");
      terrain.material = entry["material"].name().value_or("");
    }
    terrain.tags = read_tags(entry["tags"]);
  }

  void read_row(const Entry& entry, std::vector<std::uint8_t>& cells) const {
    const std::optional<std::string> row = entry.text();
    if (!row) return;
    const std::vector<std::string_view> keys = code_points(*row);
    if (size_known_ && std::ssize(keys) != map_.columns) {
      entry.error(fmt::format("{} characters, want {} (the map's size; a space is an empty cell)",
                              keys.size(), map_.columns));
      return;
    }
    for (std::size_t x = 0; x < keys.size() && keys_known_; ++x) {
      const auto found = by_key_.find(keys[x]);
      if (found == by_key_.end()) {
        entry.error(fmt::format("character {} at column {} is not a terrain's key (a space is an empty cell)",
                                json::quoted(keys[x]), x),
                    Code::Unresolved);
        return;
      }
      cells.push_back(found->second);
    }
  }

  void read_layer(const Entry& entry) {
    if (!entry.object_of("name rows z layer")) return;
    TerrainMap::Sheet sheet{
        .name = layer_names_.read(entry["name"]),
        .z = entry["z"].number(-1e6, 1e6).value_or(static_cast<float>(map_.layers.size()) / 10),
        .layer = static_cast<int>(entry["layer"].integer(-1000, 1000).value_or(0))};
    const auto rows = entry["rows"].require() ? entry["rows"].items() : std::nullopt;
    if (rows && size_known_ && std::ssize(*rows) != map_.rows)
      entry["rows"].error(fmt::format("{} rows, want {} (the map's size)", rows->size(), map_.rows));
    for (const Entry& row : rows.value_or(Entries())) read_row(row, sheet.cells);
    map_.layers.push_back(std::move(sheet));
  }

  void read_area(const Entry& entry, TerrainMap::Object& object) const {
    constexpr std::int64_t kFar = 1 << 30;
    const auto at = entry["at"].require("is required ([column, row] of its top-left cell)")
                        ? read_pair(entry["at"], "[column, row]", -kFar, kFar)
                        : std::nullopt;
    const auto size =
        read_pair(entry["size"], "[columns, rows]", -kFar, kFar).value_or(std::array<std::int64_t, 2>{1, 1});
    if (!at || !size_known_) return;
    const auto [x, y] = *at;
    if (x < 0 || y < 0 || x >= map_.columns || y >= map_.rows) {
      entry["at"].error(
          fmt::format("cell [{} {}] is outside the {} × {} map", x, y, map_.columns, map_.rows));
    } else if (std::ranges::min(size) < 1 || x + size[0] > map_.columns || y + size[1] > map_.rows) {
      entry["size"].error(fmt::format("[{} {}] cells from [{} {}] leave the {} × {} map (each at least 1)",
                                      size[0], size[1], x, y, map_.columns, map_.rows));
    }
    object.area = {static_cast<int>(x), static_cast<int>(y), static_cast<int>(size[0]),
                   static_cast<int>(size[1])};
  }

  void read_object(const Entry& entry) {
    if (!entry.object_of("name at size tags props")) return;
    TerrainMap::Object object{.name = object_names_.read(entry["name"]), .tags = read_tags(entry["tags"])};
    read_area(entry, object);
    for (const Entry& property : entry["props"].members().value_or(Entries())) {
      const std::string& key = property.key();
      if (key.empty() || key.size() > 64 || key.find_first_of(". \t\n") != std::string::npos) {
        property.error("a property name is 1-64 characters without spaces or '.', got " + json::quoted(key));
      } else if (property.is(json::Kind::String)) {
        object.properties[key] = property.value()->text;
      } else if (property.is(json::Kind::Number)) {
        object.properties[key] = property.wide_number().value_or(0);
      } else if (property.is(json::Kind::Bool)) {
        object.properties[key] = property.flag() == true;
      } else {
        property.error("must be a string, a number or a boolean");
      }
    }
    map_.objects.push_back(std::move(object));
  }

  TerrainMap map_;
  bool size_known_ = false;
  bool keys_known_ = true;
  std::map<std::string, std::uint8_t, std::less<>> by_key_{{" ", 0}};
  UniqueNames terrain_names_{"terrain"};
  UniqueNames layer_names_{"layer"};
  UniqueNames object_names_{"object"};
};

}  // namespace

TerrainMap read_terrain_map(const Entry& root) {
  return check_header(root, "veduta", "map/1") ? MapReader().run(root) : TerrainMap{};
}

}  // namespace tilewright
