#include <numbers>

#include "runtime/baker.hpp"
#include "runtime/image/mips.hpp"
#include "runtime/inspect/measures.hpp"
#include "runtime/simd.hpp"
#include "tests/support/graphs.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(compiler_graph_nodes)

constexpr int kSide = 32;
constexpr double kTurn = 2 * std::numbers::pi;
const std::string kInputs =
    expression("u", "U") + "," + expression("v", "V") + "," + expression("wave", "0.5 + 0.25 * Sin(U)") + ",";

std::string node(const std::string& type, const std::string& fields, const std::string& id = "n") {
  return fmt::format("{{'id': '{}', 'type': '{}'{}{}}}", id, type, fields.empty() ? "" : ", ", fields);
}

void check(const std::string& nodes, const std::function<double(double, double)>& expected,
           double within = 1e-4, const Files& files = {}) {
  std::vector<double> wanted;
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x)
      wanted.push_back(std::clamp(expected((x + 0.5) / kSide, (y + 0.5) / kSide), 0.0, 1.0));
  }
  BOOST_TEST(largest_difference(graph_values(kSide, kInputs + nodes, "", files), wanted) <= within, nodes);
}

/// Makes one channel of the colour node `c` the output.
std::string channel(const std::string& name) {
  return "," + node("split", "'in': 'c'", "parts") + "," + node("levels", "'in': 'parts." + name + "'");
}
double wave(double u) { return 0.5 + 0.25 * std::sin(kTurn * u); }

BOOST_AUTO_TEST_CASE(sources_match_their_closed_forms) {
  check(node("constant", "'value': '=1 / 4'"), [](double, double) { return 0.25; });
  check(node("constant", "'value': '#bc0000'", "c") + channel("r"), [](double, double) { return 0.5029; });
  check(node("gradient", "'angle': 45"), [](double u, double v) { return (u + v) / 2; });
  check(node("gradient", "'kind': 'radial'"),
        [](double u, double v) { return 2 * std::hypot(u - 0.5, v - 0.5); });
  check(node("gradient", "'kind': 'angular'"),
        [](double u, double v) { return std::fmod(std::atan2(v - 0.5, u - 0.5) / kTurn + 1, 1); });
  check(node("shape", "'kind': 'square', 'size': 0.5"),
        [](double u, double v) { return std::max(std::abs(u - 0.5), std::abs(v - 0.5)) < 0.25; });
  check(node("shape", "'softness': 8"),
        [](double u, double v) { return 0.5 + (0.5 - std::hypot(u - 0.5, v - 0.5)) * 4; });
  check(node("shape", "'kind': 'cone', 'size': 2"),
        [](double u, double v) { return 1 - std::hypot(u - 0.5, v - 0.5); });
  check(node("shape", "'kind': 'dome', 'size': 2"),
        [](double u, double v) { return std::sqrt(1 - std::pow(std::hypot(u - 0.5, v - 0.5), 2)); });
  check(node("expression", "'a': 'u', 'b': 0.5, 'source': 'a * V + b * 0.1'"),
        [](double u, double v) { return u * v + 0.05; });
}

BOOST_AUTO_TEST_CASE(files_come_in_stretched_to_fit) {
  const Files files{{"two.png", png_of(2, 1, {0, 0, 0, 255, 188, 0, 0, 255})},
                    {"ramp.recipe", tile(4, 4,
                                         "  Parameter Gain\n    default = 1\n  Animation\n    frames = 4\n  "
                                         "Output\n    height = V * Gain + Time")},
                    {"sheet.vtex", vtex(2, 1, "{'type': 'image', 'path': 'two.png'}", "'grid': [2, 1],")}};
  check(
      node("bitmap", "'path': 'two.png', 'as': 'gray', 'filter': 'nearest'"),
      [](double u, double) { return u > 0.5 ? 188 / 255.0 : 0; }, 1e-4, files);
  check(
      node("bitmap", "'path': 'two.png'", "c") + channel("r"),
      [](double u, double) { return 0.5029 * 2 * std::abs(std::remainder(u - 0.25, 1)); }, 1e-4, files);
  check(
      node("recipe", "'path': 'ramp.recipe', 'frame': 1, 'set': {'gain': 0.5}", "r") + "," +
          node("levels", "'in': 'r.height'"),
      [](double, double v) { return v / 2 + 0.25; }, 1e-4, files);
  check(
      node("texture", "'path': 'sheet.vtex', 'frame': 1", "c") + channel("r"),
      [](double, double) { return 0.5029; }, 1e-4, files);
}

