// Pictures as sources, previews of materials, and the library's own.
#include <fmt/format.h>

#include <numeric>

#include "compiler/colour/colour.hpp"
#include "tests/support/assets.hpp"
#include "tests/support/folder.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(app_materials)

/// A picture of `colour`, and what an Image with these fields makes of it.
Image through_image(const std::string& colour, const std::string& fields, int side = 64) {
  const Folder folder(
      {{"source.recipe", tile(64, 64, "  Surface\n    color = " + colour)},
       {"a.recipe",
        tile(side, side, "  Image P\n    path = source.png\n" + fields + "\n  Surface\n    color = P")}});
  folder.must("tilewright render source.recipe && tilewright render a.recipe");
  return folder.image("a.png");
}

BOOST_AUTO_TEST_CASE(a_crop_is_in_the_pictures_own_pixels) {
  const Image part = through_image("F3(Floor(U * 64) / 255, Floor(V * 64) / 255, 0)",
                                   "    crop = F2(8, 20), F2(24, 36)", 16);
  CHECK_TEXEL(texel(part, 0, 0), 8, 20, 0, 255);
  CHECK_TEXEL(texel(part, 15, 3), 23, 23, 0, 255);
}

BOOST_AUTO_TEST_CASE(flatten_divides_out_broad_light_and_keeps_detail) {
  const Image even =
      through_image("#ffffff * (0.2 + 0.4 * U) * (1 + 0.3 * (Sin(V * 16) > 0))", "    flatten = true");
  for (const int x : {8, 32, 55}) {
    CHECK_NEAR(srgb_to_linear(texel(even, x, 32)[0] / 255.0), 0.52, 0.03);
    CHECK_NEAR(srgb_to_linear(texel(even, x, 34)[0] / 255.0), 0.4, 0.03);
  }
}

BOOST_AUTO_TEST_CASE(a_seamless_picture_meets_itself) {
  const Image tiled = through_image("F3(U, V, 0.5)", "    seamless = true");
  BOOST_TEST(distance(texel(tiled, 0, 30), texel(tiled, 63, 30)) < 5);
  BOOST_TEST(distance(texel(tiled, 30, 0), texel(tiled, 30, 63)) < 5);
  CHECK_NEAR(texel(tiled, 32, 32)[0], 255 * 0.8 * 32.5 / 64, 1.5);
}

BOOST_AUTO_TEST_CASE(render_shows_any_map) {
  const Folder folder({{"a.recipe", tile(8, 8, "  Surface\n    color = #808080\n    roughness = 0.2")}});
  folder.must(
      "tilewright render a.recipe --map roughness -o r.png && tilewright render a.recipe --map normal -o "
      "n.png");
  BOOST_TEST(texel(folder.image("r.png"), 0, 0)[0] == 51);
  CHECK_TEXEL(texel(folder.image("n.png"), 0, 0), 128, 128, 255, 255);
  CHECK_CONTAINS(folder.run("tilewright render a.recipe --map emission").err, "no emissive map");
}

BOOST_AUTO_TEST_CASE(a_smooth_ball_mirrors_sharper_edges_than_a_rough_one) {
  const auto sharpest = [](double roughness) {
    const Folder folder(
        {{"a.recipe", tile(8, 8,
                           fmt::format("  Surface\n    color = #e0e0e0\n    metallic = 1\n    roughness = {}",
                                       roughness))}});
    folder.must("tilewright preview a.recipe --shape sphere --size 100x100 --no-glare -o a.png");
    const Image ball = folder.image("a.png");
    int most = 0;
    for (int y = 25; y < 75; ++y) {
      for (int x = 20; x < 80; ++x) most = std::max(most, distance(texel(ball, x, y), texel(ball, x + 1, y)));
    }
    return most;
  };
  BOOST_TEST(sharpest(0.05) > 60);
  BOOST_TEST(sharpest(0.7) < 15);
}

