#include <fmt/format.h>

#include "tests/support/meshes.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(geometry_csg)

BOOST_AUTO_TEST_CASE(the_test_for_closed_meshes_refuses_an_empty_one_and_an_open_one) {
  const Eigen::Vector3d a(0, 0, 0);
  const Eigen::Vector3d b(1, 0, 0);
  const Eigen::Vector3d c(0, 1, 0);
  const Eigen::Vector3d d(0, 0, 1);
  BOOST_TEST(is_closed({{a, c, b}, {a, b, d}, {b, c, d}, {c, a, d}}));
  BOOST_TEST(!is_closed({{a, c, b}, {a, b, d}, {b, c, d}}));
  BOOST_TEST(!is_closed({}));
}

Model piece(const std::string& boxes, const std::string& fields = "  blocking = true\n",
            const PieceOptions& options = {.height = 1}) {
  return model_of({{"main.recipe", tile(8, 8, fields + "  Noise N\n  Geometry\n" + boxes)}},
                  {.piece = options});
}

BOOST_AUTO_TEST_CASE(overlapping_cubes_have_no_buried_faces_and_coplanar_ones_merge) {
  const auto triangles = triangles_of(
      piece(box("A", "Add", "oak", {0, 0, 0}, {1, 1, 1}) + box("B", "Add", "oak", {0.5, 0, 0}, {1, 1, 1}),
            "  placement = Fixture\n"));
  CHECK_NEAR(volume_of(triangles), 1.5, 1e-9);
  CHECK_NEAR(area_of(triangles), 8, 1e-9);
  BOOST_TEST(triangles.size() == 12U);
}

BOOST_AUTO_TEST_CASE(a_flush_cut_leaves_no_skin) {
  const Model model = piece(box("Niche", "Subtract", "oak", {0.25, 0.25, 0}, {0.5, 0.5, 0.25}));
  CHECK_NEAR(volume_of(triangles_of(model)), 0.9375, 1e-9);
  CHECK_NEAR(area_of(triangles_of(model)), 6.5, 1e-9);
  CHECK_NEAR(area_of(triangles_of(model, "oak")), 0.75, 1e-9);
  BOOST_TEST(is_closed(triangles_of(model)));
}

BOOST_AUTO_TEST_CASE(a_subtract_never_cuts_an_add_and_one_that_only_touches_changes_nothing) {
  CHECK_NEAR(volume_of(triangles_of(piece(box("Bar", "Add", "iron", {0.25, 0, 0}, {0.5, 1, 0.5}) +
                                          box("All", "Subtract", "oak", {-1, -1, -1}, {3, 3, 3})))),
             0.25, 1e-9);
  BOOST_TEST(triangles_of(piece(box("Above", "Subtract", "oak", {0, 0, 0}, {1, 1, 1}), ""), "oak").empty());
}

BOOST_AUTO_TEST_CASE(each_host_has_its_own_basis) {
  const std::string peg = box("Peg", "Add", "iron", {0.1, 0.2, -0.3}, {0.1, 0.1, 0.1});
  const auto centre = [&](Host host) {
    Eigen::AlignedBox3d bounds;
    for (const Triangle& t : triangles_of(piece(peg, "", {.host = host}), "iron"))
      bounds.extend(t[0]).extend(t[1]).extend(t[2]);
    return Eigen::Vector3d(bounds.center());
  };
  BOOST_TEST(centre(Host::Wall).isApprox(Eigen::Vector3d(0.15, 0.25, 0.25), 1e-6));
  BOOST_TEST(centre(Host::Floor).isApprox(Eigen::Vector3d(0.15, 0.25, -0.25), 1e-6));
  BOOST_TEST(centre(Host::Ceiling).isApprox(Eigen::Vector3d(0.15, -0.25, -0.25), 1e-6));
}

BOOST_AUTO_TEST_CASE(repeats_that_overlap_join_and_too_many_are_refused) {
  const std::string crowd = box("B", "Add", "oak", {0, 0, 0}, {1, 1, 1}) +
                            "      repeat = I3(64, 64, 64)\n      spacing = F3(0.001, -0.001, 0)\n";
  CHECK_NEAR(volume_of(triangles_of(piece(crowd, "  placement = Fixture\n"))), 1.063 * 1.063, 1e-6);
  std::string boxes;
  for (int i = 0; i < 16; ++i)
    boxes += box(fmt::format("B{}", i), "Add", "main", {0, 0, 0}, {1, 1, 1}) +
             "      repeat = I3(64, 64, 64)\n      spacing = F3(2, 2, 2)\n";
  CHECK_LIST(problems("Tile\n  Noise N\n  Geometry\n" + boxes), "PR0010 109:5");
}