BOOST_AUTO_TEST_CASE(adjustments_match_their_closed_forms) {
  const std::map<std::string, std::function<double(double, double)>> modes{
      {"normal", [](double, double f) { return f; }},
      {"multiply", std::multiplies()},
      {"screen", [](double b, double f) { return 1 - (1 - b) * (1 - f); }},
      {"overlay", [](double b, double f) { return b < 0.5 ? 2 * b * f : 1 - 2 * (1 - b) * (1 - f); }},
      {"add", std::plus()},
      {"subtract", std::minus()},
      {"min", [](double b, double f) { return std::min(b, f); }},
      {"max", [](double b, double f) { return std::max(b, f); }},
      {"difference", [](double b, double f) { return std::abs(b - f); }}};
  for (const auto& [mode, blend] : modes) {
    check(node("blend", "'back': 'u', 'front': 'v', 'mask': 'wave', 'opacity': 0.5, 'mode': '" + mode + "'"),
          [&](double u, double v) { return std::lerp(u, blend(u, v), wave(u) / 2); });
  }
  const std::string glass =
      node("combine", "'r': 1, 'a': 'u'", "back") + "," + node("combine", "'a': 'v'", "front") + ",";
  check(glass + node("blend", "'back': 'back', 'front': 'front'", "c") + channel("r"),
        [](double u, double v) { return u * (1 - v) / (u + v - u * v); });
  check(glass + node("blend", "'back': 'back', 'front': 'front', 'atop': true", "c") + channel("a"),
        [](double u, double) { return u; });
  check(node("levels", "'in': 'u', 'from': [0, 2], 'gamma': 2, 'to': [1, 0]"),
        [](double u, double) { return 1 - std::sqrt(u / 2); });
  check(node("auto_levels", "'in': 'u'"), [](double u, double) { return (u * 32 - 0.5) / 31; });
  check(node("auto_levels", "'in': 0.3"), [](double, double) { return 0.3; });
  check(node("curve", "'in': 'u', 'points': [[0, 0], [0.5, 1], [1, 0]]"), [](double u, double) {
    const double t = 2 * std::min(u, 1 - u);
    return t + t * t - t * t * t;
  });
  check(
      node("gradient_map", "'in': 'u', 'stops': [[0.25, '#000000'], [0.5, '#ff0000'], [1, '#000000']]", "c") +
          channel("r"),
      [](double u, double) { return u < 0.5 ? 4 * u - 1 : 2 - 2 * u; });
  check(node("hsl", "'in': '#ff0000', 'hue': 120, 'lightness': -0.25", "c") + channel("g"),
        [](double, double) { return 0.21404; });
  check(node("invert", "'in': 'v'"), [](double, double v) { return 1 - v; });
  check(node("combine", "'r': 'u', 'b': 'v'", "c") + "," + node("grayscale", "'in': 'c'"),
        [](double u, double v) { return 0.2126 * u + 0.0722 * v; });
}

BOOST_AUTO_TEST_CASE(tilted_normals_combine_by_adding_their_angles) {
  const auto tilt = [](const std::string& id, double angle) {
    return node("combine",
                fmt::format("'r': {}, 'g': 0.5, 'b': {}", 0.5 + std::sin(angle) / 2,
                            0.5 + std::cos(angle) / 2),
                id) +
           ",";
  };
  check(tilt("a", 0.5) + tilt("b", 0.4) + node("normal_combine", "'base': 'a', 'detail': 'b'", "c") +
            channel("r"),
        [](double, double) { return 0.5 + std::sin(0.9) / 2; });
}

