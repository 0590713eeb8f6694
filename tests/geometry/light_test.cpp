#include <fmt/format.h>

#include "geometry/light/flicker.hpp"
#include "grammar/text.hpp"
#include "tests/support/baked.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(geometry_light)

const std::string kDirectOnly = "  Lighting\n    bounces = 0";

/// What `lamp_at` gives a point of the floor.
double lamplight(const Vec& lamp, const Vec& point) {
  return 2 * lamp.y() / std::pow((lamp - point).norm(), 3);
}

/// A solid of grey, or of `surface`, with these further fields.
std::string solid(const std::string& kind, const std::string& fields, const std::string& surface = "grey") {
  return floor_fixture(fmt::format("  Geometry\n    {} It\n      surface = {}\n      {}", kind, surface,
                                   fmt::join(split(fields, ';'), "\n      ")));
}

BOOST_AUTO_TEST_CASE(a_light_fades_by_its_range_and_ambient_is_added) {
  const BakedLevel room(
      {{"main.recipe", grey_room("l....", kDirectOnly + "\n    ambient = #bc0000", {"lamp"})},
       {"lamp.recipe", lamp_at(1, "range = 3")}});
  for (const float x : {0.5F, 1.5F, 2.5F, 3.25F, 4.0F}) {
    const Vec point(x, 0, 0.5F);
    const double fade = std::max(0.0, 1 - std::pow((point - Vec(0.5F, 1, 0.5F)).norm() / 3, 4));
    const Rgb light = room.at(point).irradiance;
    CHECK_NEAR(light[1], lamplight({0.5F, 1, 0.5F}, point) * fade, 0.01 * light[1] + 1e-4);
    CHECK_NEAR(light[0] - light[1], kGrey, 1e-4);
  }
}

BOOST_AUTO_TEST_CASE(a_spot_turns_with_its_place_and_fades_at_its_rim) {
  const BakedLevel room(
      {{"main.recipe",
        grey_room("..../..../....",
                  kDirectOnly + "\n  Place\n    tile = spot\n    at = I2(1, 1)\n    facing = East")},
       {"spot.recipe", lamp_at(1.5, "range = 500\n    direction = F3(0, 0, 1)\n    cone = 50")}});
  const auto on_east_wall = [&](float z) { return room.at({4, 1.5F, z}, -Vec::UnitX()).irradiance[0]; };
  CHECK_NEAR(on_east_wall(1.5F), 2 / (2.5 * 2.5), 0.002);
  // 21.8 degrees off its axis, between the 20 of its core and the 25 of its rim.
  const double cosine = 2.5 / std::hypot(2.5, 1);
  const double fade =
      (cosine - std::cos(25 * kPi / 180)) / (std::cos(20 * kPi / 180) - std::cos(25 * kPi / 180));
  CHECK_NEAR(on_east_wall(2.5F), 2 * cosine / 7.25 * fade * fade, 0.002);
  BOOST_TEST(on_east_wall(2.875F) == 0);
  BOOST_TEST(room.at({1.5F, 1.5F, 3}, -Vec::UnitZ()).irradiance[0] == 0);
}

BOOST_AUTO_TEST_CASE(a_wide_light_casts_a_penumbra) {
  // The edge of a shelf, halfway between the light and the floor, is right under the light.
  const BakedLevel room(
      {{"main.recipe", grey_room("...../...../..l../...../.....",
                                 kDirectOnly + "\n  Place\n    tile = shelf\n    at = I2(0, 0)", {"lamp"})},
       {"lamp.recipe", lamp_at(2.4, "range = 500\n    radius = 0.5")},
       {"shelf.recipe", solid("Box", "position = F3(0, 1.2, 0);size = F3(2.5, 0.002, 5)")}});
  const auto share_at = [&](float x) {
    return room.at({x, 0, 2.5F}).irradiance[0] / lamplight({2.5F, 2.4F, 2.5F}, {x, 0, 2.5F});
  };
  CHECK_NEAR(share_at(2.5F), 0.5, 0.06);
  // A chord at half the radius cuts off (pi / 3 - sqrt(3) / 4) / pi of a disc.
  CHECK_NEAR(share_at(2.25F), 0.1955, 0.06);
  CHECK_NEAR(share_at(2.75F), 0.8045, 0.06);
  BOOST_TEST(share_at(1.75F) == 0);
}

