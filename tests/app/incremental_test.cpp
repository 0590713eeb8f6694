#include "tests/support/folder.hpp"
#include "tests/support/graphs.hpp"
#include "tests/support/meshes.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(app_incremental)

/// Version `n` of each file of a project that reads in every way that there is.
Files project(int n) {
  const std::string colour = fmt::format("#{:02x}8040", 20 * n);
  const std::string material = fmt::format(
      "Material m\n  size = I2(8, 8)\n  Surface\n    color = {}\n    emission = {}", colour, n % 2);
  return {
      {"in/stone.recipe", material},
      {"in/base.recipe", tile(8, 8, fmt::format("  seed = {}\n  material = stone\n  Noise N", n))},
      {"in/rock.recipe",
       fmt::format("Tile\n  extends = Base\n  blocking = true\n  variants = {}", 1 + n % 3)},
      {"in/slab.recipe",
       tile(8, 8,
            fmt::format(
                "  palette = p.hex\n  Noise N\n  Animation\n    frames = {}\n  Colorize\n    source = N",
                1 + n % 2))},
      {"in/p.hex", colour.substr(1) + "\n000000\n"},
      {"in/art.png", png_of(1, 1, {20 * n, 9, 9, 255})},
      {"in/textures/moss.vtex",
       vtex(4, 4, fmt::format("{{'type': 'image', 'path': 'art.png', 'opacity': 0.{}9}}", n))},
      {"in/maps/field.vmap", json_text(fmt::format("{{'veduta': 'map/1', 'size': [1, 1], 'terrains': "
                                                   "[{{'key': 'm', 'name': 'm{}', 'texture': 'moss'}}], "
                                                   "'layers': [{{'name': 'g', 'rows': ['m']}}]}}",
                                                   n))},
      {"in/mix.tgraph", graph(4 + n,
                              "{'id': 'r', 'type': 'recipe', 'path': 'base.recipe'}, {'id': 'n', 'type': "
                              "'invert', 'in': 'r.baseColor'}",
                              "baseColor")},
      {"in/prop.obj", fmt::format("mtllib prop.mtl\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 0.{}1 0\nf 1 2 3\n", n)},
      {"in/prop.mtl", fmt::format("newmtl a\nKd 0.{} 0 0\n", n)},
      {"in/deep/shelf.recipe",
       tile(8, 8,
            "  Noise N\n  Geometry\n    Mesh P\n      path = prop.obj\n" +
                box("B", "Add", n % 2 == 0 ? "mix" : "textures/moss", {0, 0, 0}, {1, 1, 1}))},
      {"in/level.recipe",
       map_of(n % 2 == 0 ? "s./.." : "s..", "  Symbol\n    keys = \"s\"\n    tile = deep/shelf")},
      {"in/oak.recipe", tile(4 + n, 4, "  Noise N")},
      {"in/photo.png", png_of(1, 1, {9, 20 * n, 9, 255})},
      {"in/print.tgraph", graph(2, "{'id': 'n', 'type': 'bitmap', 'path': 'photo.png'}", "baseColor")},
      {"in/decal.recipe", tile(2, 2, "  Image I\n    path = photo.png\n  Output\n    height = I.g")},
      {"in/spare/alone.recipe", tile(8 + n, 8, "  Noise N")}};
}

/// The files that a command replaces.
std::string rewritten_by(const Folder& folder, const std::string& command) {
  return folder
      .must(fmt::format("list() {{ find out -type f -printf '%P %i %T@\\n' | sort; }}\nlist >before\n{} >&2\n"
                        "list | comm -13 before - | cut -d' ' -f1 | xargs",
                        command))
      .out;
}

BOOST_AUTO_TEST_CASE(after_random_edits_an_incremental_build_equals_a_clean_one) {
  std::vector<std::string> names;
  for (const auto& [name, text] : project(0)) names.push_back(name);
  for (int seed = 0; const std::string options : {"", "--mesh obj", "--normal-green down --format dds"}) {
    Random random(seed++);
    const Folder folder(project(0));
    for (int step = 0; step < 30; ++step) {
      const std::string name = step < std::ssize(names) ? names[step] : random.pick(names);
      folder.write(name, project(random.between(1, 9)).at(name));
      const std::string mischief =
          step < std::ssize(names)
              ? ""
              : random.pick(std::vector<std::string>{
                    "", "rm -f in/spare/*", "rm out/base.png", "echo x >>out/slab_n.png",
                    "echo x >>out/.tilewright/record", "truncate -s 90 out/.tilewright/record"});
      folder.must(
          fmt::format("{0}\ntilewright build in -o out {1}\nrm -rf clean\ntilewright build in -o clean "
                      "--no-cache {1}\ndiff -r -x .tilewright out clean >&2",
                      mischief, options));
    }
    BOOST_TEST(folder.contents("out").size() > 40U);
  }
}

BOOST_AUTO_TEST_CASE(a_build_rewrites_only_what_an_edit_touches) {
  const Folder folder(project(0));
  folder.must("tilewright build in -o out");
  BOOST_TEST(rewritten_by(folder, "touch in/*; tilewright build in -o out") == "\n");
  folder.write("in/stone.recipe", project(2).at("in/stone.recipe"));
  const std::string files = rewritten_by(folder, "tilewright build in -o out");
  for (const std::string user : {"stone.png", "base.png", "rock.glb", "mix.png", "level.glb"})
    CHECK_CONTAINS(files, user);
  for (const std::string other : {"slab", "moss", "field", "alone"})
    BOOST_TEST(files.find(other) == std::string::npos, other);
  CHECK_CONTAINS(rewritten_by(folder, "tilewright build in -o out --seed 3"), "alone.png");
}

