#include <fmt/format.h>

#include <numbers>

#include "runtime/parallel.hpp"
#include "tests/support/meshes.hpp"

namespace tilewright::test {

BOOST_AUTO_TEST_SUITE(geometry_solids)

using Eigen::Vector3d;
using std::numbers::pi;

/// A floor Fixture whose Geometry has these lines. `;` starts a line, and each `>` after it indents that by a
/// step.
std::string fixture_of(std::string_view lines, std::string_view members = "") {
  std::string text = "Tile\n  size = I2(8, 8)\n  placement = Fixture\n  host = Floor\n  ";
  for (const char c : fmt::format("{};Geometry;>", members))
    text += c == ';' ? "\n  " : c == '>' ? "  " : std::string(1, c);
  for (const char c : lines) text += c == ';' ? "\n    " : c == '>' ? "  " : std::string(1, c);
  return text + "\n";
}

Model model_with(std::string_view lines, std::string_view members = "", Files others = {}) {
  others["main.recipe"] = fixture_of(lines, members);
  return model_of(std::move(others));
}

double closed_volume(std::string_view lines, std::string_view members = "", Files others = {}) {
  const std::vector<Triangle> triangles = triangles_of(model_with(lines, members, std::move(others)));
  BOOST_TEST(is_closed(triangles), lines);
  return volume_of(triangles);
}

/// What `validate` would say of it.
std::string problems_with(std::string_view lines, std::string_view members = "", Files others = {}) {
  others["main.recipe"] = fixture_of(lines, members);
  Project project(memory_reader(with_plain_tiles(std::move(others))));
  Report report;
  const Blueprint blueprint(project, project.open("main.recipe", report)->assets.at(0), report);
  return report.diagnostics.format();
}

Eigen::AlignedBox3d extent_of(const std::vector<Triangle>& triangles) {
  Eigen::AlignedBox3d bounds;
  for (const Triangle& t : triangles) bounds.extend(t[0]).extend(t[1]).extend(t[2]);
  return bounds;
}

std::vector<Vertex> vertices_in(const Model& model) {
  std::vector<Vertex> vertices;
  for (const Primitive& p : model.chunks.at(0).primitives)
    vertices.insert(vertices.end(), p.vertices.begin(), p.vertices.end());
  return vertices;
}

/// A room of 3 x 3 cells with that Fixture in the middle.
Model room_with(std::string_view lines, Files others = {}) {
  others["thing.recipe"] = fixture_of(lines);
  others["main.recipe"] = map_of(".../.t./...", "  Symbol\n    keys = \"t\"\n    tile = thing");
  return model_of(std::move(others));
}

BOOST_AUTO_TEST_CASE(each_shape_has_the_volume_of_its_formula) {
  const double hexagon = 3 * std::sqrt(3.0) / 2;  // of radius 1
  CHECK_NEAR(closed_volume("Cylinder C;>surface = oak;>sides = 6;>size = F3(2, 3, 2)"), 3 * hexagon, 1e-5);
  CHECK_NEAR(closed_volume("Cylinder C;>surface = oak;>sides = 6;>axis = X;>taper = 0;>size = F3(3, 2, 2)"),
             hexagon, 1e-5);
  CHECK_NEAR(closed_volume("Sphere S;>surface = oak;>sides = 4;>size = F3(2, 2, 2)"), 4.0 / 3, 1e-5);
  CHECK_NEAR(closed_volume("Wedge W;>surface = oak;>size = F3(1, 2, 3)"), 3, 1e-5);
  CHECK_NEAR(closed_volume("Stairs S;>surface = oak;>steps = 4;>size = F3(1, 2, 2)"), 0.25 * (1 + 2 + 3 + 4),
             1e-5);
  CHECK_NEAR(closed_volume("Arch A;>surface = oak;>segments = 3;>size = F3(2, 3, 1)"),
             2 * 2 + 6 * std::sin(pi / 6) / 2, 1e-5);
  CHECK_NEAR(closed_volume("Prism P;>surface = oak;>depth = 2;>points = F2(0, 0), F2(0, 2), F2(1, "
                           "2),;>>F2(1, 1), F2(3, 1), F2(3, 0)"),
             8, 1e-5);
  CHECK_NEAR(closed_volume(
                 "Lathe L;>surface = oak;>sides = 6;>profile = F2(1, 0), F2(1, 2), F2(0.5, 2), F2(0.5, 1)"),
             hexagon * (2 - 0.25), 1e-5);
  // A bevel of half the side leaves an octahedron.
  CHECK_NEAR(closed_volume("Box B;>surface = oak;>size = F3(2, 2, 2);>bevel = 1"), 4.0 / 3, 1e-5);
}

BOOST_AUTO_TEST_CASE(an_equilateral_arch_lies_on_circles_round_its_feet) {
  const Model model = model_with("Arch A;>surface = oak;>size = F3(1, 2, 1);>rise = Sqrt(0.75)");
  int on_curve = 0;
  for (const Vertex& vertex : vertices_in(model)) {
    const double above = vertex.position[1] - (2 - std::sqrt(0.75));
    if (above < 1e-3) continue;
    CHECK_NEAR(std::hypot(0.5 + std::abs(vertex.position[0] - 0.5), above), 1, 1e-5);
    ++on_curve;
  }
  BOOST_TEST(on_curve >= 30);
}

BOOST_AUTO_TEST_CASE(facets_that_should_share_corners_do_however_they_are_turned) {
  const auto count = [](const std::string& shape) {
    return triangles_of(
               model_with(shape +
                          ";>surface = oak;>rotation = F3(17, 41, 73);>position = F3(0.3137, 2.5, -1)"))
        .size();
  };
  BOOST_TEST(count("Box B") == 12U);
  BOOST_TEST(count("Box B;>bevel = 0.1") == 2 * 6 + 2 * 12 + 8U);
  BOOST_TEST(count("Sphere S") == 2 * 24 * 10 + 2 * 24U);
  BOOST_TEST(count("Cylinder C;>taper = 0") == 24 + 22U);
  BOOST_TEST(count("Stairs S;>steps = 5") == 2 * 12 + 2 * 10U);
}

BOOST_AUTO_TEST_CASE(a_flush_cut_through_a_turned_wall_leaves_no_film) {
  const Model model = model_with(
      "Group G;>surface = oak;>rotation = F3(7, 33, 0);>Box Wall;>>size = F3(3, 2, 0.3);"
      ">Box Door;>>operation = Subtract;>>position = F3(1, 0, 0.1 * 3);>>rotation = F3(0, 90, 0);>>size = "
      "F3(0.3, 1, 1)");
  CHECK_NEAR(area_of(triangles_of(model)), 2 * 5 + 0.3 * 12, 1e-4);
}

BOOST_AUTO_TEST_CASE(a_blade_whose_edges_rounding_moves_far_stays_closed) {
  BOOST_TEST(closed_volume(
                 "Sphere S;>surface = oak;>sides = 13;>rotation = F3(0, 60, 60);>size = F3(0.004, 1, 300)") >
             0.5);
  BOOST_TEST(
      closed_volume("Cylinder C;>surface = oak;>rotation = F3(17.3, 17.3, 0);>size = F3(0.014, 300, 300)") >
      900);
}

BOOST_AUTO_TEST_CASE(anchor_scale_rotation_and_position_apply_in_that_order) {
  const auto bounds = extent_of(
      triangles_of(model_with("Group G;>anchor = Base;>scale = F3(2, 1, 1);>rotation = F3(90, 90, "
                              "0);>position = F3(10, 20, 30);>Box B;>>surface = oak;>>size = F3(1, 3, 5)")));
  // X turns the height to +Z, and Y then turns that to +X and the doubled width to Z.
  BOOST_TEST(bounds.min().isApprox(Vector3d(10, 17.5, 29)));
  BOOST_TEST(bounds.max().isApprox(Vector3d(13, 22.5, 31)));
}

BOOST_AUTO_TEST_CASE(members_apply_in_order_and_each_dresses_the_faces_that_it_makes) {
  const Model model = model_with(
      "Group G;>surface = oak;>Box A;>>size = F3(4, 1, 1);>Box Gap;>>operation = Subtract;>>surface = "
      "iron;>>position = F3(1, 0, 0);>>size = F3(2, 1, 1);"
      ">Box Back;>>position = F3(1, 0, 0);>>size = F3(0.5, 1, 1);>Box Keep;>>operation = Intersect;>>surface "
      "= slab;>>position = F3(0.5, -1, -1);>>size = F3(9, 3, 3)");
  CHECK_NEAR(volume_of(triangles_of(model)), 2, 1e-6);
  CHECK_NEAR(area_of(triangles_of(model, "iron")), 1, 1e-6);
  CHECK_NEAR(area_of(triangles_of(model, "slab")), 1, 1e-6);
}

BOOST_AUTO_TEST_CASE(copies_read_their_index_their_groups_and_values) {
  // Rows of 1, 2 and 3 cubes, less the second of each.
  CHECK_NEAR(closed_volume("Group Row;>count = 3;>position = F3(0, 0, Index * 2);>Box B;>>surface = "
                           "oak;>>count = Row.index + 1;>>when = Index != 1;>>position = F3(Step, 0, 0)",
                           "Value Step;>source = Index * 2"),
             4, 1e-6);
  // A declared name wins over the built-in.
  CHECK_NEAR(closed_volume("Box B;>surface = oak;>size = F3(Index, 1, 1)", "Parameter Index;>default = 7"), 7,
             1e-6);
}

BOOST_AUTO_TEST_CASE(a_tile_fits_each_host_and_wears_its_surfaces) {
  const Model model = model_of(
      {{"post.recipe", fixture_of("Cylinder C;>surface = Host.wall;>surface_up = Host.floor;>sides = "
                                  "4;>position = F3(0.25, 0, 0.25);>size = F3(0.5, Host.height - 3.5, 0.5)")},
       {"main.recipe", map_of("ab",
                              "  Symbol\n    keys = \"a\"\n    tile = post\n    ceiling_height = 4\n  "
                              "Symbol\n    keys = \"b\"\n    tile = post\n    ceiling_height = 6")}});
  CHECK_NEAR(volume_of(triangles_of(model)), -10 + 0.125 * (0.5 + 2.5), 1e-5);
  CHECK_NEAR(area_of(triangles_of(model, "slab")), 2, 1e-5);
  CHECK_NEAR(area_of(triangles_of(model, "rock")), 3 * 4 + 3 * 6 + 2 + 3 * std::sqrt(2.0), 1e-4);
}

BOOST_AUTO_TEST_CASE(random_differs_for_each_copy_placement_and_seed) {
  const auto lifts = [](std::uint64_t seed) {
    Project project(memory_reader(
        with_plain_tiles({{"lamp.recipe", fixture_of("Box B;>surface = oak",
                                                     "Attachment A;>position = F3(0, Random(Id, 1, 2), 0)")},
                          {"pair.recipe", fixture_of("Use L;>tile = lamp;>count = 2")},
                          {"main.recipe", map_of("pp", "  Symbol\n    keys = \"p\"\n    tile = pair")}})));
    Report report;
    const Blueprint blueprint(project, project.open("main.recipe", report)->assets.at(0), report, true,
                              {.seed = seed});
    std::set<double> heights;
    for (const Attachment& each : blueprint.build().effects.attachments) heights.insert(each.position[1]);
    return heights;
  };
  BOOST_TEST(lifts(0).size() == 4U);
  BOOST_TEST((*lifts(0).begin() >= 1 && *lifts(0).rbegin() <= 2));
  BOOST_TEST((lifts(0) == lifts(0) && lifts(0) != lifts(1)));
}

BOOST_AUTO_TEST_CASE(a_use_brings_a_tiles_solids_and_effects_with_its_own_parameters) {
  const Files lamp{{"lamp.recipe", fixture_of("Box B;>surface = oak;>size = F3(1, Tall, 1)",
                                              "Parameter Tall;>default = 1;Attachment Top;>position = F3(1, "
                                              "Tall, 0);Light L;>attach = Top;>when = 2 < Tall")}};
  const Model model = model_with(
      "Use U;>tile = lamp;>count = 2;>rotation = F3(0, 90, 0);>position = F3(Index * 5, 0, 0);>Set;>>Tall = "
      "2 + Index",
      "", lamp);
  CHECK_NEAR(volume_of(triangles_of(model)), 5, 1e-6);
  BOOST_TEST(triangles_of(model).size() == 24U);
  BOOST_TEST_REQUIRE(model.effects.lights.size() == 1U);
  CHECK_LIST(Vector3(model.effects.lights[0].position), 5, 3, -1);
}

BOOST_AUTO_TEST_CASE(each_distinct_set_of_a_surface_gets_one_name) {
  const Model model = model_with(
      "Box B;>surface = stones/paint;>count = 6;>position = F3(Index * 2, 0, 0);>Set;>>Coats = Mod(Index, 3)",
      "", {{"stones/paint.recipe", tile(8, 8, "  Noise N\n  Parameter Coats\n    default = 0")}});
  std::set<std::string> names;
  for (const Surface& surface : model.surfaces) names.insert(surface.name);
  BOOST_TEST(model.surfaces.size() == 3U);
  BOOST_TEST(names.size() == 3U);
  BOOST_TEST(names.contains("stones/paint"));
}

BOOST_AUTO_TEST_CASE(surface_up_and_down_go_by_the_world_to_45_degrees) {
  const auto top_area = [](const std::string& size) {
    return area_of(triangles_of(
        model_with("Wedge W;>surface = oak;>surface_up = slab;>surface_down = iron;>size = " + size),
        "slab"));
  };
  CHECK_NEAR(top_area("F3(1, 1, 1)"), std::sqrt(2.0), 1e-5);
  BOOST_TEST(top_area("F3(1, 1.01, 1)") == 0);
  const Model hung = model_of({{"main.recipe", fixture_of("Wedge W;>surface = oak;>surface_down = iron")}},
                              {.piece = {.host = Host::Ceiling}});
  CHECK_NEAR(area_of(triangles_of(hung, "iron")), std::sqrt(2.0), 1e-5);
}

BOOST_AUTO_TEST_CASE(a_column_is_smooth_and_unrolled_by_arc_length) {
  const Model model = model_with("Cylinder C;>surface = oak;>anchor = Base;>size = F3(2, 3, 2)");
  float least = 1e9F;
  float most = -1e9F;
  int on_side = 0;
  for (const Vertex& vertex : vertices_in(model)) {
    if (std::abs(vertex.normal[1]) > 0.5) continue;
    CHECK_NEAR(vertex.normal[0], vertex.position[0], 1e-4);
    CHECK_NEAR(vertex.normal[2], vertex.position[2], 1e-4);
    CHECK_NEAR(vertex.uv[1], 1 - vertex.position[1], 1e-5);
    // Seen from outside, u grows to the right.
    CHECK_NEAR(vertex.tangent[0], vertex.position[2], 1e-4);
    least = std::min(least, vertex.uv[0]);
    most = std::max(most, vertex.uv[0]);
    ++on_side;
  }
  CHECK_NEAR(most - least, 48 * std::sin(pi / 24), 1e-4);
  BOOST_TEST(on_side == 2 * 25, "there is one seam");
}

BOOST_AUTO_TEST_CASE(facets_stay_flat_past_the_smooth_angle_and_at_an_apex) {
  const auto normals = [](const std::string& fields, float height) {
    std::set<Float3> found;
    for (const Vertex& vertex :
         vertices_in(model_with("Cylinder C;>surface = oak;>anchor = Base;>sides = 12;>" + fields))) {
      if (vertex.position[1] == height && vertex.position[0] == (height == 0 ? 0.5F : 0) &&
          vertex.normal[1] >= 0)
        found.insert(vertex.normal);
    }
    return found.size();
  };
  BOOST_TEST(normals("smooth = 31", 0) == 1U);
  BOOST_TEST(normals("smooth = 29", 0) == 2U);
  BOOST_TEST(normals("taper = 0", 1) == 12U);
}

BOOST_AUTO_TEST_CASE(courses_run_level_up_both_sides_of_an_arch_to_its_crown) {
  int checked = 0;
  for (const Vertex& vertex :
       vertices_in(model_with("Arch A;>surface = oak;>size = F3(2, 3, 1);>segments = 32"))) {
    if (std::abs(vertex.normal[2]) > 0.5 || vertex.normal[1] < -0.5) continue;
    const double y = vertex.position[1];
    CHECK_NEAR(1 - vertex.uv[1], y <= 2 ? y : 2 + std::asin(std::min(1.0, y - 2)), 1e-3);
    ++checked;
  }
  BOOST_TEST(checked > 128);
}

BOOST_AUTO_TEST_CASE(a_slope_is_mapped_in_metres_and_a_fitted_face_from_corner_to_corner) {
  const Model ramp = model_with("Wedge W;>surface = oak;>size = F3(1, 3, 4)");
  const Vector3d normal(0, 0.8, -0.6);
  const Vertex foot = vertex_at(ramp, {1, 0, 0}, normal).value();
  const Vertex head = vertex_at(ramp, {0, 3, 4}, normal).value();
  CHECK_NEAR(head.uv[0] - foot.uv[0], 1, 1e-5);
  CHECK_NEAR(head.uv[1] - foot.uv[1], -5, 1e-5);

  const Model crate = model_with("Box B;>surface = oak;>uv = Fit;>size = F3(2, 3, 4)");
  CHECK_LIST(vertex_at(crate, {0.5, 3, 4}, {0, 0, 1}).value().uv, 0.25, 0);
  CHECK_LIST(vertex_at(crate, {0.5, 0, 0}, {0, 0, -1}).value().uv, 0.75, 1);
}

BOOST_AUTO_TEST_CASE(a_sheet_has_two_sides_and_neither_cuts_nor_collides) {
  const Model room = room_with("Sheet S;>surface = iron;>size = F3(0.5, 2, 0);>position = F3(0, -1, 0.5)");
  CHECK_NEAR(area_of(triangles_of(room, "iron")), 2, 1e-6);
  CHECK_NEAR(area_of(triangles_of(room.collision)), 2 * 9 + 4 * 9, 1e-6);
  for (const double side : {-1, 1})
    CHECK_LIST(vertex_at(room, {1.125, 1, 1.5}, {0, 0, side}).value().uv, 0.25, 0);
}

BOOST_AUTO_TEST_CASE(collide_chooses_what_stands_for_a_solid) {
  const auto taken = [](const std::string& lines) {
    const std::vector<Triangle> triangles = triangles_of(room_with(lines).collision);
    BOOST_TEST(is_closed(triangles));
    return 27 + volume_of(triangles);
  };
  const std::string stairs = "Stairs S;>surface = oak;>steps = 2;>collide = ";
  CHECK_NEAR(taken(stairs + "Mesh"), 0.75, 1e-5);
  CHECK_NEAR(taken(stairs + "Hull"), 0.875, 1e-5);
  CHECK_NEAR(taken(stairs + "Box"), 1, 1e-5);
  CHECK_NEAR(taken(stairs + "None"), 0, 1e-5);
  CHECK_NEAR(taken("Box B;>surface = oak;>collide = None"), 0, 1e-5);
  CHECK_NEAR(taken("Group G;>surface = oak;>Box B;>Sphere S;>>operation = Subtract;>>collide = None"), 1,
             1e-5);
}

BOOST_AUTO_TEST_CASE(a_prop_collides_only_if_it_is_asked_to) {
  const Files corner{{"p.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\n"}};
  const auto area = [&](const std::string& field) {
    return area_of(triangles_of(room_with("Mesh M;>path = p.obj" + field, corner).collision)) - 54;
  };
  CHECK_NEAR(area(""), 0, 1e-4);
  CHECK_NEAR(area(";>collide = Mesh"), 1.5, 1e-4);
  CHECK_NEAR(area(";>collide = Hull"), 1.5 + std::sqrt(0.75), 1e-4);
  CHECK_NEAR(area(";>collide = Box"), 6, 1e-4);
}

BOOST_AUTO_TEST_CASE(navigation_keeps_clear_of_a_column) {
  const std::vector<Triangle> ground =
      triangles_of(room_with("Cylinder C;>surface = oak;>size = F3(1, 3, 1)").navigation);
  BOOST_TEST(area_of(ground) > 2.5 * 2.5 - 1.5 * 1.5);
  for (const Triangle& t : ground) {
    for (const Vector3d& p : {t[0], t[1], t[2], Vector3d((t[0] + t[1] + t[2]) / 3)})
      BOOST_TEST(std::hypot(p.x() - 1.5, p.z() - 1.5) >= 0.74);
  }
}

BOOST_AUTO_TEST_CASE(a_prism_takes_an_sdfs_outline_with_its_holes) {
  const Files sdf{{"washer.recipe",
                   "Sdf washer\n Shape A\n  RoundedRectangle\n   size = F2(0.8, 0.8)\n   radius = 0\n Shape "
                   "B\n  Ellipse\n   size = F2(0.4, 0.4)\n"
                   " Shape C\n  Subtract\n   a = A\n   b = B\n Shape D\n  Contract\n   source = C\n   amount "
                   "= 0.05\n Output\n  coverage = D\n"}};
  CHECK_NEAR(closed_volume("Prism P;>surface = oak;>shape = washer;>size = F2(2, 1);>depth = 0.5", "", sdf),
             0.7 * 0.7 - pi * 0.25 * 0.25, 2e-4);
}

BOOST_AUTO_TEST_CASE(relief_keeps_a_piece_with_a_round_hole_closed) {
  auto height = std::make_shared<Image>(Image::zeroed(Format::Gray16, 2, 1));
  height->row<std::uint16_t>(0)[1] = 65535;
  const Model model = model_of(
      {{"main.recipe",
        tile(8, 8,
             "  Noise N\n  Geometry\n    Sphere S\n      operation = Subtract\n      surface = oak\n"
             "      anchor = Center\n      size = F3(0.4, 0.4, 0.4)\n      position = F3(0.5, 0, 0.5)")}},
      {.piece = {.relief = Relief{16, 0.1, height}}});
  BOOST_TEST(is_closed(triangles_of(model)));
  CHECK_NEAR(extent_of(triangles_of(model)).max().y(), 0.05, 0.01);
}

BOOST_AUTO_TEST_CASE(a_level_mixes_the_same_variants_with_and_without_round_things) {
  const Files mixed{{"slab.recipe", tile(8, 8, "  variants = 3\n  Noise N")}};
  const Model boxes = room_with("Box B;>surface = iron;>position = F3(0, 1, 0)", mixed);
  const Model round = room_with("Sphere S;>surface = iron;>position = F3(0, 1, 0)", mixed);
  BOOST_TEST(area_of(triangles_of(boxes, "slab")) < 9);
  for (const std::string name : {"slab", "slab_v1", "slab_v2"})
    CHECK_NEAR(area_of(triangles_of(round, name)), area_of(triangles_of(boxes, name)), 1e-5);
  BOOST_TEST(is_closed(triangles_of(round)));
}

BOOST_AUTO_TEST_CASE(a_vault_that_runs_on_through_cells_is_one_set_of_facets) {
  const auto count = [](const std::string& row) {
    return triangles_of(
               model_of(
                   {{"vault.recipe",
                     tile(8, 8,
                          "  Noise N\n  Geometry\n    Cylinder C\n      operation = Subtract\n      surface "
                          "= iron\n"
                          "      axis = X\n      position = F3(0, -0.4, 0.1)\n      size = F3(1, 0.8, 0.8)")},
                    {"main.recipe", map_of(row, "  Symbol\n    keys = \"v\"\n    ceiling = vault")}}))
        .size();
  };
  BOOST_TEST(count("vvvvvvvv") == count("v"));
}

BOOST_AUTO_TEST_CASE(a_mortar_joint_follows_a_pointed_arch) {
  // An equilateral arch 0.8 m wide, which springs at 1 m. The joint is the 3 cm round it.
  const std::vector<double> found =
      heights(100, 100,
              "  coverage = I2(1, 2)\n  Output\n    height = Door.distance > 0.03\n  Geometry\n    Arch "
              "Door\n      operation = Subtract\n      surface = main\n"
              "      position = F3(0.1, 0, 0)\n      size = F3(0.8, 1.6928, 1)\n      rise = 0.6928\n      "
              "segments = 16");
  int in_joint = 0;
  for (int row = 0; row < 200; ++row) {
    for (int column = 0; column < 100; ++column) {
      const double x = std::abs((column + 0.5) / 100 - 0.5);
      const double y = 2 - (row + 0.5) / 100 - 1;
      const bool is_over_point = y > 0.6928 && y - 0.6928 > x * std::sqrt(3.0);
      const double outside = y < 0           ? x - 0.4
                             : is_over_point ? std::hypot(x, y - 0.6928)
                                             : std::hypot(x + 0.4, y) - 0.8;
      if (std::abs(outside - 0.03) > 0.001) BOOST_TEST(found[row * 100 + column] == (outside > 0.03 ? 1 : 0));
      in_joint += outside > 0 && outside < 0.03 && y > 0 ? 1 : 0;
    }
  }
  BOOST_TEST(in_joint > 400);
}

BOOST_AUTO_TEST_CASE(distance_follows_groups_copies_and_outlines_that_are_not_convex) {
  const auto distance = [](const std::string& channel, const std::string& lines, int column, int row) {
    const std::string text = fixture_of(lines, "Output;>height = 0.5 + S." + channel);
    return values_of(*bake_text(text).images.at(Usage::Height))[row * 8 + column] - 0.5;
  };
  const std::string pair =
      "Group G;>count = 2;>position = F3(0.5, 0, 0.5625);>rotation = F3(0, Index * 180, 0);"
      ">Cylinder S;>>surface = oak;>>anchor = Base;>>sides = 64;>>size = F3(0.25, 1, 0.25);>>position = "
      "F3(0.3125, 0, 0)";
  CHECK_NEAR(distance("distance_xz", pair, 1, 4), -0.125, 1e-3);
  CHECK_NEAR(distance("distance_xz", pair, 6, 1), 0.25, 1e-3);
  // From the side a goblet's waist is 0.125 wide, and its bands meet with no line between them.
  const std::string goblet =
      "Lathe S;>surface = oak;>position = F3(0.4375, 0, 0);>profile = F2(0.4, 0), F2(0.0625, 0.2), "
      "F2(0.0625, 0.6875), F2(0.4, 1)";
  CHECK_NEAR(distance("distance", goblet, 3, 2), -0.0625, 1e-3);
  CHECK_NEAR(distance("distance", goblet, 4, 4), 0.0625, 1e-3);
}

BOOST_AUTO_TEST_CASE(bad_geometry_is_reported_where_it_is_written) {
  const auto check = [](const std::string& lines, std::string_view place, std::string_view message,
                        std::string_view members = "") {
    const std::string found = problems_with(lines, members);
    CHECK_CONTAINS(found, place);
    CHECK_CONTAINS(found, message);
  };
  check("Prism P;>surface = oak;>points = F2(0, 0), F2(1, 1), F2(1, 0), F2(0, 1)", "main.recipe:9:16",
        "meets itself");
  check("Prism P;>surface = oak;>points = F2(0, 0), F2(1, 1), F2(2, 2)", "main.recipe:9:16", "no area");
  check("Lathe L;>surface = oak;>profile = F2(1, 0), F2(-1, 1)", "main.recipe:9:17", "negative");
  check("Box B;>surface = oak;>bevel = 0.6", "main.recipe:9:15", "more than half");
  check("Arch A;>surface = oak;>rise = 1.5", "main.recipe:9:14", "more than the height");
  check("Group G;>scale = F3(1, 0, 1);>Box B;>>surface = oak", "main.recipe:8:15", "must not be 0");
  check("Sheet S;>surface = oak;>size = F3(1, 1, 1)", "main.recipe:9:14", "exactly one");
  check("Cylinder C;>surface = oak;>sides = 257", "main.recipe:9:15", "PR0010");
  check("Box B;>surface = oak;>count = 3;>size = F3(1, 2 - Index, 1)", "main.recipe:10:14",
        "at least 0.0001");
  check("Box B;>surface = oak;>operation = Intersect", "main.recipe:9:19", "members of a Group");
  check("Group G;>Wedge W", "main.recipe:8:7", "needs 'surface'");
  check("Box B;>surface = oka;>when = false", "main.recipe:8:17", "did you mean 'oak'");
  check("Use U;>tile = main", "main.recipe:8:14", "uses itself");
  check("Box B;>surface = oak;>count = Wobble", "main.recipe:10:15", "same at every pixel",
        "Value Wobble;>source = U");
  check("Group G;>Box A;>>surface = oak;Box B;>surface = oak;>count = G.index", "main.recipe:12:15",
        "outside the Group");
  check("Group G;>count = 2;>Box B;>>surface = oak;>>position = F3(Index, 0, 0)", "main.recipe:11:23",
        "G.index");
  CHECK_CONTAINS(messages({{"main.recipe", tile(8, 8, "  Output\n    height = Host.height")}}),
                 "only Geometry");
  CHECK_CONTAINS(messages({{"main.recipe", fixture_of("Box B;>surface = main;>size = F3(1, Host.height, 1)",
                                                      "Output;>height = B.distance")}}),
                 "reads its Host");
}

BOOST_AUTO_TEST_CASE(a_build_that_was_stopped_can_be_run_again) {
  Project project(memory_reader(with_plain_tiles(
      {{"main.recipe",
        "Tile\n placement = Fixture\n Geometry\n  Wedge W\n   surface = iron\n   collide = Hull\n"
        "   size = F3(1, 2, 3)\n"}})));
  Report report;
  const Blueprint blueprint(project, project.open("main.recipe", report)->assets.at(0), report);
  {
    std::stop_source stop;
    stop.request_stop();
    const StopScope scope(stop.get_token());
    BOOST_CHECK_THROW(static_cast<void>(blueprint.build()), Stopped);
  }
  CHECK_NEAR(volume_of(triangles_of(blueprint.build())), 3, 1e-4);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace tilewright::test
