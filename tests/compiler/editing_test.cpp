#include <fmt/format.h>

#include <ranges>

#include "compiler/editing/complete.hpp"
#include "compiler/editing/describe.hpp"
#include "compiler/editing/links.hpp"
#include "compiler/editing/rename.hpp"
#include "tests/support/assets.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(compiler_editing)

/// A project in which `@` marks the cursor in one file.
struct Editor {
  explicit Editor(Files given) : files(std::move(given)) {
    for (auto& [name, text] : files) {
      if (text.find('@') == std::string::npos) continue;
      path = name;
      offset = text.find('@');
      text.erase(offset, 1);
    }
    project.emplace(memory_reader(files));
    document = project->open(path, report);
  }

  Files files;
  std::string path;
  std::uint32_t offset = 0;
  Report report;
  std::optional<Project> project;
  const Document* document = nullptr;
};

const std::string kStone =
    "Material stone\n  Parameter Dark\n    kind = Color\n    default = Red\n  Surface\n    color = Dark\n";
const std::string kSeveral =
    "Material oak\n  Surface\n    color = Red\nMaterial ash\n  Surface\n    color = Red\n";
const std::string kTile =
    "Tile\n  Parameter Wear\n    default = 1\n  Noise Grain\n  Pattern Wall\n    Bricks\n  Space Tilt\n  "
    "Color Rust\n"
    "    exact = Red\n  Attachment Tip\n";

Editor opened(const std::string& main) {
  return Editor({{"main.recipe", main},
                 {"parts/stone.recipe", kStone},
                 {"parts/woods.recipe", kSeveral},
                 {"a.png", ""}});
}

/// The labels, with a space round each.
std::string offered(const std::string& main) {
  Editor editor = opened(main);
  std::string labels = " ";
  for (const auto& each : editing::complete(*editor.project, *editor.document, editor.offset).suggestions)
    labels += each.label + " ";
  return labels;
}

BOOST_AUTO_TEST_CASE(a_cursor_inside_a_line_end_is_at_the_end_of_the_line) {
  BOOST_TEST(offered("Tile\r\n  wrap = \r@\n") == offered("Tile\n  wrap = @\n"));
  CHECK_CONTAINS(offered("Tile\r\n  wrap = \r@\n"), " Clamp ");
}

BOOST_AUTO_TEST_CASE(a_new_line_offers_what_its_block_holds_by_its_indentation) {
  BOOST_TEST(offered("@") == " Tile Material Sdf Map Library Export ");
  BOOST_TEST(offered("Tile\n  Animation\n    fps = 2\n    @") == " frames looping ");
  BOOST_TEST(offered("Tile\n  Animation\n    fr@\n    fps = 2") == " frames looping ");
  CHECK_CONTAINS(offered("Tile\n  Animation\n    fps = 2\n\n  @"), " blocking ");
  CHECK_CONTAINS(offered("Tile\n  Noise N\nOut@"), " Output ");
  CHECK_CONTAINS(offered("Tile\nPattern P\n\t@"), " Bricks ");
  BOOST_TEST(offered("Tile\n  MaterialMap\n    base = parts/stone\n    Set\n      @") == " Dark ");
  for (const char* text : {"Tile\n  // @", "Tile\n  Noise @", "Tile\n  seed = 1 // @", "Tile\n  Oops\n    @",
                           "Map\n Grid\n  |@"})
    BOOST_TEST(offered(text) == " ", text);
}

BOOST_AUTO_TEST_CASE(a_value_offers_only_what_its_type_takes) {
  BOOST_TEST(offered(kTile + "  Parameter P\n    kind = Boolean\n    default = @") == " true false ");
  BOOST_TEST(offered(kTile + "  Parameter P\n    default = @\n    kind = Name\n    choices = a, b") ==
             " a b ");
  CHECK_CONTAINS(offered(kTile + "  MaterialMap\n    base = parts/stone\n    Set\n      Dark = @"),
                 " Black ");
  CHECK_CONTAINS(offered(kTile + "  Output\n    height = Min(1,\n      @"), " Grain ");
  BOOST_TEST(offered(kTile + "  wrap = @") == " Repeat Clamp Mirror ");
  BOOST_TEST(offered(kTile + "  Noise N\n    space = @") == " Global Tilt Wall.local ");
  BOOST_TEST(offered(kTile + "  Noise N\n    key = Wall.@") == " id ");
  BOOST_TEST(offered(kTile + "  Noise N\n    octaves = @") == " Wear ");
  BOOST_TEST(offered(kTile + "  Light L\n    attach = @") == " Tip ");
  BOOST_TEST(offered(kTile + "  Output\n    height = Min(1,\n      Wall.e@)") ==
             " id height edge center distance u v column row ");
  BOOST_TEST(offered(kTile + "  Output\n    height = 1 + @").starts_with(" Grain Wall Wear U V "));
  BOOST_TEST(
      offered(kTile + "  Surface\n    color = @").starts_with(" Rust Mix Ramp F3 Hsl Over Nearest Exact "));
  BOOST_TEST(offered(kTile + "  Material moss\n    Noise Own\n    Surface\n      roughness = @")
                 .starts_with(" Own Wear U "));
}