BOOST_AUTO_TEST_CASE(a_prism_of_a_path_has_its_area_and_its_hole) {
  const Folder folder({{"a.recipe",
                        "Tile\n  placement = Fixture\n  Sdf Frame\n    Shape S\n      Path\n        data = "
                        "\"M.1 .1H.9V.9H.1Z M.3 .3V.7H.7V.3Z\"\n"
                        "  Geometry\n    Prism P\n      shape = Frame\n      size = F2(1, 1)\n      depth = "
                        "0.5\n      surface = b"},
                       {"b.recipe", tile(8, 8, "  Noise N")}});
  folder.must("tilewright build a.recipe -o out --mesh obj");
  std::vector<std::array<double, 3>> corners{{}};
  double volume = 0;
  std::istringstream lines(folder.read("out/a.obj"));
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    std::array<std::string, 4> word;
    words >> word[0] >> word[1] >> word[2] >> word[3];
    if (word[0] == "v") corners.push_back({std::stod(word[1]), std::stod(word[2]), std::stod(word[3])});
    if (word[0] != "f") continue;
    const auto& a = corners.at(std::stoi(word[1]));
    const auto& b = corners.at(std::stoi(word[2]));
    const auto& c = corners.at(std::stoi(word[3]));
    for (std::size_t i = 0; i < 3; ++i)
      volume += a.at(i) * (b.at((i + 1) % 3) * c.at((i + 2) % 3) - b.at((i + 2) % 3) * c.at((i + 1) % 3)) / 6;
  }
  CHECK_NEAR(volume, 0.48 * 0.5, 1e-3);
}

BOOST_AUTO_TEST_CASE(a_strong_glow_reaches_the_glb) {
  const Folder folder(
      {{"a.recipe",
        tile(8, 8, "  Surface\n    color = #202020\n    emission = #ff8000\n    emission_strength = 6")}});
  folder.must("tilewright build a.recipe -o out");
  CHECK_CONTAINS(folder.read("out/a.glb"), R"("KHR_materials_emissive_strength":{"emissiveStrength":6)");
  folder.validate_glbs("out");
}

BOOST_AUTO_TEST_CASE(a_library_is_valid_but_has_nothing_to_show) {
  const Folder folder(Files{{"a.recipe", "Library\n  Function Same\n    inputs = x\n    source = x\n"}});
  folder.must("tilewright validate a.recipe && tilewright build a.recipe -o out");
  for (const char* command : {"render", "inspect", "generate", "preview -o a.png"}) {
    const Outcome outcome = folder.run(fmt::format("tilewright {} a.recipe", command));
    BOOST_TEST(outcome.status == 1, command);
    CHECK_CONTAINS(outcome.err, "holds no asset");
  }
}

/// Shares of a material's texels.
struct Plausibility {
  double too_dark_or_bright = 0;
  double half_metal = 0;
};

/// Nothing but metal is darker than charcoal or brighter than snow, and no bare metal is dark.
Plausibility plausibility_of(const Image& colour, const Image& metalness) {
  Plausibility found;
  const double share = 1.0 / (colour.width() * colour.height());
  for (int y = 0; y < colour.height(); ++y) {
    for (int x = 0; x < colour.width(); ++x) {
      const Texel c = texel(colour, x, y);
      const double level = 0.2126 * c[0] + 0.7152 * c[1] + 0.0722 * c[2];
      const int metal = texel(metalness, x, y)[0];
      if (metal > 25 && metal < 230) found.half_metal += share;
      if (metal >= 230 ? level < 170 : metal <= 25 && (level < 30 || level > 240))
        found.too_dark_or_bright += share;
    }
  }
  return found;
}

BOOST_AUTO_TEST_CASE(the_librarys_colours_and_metalness_are_within_the_usual_ranges) {
  const Folder folder(
      {{"dull.recipe", tile(8, 8, "  Surface\n    color = #77777c\n    metallic = U > 0.5")}});
  const auto measure = [&](const std::string& file) {
    folder.must(fmt::format(
        "tilewright render {0} --map color -o c.png && tilewright render {0} --map metallic -o m.png", file));
    return plausibility_of(folder.image("c.png"), folder.image("m.png"));
  };
  CHECK_NEAR(measure("dull.recipe").too_dark_or_bright, 0.5, 1e-9);
  int count = 0;
  for (const char* name : {SOURCE_DIR "/recipes/materials", SOURCE_DIR "/recipes/weather"}) {
    for (const auto& file : std::filesystem::directory_iterator(name)) {
      const Plausibility found = measure("'" + file.path().string() + "'");
      BOOST_TEST(found.too_dark_or_bright < 0.01, file.path() << " has " << found.too_dark_or_bright);
      BOOST_TEST(found.half_metal < 0.15, file.path() << " has " << found.half_metal);
      ++count;
    }
  }
  BOOST_TEST(count >= 14);
}

BOOST_AUTO_TEST_CASE(each_ornament_has_at_most_sixty_lines) {
  for (const char* name :
       {"rose_window", "banner", "medallion", "chainmail", "cave_wall", "trim_sheet", "from_picture"})
    BOOST_TEST(std::ranges::count(
                   read_file(fmt::format(SOURCE_DIR "/recipes/ornament/{}.recipe", name), kMaxSourceBytes),
                   '\n') <= 60,
               name);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