BOOST_AUTO_TEST_CASE(a_room_that_glows_all_over_has_the_sum_of_its_bounces) {
  for (const LightQuality quality : {LightQuality::Draft, LightQuality::Final}) {
    const BakedLevel room({{"main.recipe", grey_room(".../.#./...", "  Lighting\n    bounces = 2")},
                           {"grey.recipe", tile(8, 8, "  Surface\n    color = #bcbcbc\n    emission = 1")}},
                          quality);
    const double expected = kPi * kGrey * (1 + kGrey + kGrey * kGrey);
    const double allowed = quality == LightQuality::Final ? 0.005 : 0.08;
    for (const Vec& point : {Vec(0.5F, 0, 0.5F), Vec(0.01F, 0, 2.99F), Vec(1.5F, 0, 0.99F)})
      CHECK_NEAR(room.at(point).irradiance[1], expected, allowed * expected);
    const std::optional<AmbientCube> cube = ProbeGrid(room.baked.probes).read({0.4F, 1.3F, 1.7F});
    for (const Rgb& side : cube.value()) CHECK_NEAR(side[1], expected, (allowed + 0.02) * expected);
  }
}

BOOST_AUTO_TEST_CASE(a_small_glow_lights_a_far_floor_without_blots) {
  const BakedLevel room(
      {{"main.recipe", grey_room("...../...../..r../...../.....", kDirectOnly, {"rune"})},
       {"glow.recipe", tile(8, 8, "  Surface\n    color = #ffffff\n    emission = 1")},
       {"rune.recipe", solid("Box", "position = F3(0.45, 2.999, 0.45);size = F3(0.1, 0.001, 0.1)", "glow")}});
  for (int i = 0; i < 25; ++i) {
    const Vec point = Eigen::Vector3i(i % 5, 0, i / 5).cast<float>() + Vec(0.43F, 0, 0.61F);
    const double expected = 0.01 * 9 / std::pow((point - Vec(2.5F, 3, 2.5F)).squaredNorm(), 2);
    CHECK_NEAR(room.at(point).irradiance[1], expected, 0.08 * expected);
  }
}

