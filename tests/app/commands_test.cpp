#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "compiler/graph/node.hpp"
#include "grammar/text.hpp"
#include "tests/support/assets.hpp"
#include "tests/support/folder.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(app_commands)

using Json = nlohmann::json;

const Files kFiles{
    {"ramp.recipe", tile(4, 4, "  Height Ramp\n    source = V\n  Output\n    height = U")},
    {"set.recipe", "Material a\n  Surface\n    color = #ff0000\nMaterial b\n  Surface\n    color = #0000ff"},
    {"bad.recipe", "Tile\n  Nois N\n"}};

BOOST_AUTO_TEST_CASE(bad_usage_exits_2_and_bad_input_1) {
  const Folder folder(kFiles);
  for (const std::string command :
       {"", "frobnicate", "build ramp.recipe", "render ramp.recipe --wat", "render ramp.recipe --scale 3",
        "render ramp.recipe --seed -1", "render ramp.recipe --threads 0", "render .",
        "render ramp.recipe set.recipe", "build . -o out --height nan", "render ramp.recipe --set x"}) {
    BOOST_TEST(folder.run("tilewright " + command).status == 2, command);
  }
  for (const std::string command :
       {"render bad.recipe", "render none.recipe", "render ramp.recipe --palette none.hex",
        "render set.recipe --material c", "render set.recipe --height-output h.png",
        "render ramp.recipe --field Nope", "render ramp.recipe --set x=1", "validate ."}) {
    BOOST_TEST(folder.run("tilewright " + command).status == 1, command);
  }
  BOOST_TEST(folder.contents("").size() == kFiles.size());
  CHECK_CONTAINS(folder.run("tilewright render ramp.recipe --palette lospec:pico-8").err, "never downloaded");
  BOOST_TEST(folder.run("TILEWRIGHT_SIMD=mmx tilewright --version").status == 2);
  CHECK_CONTAINS(folder.must("TILEWRIGHT_SIMD=scalar tilewright --version").out, "(scalar)");
  CHECK_CONTAINS(folder.must("tilewright build --help").out, "--target");
}

BOOST_AUTO_TEST_CASE(render_names_its_pictures_as_eldiron_does) {
  const Folder folder(kFiles);
  folder.must(
      "tilewright render ramp.recipe --height-output h.png\ntilewright render ramp.recipe --field ramp "
      "--output v.png\n"
      "tilewright render set.recipe\ntilewright render set.recipe --material B --output one.png");
  CHECK_TEXEL(texel(folder.image("ramp.png"), 3, 0), 223, 223, 223, 255);
  BOOST_TEST(texel(folder.image("h.png"), 3, 0)[0] == 223);
  BOOST_TEST(texel(folder.image("v.png"), 3, 0)[0] == 32);
  BOOST_TEST(texel(folder.image("set-a.png"), 0, 0)[0] == 255);
  BOOST_TEST(folder.read("set-b.png") == folder.read("one.png"));
}

BOOST_AUTO_TEST_CASE(watch_survives_an_error_and_a_save_by_renaming) {
  const Folder folder(kFiles);
  folder.must(R"(tilewright render ramp.recipe --watch 2>log &
trap 'kill $!' EXIT
await() { for i in $(seq 400); do if eval "$1"; then return; fi; sleep 0.05; done; return 1; }
await 'grep -q done log'
cp ramp.png first.png
cp bad.recipe ramp.recipe
await 'grep -q PR0005 log'
cmp ramp.png first.png
printf 'Tile\n  Noise N\n' > saved; mv saved ramp.recipe
await '! cmp -s ramp.png first.png')");
  BOOST_TEST(folder.image("ramp.png").width() == 64);
}

BOOST_AUTO_TEST_CASE(validate_and_inspect_speak_json) {
  const Folder folder(kFiles);
  const Json problem = Json::parse(folder.run("tilewright validate . --json").out)["diagnostics"][0];
  BOOST_TEST(problem["code"] == "PR0005");
  BOOST_TEST(problem["file"] == "bad.recipe");
  BOOST_TEST(problem["line"] == 2);
  const Json report = Json::parse(folder.must("tilewright inspect ramp.recipe --json --scale 16").out);
  BOOST_TEST(report["size"] == Json({64, 64}));
  BOOST_TEST(report["mesh"]["triangles"] == 12);
  BOOST_TEST(report["findings"].size() == 1U);
  BOOST_TEST(report["findings"][0]["where"]["edge"] == "left-right");
  CHECK_CONTAINS(folder.must("tilewright inspect ramp.recipe --ir").out, "dispatch 0: program");
}

BOOST_AUTO_TEST_CASE(inspect_judges_only_what_the_author_chose_and_what_is_shown) {
  const std::string moving = "  Noise N\n  Animation\n    frames = 8";
  const Folder folder({{"even.recipe", tile(32, 32, moving)},
                       {"odd.recipe", tile(24, 32, moving)},
                       {"fixture.recipe", tile(32, 32, "  placement = Fixture")}});
  BOOST_TEST(folder.must("tilewright inspect even.recipe").out.find("TEX_NOT_POWER") == std::string::npos);
  CHECK_CONTAINS(folder.must("tilewright inspect odd.recipe").out, "32 x 32 would halve");
  BOOST_TEST(folder.must("tilewright inspect fixture.recipe").out.find("TEX_") == std::string::npos);
}

BOOST_AUTO_TEST_CASE(a_folder_previews_as_a_contact_sheet_that_threads_do_not_change) {
  const Folder folder(kFiles);
  folder.must(
      "rm bad.recipe; for n in 1 3; do tilewright preview . -o $n.png --size 64x48 --samples 2 --threads $n; "
      "done; cmp 1.png 3.png");
  BOOST_TEST(folder.image("1.png").width() == 128);
  BOOST_TEST(folder.image("1.png").height() > 96);
}

