// No file of the user's is lost.
#include <nlohmann/json.hpp>

#include "tests/support/folder.hpp"
#include "tests/support/graphs.hpp"
#include "tests/support/meshes.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(app_outputs)

using Json = nlohmann::json;

const std::string kMoss = tile(8, 8, "  Noise N");

/// Saves a picture as another program would.
std::string paint(const std::string& file) {
  return fmt::format(
      "/usr/bin/python3 -c \"from PIL import Image; Image.new('RGB', (8, 8), 'teal').save('{}')\"\n", file);
}

/// Runs what follows with no more right to write than a file's mode gives, even for root.
const std::string kAsUser = "$( ((EUID)) || echo setpriv --bounding-set=-dac_override,-chown) ";

void check_refused(const Folder& folder, const std::string& command, const std::string& named) {
  const auto before = folder.contents(".");
  const Outcome outcome = folder.run(command);
  BOOST_TEST(outcome.status == 1, command);
  CHECK_CONTAINS(outcome.err, named);
  BOOST_TEST((folder.contents(".") == before), command);
}

BOOST_AUTO_TEST_CASE(a_name_that_we_chose_replaces_only_our_own_file) {
  const Folder folder({{"moss.recipe", kMoss}});
  folder.must(paint("moss.png"));
  check_refused(folder, "tilewright render moss.recipe", "moss.png: tilewright did not make it");
  folder.must("tilewright render moss.recipe --force; tilewright render moss.recipe --seed 2");
  folder.must("chmod a-w moss.png; tilewright render moss.recipe --seed 2");
  check_refused(folder, "tilewright render moss.recipe --seed 3", "moss.png: it is read-only");
  folder.must(paint("named.png") +
              "tilewright render moss.recipe --seed 2 -o named.png; cmp named.png moss.png");
}

BOOST_AUTO_TEST_CASE(every_kind_of_output_is_known_as_ours_without_a_record_and_others_are_not) {
  const Folder folder(with_plain_tiles(
      {{"hall.recipe", map_of("..")}, {"sign.vtex", vtex(4, 4, "{'type': 'noise', 'color': '#ff0000'}")}}));
  for (const std::string options : {"--format dds", "--format vda --mesh obj"}) {
    folder.must(
        fmt::format("rm -rf out; tilewright build . -o out --no-cache {0}; tilewright build . -o out "
                    "--no-cache {0} --scale 2 --height 1",
                    options));
  }
  for (const std::string file :
       {"hall.json", "hall.obj", "hall.mtl", "hall_nav.obj", "rock.png", "sign.vda"}) {
    const std::string ours = folder.read("out/" + file);
    folder.write("out/" + file, file.ends_with("json") ? R"({"name": "my-game"})" : "# my own\nv 0 0 0\n");
    check_refused(folder, "tilewright build . -o out --no-cache --format vda --mesh obj", file);
    folder.write("out/" + file, ours);
  }
}

BOOST_AUTO_TEST_CASE(an_output_that_was_painted_over_is_kept_and_a_damaged_one_is_mended) {
  const Folder folder({{"in/moss.recipe", kMoss}});
  folder.must(
      "tilewright build in -o out; cp out/moss.png good; echo lost >out/moss.png; tilewright build in -o "
      "out; cmp good out/moss.png");
  folder.must(paint("out/moss.png"));
  check_refused(folder, "tilewright build in -o out", "out/moss.png: another program has changed it");
}

BOOST_AUTO_TEST_CASE(an_atlas_replaces_neither_a_picture_nor_another_program_s_description) {
  const Folder folder(
      {{"art/moss.recipe", kMoss}, {"art/orc.json", R"({"meta": {"app": "another packer"}})"}});
  folder.must(paint("art/orc.png") + paint("set.png"));
  check_refused(folder, "tilewright atlas art -o set.tsj", "set.png");
  check_refused(folder, "tilewright atlas art -o art/orc.json", "orc.png: it is one of the inputs");
  check_refused(folder, "tilewright atlas art -o art/orc.json --force", "orc.png: it is one of the inputs");
  check_refused(folder, "tilewright atlas art/moss.recipe -o art/orc.json",
                "orc.json: tilewright did not make it");
  CHECK_CONTAINS(
      folder.must("tilewright atlas art -o art/all.json >&2; tilewright atlas art -o art/all.json").out,
      "packed 2 pictures");
}

