// A build does not stall: it recovers, fits in memory, shows how far it is, and stops when asked.
#include "tests/support/folder.hpp"
#include "tests/support/graphs.hpp"
#include "tests/support/meshes.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(app_long_jobs)

const std::string kMoss = tile(8, 8, "  Noise N");

std::string watching(const std::string& arguments) {
  return "tilewright build --watch " + arguments + R"sh( >log 2>&1 &
trap "kill $!" EXIT
await() { timeout 60 sh -c "until $1; do sleep 0.02; done"; }
await 'grep -q "done; watching" log'
)sh";
}

BOOST_AUTO_TEST_CASE(watch_goes_on_when_its_folder_comes_back) {
  const Folder folder({{"art/tiles/a.recipe", kMoss}});
  folder.must(watching("art/tiles -o out") + R"sh(mv art away
await 'grep -q error log'
cp away/tiles/a.recipe away/tiles/b.recipe
mv away art
await 'test -e out/b.png')sh");
  BOOST_TEST(folder.read("out/b.png") == folder.read("out/a.png"));
}

BOOST_AUTO_TEST_CASE(watch_is_not_woken_by_its_own_output) {
  for (const std::string output : {"in", "in/out"}) {
    const Folder folder({{"in/sub/a.recipe", kMoss}});
    folder.must(watching("in --no-cache -o " + output) + "sleep 0.5");
    BOOST_TEST(std::ranges::count(folder.read("log"), '\n') == 2, folder.read("log"));
  }
}

BOOST_AUTO_TEST_CASE(make_and_ninja_settle_and_outlive_a_renamed_recipe) {
  const std::string command =
      "tilewright build kit* -o out --depfile out.d --depfile-target stamp && touch stamp\n";
  for (const std::string tool : {"make", "ninja"}) {
    const Folder folder(
        {{"kit (old)/a.recipe", kMoss},
         {"Makefile", "stamp:\n\t" + command + "-include out.d\n"},
         {"build.ninja", "rule art\n  depfile = out.d\n  command = " + command + "build stamp: art\n"}});
    const auto builds = [&] { return folder.must(tool).out.find("asset") != std::string::npos; };
    BOOST_TEST(builds());
    BOOST_TEST(!builds(), tool);
    folder.must("mv kit*/a.recipe 'kit (old)/b.recipe'");
    BOOST_TEST(builds(), tool);
    BOOST_TEST(folder.has("out/b.png"));
  }
  const Folder quoted({{"Ann's/a.recipe", kMoss}});
  CHECK_CONTAINS(quoted.run("tilewright build Ann* -o out --depfile out.d").err,
                 "a depfile cannot name 'Ann's");
  BOOST_TEST(!quoted.has("out"));
}

#ifndef __SANITIZE_ADDRESS__
BOOST_AUTO_TEST_CASE(a_sheet_need_not_fit_in_memory) {
  // 144 frames of 1024 x 1024, at 11 bytes a pixel, are 1.7 GB.
  const Folder folder(
      {{"tide.recipe", tile(1024, 1024, "  Animation\n    frames = 144\n  Output\n    height = Time")}});
  folder.must("ulimit -v 1300000; tilewright build tide.recipe -o out --threads 2");
  const std::string greys = folder
                                .must(
                                    "/usr/bin/python3 -c \"from PIL import Image; Image.MAX_IMAGE_PIXELS = "
                                    "None; i = Image.open('out/tide.png'); "
                                    "print(i.size, [i.getpixel((5, y * 1024))[0] for y in (0, 2, 11)])\"")
                                .out;
  BOOST_TEST(greys == "(12288, 12288) [0, 43, 234]\n");
}

BOOST_AUTO_TEST_CASE(running_out_of_memory_names_the_asset) {
  const Folder folder({{"small.recipe", kMoss}, {"vast.recipe", tile(16384, 16384, "  Noise N")}});
  CHECK_CONTAINS(folder.run("ulimit -v 700000; tilewright build . -o out --threads 1").err,
                 "out of memory for vast");
  BOOST_TEST(!folder.has("out"));
}
#endif

/// Runs a command on a terminal until its bar has moved, presses Ctrl-C, and prints the bars and how it
/// ended.
const std::string kInterrupt = R"(import os, pty, re, sys
pid, terminal = pty.fork()
if pid == 0:
    os.execvp(sys.argv[1], sys.argv[1:])
seen = ""
while len(set(re.findall(r"(\d+)% ", seen))) < 2:
    seen += os.read(terminal, 999).decode()
os.write(terminal, b"\x03")
print(seen, os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
)";

BOOST_AUTO_TEST_CASE(the_bar_moves_within_one_asset_names_it_and_ctrl_c_leaves_nothing) {
  const Folder folder(with_plain_tiles(
      {{"hall.recipe", map_of("...")},
       {"interrupt.py", kInterrupt},
       {"slow.recipe",
        tile(1024, 1024,
             "  Animation\n    frames = 256\n  Noise N\n    octaves = 8\n    drift = I2(1, 0)")}}));
  const auto before = folder.contents(".");
  for (const auto& [command, name] : {std::pair("build rock.recipe slow.recipe -o out", "% slow"),
                                      {"preview hall.recipe -o p.png --samples 256", "% hall"}}) {
    const std::string shown =
        folder.must(fmt::format("/usr/bin/python3 interrupt.py tilewright {}", command)).out;
    CHECK_CONTAINS(shown, name);
    BOOST_TEST(shown.ends_with(" -2\n"), shown);
    BOOST_TEST((folder.contents(".") == before));
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
