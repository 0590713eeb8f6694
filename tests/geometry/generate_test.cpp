#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "geometry/blueprint.hpp"
#include "tests/support/folder.hpp"
#include "tests/support/meshes.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(geometry_generate)

std::string room_of(const std::string& rows) {
  return map_of(rows, "  Parameter Tag\n    default = 0\n" + symbol("+", "exit = true") +
                          symbol("m", "Marker Middle\n      Properties\n        tag = Tag"));
}

std::string marking(const std::string& key, const std::string& kind) {
  return symbol(key, fmt::format("Marker {0}\n      class = \"{0}\"", kind));
}

/// The stairs have a point in the cell before their foot, and one in that beyond their head.
Files generating(const std::string& body, const std::string& extra = "") {
  return with_plain_tiles(
      {{"square.recipe", room_of("##+##/#...#/+.m.+/#...#/##+##")},
       {"long.recipe", room_of("##+#####/+..m...#/#......+/#####+##")},
       {"bent.recipe", room_of("#+##/#..#/#m.####/+.....+/#.....#/###+###")},
       {"closet.recipe", room_of("####/#m.#/#..#/#+##")},
       {"flight.recipe",
        "Tile\n  placement = Fixture\n  host = Floor\n  Parameter Rise\n    default = 1\n"
        "  Attachment Foot\n    position = F3(0.5, 0, -0.5)\n"
        "  Attachment Head\n    position = F3(0.5, Rise, Host.depth + 0.5)\n"
        "  Geometry\n    Stairs S\n      surface = slab\n      steps = 16\n      size = F3(1, Rise, "
        "Host.depth)"},
       {"main.recipe", "Map\n  wall = rock\n  floor = slab\n  ceiling = oak\n" + marking("A", "GateA") +
                           marking("a", "KeyA") + marking("B", "GateB") + marking("b", "KeyB") +
                           marking("$", "Reward") + extra + "  Generate\n" + body}});
}

const std::string kStart = "    Room Start\n      map = square\n";
const std::string kSample =
    "    size = I2(40, 40)\n    storeys = 2\n    storey_height = 3.5\n    stairs = flight\n    reward = "
    "\"$\"\n" +
    kStart +
    "    Room Filler\n      map = long, bent, square\n      count = I2(7, 9)\n      Set\n        Tag = 7\n"
    "    Room VaultA\n      map = closet\n      farthest_from = Start\n      Lock\n        gate = \"A\"\n    "
    "    key = \"a\"\n";

/// Walks the open cells of a built level. It knows nothing of the generator or of its graph.
class Player {
 public:
  using Spot = std::array<int, 3>;  // storey, column, row

  explicit Player(const Model& model) : model_(model) {
    for (std::size_t i = 0; i + 1 < model.effects.attachments.size(); i += 2) {
      const Spot foot = spot_of(model.effects.attachments[i].position);
      const Spot head = spot_of(model.effects.attachments[i + 1].position);
      stairs_.emplace(foot, head);
      stairs_.emplace(head, foot);
      const int steps = std::abs(head[1] - foot[1]) + std::abs(head[2] - foot[2]);
      for (int step = 1; step < steps; ++step) {
        for (const int storey : {foot[0], head[0]})
          wells_.insert({storey, foot[1] + (head[1] - foot[1]) * step / steps,
                         foot[2] + (head[2] - foot[2]) * step / steps});
      }
    }
  }

  /// The markers that can be reached from the first, when the gates of these classes are shut.
  [[nodiscard]] std::vector<const Marker*> reach(const std::set<std::string>& shut) const {
    std::set<Spot> barred = wells_;
    for (const Marker& marker : model_.markers) {
      if (shut.contains(marker.class_name)) barred.insert(spot_of(marker.position));
    }
    const auto start = std::ranges::find(model_.markers, "Start.Middle", &Marker::name);
    std::set<Spot> seen{spot_of(start->position)};
    for (std::vector waiting(seen.begin(), seen.end()); !waiting.empty();) {
      const auto [storey, x, z] = waiting.back();
      waiting.pop_back();
      std::vector<Spot> beside{
          {storey, x + 1, z}, {storey, x - 1, z}, {storey, x, z + 1}, {storey, x, z - 1}};
      if (const auto stair = stairs_.find({storey, x, z}); stair != stairs_.end())
        beside.push_back(stair->second);
      for (const Spot& next : beside) {
        if (is_open(next) && !barred.contains(next) && seen.insert(next).second) waiting.push_back(next);
      }
    }
    std::vector<const Marker*> reached;
    for (const Marker& marker : model_.markers) {
      if (seen.contains(spot_of(marker.position))) reached.push_back(&marker);
    }
    return reached;
  }