BOOST_AUTO_TEST_CASE(the_reference_page_is_the_one_that_the_schema_gives) {
  BOOST_TEST((read_file(SOURCE_DIR "/docs/reference.md", kMaxSourceBytes) ==
              schema::reference_page() + node_reference()),
             "run ./dev docs");
}

std::string label_of(const schema::FunctionSpec& function) { return fmt::format("{}()", function.name); }
std::string label_of(const schema::ChannelSpec& channel) {
  return fmt::format("{}'s .{}", word_for(channel.owner), channel.name);
}

/// Collects the functions and channels that a checked expression uses.
void collect(const Term& term, std::set<std::string>& used) {
  if (term.function != nullptr) used.insert(label_of(*term.function));
  if (term.kind == Term::Kind::Random) used.insert(label_of(*schema::function_named("Random")));
  if (term.kind == Term::Kind::Index) used.insert(label_of(*schema::function_named("Index")));
  if (term.kind == Term::Kind::Pixel) used.insert(label_of(*schema::function_named("Pixel")));
  if (term.body != nullptr) collect(term.body->term, used);
  if (term.channel != nullptr) used.insert(label_of(*term.channel));
  for (const Term& operand : term.operands) collect(operand, used);
}

/// What solids share needs an example with only one of them.
std::string_view owner_of_fields(const schema::BlockSpec& spec) {
  return std::holds_alternative<SolidKind>(spec.kind) ? "solid" : spec.word();
}

/// Collects `Kind` and `Kind.key` for each block and each field that a recipe or the schema has.
void collect(const Block& block, std::set<std::string>& used) {
  used.emplace(block.spec->word());
  for (const Field& field : block.fields) {
    used.insert(fmt::format("{}.{}", owner_of_fields(*block.spec), field.spec->name));
    collect(field.term, used);
    for (const Term& formula : field.formulas) collect(formula, used);
  }
  for (const auto& child : block.children) collect(*child, used);
}

void collect(const schema::BlockSpec& spec, std::set<std::string>& defined, bool is_generator = false) {
  defined.emplace(spec.word());
  for (const schema::FieldSpec& field : spec.fields) {
    // What generators share needs an example with only one of them.
    const bool shared =
        is_generator &&
        std::ranges::count(
            schema::words(
                "joint rounding falloff warp warp_amount bevel perturb perturb_amount seed space key"),
            field.name) != 0;
    defined.insert(fmt::format("{}.{}", shared ? "Bricks" : owner_of_fields(spec), field.name));
  }
  // These hold what a Geometry does.
  if (spec.kind == AnyKind(SolidKind::Group) || spec.kind == AnyKind(SolidKind::Part)) return;
  for (const schema::ChildSpec& group : spec.children) {
    for (const schema::BlockSpec* child : group.kinds) collect(*child, defined, group.shares_keys);
  }
}

BOOST_AUTO_TEST_CASE(every_block_field_function_and_channel_has_an_example) {
  const std::string page = read_file(SOURCE_DIR "/docs/examples.md", kMaxSourceBytes) +
                           read_file(SOURCE_DIR "/docs/reuse.md", kMaxSourceBytes) +
                           read_file(SOURCE_DIR "/docs/delivery.md", kMaxSourceBytes);
  std::set<std::string> used;
  Files files;
  for (std::size_t at = page.find("```text "); at != std::string::npos; at = page.find("```text ", at + 1)) {
    const std::size_t body = page.find('\n', at) + 1;
    files[page.substr(at + 8, body - at - 9)] = page.substr(body, page.find("```", body) - body);
  }
  Project project(memory_reader(files));
  for (const auto& [name, text] : files) {
    Report report;
    if (!name.ends_with(".recipe")) continue;
    const Document* document = project.open(name, report);
    if (document->library) collect(*document->library, used);
    for (const Asset& asset : document->assets) collect(*asset.root(), used);
  }
  std::set<std::string> defined;
  for (const schema::BlockSpec* root : schema::roots()) collect(*root, defined);
  for (const schema::FunctionSpec& function : schema::functions()) defined.insert(label_of(function));
  for (const schema::ChannelSpec& channel : schema::channels()) defined.insert(label_of(channel));
  for (const std::string& item : defined) BOOST_TEST(used.contains(item), item);
}

/// A fence such as ```text wall.recipe is saved under that name, and the lines of an sh fence that start with
/// `tilewright` are run, in the page's order, with the library in `recipes`.
BOOST_AUTO_TEST_CASE(the_examples_in_the_docs_run_without_a_warning) {
  int examples = 0;
  for (const auto& page : std::filesystem::directory_iterator(SOURCE_DIR "/docs")) {
    if (page.path().extension() != ".md") continue;
    const Folder folder;
    folder.must("cp -r \"$SOURCE/recipes\" .");
    const std::string text = read_file(page.path(), kMaxSourceBytes);
    std::vector<std::string_view> fence;
    std::string body;
    for (const std::string_view line : split(text, '\n')) {
      if (line.starts_with("```") && fence.size() == 2) folder.write(std::string(fence[1]), body);
      if (line.starts_with("```")) fence = fence.empty() ? split(line, ' ') : std::vector<std::string_view>();
      body = line.starts_with("```") ? "" : fmt::format("{}{}\n", body, line);
      if (fence.empty() || fence[0] != "```sh" || !line.starts_with("tilewright")) continue;
      const bool is_preview = line.starts_with("tilewright preview");
      BOOST_TEST(folder.must(fmt::format("{}{}", line, is_preview ? " --samples 1" : "")).err == "",
                 page.path() << ": " << line);
      ++examples;
    }
  }
  BOOST_TEST(examples > 5);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