BOOST_AUTO_TEST_CASE(no_light_passes_a_thin_wall_that_the_floor_runs_round) {
  for (const int degrees : {0, 17, 45}) {
    const BakedLevel room(
        {{"main.recipe", grey_room("......./......./......./.l.w.../......./......./.......", kDirectOnly,
                                   {"lamp", "wall"})},
         {"lamp.recipe", lamp_at(1)},
         {"wall.recipe", solid("Box", fmt::format("anchor = Center;position = F3(0.53, 1.5, 0.5);size = "
                                                  "F3(0.05, 3, 5);rotation = F3(0, {}, 0)",
                                                  degrees))}});
    const Eigen::AngleAxisf turn(static_cast<float>(degrees) * kPi / 180, Vec::UnitY());
    for (int step = -20; step <= 20; ++step) {
      const auto beside = [&](float off) -> Vec {
        return Vec(3.53F, 0, 3.5F) + turn * Vec(off, 0, static_cast<float>(step) * 0.093F);
      };
      BOOST_TEST(room.at(beside(0.027F)).irradiance[0] == 0);
      const double lit = lamplight({1.5F, 1, 3.5F}, beside(-0.027F));
      CHECK_NEAR(room.at(beside(-0.027F)).irradiance[0], lit, 0.15 * lit);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_light_near_a_wall_or_in_the_rock_does_not_shine_through) {
  const auto beyond = [](const std::string& place) {
    return BakedLevel(
               {{"main.recipe",
                 grey_room("...w..",
                           "  Lighting\n  Place\n    tile = lamp\n    at = I2(2, 0)\n    offset = " + place,
                           {"wall"})},
                {"lamp.recipe", lamp_at(1, "range = 500\n    radius = 0.6")},
                {"wall.recipe", solid("Box", "size = F3(0.05, 3, 1)")}},
               LightQuality::Draft)
        .at({4, 0, 0.5F})
        .irradiance[0];
  };
  BOOST_TEST(beyond("F3(0.4, 0, 0)") == 0);
  BOOST_TEST(beyond("F3(1.5, 0, 0.7)") == 0);
  BOOST_TEST(beyond("F3(1.5, 0, 0)") > 2);
}

BOOST_AUTO_TEST_CASE(a_part_leaves_no_blot_and_one_that_moves_no_shadow) {
  const auto room_with = [](const std::string& fields) {
    const std::string part = "  Geometry\n    Part It\n      surface = grey\n" + fields +
                             "      Box Slab\n        anchor = Center\n        position = F3(0.5, 0.5, "
                             "0.5)\n        size = F3(0.61, 1, 1.3)\n        rotation = F3(0, 30, 0)";
    return BakedLevel({{"main.recipe", grey_room("...../l.p../.....", kDirectOnly, {"lamp", "part"})},
                       {"lamp.recipe", lamp_at(1.2)},
                       {"part.recipe", floor_fixture(part)}});
  };
  const Vec lamp(0.5F, 1.2F, 1.5F);
  const BakedLevel still = room_with("");
  for (int step = -10; step <= 10; ++step) {
    const Vec foot = Vec(2.5F, 0, 1.5F) + Eigen::AngleAxisf(kPi / 6, Vec::UnitY()) *
                                              Vec(-0.31F, 0, static_cast<float>(step) * 0.047F);
    CHECK_NEAR(still.at(foot).irradiance[0], lamplight(lamp, foot), 0.2 * lamplight(lamp, foot));
  }
  const Vec behind(3.5F, 0, 1.5F);
  BOOST_TEST(still.at(behind).irradiance[0] == 0);
  CHECK_NEAR(room_with("      motion = Slide\n      travel = 1\n").at(behind).irradiance[0],
             lamplight(lamp, behind), 1e-3);
}

BOOST_AUTO_TEST_CASE(a_cut_out_lets_light_through_and_glass_tints_it) {
  const auto under = [](const std::string& surface) {
    const BakedLevel room(
        {{"main.recipe",
          grey_room("l", kDirectOnly + "\n  Place\n    tile = pane\n    at = I2(0, 0)", {"lamp"})},
         {"lamp.recipe", lamp_at(2)},
         {"glass.recipe", tile(8, 8, "  Surface\n    " + surface)},
         {"pane.recipe", solid("Sheet", "position = F3(0, 1, 0);size = F3(1, 0, 1)", "glass")}});
    const auto share = [&](float x) -> Rgb {
      return room.at({x, 0, 0.5F}).irradiance / lamplight({0.5F, 2, 0.5F}, {x, 0, 0.5F});
    };
    return std::array{share(0.125F), share(0.875F)};
  };
  const auto cut = under("color = #ff0000\n    opacity = U < 0.5");
  BOOST_TEST(cut[0].isZero(0));
  BOOST_TEST(cut[1].isApproxToConstant(1, 0.01F));
  const Rgb tinted = under("color = #ff0000\n    opacity = 0.6")[0];
  CHECK_NEAR(tinted[0], 0.4, 0.01);
  CHECK_NEAR(tinted[1], 0, 0.01);
}

/// The greatest relative step across any edge at which a smooth surface runs on in another chart, and how
/// many there are.
std::pair<double, int> worst_seam(const BakedLevel& room) {
  using Ends = std::array<float, 6>;
  std::map<Ends, std::pair<const LitTriangle*, int>> edges;
  for (const LitTriangle& triangle : room.triangles) {
    for (int i = 0; i < 3; ++i) {
      const Vec& from = triangle.corners[i];
      const Vec& to = triangle.corners[(i + 1) % 3];
      edges[{from.x(), from.y(), from.z(), to.x(), to.y(), to.z()}] = {&triangle, i};
    }
  }
  std::pair<double, int> worst{};
  for (const auto& [ends, own] : edges) {
    const auto& [a, i] = own;
    const auto& [b, j] = edges.at({ends[3], ends[4], ends[5], ends[0], ends[1], ends[2]});
    if (a->normals[i].dot(b->normals[(j + 1) % 3]) < 0.9999F || a->texels[i] == b->texels[(j + 1) % 3])
      continue;
    ++worst.second;
    for (int step = 0; step <= 100; ++step) {
      const float along = static_cast<float>(step) / 100;
      const float first = room.baked.pages[a->page]
                              .read(a->texels[i] * (1 - along) + a->texels[(i + 1) % 3] * along)
                              .irradiance[1];
      const float second = room.baked.pages[b->page]
                               .read(b->texels[j] * along + b->texels[(j + 1) % 3] * (1 - along))
                               .irradiance[1];
      worst.first = std::max<double>(worst.first, std::abs(first - second) / std::min(first, second));
    }
  }
  return worst;
}

BOOST_AUTO_TEST_CASE(seams_on_a_column_and_between_chunks_are_under_two_percent) {
  for (const auto& [texels, chunk, quality] :
       {std::tuple(8.0, 16, LightQuality::Final), std::tuple(8.0, 2, LightQuality::Final),
        std::tuple(5.3, 1, LightQuality::Final), std::tuple(8.0, 2, LightQuality::Draft)}) {
    const BakedLevel room(
        {{"main.recipe", grey_room("l..../..c../.....", fmt::format("  Lighting\n    texels = {}", texels),
                                   {"lamp", "column"})},
         {"lamp.recipe", lamp_at(1.3)},
         {"column.recipe", solid("Cylinder", "position = F3(-0.25, 0, 0.1);size = F3(0.8, 3, 0.8)")}},
        quality, {.level = {.chunk_side = chunk}});
    const auto [step, count] = worst_seam(room);
    BOOST_TEST_MESSAGE(step);
    BOOST_TEST(count >= 6);
    BOOST_TEST(step < 0.02);
  }
}

BOOST_AUTO_TEST_CASE(the_direction_and_the_flicker_are_those_of_the_lights) {
  const BakedLevel room({{"main.recipe", grey_room("t.l.t", kDirectOnly, {"torch", "lamp"})},
                         {"torch.recipe", lamp_at(1, "range = 500\n    flicker = 0.2")},
                         {"lamp.recipe", lamp_at(1, "range = 1.5")}});
  const Vec middle(2.5F, 0, 0.5F);
  const double torch = lamplight({0.5F, 1, 0.5F}, middle);
  const int share = static_cast<int>(std::lround(255 * torch / (2 * torch + 2 * (1 - std::pow(1 / 1.5, 4)))));
  BOOST_TEST(distance(room.flicker_at(middle), {share, share, 0, 0}) <= 1);

  const BakedLevel lone(
      {{"main.recipe", grey_room("l..", kDirectOnly, {"lamp"})}, {"lamp.recipe", lamp_at(1)}});
  BOOST_TEST((lone.at(middle).direction - Vec(-2, 1, 0).normalized()).norm() < 0.01);
}

BOOST_AUTO_TEST_CASE(neighbours_flicker_in_different_groups) {
  std::vector<Light> lights;
  lights.reserve(36);
  for (int i = 0; i < 36; ++i)
    lights.push_back({.position = {4.0 * (i % 6), 0, std::floor(i / 6.0) * 4}, .range = 5, .flicker = 0.25});
  const Flicker flicker = group_by_flicker(lights);
  for (int i = 0; i < 30; ++i) {
    BOOST_TEST(flicker.groups[i] != flicker.groups[i + 6]);
    if (i % 6 < 5) BOOST_TEST(flicker.groups[i] != flicker.groups[i + 1]);
  }
  CHECK_LIST(flicker.amounts, 0.25, 0.25, 0.25, 0.25);
}

BOOST_AUTO_TEST_CASE(no_probe_lies_in_a_solid_or_is_read_through_a_wall) {
  const BakedLevel room(
      {{"main.recipe", grey_room("l..../...../..w../....#/...##", "  Lighting", {"lamp", "wall"})},
       {"lamp.recipe", lamp_at(1.5)},
       {"wall.recipe",
        solid(
            "Box",
            "anchor = Center;position = F3(0.5, 1.5, 0.5);size = F3(0.05, 3, 9);rotation = F3(0, -40, 0)")}},
      LightQuality::Draft);
  const Vec across = Eigen::AngleAxisf(-40 * kPi / 180, Vec::UnitY()) * Vec::UnitX();
  const auto off_wall = [&](const Vec& point) { return across.dot(point - Vec(2.5F, 0, 2.5F)); };
  const auto is_in_air = [&](const Vec& p) {
    return p.minCoeff() > 0 && p.y() < 3 && p.maxCoeff() < 5 && std::floor(p.x()) + std::floor(p.z()) < 7 &&
           std::abs(off_wall(p)) > 0.025F;
  };
  BOOST_TEST(room.baked.probes.size() == 22U * 3);
  for (const Probe& probe : room.baked.probes) BOOST_TEST(is_in_air(probe.position));
  const ProbeGrid grid(room.baked.probes);
  Random random(4);
  int missed = 0;
  for (int i = 0; i < 3000; ++i) {
    const Vec point = Eigen::Vector3d(random.real(0, 5), random.real(0, 3), random.real(0, 5)).cast<float>();
    if (!is_in_air(point)) continue;
    const std::optional<AmbientCube> cube = grid.read(point);
    missed += cube ? 0 : 1;
    if (cube) BOOST_TEST(((*cube)[2][0] > 0) == (off_wall(point) < 0));
  }
  BOOST_TEST(missed < 30);
}

BOOST_AUTO_TEST_CASE(a_probe_has_the_light_of_its_point) {
  const BakedLevel room(
      {{"main.recipe", grey_room("l..", kDirectOnly, {"lamp"})}, {"lamp.recipe", lamp_at(2.5)}});
  const auto probe = std::ranges::find(room.baked.probes, Vec(2.5F, 1.5F, 0.5F), &Probe::position);
  BOOST_TEST_REQUIRE((probe != room.baked.probes.end()));
  const std::array expected{0.0, 2.0, 1.0, 0.0, 0.0, 0.0};
  for (std::size_t side = 0; side < 6; ++side)
    CHECK_NEAR(probe->cube[side][0], 2 * expected[side] / std::pow(5, 1.5), 1e-4);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