BOOST_AUTO_TEST_CASE(filters_match_their_closed_forms_on_a_sine) {
  const auto damped = [](double gain) {
    return [gain](double u, double) { return 0.5 + (wave(u) - 0.5) * gain; };
  };
  const double step = kTurn / kSide;
  const auto slope = [&](double u) {
    return (wave(u + 1.0 / kSide) - wave(u - 1.0 / kSide)) / 2;
  };  // for each texel
  check(node("blur", "'in': 'wave', 'radius': 9"), damped(std::exp(-4.5 * step * step)), 5e-4);
  check(node("blur", "'in': 'wave', 'radius': 3, 'kind': 'box'"),
        damped(std::sin(3.5 * step) / 7 / std::sin(step / 2)));
  check(node("directional_blur", "'in': 'wave', 'length': 20, 'angle': 60"),
        damped(std::sin(5 * step) / (5 * step)), 3e-3);
  check(node("transform", "'in': 'wave', 'angle': 90, 'offset': [0, 4]"),
        [](double, double v) { return wave(v - 0.125); });
  check(
      node("transform", "'in': 'wave', 'scale': [0.5, 1]"),
      [](double u, double) { return wave(2 * u - 0.5); }, 2e-3);
  check(
      node("warp", "'in': 'wave', 'by': 'wave', 'amount': 2"),
      [&](double u, double) { return wave(u + 2 * slope(u)); }, 2e-3);
  check(
      node("directional_warp", "'in': 'wave', 'by': 'v'"), [](double u, double v) { return wave(u - v / 4); },
      2e-3);
  check(
      node("slope_blur", "'in': 'wave', 'by': 'wave', 'steps': 2, 'mode': 'min'"),
      [&](double u, double) {
        const double once = u - 2 * slope(u);
        return std::min({wave(u), wave(once), wave(once - 2 * slope(once))});
      },
      3e-3);
  check(node("edge_detect", "'in': 'wave'"), [&](double u, double) { return 2 * std::abs(slope(u)); });
  check(node("curvature", "'in': 'wave'"), damped(2 * (1 - std::cos(2 * step))));
  check(node("height_to_normal", "'in': 'wave'", "c") + channel("r"),
        [&](double u, double) { return 0.5 - 4 * slope(u) / std::hypot(8 * slope(u), 1); });
  check(node("ambient_occlusion", "'in': 'wave', 'radius': 2, 'directions': 2"), [](double u, double) {
    const auto sine = [u](double way) {
      return std::sin(std::atan(
          std::max({0.0, 8 * (wave(u + way / kSide) - wave(u)), 4 * (wave(u + 2 * way / kSide) - wave(u))})));
    };
    return 1 - (sine(1) + sine(-1)) / 2;
  });
}

BOOST_AUTO_TEST_CASE(a_tile_sampler_repeats_scales_and_masks_its_stamp) {
  const auto in_cell = [](double at) { return std::fmod(at * 2, 1); };
  check(node("tile_sampler", "'in': 'u', 'cells': [2, 2], 'mask': 'v'"),
        [&](double u, double v) { return v > 0.5 ? in_cell(u) : 0; });
  check(node("tile_sampler", "'in': 1, 'cells': [2, 2], 'size': 0.5"), [&](double u, double v) {
    return std::max(std::abs(in_cell(u) - 0.5), std::abs(in_cell(v) - 0.5)) < 0.25;
  });
  check(node("tile_sampler", "'in': 0.1, 'cells': [2, 2], 'scale': 3, 'mode': 'add'"),
        [](double, double) { return 0.9; });
}