 private:
  [[nodiscard]] Spot spot_of(const Vector3& point) const {
    const auto storey = std::ranges::min_element(
        model_.storeys, {}, [&](const Storey& each) { return std::abs(each.elevation - point[1]); });
    return {static_cast<int>(storey - model_.storeys.begin()), static_cast<int>(point[0]),
            static_cast<int>(point[2])};
  }

  [[nodiscard]] bool is_open(const Spot& spot) const {
    const auto [storey, x, z] = spot;
    const std::vector<std::string>& rows = model_.storeys[storey].blocking;
    return x >= 0 && z >= 0 && z < std::ssize(rows) && x < std::ssize(rows[z]) && rows[z][x] == '.';
  }

  const Model& model_;
  std::map<Spot, Spot> stairs_;
  std::set<Spot> wells_;
};

std::ptrdiff_t count_named(const std::vector<const Marker*>& markers, const std::string& start) {
  return std::ranges::count_if(markers,
                               [&start](const Marker* marker) { return marker->name.starts_with(start); });
}

struct Settings {
  std::string text;
  int least = 0;
  int most = 0;
  int storeys = 1;
  bool is_nested = false;
};

Settings random_settings(Random& random) {
  Settings settings{
      .least = random.between(3, 9), .storeys = random.between(1, 3), .is_nested = random.between(0, 1) == 1};
  settings.most = settings.least + random.between(0, 5);
  const int width = random.between(36, 56);
  const int depth = random.between(36, 56);
  settings.text = fmt::format("    size = I2({}, {})\n    loops = {}\n    reward = \"$\"\n", width, depth,
                              random.between(0, 4) / 4.0);
  if (settings.storeys > 1)
    settings.text += fmt::format("    storeys = {}\n    storey_height = {}\n    stairs = flight\n",
                                 settings.storeys, random.pick(std::array{-4.0, 3.25, 3.5}));
  const char* maps = random.pick(std::array{"square", "long, bent", "square, long, bent, closet"});
  settings.text += kStart + fmt::format("    Room Filler\n      map = {}\n      count = I2({}, {})\n", maps,
                                        settings.least, settings.most);
  settings.text +=
      fmt::format("    Room VaultA\n      map = {}\n      Lock\n        gate = \"A\"\n        key = \"a\"\n",
                  random.pick(std::array{"square", "closet"}));
  settings.text += fmt::format(
      "    Room VaultB\n      map = bent\n{}      Lock\n        gate = \"B\"\n        key = \"b\"\n",
      random.between(0, 1) == 1 ? "      farthest_from = Start\n" : "");
  if (settings.is_nested) settings.text += "        key_in = VaultA\n";
  return settings;
}

BOOST_AUTO_TEST_CASE(every_layout_of_a_thousand_can_be_finished_and_no_gate_can_be_walked_round) {
  Random random(17);
  for (int seed = 0; seed < 1000; ++seed) {
    const Settings settings = random_settings(random);
    BOOST_TEST_INFO_SCOPE("seed " << seed << "\n" << settings.text);
    const Model model = model_of(generating(settings.text, fmt::format("  seed = {}\n", seed)),
                                 {.level = {.navigation = false}});
    BOOST_TEST_REQUIRE(std::ssize(model.storeys) == settings.storeys);
    const Player player(model);
    const auto all = player.reach({});
    BOOST_TEST_REQUIRE(all.size() == model.markers.size());
    const std::ptrdiff_t fillers = count_named(all, "Filler");
    BOOST_TEST((fillers >= settings.least && fillers <= settings.most));
    for (const char* name : {"VaultA.", "VaultB.", "GateA", "GateB", "KeyA", "KeyB"})
      BOOST_TEST(count_named(all, name) == 1);

    const auto at_first = player.reach({"GateA", "GateB"});
    BOOST_TEST(count_named(at_first, "Filler") == fillers);
    BOOST_TEST(count_named(at_first, "KeyA") == 1);
    BOOST_TEST(count_named(at_first, "KeyB") == (settings.is_nested ? 0 : 1));
    const auto after_a = player.reach({"GateB"});
    BOOST_TEST(count_named(after_a, "KeyB") == 1);
    BOOST_TEST(count_named(after_a, "VaultB.") == 0);
    BOOST_TEST(count_named(player.reach({"GateA"}), "VaultA.") == 0);
  }
}

