#include "geometry/map/print_dungeon.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/project/project.hpp"

namespace tilewright {
namespace {

using dungeon::Dungeon;

constexpr std::array kFacingWords{"South", "East", "North", "West"};

/// As a recipe reads it back. A bare word might be taken for a parameter.
std::string as_value(std::string_view text) {
  if (!text.empty() && text.find_first_not_of("0123456789.") == std::string_view::npos)
    return std::string(text);
  std::string quoted = "\"";
  for (const char letter : text)
    quoted.append(letter == '"' || letter == '\\' ? 1 : 0, '\\').push_back(letter);
  return quoted + '"';
}

std::string as_alias(std::string_view alias) {
  const auto is_plain = [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || c == '/';
  };
  return std::ranges::all_of(alias, is_plain) ? std::string(alias) : as_value(alias);
}

/// The first of `liked` that no Symbol has, or else a character of Unicode's private use.
std::string unused_key(const MapSpec& map, std::string_view liked, char spare) {
  const auto is_used = [&map](std::string_view key) {
    return std::ranges::any_of(map.symbols, [key](const SymbolSpec& symbol) {
      return symbol.keys && symbol.keys->value.find(key) != std::string::npos;
    });
  };
  for (std::size_t i = 0; i < liked.size(); ++i) {
    if (!is_used(liked.substr(i, 1))) return std::string(liked.substr(i, 1));
  }
  return std::string("\xEE\x80") + spare;
}

/// The characters of one Grid, by row and column.
class GridText {
 public:
  void put(Step cell, std::string_view key) { cells_.push_back({{cell.z, cell.x}, key}); }

  void print(std::string_view name, std::string& text) {
    if (cells_.empty() && !name.empty()) return;
    std::ranges::stable_sort(cells_, {}, [](const auto& entry) { return entry.first; });
    text += fmt::format("    Grid{}{}\n      |", name.empty() ? "" : " ", name);
    for (std::array at{0, 0}; const auto& [cell, key] : cells_) {
      for (; at[0] < cell[0]; at = {at[0] + 1, 0}) text += "\n      |";
      text.append(cell[1] - at[1], ' ').append(key);
      at[1] = cell[1] + 1;
    }
    text += '\n';
  }

 private:
  std::vector<std::pair<std::array<int, 2>, std::string_view>> cells_;
};

struct StoreyText {
  GridText corridors;
  std::string rooms;
  GridText doorways;
  GridText things;
  std::string stairs;
};

void add_room(const Dungeon::Room& room, const std::string& name, const RoomRuleSpec& rule,
              std::string& text) {
  text += fmt::format("    Room {}\n      map = {}\n      at = I2({}, {})\n", name, as_alias(room.shape->map),
                      room.at.x, room.at.z);
  if (room.pose->quarters != 0)
    text += fmt::format("      facing = {}\n", kFacingWords.at(room.pose->quarters));
  if (room.pose->is_mirrored) text += "      mirror = true\n";
  if (!rule.settings.empty()) text += "      Set\n";
  for (const Override& setting : rule.settings)
    text += fmt::format("        {} = {}\n", setting.name, as_value(setting.text));
}

std::string stair_text(const Dungeon::Stair& stair, int length, const GenerateSpec& spec) {
  const Step top = stair.foot + kHeadings.at(stair.heading) * (length - 1);
  return fmt::format(
      "    Place\n      tile = {}\n      at = I2({}, {})\n      size = I2({}, {})\n      facing = {}\n      "
      "Set\n        Rise = {}\n",
      as_alias(spec.stairs->value), std::min(stair.foot.x, top.x), std::min(stair.foot.z, top.z),
      std::abs(top.x - stair.foot.x) + 1, std::abs(top.z - stair.foot.z) + 1,
      kFacingWords.at((6 - stair.heading) % 4), std::abs(spec.storey_height.value));
}

}  // namespace

std::string print_header(const Asset& asset, const MapSpec& map, std::uint64_t seed) {
  // A Map's seed counts from its default of 1.
  std::string text = fmt::format(
      "// As generated with --seed {}. The seed below keeps its random choices.\nMap\n  extends = {}\n  seed "
      "= {}\n",
      seed, as_alias(asset.document->assets[0].alias), seed ^ map.seed ^ 1U);
  for (const Parameter& value : asset.values) {
    const Parameter* declared = find_parameter(asset.document->assets[0].parameters, value.name);
    if (declared == nullptr || value != *declared)
      text += fmt::format("  Parameter {}\n    default = {}\n", value.name, as_value(value.value_text()));
  }
  return text;
}

std::string print_storeys(const Dungeon& dungeon, const RoomGraph& graph, const dungeon::Brief& brief,
                          const MapSpec& map, const GenerateSpec& spec) {
  const std::string open = unused_key(map, "_'`;:", '\x80');
  const std::string well = unused_key(map, "^o0O", '\x81');
  std::vector<StoreyText> storeys(brief.storeys);
  for (std::size_t i = 0; i < dungeon.rooms.size(); ++i) {
    const Dungeon::Room& room = dungeon.rooms[i];
    add_room(room, graph.rooms[i].name, spec.rooms[room.rule], storeys[room.storey].rooms);
  }
  for (const Dungeon::Stair& stair : dungeon.stairs) {
    storeys[stair.lower].stairs += stair_text(stair, brief.stair_length, spec);
    for (int step = 0; step < brief.stair_length; ++step) {
      storeys[stair.lower].doorways.put(stair.foot + kHeadings.at(stair.heading) * step, open);
      storeys[stair.upper].doorways.put(stair.foot + kHeadings.at(stair.heading) * step, well);
    }
  }
  for (const Dungeon::Mark& mark : dungeon.marks) {
    using enum Dungeon::Mark::Kind;
    StoreyText& storey = storeys[mark.storey];
    if (mark.kind == Corridor) storey.corridors.put(mark.cell, ".");
    if (mark.kind == Opening || mark.kind == Door || mark.kind == Gate) storey.doorways.put(mark.cell, open);
    if (mark.kind == Door && spec.door) storey.things.put(mark.cell, spec.door->value);
    if (mark.kind == Gate) storey.things.put(mark.cell, spec.rooms[mark.rule].lock->gate->value);
    if (mark.kind == Key) storey.things.put(mark.cell, spec.rooms[mark.rule].lock->key->value);
    if (mark.kind == Reward) storey.things.put(mark.cell, spec.reward->value);
  }

  std::string text = fmt::format("  Symbol\n    keys = \"{}\"\n    blocking = false\n", open);
  if (!dungeon.stairs.empty()) text += fmt::format("  Symbol\n    keys = \"{}\"\n    floor = none\n", well);
  for (int number = 0; StoreyText & storey : storeys) {
    text += fmt::format("  Storey Floor{}\n", number + 1);
    if (number > 0)
      text += fmt::format("    elevation = {}\n", csg::metres(csg::snap(number * spec.storey_height.value)));
    ++number;
    storey.corridors.print("", text);
    text += storey.rooms;
    storey.doorways.print("Doorways", text);
    storey.things.print("Things", text);
    text += storey.stairs;
  }
  return text;
}

}  // namespace tilewright