BOOST_AUTO_TEST_CASE(distance_and_islands_match_a_search_of_every_pixel) {
  for (const bool repeats : {true, false}) {
    const std::string wrap = repeats ? "'wrap': 'repeat'," : "'wrap': 'clamp',";
    const auto values = [&](double density, const std::string& nodes) {
      return graph_values(kSide, expression("m", fmt::format("Hash(U, V) < {}", density)) + "," + nodes,
                          wrap);
    };
    const auto gap = [&](int a, int b) {
      return repeats ? std::min(std::abs(a - b), kSide - std::abs(a - b)) : std::abs(a - b);
    };
    const auto apart = [&](int i, int j) {
      return std::hypot(gap(i % kSide, j % kSide), gap(i / kSide, j / kSide));
    };

    std::vector<double> mask = values(0.01, node("levels", "'in': 'm'"));
    std::vector<double> expected(mask.size(), 1);
    for (int i = 0; i < kSide * kSide; ++i) {
      for (int j = 0; j < kSide * kSide; ++j)
        expected[i] = mask[j] > 0 ? std::min(expected[i], apart(i, j) / 40) : expected[i];
    }
    BOOST_TEST(largest_difference(values(0.01, node("distance", "'in': 'm', 'radius': 40")), expected) <
               2e-5);

    mask = values(0.4, node("levels", "'in': 'm'"));
    for (const bool diagonal : {false, true}) {
      std::ranges::fill(expected, 0);
      for (int start = 0; start < kSide * kSide; ++start) {
        std::vector<int> island(mask[start] > 0 && expected[start] == 0 ? 1 : 0, start);
        for (std::size_t k = 0; k < island.size(); ++k) {
          expected[island[k]] = 1;
          for (int j = 0; j < kSide * kSide; ++j) {
            if (mask[j] > 0 && expected[j] == 0 && apart(island[k], j) < (diagonal ? 1.5 : 1.1))
              expected[island.emplace_back(j)] = 1;
          }
        }
        for (const int i : island) expected[i] = static_cast<double>(island.size()) / kSide / kSide;
      }
      BOOST_TEST(largest_difference(
                     values(0.4, node("flood_fill", fmt::format("'in': 'm', 'diagonal': {}", diagonal), "f") +
                                     "," + node("levels", "'in': 'f.size'")),
                     expected) < 2e-5);
    }
  }
  const std::string band = expression("m", "Abs(U - 0.5) > 0.25") + ",";
  check(band + node("flood_fill", "'in': 'm'", "f") + "," + node("levels", "'in': 'f.u'"),
        [](double u, double) { return std::abs(u - 0.5) > 0.25 ? std::fmod(u + 0.25, 1) * 2 : 0; });
  check(band + node("distance", "'in': 'm', 'side': 'signed'"),
        [](double u, double) { return 0.75 - std::abs(u - 0.5); });
  check(band + node("distance", "'in': 'm', 'side': 'inside'"), [](double u, double) {
    return std::abs(u - 0.5) > 0.25 ? 2 * (std::abs(u - 0.5) - 0.25) + 1.0 / 32 : 0;
  });
}

/// Every node that takes a length or reads its neighbours, on the input `s`.
const std::vector<std::string> kFilters{
    node("blur", "'in': 's', 'radius': 20"),
    node("blur", "'in': 's', 'radius': 9, 'kind': 'box'"),
    node("directional_blur", "'in': 's', 'length': 30, 'angle': 25"),
    node("transform", "'in': 's', 'offset': [7, -11]"),
    node("warp", "'in': 's', 'by': 's', 'amount': 3"),
    node("directional_warp", "'in': 's', 'by': 's', 'angle': 70"),
    node("slope_blur", "'in': 's', 'by': 's'"),
    node("distance", "'in': 's', 'radius': 32, 'threshold': 0.6"),
    node("distance", "'in': 's', 'side': 'signed', 'radius': 24"),
    node("edge_detect", "'in': 's', 'width': 4"),
    node("height_to_normal", "'in': 's', 'depth': 20", "c") + channel("g"),
    node("ambient_occlusion", "'in': 's', 'depth': 20"),
    node("curvature", "'in': 's', 'radius': 6")};

Image filtered(const std::string& filter, double shift, int level) {
  const std::string smooth =
      expression("s", fmt::format("0.5 + 0.25 * Sin(U + {0}) + 0.2 * Cos(V * 2 + {0} * 2 + U + {0})", shift));
  return bake_files({{"main.tgraph", graph(64, smooth + "," + filter)}}, {.bake_level_offset = level})
      .find(Usage::Height)
      ->to_rgba8();
}

BOOST_AUTO_TEST_CASE(lengths_scale_with_the_bake) {
  std::vector<std::string> nodes = kFilters;
  nodes.push_back(node("shape", "'softness': 12, 'size': 0.7"));
  for (const std::string& filter : nodes)
    BOOST_TEST(largest_delta(halve(halve(filtered(filter, 0, -2))), filtered(filter, 0, 0)) <= 8, filter);
}

BOOST_AUTO_TEST_CASE(neighbourhood_nodes_commute_with_rolling_by_half_on_every_target) {
  std::vector<std::string> nodes = kFilters;
  for (const std::string port : {"size", "u", "v"})
    nodes.push_back(node("flood_fill", "'in': 's', 'threshold': 0.8", "f") + "," +
                    node("levels", "'in': 'f." + port + "'"));
  nodes.push_back(node("auto_levels", "'in': 's'"));
  nodes.push_back(node("tile_sampler", "'in': 0.2, 'size': 's', 'scale': 2, 'angle': 20, 'mode': 'add'"));
  for (const std::string& filter : nodes) {
    const Image expected = filtered(filter, 0, 0);
    BOOST_TEST(largest_delta(rolled(filtered(filter, 0.5, 0), 32, 32), expected) <= 1, filter);
    for (const Simd target : {Simd::Scalar, Simd::Neon, Simd::Sse4, Simd::Avx2, Simd::Avx512}) {
      cap_simd(target);
      BOOST_TEST((filtered(filter, 0, 0) == expected), filter);
    }
  }
}