BOOST_AUTO_TEST_CASE(the_graph_has_one_join_for_each_further_room_and_one_for_each_loop) {
  for (const auto& [share, has_loops] : {std::pair("0", false), std::pair("0.5", true)}) {
    const Model model = model_of(generating(fmt::format(
        "    size = I2(60, 60)\n    loops = {}\n{}    Room F\n      map = square\n      count = 19\n", share,
        kStart)));
    const RoomGraph graph = model.graph.value_or(RoomGraph());
    BOOST_TEST_REQUIRE(graph.rooms.size() == 20U);
    BOOST_TEST(graph.rooms[0].depth == 0);
    BOOST_TEST(std::ranges::count(graph.rooms, 0, &RoomGraph::Node::depth) == 1);
    BOOST_TEST(std::ranges::any_of(graph.joins, &RoomGraph::Join::is_loop) == has_loops);
    BOOST_TEST((graph.joins.size() > 19U) == has_loops);
    for (const RoomGraph::Join& join : graph.joins)
      BOOST_TEST(std::abs(graph.rooms[join.rooms[0]].depth - graph.rooms[join.rooms[1]].depth) <= 1);
  }
}

BOOST_AUTO_TEST_CASE(a_printed_map_builds_the_meshes_and_markers_of_its_generator) {
  const Folder folder(generating(kSample, symbol(".", "Marker Bat\n      when = Random(Id, 0, 1) < 0.3")));
  std::set<std::string> layouts;
  for (const int seed : {0, 5, 6}) {
    folder.must(fmt::format("tilewright build main.recipe --seed {} --mesh obj -o .made", seed));
    const std::string printed =
        folder.must(fmt::format("tilewright generate main.recipe --seed {}", seed)).out;
    layouts.insert(printed.substr(printed.find("Storey")));
    folder.write("kept.recipe", printed);
    folder.must("tilewright fmt --check kept.recipe && tilewright build kept.recipe --mesh obj -o .kept");
    const auto geometry = [&folder](const std::string& path) {
      return folder.must("grep '^[vf] ' " + path).out;
    };
    for (const std::string ending : {".obj", "_collision.obj", "_nav.obj"})
      BOOST_TEST((geometry(".made/main" + ending) == geometry(".kept/kept" + ending)));
    const auto markers = [&folder](const std::string& path) {
      return folder
          .must(fmt::format("python3 -c 'import json; print(json.load(open(\"{}\"))[\"markers\"])'", path))
          .out;
    };
    BOOST_TEST(markers(".made/main.json") == markers(".kept/kept.json"));
    CHECK_CONTAINS(markers(".kept/kept.json"), "'tag': 7");
  }
  BOOST_TEST(layouts.size() == 3U);
}

BOOST_AUTO_TEST_CASE(seeds_writes_a_level_for_each_and_one_set_of_textures) {
  const Folder folder(generating(kSample));
  folder.must("tilewright build main.recipe --seeds 2..4 --mesh obj -o .all");
  folder.must("tilewright build main.recipe --mesh obj -o .one");
  BOOST_TEST(folder.must("cd .all && ls main_?.obj").out == "main_2.obj\nmain_3.obj\nmain_4.obj\n");
  BOOST_TEST(folder.must("cd .all && cksum *.png").out == folder.must("cd .one && cksum *.png").out);
  folder.must("tilewright build main.recipe --seed 3 --mesh obj -o .third");
  BOOST_TEST(
      (folder.must("grep '^v ' .all/main_3.obj").out == folder.must("grep '^v ' .third/main.obj").out));
  BOOST_TEST(folder.run("tilewright build main.recipe --seeds 4..2 -o .all").status == 2);
}