BOOST_AUTO_TEST_CASE(a_build_with_nothing_to_do_repeats_its_warnings) {
  const Folder folder({{"a.recipe", tile(8, 8, "  Pattern P\n    Bricks\n      rows = 3")}});
  const std::string warnings = folder.must("tilewright build a.recipe -o out").err;
  CHECK_CONTAINS(warnings, "PRW0003");
  const Outcome again = folder.must("tilewright build a.recipe -o out");
  CHECK_CONTAINS(again.out, "nothing to do");
  BOOST_TEST(again.err == warnings);
}

BOOST_AUTO_TEST_CASE(only_its_own_untouched_files_are_removed) {
  const Folder folder({{"in/a.recipe", tile(8, 8, "  Noise N")},
                       {"in/b.recipe", tile(8, 8, "  Noise N")},
                       {"in/c.recipe", tile(8, 8, "  Noise N")}});
  folder.must(
      "tilewright build in -o out\ntilewright build in/b.recipe -o out\necho mine >out/c.png\nrm in/b.recipe "
      "in/c.recipe\ntilewright build in -o out");
  BOOST_TEST((folder.has("out/b.glb") && folder.read("out/c.png") == "mine\n" && !folder.has("out/c.glb")));
}

BOOST_AUTO_TEST_CASE(a_killed_build_leaves_whole_files_and_the_next_is_right) {
  const Folder folder(project(1));
  folder.must(
      "tilewright build in -o old --scale 32\ntilewright build in -o new --scale 32 --seed 1\ncp -r old out");
  const Files old = folder.contents("old");
  const Files fresh = folder.contents("new");
  for (int milliseconds = 2; milliseconds < 200; milliseconds += milliseconds / 3 + 2) {
    folder.must(fmt::format("timeout -s KILL {} tilewright build in -o out --scale 32 --seed 1 || true",
                            milliseconds / 1000.0));
    for (const auto& [name, bytes] : folder.contents("out"))
      BOOST_TEST_REQUIRE(
          (name.starts_with(".tilewright/") || bytes == old.at(name) || bytes == fresh.at(name)), name);
  }
  folder.must("tilewright build in -o out --scale 32 --seed 1");
  const Files last = folder.contents("out");
  for (const auto& [name, bytes] : fresh) BOOST_TEST((last.at(name) == bytes), name);
}

BOOST_AUTO_TEST_CASE(watch_survives_an_error_and_sees_renames_and_new_files) {
  const Folder folder({{"in/a.recipe", tile(8, 8, "  Noise N")}, {"wide", tile(16, 8, "  Noise N")}});
  folder.must(R"sh(tilewright build in -o out --watch >log 2>&1 &
trap "kill $!" EXIT
await() { timeout 60 sh -c "until $1; do sleep 0.02; done"; }
await 'test -e out/a.png'
echo 'Tiel' >in/a.recipe
await 'grep -q PR0002 log'
cp wide in/.swap; mv in/.swap in/a.recipe
await 'grep -q " 16," out/a.json'
mkdir in/more; cp wide in/more/b.recipe
await 'grep -q "up to date" log && test -e out/more/b.png')sh");
  BOOST_TEST(folder.image("out/a.png").width() == 16);
  CHECK_CONTAINS(folder.read("log"), "built 1 asset: 6 files in out; 1 up to date");
}

BOOST_AUTO_TEST_CASE(make_rebuilds_by_the_depfile_whatever_the_names) {
  const Folder folder({{"my $rc #1/a.recipe", tile(8, 8, "  material = m\n  Noise N")},
                       {"my $rc #1/m.recipe", project(0).at("in/stone.recipe")},
                       {"Makefile",
                        "out/a.json:\n\ttilewright build my*/a.recipe -o out --depfile a.d --depfile-target "
                        "$@\n-include a.d\n"}});
  BOOST_TEST(
      folder.must("make -s >&2; make -q && echo fresh; touch -d tomorrow my*/m.recipe; make -q || echo stale")
          .out == "fresh\nstale\n");
}

BOOST_AUTO_TEST_CASE(no_output_holds_the_folder_that_it_was_built_in) {
  const Folder folder(project(0));
  BOOST_TEST(folder
                 .must("tilewright build \"$PWD/in\" -o \"$PWD/out\" --depfile out/d --depfile-target all "
                       ">&2\ngrep -rlF \"$PWD\" out || echo none")
                 .out == "none\n");
}

BOOST_AUTO_TEST_CASE(bash_completes_commands_options_and_choices) {
  BOOST_TEST(Folder()
                 .must(R"sh(eval "$(tilewright completion bash)"
try() { COMP_WORDS=(tilewright "$@") COMP_CWORD=$#; _tilewright; echo "${COMPREPLY[*]}"; }
try at; try build x --dep; try build --mesh o)sh")
                 .out == "atlas\n--depfile --depfile-target\nobj\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
