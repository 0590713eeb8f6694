#include "tests/support/extremes.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <zlib.h>

#include <algorithm>

#include "compiler/schema/functions.hpp"
#include "compiler/schema/schema.hpp"
#include "grammar/text.hpp"
#include "runtime/codec/png.hpp"

namespace tilewright::test {
namespace {

using Files = std::map<std::string, std::string>;

/// `pattern` for 1 to `count`, where {0} is the number and {1} the one before it.
std::string each(int count, std::string_view pattern) {
  std::string text;
  for (int i = 1; i <= count; ++i) text += fmt::format(fmt::runtime(pattern), i, i - 1);
  return text;
}

const std::string kTile = "Tile\n size = I2(16, 16)\n Noise N0\n";
const std::string kMap = "Map\n wall = plain\n floor = plain\n ceiling = none\n";
const std::string kCubes =
    " Geometry\n  Box B\n   surface = plain\n   size = F3(0.01, 0.01, 0.01)\n   repeat = I3(64, 64, 64)\n";

Files recipe(const std::string& text, Files others = {}) {
  others.insert({{"main.recipe", text}, {"plain.recipe", kTile}});
  return others;
}

Files height(const std::string& expression) { return recipe(kTile + " Output\n  height = " + expression); }

std::string graph(const std::string& nodes, const std::string& members = R"("size": [8, 8])") {
  return fmt::format(
      R"({{"tilewright": "graph/1", {}, "nodes": [{}, {{"id": "out", "type": "output", "in": "n", "usage": "height"}}]}})",
      members, nodes);
}

const std::string kSolid = R"({"type": "solid", "color": "#808080"})";

std::string stack(const std::string& size, const std::string& layers, const std::string& members = "") {
  return fmt::format(R"({{"veduta": "texture/1", "size": [{}], "layers": [{}]{}}})", size, layers, members);
}

/// A PNG whose header claims a side of `side` pixels.
std::string png_claiming(std::uint32_t side) {
  std::string file = encode_png(Image::zeroed(Format::Rgba8, 1, 1), Encoding::Linear);
  const auto put = [&file](std::size_t at, std::uint64_t value) {
    for (std::size_t i = 0; i < 4; ++i) file[at + i] = static_cast<char>(value >> (24 - 8 * i));
  };
  put(16, side);
  put(20, side);
  put(29, crc32(0, reinterpret_cast<const Bytef*>(&file[12]), 17));
  return file;
}

/// Tiles that each have `copies` Layers of the one before.
Files layered_tiles(int depth, int copies) {
  const auto on_top_of = [copies](int below) {
    return kTile + " Surface\n  color = #808080\n" +
           each(copies, fmt::format(" Layer\n  material = t{}\n  mask = U\n", below));
  };
  Files files = recipe(on_top_of(depth), {{"t0.recipe", kTile}});
  for (int i = 1; i <= depth; ++i) files[fmt::format("t{}.recipe", i)] = on_top_of(i - 1);
  return files;
}

std::vector<Extreme> past_the_language() {
  std::string blocks;
  for (int i = 0; i < 2000; ++i) blocks += std::string(i, ' ') + "Tile\n";
  Files bases = recipe("Tile\n extends = t300", {{"t0.recipe", kTile}});
  for (int i = 1; i <= 300; ++i)
    bases[fmt::format("t{}.recipe", i)] = fmt::format("Tile\n extends = t{}", i - 1);
  const std::string brackets = each(100, "Abs(") + "N{1}" + std::string(100, ')');
  return {
      {"source size", "16 MiB", recipe(""), "", "truncate -s 8G main.recipe"},
      {"palette size", "16 MiB", recipe(kTile), "--palette p.hex", "truncate -s 8G p.hex"},
      {"palette colours", "4096 colours", recipe(kTile, {{"p.hex", each(2'000'000, "{0:06x}\n")}}),
       "--palette p.hex"},
      {"nested blocks", "256 levels", recipe(blocks)},
      {"nested brackets", "256 levels",
       height(std::string(1'000'000, '(') + "U" + std::string(1'000'000, ')'))},
      {"nested references", "256 levels", recipe(kTile + each(20'000, " Height N{0}\n  source = N{1}\n"))},
      {"nested extends", "256 levels", bases},
      {"brackets and references", "2,048 levels",
       recipe(kTile + each(200, " Height N{0}\n  source = " + brackets + "\n"))},
      {"operations", "500,000",
       recipe(kTile + " Pattern P0\n  Voronoi\n" +
              each(60, " Pattern P{0}\n  Voronoi\n   warp = P{1}.height\n   perturb = P{1}.height\n"))},
      {"calls", "500,000",
       recipe(kTile + " Function G0\n  inputs = x\n  source = Sin(x)\n" +
              each(60, " Function G{0}\n  inputs = x\n  source = G{1}(x) + G{1}(x * x)\n") +
              " Output\n  height = G60(U)")},
      {"Functions", "20,000 Functions",
       recipe(kTile + each(100'000, " Function G{0}\n  inputs = x\n  source = x\n"))},
      {"nested Functions", "1,024 levels",
       recipe(kTile + " Function G0\n  inputs = x\n  source = x\n" +
              each(3000, " Function G{0}\n  inputs = x\n  source = G{1}(x)\n") +
              " Output\n  height = G3000(U)")},
      {"Tiles in Layers", "16 deep", layered_tiles(40, 1)},
      {"copies of Tiles in Layers", "500,000", layered_tiles(12, 10)},
      {"segments of a Path", "32,768",
       recipe(kTile + " Sdf D\n  Shape S\n   Path\n    data = \"M0 0" + each(200'000, " L.{0} .5") + "\"")},
      {"crossings of a Path", "5,000 times",
       recipe(kTile + " Sdf D\n  Shape S\n   Path\n    data = \"M0 0" + each(10'000, " L.{0}7 0 .{1}3 1") +
              "\"")},
      {"parameters", "1,024 parameters", recipe(kTile + each(20'000, " Parameter P{0}\n  default = 1\n"))},
      {"lines of a Set", "1,024 lines",
       recipe(kTile + " MaterialMap\n  base = plain\n  Set\n" + each(20'000, "   P{0} = 1\n"))},
      {"pattern cells", "limited to 1000000",
       recipe(kTile + " Pattern P\n  Voronoi\n   cells = I2(1000001, 4)")},
      {"noise cells", "limited to 1000000", recipe(kTile + "  scale = 1e30")},
      {"overlapping stamps", "overlap too deeply",
       recipe(kTile + " Pattern P\n  Scatter\n   count = 65536\n   size = 1")},
      {"image side", "16384 a side", recipe("Tile\n size = I2(16385, 16385)\n Noise N")},
      {"image side by --scale", "16384 a side", recipe(kTile), "--scale 16384"},
      {"pixels of all frames", "2^30",
       recipe("Tile\n size = I2(2048, 2048)\n Noise N\n Animation\n  frames = 257")},
      {"variants", "from 1 to 16", recipe(kTile + " variants = 17")},
      {"input image side", "8192",
       recipe(kTile + " Image I\n  path = a.png\n Output\n  height = I.r",
              {{"a.png", png_claiming(60'000)}})},
      {"input image size", "1024 MiB",
       recipe(kTile + " Image I\n  path = a.png\n Output\n  height = I.r", {{"a.png", png_claiming(1)}}), "",
       "truncate -s 8G a.png"},
      {"diagnostics", "stopped after 1000 errors", recipe(kTile + each(200'000, "  oops{0} = 1\n"))}};
}

std::vector<Extreme> past_the_geometry() {
  const std::string prop = kTile + " Geometry\n  Mesh M\n   path = m.obj";
  const auto tmx = [](const std::string& size, const std::string& layers) {
    return recipe(
        kMap + " layout = m.tmx",
        {{"m.tmx", fmt::format(R"(<map orientation="orthogonal" {} tilewidth="8" tileheight="8">{}</map>)",
                               size, layers)}});
  };
  const std::string square = R"(width="1024" height="1024")";
  // Zstandard's run-length blocks: 4 MiB of zeros.
  const std::string zeros = "KLUv/QBY" + each(10, "AgAQAAIAEAACABAA") + "AgAQAAMAEAA=";
  return {
      {"lightmap texels", "16 million",
       recipe(kMap + " cell = 64\n Lighting\n Grid\n" + each(16, "  |................\n"))},
      {"a chunk's lightmap", "4,096 texels",
       recipe(kMap + " ceiling_height = 40\n Lighting\n  texels = 128\n Grid\n  |.\n")},
      {"OBJ size", "256 MiB", recipe(prop), "", "truncate -s 8G m.obj"},
      {"OBJ corners", "16,384",
       recipe(prop, {{"m.obj", each(16385, "v {0} {1} 0\n") + "f" + each(16385, " {0}")}})},
      {"reach", "1,000 m", recipe(kTile + kCubes + "   spacing = F3(999, 0, 0)")},
      {"instances in a tile", "4 million",
       recipe(
           kTile + kCubes +
           each(99,
                "  Box B{0}\n   surface = plain\n   repeat = I3(64, 64, 64)\n   spacing = F3(2, 2, 2)\n"))},
      {"facets in a tile", "with 'Balls'",
       recipe(kTile + " Geometry\n  Sphere Balls\n   surface = plain\n   sides = 256\n   count = 65536\n")},
      {"solids in a heap", "10 million pairs",
       recipe(kTile + " Geometry\n  Wedge W\n   surface = plain\n   count = 9000\n   rotation = F3(Index, "
                      "Index / 7, 0)\n")},
      {"nested copies", "million facets",
       recipe(kTile + " Geometry\n  Group A\n   count = 65536\n   Group B\n    count = 65536\n    Box C\n    "
                      " surface = plain\n     when = Index > A.index\n")},
      {"a Tile that uses itself ever deeper", "256 levels",
       recipe(kTile + " Parameter N\n  default = 0\n Geometry\n  Use A\n   tile = main\n   count = 2\n   "
                      "Set\n    N = N + 1\n")},
      {"facets in a level", "'ball' brings",
       recipe(kMap + " Symbol\n  keys = \"c\"\n  tile = ball\n Grid\n" +
                  each(1024, "  |" + std::string(1024, 'c') + "\n"),
              {{"ball.recipe", kTile + " Geometry\n  Sphere S\n   surface = plain\n"}})},
      {"Sets of a surface", "256 different",
       recipe(kTile + " Geometry\n  Box B\n   surface = knob\n   count = 9999\n   Set\n    K = Index\n",
              {{"knob.recipe", kTile + " Parameter K\n  default = 0\n"}})},
      {"instances in a level", "4 million",
       recipe(kMap + " Symbol\n  keys = \"c\"\n  tile = cubes\n Grid\n" +
                  each(1024, "  |" + std::string(1024, 'c') + "\n"),
              {{"cubes.recipe", kTile + kCubes + "   spacing = F3(0.015, 0.015, 0.015)"}})},
      {"map side", "1,024 cells",
       recipe(kMap + " Grid\n" + each(4000, "  |" + std::string(4000, '.') + "\n"))},
      {"relief", "million squares", recipe(kTile + " blocking = true"), "--relief 256 --height 1000"},
      {"Tiled map side", "1,024 cells",
       tmx(R"(width="2000000" height="2000000")",
           R"(<layer width="2000000" height="2000000"><data encoding="csv">1</data></layer>)")},
      {"Tiled cells", "32 million",
       tmx(square, each(1000, "<layer " + square + R"(><data encoding="base64" compression="zstd">)" + zeros +
                                  "</data></layer>"))},
      {"nested XML", "256 levels", tmx(square, each(100'000, "<group>") + each(100'000, "</group>"))}};
}

std::vector<Extreme> past_the_maps() {
  const std::string wide = " cell = 64\n Grid\n" + each(16, "  |................\n");
  Files nested{{"r0.recipe", kMap + " Grid\n  |.\n"}};
  Files doubling = nested;
  for (int i = 1; i <= 300; ++i) {
    const std::string room = fmt::format("  map = r{}\n  at = I2(0, 0)\n", i - 1);
    nested[fmt::format("r{}.recipe", i)] = fmt::format("{} Room A\n{}", kMap, room);
    doubling[fmt::format("r{}.recipe", i)] = fmt::format("{0} Room A\n{1} Room B\n{1}", kMap, room);
  }
  const auto stamping = [](const std::string& map) {
    return kMap + " Room A\n  at = I2(0, 0)\n  map = " + map;
  };
  const auto fixture = [](const std::string& geometry) {
    return "Tile\n placement = Fixture\n host = Floor\n Geometry\n" + geometry;
  };
  const std::string knob = " Parameter K\n  default = 0\n";
  const auto covered = [](const std::string& fields, int rows) {
    return kMap + " Symbol\n  keys = \"c\"\n" + fields + " Grid\n" +
           each(rows, "  |" + std::string(1024, 'c') + "\n");
  };
  return {
      {"Files of an Export", "64 Files", recipe("Export\n" + each(20'000, " File F{0}\n  r = height\n"))},
      {"sizes of an Export", "8 sizes",
       recipe("Export\n sizes = " + each(20'000, "{0}, ") + "1\n File F\n  r = height\n")},
      {"frames at an Export's size", "2^30",
       recipe(kTile + " Animation\n  frames = 64\n",
              {{"e.recipe", "Export\n sizes = 16384\n File F\n  r = height\n"}}),
       "--export e.recipe"},
      {"the side of a WebP", "16,383",
       recipe(kTile, {{"e.recipe", "Export\n sizes = 16384\n File F\n  r = height\n  format = WebP\n"}}),
       "--export e.recipe"},
      {"storeys", "256 storeys", recipe(kMap + each(20'000, " Storey S{0}\n  Grid\n   |.\n"))},
      {"cells of all storeys", "8,388,608", recipe(kMap + wide + each(8, " Storey S{0}\n  Grid\n   |.\n"))},
      {"painted cells", "64 million",
       recipe(kMap + each(20'000, " Room R{0}\n  map = wide\n  at = I2(0, 0)\n"),
              {{"wide.recipe", kMap + wide}})},
      {"nested Rooms", "256 levels", recipe(stamping("r300"), nested)},
      {"Rooms that double", "4 million Places", recipe(stamping("r60"), doubling)},
      {"generated rooms", "10,000 rooms",
       recipe(kMap + " Generate\n  size = I2(1024, 1024)\n" +
                  each(2'000, "  Room R{0}\n   map = one\n   count = 9999\n"),
              {{"one.recipe", kMap + " Grid\n  |.\n"}})},
      {"air for probes", "2 million cubic metres",
       recipe("Map\n wall = plain\n floor = plain\n ceiling = plain\n ceiling_height = 12\n Lighting\n  "
              "texels = 2\n" +
              wide)},
      {"repeats of variants", "24 million times",
       recipe("Map\n wall = plain\n floor = small\n ceiling = none\n" + wide,
              {{"small.recipe", kTile + " variants = 4\n coverage = F2(0.1, 0.1)\n"}})},
      {"chunks that solids touch", "64 million chunks",
       recipe(kMap + " Place\n  tile = k\n  at = I2(0, 0)\n" + wide,
              {{"k.recipe",
                fixture("  Box B\n   surface = plain\n   size = F3(990, 0.001, 990)\n   count = 20000\n"
                        "   position = F3(0, Index * 0.002, 0)\n")}})},
      {"surfaces of Places", "4,096 surfaces",
       recipe(covered("  Place\n   tile = k\n   Set\n    K = Random(Id, 0, 1)\n", 15),
              {{"k.recipe", fixture("  Box B\n   surface = s\n   Set\n    K = K\n") + knob},
               {"s.recipe", kTile + knob}})},
      {"steps of a Geometry", "5 million steps",
       recipe(fixture("  Box B\n   surface = plain\n   count = 65536\n   position = F3(0" +
                      each(200, " + Sin(Index + {0})") + ", 0, 0)\n"))},
      {"calls for one number", "100,000 calls",
       recipe(fixture("  Box B\n   surface = plain\n   position = F3(G40(Index), 0, 0)\n") +
              " Function G0\n  inputs = x\n  source = Sin(x)\n" +
              each(40, " Function G{0}\n  inputs = x\n  source = G{1}(x) + G{1}(x * 0.5)\n"))},
      {"recipes that one uses", "at most 256 others",
       recipe(kTile + " use = " + each(5000, "one, ") + "one\n", {{"one.recipe", "Library\n"}})},
      {"segments of a Prism's line", "4,096 segments",
       recipe(fixture("  Prism P\n   surface = plain\n   shape = saw\n"),
              {{"saw.recipe", "Sdf saw\n Shape S\n  Path\n   data = \"M0 0" +
                                  each(15'000, " l3e-5 .01 l3e-5 -.01") +
                                  " v-.5 z\"\n Output\n  coverage = S\n"}})},
      {"triangles of a glTF scene", "12 million vertices or triangles",
       recipe(fixture("  Mesh M\n   path = m.gltf\n"),
              {{"m.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [)" + each(99, "{0}, ") +
                              R"(0]}], "nodes": [)" + each(99, R"({{"mesh": 0}}, )") +
                              R"({"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
                              "accessors": [{"componentType": 5126, "count": 3000000, "type": "VEC3"}]})"}})},
      {"markers", "2 million effects", recipe(covered("  Marker A\n  Marker B\n", 1000))},
      {"Sets of Places", "16,384 different",
       recipe(covered("  Place\n   tile = knob\n   Set\n    K = Random(Id, 0, 1)\n", 1024),
              {{"knob.recipe", kTile + " Parameter K\n  default = 0\n"}})}};
}

/// Levels whose text is short and whose solids are within their limits, but which come to too much.
std::vector<Extreme> past_what_levels_come_to() {
  const auto level = [](const std::string& members, const std::string& rows, const std::string& geometry) {
    return recipe(kMap + " Symbol\n  keys = \"c\"\n  Place\n   tile = k\n" + members + " Grid\n" + rows,
                  {{"k.recipe", "Tile\n placement = Fixture\n host = Floor\n Geometry\n" + geometry}});
  };
  const auto square = [](int side) { return each(side, "  |" + std::string(side, 'c') + "\n"); };
  const auto in_part = [](const std::string& geometry) {
    return fmt::format("  Part P\n {}\n", fmt::join(split(geometry, '\n'), "\n "));
  };
  const auto cubes = [](int across, int up) {
    return fmt::format(
        "  Box B\n   surface = plain\n   size = F3({0}, {0}, {0})\n   position = F3({0}, 0.5, {0})\n"
        "   repeat = I3({2}, {3}, {2})\n   spacing = F3({1}, {1}, {1})\n",
        0.4 / across, 1.0 / across, across, up);
  };
  const auto grate = [](int bars, int degrees) {
    return fmt::format(
        "  Box A\n   surface = plain\n   count = {0}\n   size = F3(1, 0.1, {1})\n"
        "   position = F3(0, 0, Index / {0})\n   rotation = F3(0, {2}, 0)\n"
        "  Box B\n   surface = plain\n   count = {0}\n   size = F3({1}, 0.1, 1)\n"
        "   position = F3(Index / {0}, 0, 0)\n",
        bars, 0.3 / bars, degrees);
  };
  const std::string rubble =
      "  Box B\n   surface = plain\n   count = 12\n   size = F3(Random(Id, 0.03, 0.1), 0.05, 0.05)\n"
      "   position = F3(Random(Id, 0, 1, 1), 0, Random(Id, 0, 1, 2))\n   rotation = F3(0, Random(Id, 0, 90, "
      "3), 0)\n";
  const std::string crate =
      "  Box B\n   surface = plain\n   size = F3(1.2, 1, 1.2)\n   anchor = Base\n   rotation = F3(0, ";
  const std::string every_third =
      each(341, "  |" + each(341, "c..") + "\n" + each(2, "  |" + each(341, "...") + "\n"));
  const std::string lit = " Lighting\n  texels = 6\n";
  return {
      {"facets of rubble", "4 million facets", level("", square(300), rubble)},
      {"facets of rubble on a tenth of the cells", "4 million facets",
       level("   when = Random(Id, 0, 1) < 0.1\n", square(800), rubble)},
      {"facets of Parts that all differ", "4 million facets", level("", square(300), in_part(rubble))},
      {"facets of a Tile at many angles", "4 million facets",
       level("   facing = Random(Id, 0, 360)\n", square(200), "  Sphere S\n   surface = plain\n")},
      {"triangles of boxes on many cells", "24 million triangles", level("", square(400), cubes(4, 1))},
      {"triangles of boxes on a few cells", "24 million triangles", level("", square(3), cubes(64, 64))},
      {"triangles that only collide", "24 million triangles", level("", square(400), in_part(cubes(4, 1)))},
      {"triangles of one grate", "24 million triangles", level("", square(1), grate(2500, 0))},
      {"triangles of turned grates", "12 million triangles", level("", square(100), grate(32, 1))},
      {"triangles of a piece", "24 million triangles", recipe(kTile + " Geometry\n" + grate(2500, 0))},
      {"quads round crates", "6 million quads", level("", every_third, crate + "40, 0)\n")},
      {"quads round crates that all differ", "6 million quads",
       level("", every_third, crate + "Random(Id, 35, 55), 0)\n")},
      {"texels of small boxes", "16 million texels", level(lit, square(210), cubes(4, 1))},
      {"texels of Parts", "16 million texels", level(lit, square(210), in_part(cubes(4, 1)))},
      {"texels of rubble", "16 million texels", level(lit, square(230), rubble)}};
}

std::vector<Extreme> past_the_json_formats() {
  Files graphs{{"g0.tgraph", graph(R"({"id": "n", "type": "noise"})")}};
  Files doubling = graphs;
  for (int i = 1; i <= 300; ++i) {
    const std::string inner = fmt::format(R"("type": "graph", "path": "g{}.tgraph")", i - 1);
    graphs[i < 300 ? fmt::format("g{}.tgraph", i) : "main.tgraph"] = graph(R"({"id": "n", )" + inner + "}");
    if (i <= 250) {
      doubling[i < 250 ? fmt::format("g{}.tgraph", i) : "main.tgraph"] =
          graph(fmt::format(R"({{"id": "n", {0}}}, {{"id": "m", "seed": {1}, {0}}})", inner, i));
    }
  }
  const auto terrain = [](const std::string& members, int side = 1) {
    return Files{
        {"main.vmap", fmt::format(R"({{"veduta": "map/1", "size": [{0}, {0}], {1}}})", side, members)},
        {"textures/t.vtex", stack("4096, 4096", kSolid)}};
  };
  const std::string terrains = R"("terrains": [{"key": ".", "name": "t", "texture": "t"})";
  const std::string layers = R"("layers": [{"name": "g", "rows": ["."]})";
  return {
      {"nested JSON", "256 levels", {{"main.tgraph", std::string(8'000'000, '[')}}},
      {"nested sub-graphs", "256 levels", graphs},
      {"operations of a graph", "500,000", doubling},
      {"graph size",
       "4096",
       {{"main.tgraph", graph(R"({"id": "n", "type": "noise"})", R"("size": [4097, 1000000])")}}},
      {"graph parameters",
       "1,024 parameters",
       {{"main.tgraph",
         graph(R"({"id": "n", "type": "noise"})",
               R"("size": [8, 8], "parameters": [)" +
                   each(20'000, R"({{"name": "p{0}", "kind": "scalar", "default": 1}},)") + "{}]")}}},
      {"texture side", "4096", {{"main.vtex", stack("4097, 100000", kSolid)}}},
      {"texture frames",
       "4096",
       {{"main.vtex", stack("4096, 4096", kSolid, R"(, "frames": [{"layers": []}, {"layers": []}])")}}},
      {"texture layers",
       "64",
       {{"main.vtex", stack("4096, 4096", each(20'000, "{" + kSolid + "},") + kSolid)}}},
      {"terrains", "92",
       terrain(terrains + each(20'000, R"(, {{"key": "x", "name": "t{0}", "texture": "t"}})") + "], " +
               layers + "]")},
      {"terrain layers", "16",
       terrain(terrains + "], " + layers + each(20'000, R"(, {{"name": "g{0}", "rows": ["."]}})") + "]")},
      {"terrain objects", "4096",
       terrain(terrains + "], " + layers + R"(], "objects": [)" +
               each(20'000, R"({{"name": "o{0}", "at": [0, 0]}},)") + "{}]")},
      {"terrain picture", "16384",
       terrain(terrains +
                   R"(], "layers": [{"name": "g", "rows": [".....", ".....", ".....", ".....", "....."]}])",
               5)}};
}

/// Every function, and every expression field of every block that shapes or colours, given `value`.
std::string everywhere(const std::string& value) {
  std::string text = kTile + " Value X\n  source = " + value + "\n";
  std::string sum = "X";
  const auto fields_of = [](const schema::BlockSpec& block, const std::string& indent) {
    std::string lines;
    for (const schema::FieldSpec& field : block.fields) {
      if (field.type == schema::FieldType::Expression && field.excludes.empty() && field.needs != "shape")
        lines += fmt::format("{}{} = X\n", indent, field.name);
    }
    return lines;
  };
  for (const schema::FunctionSpec& function : schema::functions()) {
    const auto count = static_cast<int>(schema::words(function.parameters).size());
    if (count > 0 && function.lower != nullptr)
      sum += fmt::format(" + Min(1, {}(X{}))", function.name, each(count - 1, ", X"));
  }
  for (const schema::BlockSpec* owner : {&schema::pattern(), &schema::height()}) {
    for (const schema::BlockSpec* inner : owner->children[0].kinds) {
      const bool is_pattern = owner == &schema::pattern();
      text += fmt::format(" {0} Of{1}\n{2}  {1}\n{3}", owner->word(), inner->word(), fields_of(*owner, "  "),
                          fields_of(*inner, "   "));
      sum += is_pattern ? fmt::format(" + Min(1, Of{0}.height + Of{0}.distance + Random(Of{0}.id, X, X))",
                                      inner->word())
                        : fmt::format(" + Min(1, Of{})", inner->word());
    }
  }
  return text + " Space S\n" + fields_of(schema::space(), "  ") +
         " Noise M\n  space = S\n  type = Gradient\n Surface\n" + fields_of(schema::surface(), "  ") +
         "  color = Nearest(Mix(Ramp(X, 0, Red, 1, Blue), Green, X))\n Output\n  height = M + X / X + " + sum;
}

}  // namespace

std::string Extreme::command() const {
  const auto main =
      std::ranges::find_if(files, [](const auto& file) { return file.first.starts_with("main."); });
#ifdef __SANITIZE_ADDRESS__
  constexpr std::string_view kAddressSpace = "unlimited";  // The sanitizer reserves terabytes of it.
#else
  constexpr std::string_view kAddressSpace = "4194304";
#endif
  return fmt::format("sh -c 'ulimit -v {} && exec tilewright build {} -o out --no-cache --threads 2 {}'",
                     kAddressSpace, main->first, options);
}

std::vector<Extreme> past_the_limits() {
  std::vector<Extreme> all;
  for (const auto make :
       {past_the_language, past_the_geometry, past_the_maps, past_what_levels_come_to, past_the_json_formats})
    std::ranges::move(make(), std::back_inserter(all));
  return all;
}

std::vector<Extreme> awkward_but_allowed() {
  const std::string large = "Tile\n size = I2(512, 512)\n";
  std::vector<Extreme> all{
      {"60 fields that each use the last twice", "",
       recipe(large + " Noise N0\n" + each(60, " Height N{0}\n  source = N{1} * Fract(N{1} + U)\n"))},
      {"a fan of 128 boxes round one axis", "",
       recipe(kTile + " Geometry\n  Box B\n   surface = plain\n   count = 128\n   anchor = Base\n   rotation "
                      "= F3(0, Index * 0.17, 0)\n")},
      {"20,000 cylinders in one place", "",
       recipe(kTile + " Geometry\n  Cylinder C\n   surface = plain\n   count = 20000\n")},
      {"a sphere of 256 sides", "",
       recipe(kTile + " Geometry\n  Sphere S\n   surface = plain\n   sides = 256\n")},
      {"20 nested warps", "",
       recipe(large + " Pattern P0\n  Voronoi\n" +
              each(20, " Pattern P{0}\n  Voronoi\n   warp = P{1}.height\n"))},
      {"noise scale 60,000", "",
       recipe(large +
              " Noise A\n  scale = 60000\n  octaves = 8\n Noise B\n  type = Gradient\n  scale = 60000\n"
              "  octaves = 8\n Output\n  height = A * B")},
      {"NaN in every operation", "",
       recipe(everywhere("Select(U < 0.5, U * 1e38 * 1e38 - V * 1e38 * 1e38, V)"))},
      {"infinity in every operation", "", recipe(everywhere("(U - 0.5) * 1e38 * 1e38"))},
      {"constant NaN in every operation", "", recipe(everywhere("1e38 * 9 - 1e38 * 9"))},
      {"constant infinity in every operation", "", recipe(everywhere("1e38 * 9"))}};
  for (const std::string generator : {"Bricks", "Hexagons", "Planks", "Ashlar", "Voronoi", "Discs"}) {
    const bool sites = generator == "Voronoi" || generator == "Discs";
    all.push_back(
        {generator + " with 50,000 cells a side", "",
         recipe(fmt::format("{} Pattern P\n  {}\n   {}", large, generator,
                            sites ? "cells = I2(50000, 50000)" : "columns = 50000\n   rows = 50000"))});
  }
  return all;
}

}  // namespace tilewright::test