BOOST_AUTO_TEST_CASE(an_upright_image_has_its_tangent_along_x) {
  const Model model = piece(box("B", "Add", "oak", {0, 0, 0.5}, {0.1, 0.1, 0.1}),
                            "  blocking = true\n  coverage = I2(2, 4)\n");
  const Vertex front = vertex_at(model, {0.5, 1, 0}, {0, 0, 1}).value_or(Vertex{});
  CHECK_LIST(front.tangent, 1, 0, 0, 1);
  CHECK_LIST(front.uv, 0.25F, 0.75F);
  CHECK_LIST(vertex_at(model, {0.5, 0, -0.9}, {0, -1, 0}).value_or(Vertex{}).tangent, 1, 0, 0, -1);
}

/// A wall 1.2 m high with boxes on a 0.1 m grid, and the same counted in voxels.
struct Voxels {
  struct Cell {
    bool solid = false;
    int rank = 0;  // 0 for the host, 1 for a cut, 2 for an Add
    std::string surface = "main";
  };
  std::map<std::array<int, 3>, Cell> cells;

  void paint(std::array<int, 3> low, std::array<int, 3> size, const Cell& cell) {
    for (int i = 0; i < size[0] * size[1] * size[2]; ++i) {
      Cell& target =
          cells[{low[0] + i % size[0], low[1] + i / size[0] % size[1], low[2] + i / size[0] / size[1]}];
      if (cell.rank != 1 || target.rank == 1 || (target.rank == 0 && target.solid)) target = cell;
    }
  }

  [[nodiscard]] std::map<std::string, double> measure() const {
    std::map<std::string, double> totals;
    for (const auto& [at, cell] : cells) {
      if (!cell.solid) continue;
      totals["volume"] += 1e-3;
      for (std::size_t side = 0; side < 6; ++side) {
        std::array next = at;
        next.at(side / 2) += side % 2 == 0 ? 1 : -1;
        const Cell beside = cells.contains(next) ? cells.at(next) : Cell{};
        if (!beside.solid) totals[cell.rank == 2 ? cell.surface : beside.surface] += 1e-2;
      }
    }
    return totals;
  }
};

BOOST_AUTO_TEST_CASE(random_boxes_match_a_voxel_count) {
  for (int seed = 0; seed < 60; ++seed) {
    Random random(seed);
    Voxels voxels;
    voxels.paint({0, 0, 0}, {10, 12, 10}, {.solid = true});
    std::string boxes;
    for (int i = 0; i <= 2 * seed; ++i) {
      const std::array low{random.between(-4, 12), random.between(-4, 12), random.between(-4, 12)};
      const std::array size{random.between(1, 7), random.between(1, 7), random.between(1, 7)};
      const bool adds = random.between(0, 2) == 0;
      const std::string surface = random.pick(std::array{"oak", "iron", "slab"});
      voxels.paint(low, size, {adds, adds ? 2 : 1, surface});
      boxes += box(fmt::format("B{}", i), adds ? "Add" : "Subtract", surface,
                   {low[0] / 10.0, low[1] / 10.0, low[2] / 10.0},
                   {size[0] / 10.0, size[1] / 10.0, size[2] / 10.0});
    }
    const Model model = piece(boxes, "  blocking = true\n", {.height = 1.2});
    BOOST_TEST_INFO_SCOPE("seed " << seed);
    BOOST_TEST(is_closed(triangles_of(model)));
    std::map<std::string, double> expected = voxels.measure();
    CHECK_NEAR(volume_of(triangles_of(model)), expected["volume"], 1e-5);
    for (const std::string surface : {"main", "oak", "iron", "slab"})
      CHECK_NEAR(area_of(triangles_of(model, surface)), expected[surface], 1e-4);
  }
}

BOOST_AUTO_TEST_CASE(enough_boxes_to_be_shared_among_threads_still_give_one_primitive_a_surface) {
  const std::string lattice = "      repeat = I3(18, 18, 18)\n      spacing = F3(0.2, 0.2, 0.2)\n";
  const Model model = piece(box("A", "Add", "oak", {-2, -2, -2}, {0.05, 0.05, 0.05}) + lattice +
                                box("B", "Add", "iron", {-1.9, -1.9, -1.9}, {0.05, 0.05, 0.1}) + lattice,
                            "  placement = Fixture\n");
  BOOST_TEST(model.chunks.at(0).primitives.size() == 2U);
  BOOST_TEST(triangles_of(model).size() == 2U * 18 * 18 * 18 * 12);
  CHECK_NEAR(volume_of(triangles_of(model)), 18 * 18 * 18 * 0.05 * 0.05 * 0.15, 1e-4);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