BOOST_AUTO_TEST_CASE(what_cannot_be_laid_out_is_an_error_that_says_what_to_change) {
  const auto of = [](const std::string& rooms, int side = 30) {
    return messages(generating(fmt::format("    size = I2({0}, {0})\n{1}{2}", side, kStart, rooms)));
  };
  const std::string lock = "      Lock\n        gate = \"A\"\n        key = \"a\"\n";
  CHECK_CONTAINS(of("    Room Many\n      map = square\n      count = 40\n"),
                 "with 'Many' the rooms need at least 1025 cells, and there are 900");
  CHECK_CONTAINS(of("    Room Wide\n      map = square\n", 9),
                 "the Room 'Wide' does not fit in 9 x 9 cells (seed 0); enlarge 'size'");
  CHECK_CONTAINS(of("    Room Safe\n      map = square\n" + lock + "        key_in = Safe\n"),
                 "behind its own gate");
  CHECK_CONTAINS(of("    Room Safe\n      map = square\n      farthest_from = Strat\n"),
                 "there is no Room 'Strat'");
  CHECK_CONTAINS(of("    Room Self\n      map = main\n"), "has no Grid");
  CHECK_CONTAINS(
      of("    Room Safe\n      map = square\n      Lock\n        gate = \"?\"\n        key = \"a\"\n"),
      "no Symbol defines '?'");
  CHECK_CONTAINS(of("    Room Many\n      map = square\n      count = 10000\n", 1024),
                 "at most 10,000 rooms");
}

BOOST_AUTO_TEST_CASE(a_start_outside_the_first_room_and_a_seed_that_cannot_be_played_are_named) {
  Files files = generating(kSample);
  CHECK_CONTAINS(messages(files), "which is not in the first room, 'Start'");
  files["flight.recipe"] =
      "Tile\n  placement = Fixture\n  host = Floor\n  Parameter Rise\n    default = 1\n  Attachment None";
  const std::string warnings = Folder(files).must("tilewright validate main.recipe --seeds 4..5").err;
  for (const char* part : {"cannot be reached", "(seed 4)", "(seed 5)"}) CHECK_CONTAINS(warnings, part);
}

BOOST_AUTO_TEST_CASE(a_wall_tile_placed_by_rule_is_left_out_where_there_is_no_wall) {
  const auto lit = [](const std::string& when) {
    return with_plain_tiles(
        {{"lamp.recipe", "Tile\n  placement = Fixture\n  host = Wall\n  Attachment Lamp"},
         {"main.recipe",
          map_of(".../...", symbol(".", "Place\n      tile = lamp\n      sides = North" + when))}});
  };
  BOOST_TEST(model_of(lit("\n      when = Cell.column > 0")).effects.attachments.size() == 2U);
  CHECK_CONTAINS(messages(lit("")), "cannot show");
}

BOOST_AUTO_TEST_CASE(a_marker_reads_the_measures_of_its_cell) {
  const std::string probe = symbol("p",
                                   "Marker Probe\n      Properties\n        a = Cell.distance\n        b = "
                                   "Cell.to_wall\n        c = Cell.walls\n"
                                   "        d = Cell.corner\n        e = Cell.column\n        f = Cell.row");
  const auto read = [&probe](const std::string& rows) {
    const Model model = model_of({{"main.recipe", map_of(rows, symbol("@", "marker = \"start\"") + probe)}});
    std::vector<double> values;
    for (const Property& property : model.markers.at(1).properties)
      values.push_back(std::get<double>(property.value));
    return values;
  };
  CHECK_LIST(read("@#p/.#./..."), 6, 0, 3, 1, 2, 0);
  CHECK_LIST(read("@..../...../..p../...../....."), 4, 2, 0, 0, 2, 2);
  CHECK_LIST(read("@p."), 1, 0, 2, 0, 1, 0);
  CHECK_LIST(read("@#p"), -1, 0, 4, 1, 2, 0);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
