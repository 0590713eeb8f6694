#include <fmt/format.h>
#include <set>

#include "geometry/export/maps.hpp"
#include "runtime/codec/png.hpp"
#include "tests/support/meshes.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(geometry_detail)

BOOST_AUTO_TEST_CASE(a_map_mixes_variants_by_position_so_an_edit_changes_no_other_cell) {
  const auto floors = [](const std::string& first_row) {
    const Model model =
        model_of({{"main.recipe",
                   map_of(first_row + "/......../......../......../......../......../......../........")},
                  {"slab.recipe", tile(8, 8, "  variants = 4\n  Noise N")}});
    BOOST_TEST(is_closed(triangles_of(model)));
    std::vector<std::string> worn(64);
    for (const Surface& surface : model.surfaces) {
      Model only = model;
      std::erase_if(only.chunks[0].primitives,
                    [&](const Primitive& p) { return model.surfaces[p.surface].name != surface.name; });
      for (int z = 0; z < 8; ++z) {
        for (int x = 0; x < 8; ++x)
          worn[z * 8 + x] += vertex_at(only, {x + 0.5, 0, z + 0.5}, {0, 1, 0}) ? surface.name : "";
      }
    }
    return worn;
  };
  std::vector<std::string> whole = floors("........");
  BOOST_TEST((std::set(whole.begin(), whole.end()) ==
              std::set<std::string>{"slab", "slab_v1", "slab_v2", "slab_v3"}));
  whole[3] = "";
  BOOST_TEST(floors("...#....") == whole, kEach);
}

BOOST_AUTO_TEST_CASE(pieces_with_relief_are_closed_simplified_and_keep_their_rim) {
  for (int seed = 0; seed < 24; ++seed) {
    Random random(seed);
    const std::string recipe =
        tile(32, 32,
             fmt::format("  seed = {}\n  Pattern P\n    {}\n      bevel = 0.5\n  Geometry\n", seed,
                         random.pick(std::array{"Bricks", "Voronoi", "Discs"})) +
                 box("Hole", "Subtract", "oak", {0.213, -0.1, 0.1 * (seed % 2)}, {0.3, 0.77, 0.3}) +
                 box("Peg", "Add", "iron", {0.7, -0.05, -0.05}, {0.11, 0.2, 0.5}));
    PieceOptions options{.host = static_cast<Host>(seed % 3), .height = 1};
    const std::vector<Triangle> flat = triangles_of(model_of({{"main.recipe", recipe}}, {.piece = options}));
    options.relief = Relief{random.between(12, 40), 0.05,
                            bake_files(with_plain_tiles({{"main.recipe", recipe}})).images.at(Usage::Height)};
    const std::vector<Triangle> raised =
        triangles_of(model_of({{"main.recipe", recipe}}, {.piece = options}));
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    BOOST_TEST(is_closed(raised));
    BOOST_TEST(area_of(raised) > area_of(flat));
    CHECK_NEAR(volume_of(raised), volume_of(flat), 0.01);
    const int axis = seed % 3 == 0 ? 2 : 1;
    for (const Triangle& t : raised) {
      const double lift = std::abs(t[0][axis]);
      // The relief spans 0.05 m; what lies further back is on the piece's side.
      if (t[0].x() == 0 || t[0].x() == 1) BOOST_TEST_REQUIRE((lift == 0 || lift > 0.05));
    }
  }
  const Relief level{64, 0.05, bake_text(tile(8, 8, "  Output\n    height = 0.5")).images.at(Usage::Height)};
  BOOST_TEST(triangles_of(model_of({{"main.recipe", tile(8, 8, "  Noise N")}}, {.piece = {.relief = level}}))
                 .size() < 64U * 16);
}

BOOST_AUTO_TEST_CASE(the_maps_for_a_glb_are_frame_0_with_its_own_alpha_mode) {
  const SurfaceMaps maps = encode_maps(bake_text(tile(
      4, 2,
      "  Animation\n    frames = 4\n  Surface\n    color = #ff0000\n    opacity = (U > 0.5) * (1 - Time)")));
  const Image colour = decode_png(maps.files.at(Usage::BaseColor));
  BOOST_TEST((colour.width() == 4 && colour.height() == 2));
  CHECK_TEXEL(texel(colour, 3, 0), 255, 0, 0, 255);
  BOOST_TEST((maps.alpha == Alpha::Cutout));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