BOOST_AUTO_TEST_CASE(aliases_and_paths_are_offered_a_folder_at_a_time) {
  BOOST_TEST(offered(kTile + "  material = parts/@") == " parts/stone parts/woods/oak parts/woods/ash ");
  BOOST_TEST(offered(kTile + "  material = parts/woods/a@") == " parts/woods/oak parts/woods/ash ");
  BOOST_TEST(offered(kTile + "  Image I\n    path = @") == " a.png parts/ ");
  BOOST_TEST(offered(kTile + "  material = ../@") == " ");
}

BOOST_AUTO_TEST_CASE(hover_tells_what_a_word_is) {
  const auto hover = [](const std::string& main) {
    Editor editor = opened(main);
    return editing::describe_at(*editor.project, *editor.document, editor.offset)
        .value_or(editing::Description{})
        .markdown;
  };
  CHECK_CONTAINS(hover(kTile + "  Noise N\n    oct@aves = 2"), "clamped to 1..8");
  CHECK_CONTAINS(hover(kTile + "  Output\n    height = Wall.ed@ge"), "1 - height");
  CHECK_CONTAINS(hover(kTile + "  Output\n    height = M@ix(0, 1, U)"), "`Mix(a, b, f)`");
  CHECK_CONTAINS(hover(kTile + "  Surface\n    color = M@ix(Red, Rust, U)"), "`Mix(colour, colour, f)`");
  BOOST_TEST(hover("Tile\n  // ``` <b>\n  Noise N\n  Output\n    height = N@") ==
             "``````recipe\n// ``` <b>\nNoise N\n``````");
  BOOST_TEST(hover("Tile\n  // no@thing") == "");
}

BOOST_AUTO_TEST_CASE(a_definition_is_what_the_compiler_would_use) {
  const auto definition = [](const Files& files) {
    Editor editor(files);
    const std::optional<editing::Link> link =
        editing::link_at(*editor.project, *editor.document, editor.offset);
    return !link ? ""
           : link->to.source == nullptr
               ? link->path
               : fmt::format("{}:{}", link->to.source->name(), link->to.source->line_of(link->to.begin));
  };
  const std::string twins = "Tile\n  Noise Twin\n  Color Twin\n    exact = Red\n  Noise Red\n  Surface\n";
  BOOST_TEST(definition({{"a.recipe", twins + "    color = Mix(Tw@in, Red, Twin)"}}) == "a.recipe:3");
  BOOST_TEST(definition({{"a.recipe", twins + "    color = Mix(Twin, Red, tw@in)"}}) == "a.recipe:2");
  BOOST_TEST(definition({{"a.recipe", twins + "    color = Mix(Twin, R@ed, Twin)"}}) == "");
  BOOST_TEST(definition({{"a.recipe", "Tile\n  extends = b\n  Noise N\n    octaves = 1 + W@ear"},
                         {"b.recipe", kTile}}) == "b.recipe:2");
  BOOST_TEST(definition({{"a.recipe", "Tile\n  material = w@oods/ash"}, {"woods.recipe", kSeveral}}) ==
             "woods.recipe:4");
  BOOST_TEST(definition({{"a.recipe", "Tile\n  Image I\n    path = \"x/@y.png\""}}) == "x/y.png");
}

Files renamed(const Files& files, const std::string& name) {
  Editor editor(files);
  const std::vector<editing::Edit> edits =
      editing::edits_to_rename(*editor.project, *editor.document, editor.offset, name);
  for (const auto& [span, text] : std::views::reverse(edits))
    editor.files.at(span.source->name()).replace(span.begin, span.end - span.begin, text);
  return editor.files;
}