BOOST_AUTO_TEST_CASE(blurring_a_colour_leaves_no_dark_rim) {
  check(expression("m", "U < 0.5") + "," + node("combine", "'r': 'm', 'a': 'm'", "red") + "," +
            node("blur", "'in': 'red', 'radius': 30", "c") + channel("r"),
        [](double, double) { return 1; });
}

BOOST_AUTO_TEST_CASE(a_recipe_and_the_equivalent_graph_give_the_same_bytes) {
  for (const std::string generator : {"Bricks", "Voronoi", "Discs"}) {
    const Bake recipe = bake_text(tile(
        48, 48,
        "  seed = 7\n  Noise Dirt\n    type = Perlin\n    octaves = 3\n  Pattern Wall\n    " + generator +
            "\n      bevel = 0.5\n      warp = Dirt\n      perturb = Dirt\n  Height H\n    source = "
            "Wall.height * Random(Wall.id, 0, 1)\n    Blur\n"
            "  Surface\n    color = Ramp(H, 0, #3a3430, 1, #b0593a)"));
    const Bake nodes = bake_files(
        {{"main.tgraph",
          graph(
              48,
              node("noise", "'kind': 'gradient', 'octaves': 3", "dirt") + "," +
                  node(generator, "'name': 'Wall', 'bevel': 0.5, 'warp': 'dirt', 'perturb': 'dirt'", "wall") +
                  "," + node("expression", "'a': 'wall', 'b': 'wall.random', 'source': 'a * b'", "h") + "," +
                  node("blur", "'in': 'h'") + "," +
                  node("gradient_map", "'in': 'n', 'stops': [[0, '#3a3430'], [1, '#b0593a']]", "tint") + "," +
                  node("output", "'in': 'tint', 'usage': 'BASECOLOR'", "colour"),
              "height", "'seed': 7,")}});
    for (const Usage usage : {Usage::Height, Usage::BaseColor})
      BOOST_TEST((*recipe.find(usage) == *nodes.find(usage)), generator);
  }
}

BOOST_AUTO_TEST_CASE(a_stack_and_its_chain_of_layer_nodes_give_the_same_bytes) {
  const std::vector<std::string> layers{
      "{'type': 'noise', 'color': '#a0602080', 'octaves': 3}",
      "{'type': 'circle', 'center': [9, 9], 'radius': 7.3, 'color': '#20ff80', 'blend': 'screen'}",
      "{'type': 'stripes', 'width': 3, 'angle_deg': 30, 'colors': ['#00000000', '#4040ff80'], 'blend': "
      "'multiply'}"};
  const std::string chain = node("layer", "'layer': " + layers[0], "a") + "," +
                            node("layer", "'in': 'a', 'layer': " + layers[1], "b") + "," +
                            node("layer", "'in': 'b', 'layer': " + layers[2]);
  BOOST_TEST((picture_of({{"main.tgraph", graph(24, chain, "baseColor")}}) ==
              picture_of({{"main.vtex",
                           vtex(24, 24, fmt::format("{}", fmt::join(layers, ",")), "'tiling': true,")}})));
}

BOOST_AUTO_TEST_CASE(a_mesh_map_is_an_external_that_must_be_bound) {
  Baker baker(memory_reader({{"main.tgraph", graph(2, node("mesh_map", "'map': 'ao'"))}}));
  const Compilation compiled = baker.compile("main");
  const auto says = [](const std::string& text) {
    return [text](const Error& error) { return error.what() == text; };
  };
  BOOST_CHECK_EXCEPTION(
      static_cast<void>(baker.bake(compiled)), Error,
      says("node 'n': 'meshmap:ao' must be supplied by the host; 'meshmap:' does not name a file."));
  BOOST_CHECK_EXCEPTION(bake(compiled), Error, says("node 'n': 'meshmap:ao' is not bound."));
  Bindings bindings;
  BOOST_TEST(bind_image(compiled.externals.at(0),
                        std::make_shared<Image>(decode_png(png_of(1, 1, {51, 0, 0, 255}))), bindings) == "");
  CHECK_NEAR(values_of(*baker.bake(compiled, bindings).find(Usage::Height))[3], 0.2, 1e-4);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
