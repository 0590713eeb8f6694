// The dungeon generator. The input's bytes choose rooms of odd shapes, and the rules that join and lock them.
#include <fmt/format.h>

#include <algorithm>

#include "geometry/blueprint.hpp"
#include "tests/fuzz/choices.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace tilewright::fuzz {
namespace {

constexpr int kRoomShapes = 3;

constexpr const char* kLegend = R"(Map
 wall = rock
 floor = slab
 ceiling = slab
 Symbol
  keys = "+"
  exit = true
 Symbol
  keys = "m"
  Marker Monster
 Symbol
  keys = "D"
  Marker Door
 Symbol
  keys = "G"
  Marker Gate
 Symbol
  keys = "k"
  Marker Key
 Symbol
  keys = "c"
  Marker Chest
)";

constexpr const char* kFlight = R"(Tile
 placement = Fixture
 host = Floor
 Parameter Rise
  default = 3
 Geometry
  Wedge Ramp
   surface = rock
   size = F3(Host.width, Rise, Host.depth)
)";

std::string room_map(Choices& choices) {
  const std::size_t width = 3 + choices.next() % 5;
  const std::size_t depth = 3 + choices.next() % 5;
  std::string text =
      fmt::format("Map\n extends = legend\n ceiling_height = {}\n Grid\n", choices.pick({3, 3, 3, 9}));
  for (std::size_t z = 0; z < depth; ++z) {
    text += "  |";
    for (std::size_t x = 0; x < width; ++x) {
      const int sides = (x == 0 || x + 1 == width ? 1 : 0) + (z == 0 || z + 1 == depth ? 1 : 0);
      if (sides == 2)
        text += choices.pick({'#', '#', '#', ' '});
      else if (sides == 1)
        text += choices.pick({'+', '#', '#'});
      else
        text += choices.next() < 240 ? '.' : choices.pick({'m', '#'});
    }
    text += '\n';
  }
  return text;
}

std::string room_rule(Choices& choices, std::size_t index, std::size_t rules) {
  std::string text = fmt::format("  Room R{}x\n   map = room{}", index, choices.next() % kRoomShapes);
  if (choices.next() % 2 == 1) text += fmt::format(", room{}", choices.next() % kRoomShapes);
  text += '\n';
  if (index == 0) return text;
  text += fmt::format("   count = {}\n", choices.pick({"1", "1", "2", "I2(0, 3)", "I2(2, 6)", "I2(1, 12)"}));
  if (choices.next() % 6 == 5) text += fmt::format("   farthest_from = R{}x\n", choices.next() % rules);
  if (choices.next() % 4 != 3) return text;
  text += "   Lock\n    gate = \"G\"\n    key = \"k\"\n";
  if (choices.next() % 3 == 2) text += fmt::format("    key_in = R{}x\n", choices.next() % rules);
  return text;
}

std::string generating_map(Choices& choices) {
  const std::array size{choices.pick({40, 32, 48, 64, 40, 24}), choices.pick({40, 32, 48, 64, 40, 16})};
  std::string text = fmt::format("Map\n extends = legend\n seed = {}\n Generate\n  size = I2({}, {})\n",
                                 choices.next(), size[0], size[1]);
  text += fmt::format("  loops = {}\n", choices.pick({0.25, 0.0, 1.0, 2.0}));
  if (choices.next() % 2 == 1) text += "  door = \"D\"\n  reward = \"c\"\n";
  if (const int storeys = choices.pick({1, 1, 2, 3}); storeys > 1) {
    text += fmt::format("  storeys = {}\n  stairs = flight\n  storey_height = {}\n", storeys,
                        choices.pick({4.0, -4.0, 3.5, -6.0, 0.5}));
  }
  const std::size_t rules = 1 + choices.next() % 5;
  for (std::size_t i = 0; i < rules; ++i) text += room_rule(choices, i, rules);
  return text;
}

/// Walks the graph from the first room. A locked room opens once its key's room has been reached.
void check_can_be_finished(const RoomGraph& graph) {
  std::vector<bool> reached(graph.rooms.size());
  reached.at(0) = true;
  const auto is_open = [&](int room) {
    return std::ranges::all_of(graph.locks, [&](const RoomGraph::Lock& lock) {
      return lock.room != room || reached.at(lock.key_room);
    });
  };
  for (std::size_t round = 0; round < graph.rooms.size(); ++round) {
    for (const RoomGraph::Join& join : graph.joins) {
      const auto [a, b] = join.rooms;
      if (reached.at(a) && is_open(b)) reached.at(b) = true;
      if (reached.at(b) && is_open(a)) reached.at(a) = true;
    }
  }
  require(std::ranges::count(reached, false) == 0, "each room can be reached, with the keys in order");
}

}  // namespace

void generator(const std::string& input) {
  Choices choices(input);
  Files files{
      {"legend.recipe", kLegend}, {"flight.recipe", kFlight}, {"main.recipe", generating_map(choices)}};
  for (int i = 0; i < kRoomShapes; ++i) files[fmt::format("room{}.recipe", i)] = room_map(choices);

  Project project(memory_reader(beside(files)));
  Report report;
  const Document& document = *project.open("main.recipe", report);
  if (document.assets.empty()) return;
  const std::optional<Generated> generated = Generator(project, document.assets[0], report).generate();
  if (!generated)
    return require(report.diagnostics.has_errors(), "a layout is made, or an error says why not");
  check_can_be_finished(generated->graph);

  files["printed.recipe"] = generated->text;
  Project again(memory_reader(beside(files)));
  Report printed;
  const Blueprint blueprint(again, again.open("printed.recipe", printed)->assets.at(0), printed, false);
  require(!printed.diagnostics.has_errors(), "a printed layout is a valid Map");
}

}  // namespace tilewright::fuzz