BOOST_AUTO_TEST_CASE(a_rename_reaches_every_spelling_in_the_project_and_no_namesake) {
  // `%` is the name, and the cursor is at the first of the file that is given.
  const auto check = [](const Files& pattern, const std::string& start) {
    const auto filled = [&](const std::string& name, bool with_cursor) {
      Files files = pattern;
      if (with_cursor) files.at(start).insert(files.at(start).find('%'), "@");
      for (auto& [path, text] : files) {
        while (text.find('%') != std::string::npos) text.replace(text.find('%'), 1, name);
      }
      return files;
    };
    BOOST_TEST((renamed(filled("Old", true), "Newer") == filled("Newer", false)), start);
  };
  const Files family{
      {"base.recipe", "Tile\n  Noise %\n  Color Old\n    exact = Red\n  Output\n    height = % // Old"},
      {"user.recipe", "Tile\n  extends = base\n  Value V2\n    source = 1 - %"},
      {"override.recipe", "Tile\n  extends = base\n  Value %\n    source = U"},
      {"stranger.recipe", "Tile\n  Noise Old"}};
  for (const char* start : {"base.recipe", "user.recipe", "override.recipe"}) check(family, start);
  check(
      {{"m.recipe",
        "Material m\n  Parameter %\n    default = 1\n  Noise N\n    scale = I2(%, % * 2)\n  Surface\n    "
        "color = Red"},
       {"t.recipe", "Tile\n  Noise Old\n  MaterialMap\n    base = m\n    Set\n      % = 2"},
       {"g.tgraph",
        R"({"tilewright": "graph/1", "nodes": [{"type": "recipe", "path": "m.recipe", "set": {"%": 3}}]})"}},
      "t.recipe");
  check({{"woods.recipe", kSeveral + "Material %\n  Surface\n    color = Red"},
         {"t.recipe", "Tile\n  Noise N\n  material = woods/%"}},
        "woods.recipe");
  check({{"t.recipe", "Tile\n  Noise N\n  Attachment %\n  Light Old\n    attach = \"%\""}}, "t.recipe");
}

BOOST_AUTO_TEST_CASE(a_renamed_pattern_keeps_its_picture_and_renaming_it_back_restores_the_text) {
  const std::string bricks = "Tile\n  size = I2(16, 16)\n  Pattern Wall // Here.\n    Bricks\n";
  const std::string output = "  Output\n    height = Random(Wall.id, 0, 1)\n";
  for (const Files& files :
       {Files{{"main.recipe", bricks + output}},
        Files{{"main.recipe", "Tile\n  extends = base\n" + output}, {"base.recipe", bricks}},
        Files{{"main.recipe", "Tile\n  extends = base\n  Pattern wall\n    Voronoi\n" + output},
              {"base.recipe", bricks + output}}}) {
    const auto with_cursor = [](Files all, const std::string& name) {
      all.at("main.recipe").insert(all.at("main.recipe").find(name + ".id"), "@");
      return all;
    };
    const Files after = renamed(with_cursor(files, "Wall"), "Courses");
    BOOST_TEST(contains(after.at("main.recipe"), "Courses.id"));
    BOOST_TEST(values_of(picture_of(after)) == values_of(picture_of(files)), kEach);
    const Files again = renamed(with_cursor(after, "Courses"), "Wall");
    BOOST_TEST(values_of(picture_of(again)) == values_of(picture_of(files)), kEach);
    if (files.size() == 1) BOOST_TEST((again == files));
  }
}