BOOST_AUTO_TEST_CASE(a_tileset_stays_one_with_all_that_was_added_in_tiled) {
  const Folder folder({{"art/b.recipe", kMoss}, {"art/c.recipe", kMoss}});
  folder.must("tilewright atlas art -o set.json --format tiled");
  Json edited = Json::parse(folder.read("set.json"));
  edited["name"] = "Swamp";
  edited["tiles"][0]["animation"] =
      Json::parse(R"([{"tileid": 0, "duration": 50}, {"tileid": 1, "duration": 70}])");
  folder.write("set.json", edited.dump());
  folder.write("art/a.recipe", kMoss);
  check_refused(folder, "tilewright atlas art -o set.json --format texturepacker", "ids would be lost");
  folder.must("tilewright atlas art -o set.json");
  const Json again = Json::parse(folder.read("set.json"));
  BOOST_TEST(again["name"] == "Swamp");
  BOOST_TEST(again["tiles"][0] == edited["tiles"][0]);
  BOOST_TEST(again["tiles"].size() == 3U);
}

BOOST_AUTO_TEST_CASE(an_extension_that_is_not_the_format_s_is_bad_usage) {
  const Folder folder({{"a.recipe", kMoss}});
  for (const std::string command :
       {"render a.recipe -o x.vtex", "render a.recipe -o x.JPEG", "render a.recipe -o x.png --format dds",
        "render a.recipe --height-output x.exr", "preview a.recipe -o x.glb",
        "atlas a.recipe -o x.tsx --format tiled", "build a.recipe -o out --depfile x.recipe"})
    BOOST_TEST(folder.run("tilewright " + command).status == 2, command);
  BOOST_TEST(folder.contents(".").size() == 1U);
  folder.must("tilewright render a.recipe -o x.PNG");
}

BOOST_AUTO_TEST_CASE(a_read_only_folder_stops_the_build_before_anything_changes) {
  const Folder folder({{"in/a.recipe", kMoss}, {"in/m/b.recipe", kMoss}, {"in/z.recipe", kMoss}});
  folder.must("tilewright build in -o out; chmod a-w out/m");
  check_refused(folder, kAsUser + "tilewright build in -o out --seed 5", "the folder out/m: it is read-only");
  folder.must("rm in/m/b.recipe");
  check_refused(folder, kAsUser + "tilewright build in -o out --seed 5", "the folder out/m: it is read-only");
  folder.must("chmod u+w out/m");
}

BOOST_AUTO_TEST_CASE(the_files_of_a_recipe_go_with_it) {
  const auto leaves_only_new = [](const std::string& script) {
    const Folder folder(
        {{"in/old.recipe", tile(8, 8, "  Surface\n    color = Nearest(#808080)")}, {"p.hex", "101010\n"}});
    folder.must(script);
    BOOST_TEST(folder.has("out/new.png"), script);
    for (const auto& [name, bytes] : folder.contents("out"))
      BOOST_TEST(name.starts_with("new"), script << " left " << name);
  };
  const std::string rename = "; mv in/old.recipe in/new.recipe; ";
  leaves_only_new("tilewright build in -o first; cp -r first out" + rename + "tilewright build in -o out");
  leaves_only_new("tilewright build in -o far/first; cp -r far/first out" + rename +
                  "tilewright build in -o out");
  leaves_only_new("tilewright build in -o out --palette p.hex; echo 909090 >p.hex" + rename +
                  "tilewright build in -o out --palette p.hex");
  leaves_only_new(
      "tilewright build in -o out --format dds --mesh obj; tilewright build in -o out; test -e out/old.dds" +
      rename + "tilewright build in -o out");
  leaves_only_new("tilewright build in/*.recipe -o out" + rename + "tilewright build in/*.recipe -o out");
}

BOOST_AUTO_TEST_CASE(formatting_keeps_links_attributes_and_the_owner) {
  const std::string untidy = "Tile\n     Noise   N\n";
  const Folder folder({{"linked.recipe", untidy}, {"tagged.recipe", untidy}});
  folder.must(R"sh(ln linked.recipe twin
((EUID)) || chown 12:34 *.recipe
chmod 640 *.recipe
/usr/bin/python3 -c "import os; os.setxattr('tagged.recipe', 'user.status', b'approved')"
facts() { stat -c '%u %g %a %h' *.recipe; /usr/bin/python3 -c "import os; print(os.getxattr('tagged.recipe', 'user.status'))"; }
facts >before; tilewright fmt .; facts | cmp before)sh");
  for (const std::string name : {"linked.recipe", "twin", "tagged.recipe"})
    BOOST_TEST(folder.read(name) == "Tile\n  Noise N\n");
  BOOST_TEST(folder.contents(".").size() == 4U);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