BOOST_AUTO_TEST_CASE(inputs_libraries_and_the_rooms_of_a_generate_are_known) {
  const std::string library = "Library\n  Function Half\n    inputs = x, y\n    source = x * y / 2\n";
  BOOST_TEST(
      renamed({{"l.recipe", "Library\n  Function Half\n    inputs = x, y\n    source = @x * y / 2\n"}}, "a")
          .at("l.recipe") == "Library\n  Function Half\n    inputs = a, y\n    source = a * y / 2\n");
  const std::string hiding =
      "Tile\n  use = l\n  Output\n    height = @Half(U, V)\n  Function G\n    inputs = a, b\n    source = "
      "1\n";
  BOOST_CHECK_THROW(renamed({{"a.recipe", hiding}, {"l.recipe", library}}, "G"), Error);

  const auto maze = [](const std::string& start, const std::string& use, const std::string& depth) {
    return fmt::format(
        "Map\n  wall = w\n  floor = w\n  Generate\n    size = I2(9, 9)\n    Room {}\n      map = r\n    Room "
        "End\n"
        "      map = r, r\n      farthest_from = {}\n      Set\n        {} = 2\n",
        start, use, depth);
  };
  const auto with_room = [](const std::string& map, const std::string& depth) {
    return Files{
        {"m.recipe", map},
        {"w.recipe", "Tile\n"},
        {"r.recipe",
         fmt::format("Map\n  wall = w\n  floor = w\n  Parameter {}\n    default = 1\n  Grid\n    |.\n",
                     depth)}};
  };
  BOOST_TEST((renamed(with_room(maze("@Start", "Start", "Depth"), "Depth"), "Hall") ==
              with_room(maze("Hall", "Hall", "Depth"), "Depth")));
  BOOST_TEST((renamed(with_room(maze("Start", "Start", "Depth"), "@Depth"), "Low") ==
              with_room(maze("Start", "Start", "Low"), "Low")));

  const auto offers = [](const Files& files, std::string_view label) {
    Editor editor(files);
    const editing::Completion found = editing::complete(*editor.project, *editor.document, editor.offset);
    return std::ranges::count(found.suggestions, label, &editing::Suggestion::label) == 1;
  };
  BOOST_TEST(offers(with_room(maze("Start", "@", "Depth"), "Depth"), "Start"));
  BOOST_TEST(offers(with_room(maze("Start", "Start", "@D"), "Depth"), "Depth"));
  BOOST_TEST(offers({{"a.recipe", "Tile\n  use = @\n"}, {"l.recipe", library}}, "l"));
  BOOST_TEST(!offers({{"a.recipe", "Tile\n  use = @\n"}, {"l.recipe", library}}, "a"));
  BOOST_TEST(
      offers({{"l.recipe", "Library\n  Function F\n    inputs = near, far\n    source = @\n"}}, "far"));
  BOOST_TEST(offers(
      {{"a.recipe", "Tile\n  extends = b\n  Value V\n    source = Base.@\n"}, {"b.recipe", kTile}}, "Grain"));
  BOOST_TEST(offers({{"m.recipe", "Map\n  Marker M\n    Properties\n      gold = @\n"}}, "Cell.distance"));

  Editor editor(Files{{"m.recipe", "Map\n  Marker M\n    Properties\n      gold = Cell.dis@tance\n"}});
  BOOST_TEST(contains(editing::describe_at(*editor.project, *editor.document, editor.offset).value().markdown,
                      "`Cell.distance`: "));
}

BOOST_AUTO_TEST_CASE(a_rename_that_would_change_a_meaning_is_refused) {
  const Files files{
      {"a.recipe", "Tile\n  Noise Gr@ain\n  Noise Other\n    seed = 2\n  Output\n    height = Grain * Time"}};
  for (const char* name : {"other", "Time", "U", "2x", "a b", ""})
    BOOST_CHECK_THROW(renamed(files, name), Error);
  BOOST_CHECK_THROW(renamed({{"a.recipe", "Tile\n  No@ise N"}}, "M"), Error);
  for (const std::string hidden : {"N * (1", "Bogus(n)"}) {
    const Files derived{{"a.recipe", "Tile\n  Noise N@"},
                        {"b.recipe", "Tile\n  extends = a\n  Output\n    height = " + hidden}};
    BOOST_CHECK_THROW(renamed(derived, "M"), Error);
  }
  CHECK_CONTAINS(renamed(files, "GRAIN").at("a.recipe"), "GRAIN * Time");
}

BOOST_AUTO_TEST_CASE(swatches_are_the_colours_that_are_written_out) {
  const Editor editor = opened(
      "@Tile\n  Noise Blue\n  Color Red\n    exact = F3(1, 0, 0.2)\n  Colorize\n    ramp = Green // "
      "#123456\n  Surface\n"
      "    color = Mix(Mix(Red, #01020304, Blue), Black, U)");
  std::vector<std::string> found;
  for (const editing::Swatch& swatch : editing::swatches_of(*editor.document))
    found.push_back(fmt::format("{} {}", swatch.span.text(), to_hex(swatch.colour)));
  CHECK_LIST(found, "F3(1, 0, 0.2) #ff0033", "#01020304 #01020304",
             "Black " + to_hex(*colour_named("Black")));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
