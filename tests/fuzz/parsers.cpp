// The readers of everything but recipes. A form feed separates the files of an input that is several.
#include <sstream>

#include "compiler/colour/palette.hpp"
#include "compiler/editing/describe.hpp"
#include "compiler/outline/regions.hpp"
#include "compiler/outline/svg_path.hpp"
#include "geometry/blueprint.hpp"
#include "geometry/export/glb.hpp"
#include "runtime/atlas/repak.hpp"
#include "runtime/atlas/tileset.hpp"
#include "runtime/codec/dds.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace tilewright::fuzz {
namespace {

std::pair<std::string, std::string> halves(const std::string& input) {
  const std::size_t cut = input.find('\f');
  return {input.substr(0, cut), cut == std::string::npos ? "" : input.substr(cut + 1)};
}

/// Checks the geometry of `main.recipe`, and meshes it if `meshes`.
void build(Files files, bool meshes) {
  Project project(memory_reader(beside(std::move(files))));
  Report report;
  Blueprint blueprint(project, project.open("main.recipe", report)->assets.at(0), report);
  if (meshes) blueprint.survey();
  if (report.diagnostics.has_errors() || !meshes) return;
  const Model model = blueprint.build();
  std::ostringstream out;
  write_glb(out, model, std::vector<SurfaceMaps>(model.surfaces.size()));
}

}  // namespace

void json(const std::string& input) {
  Project project(memory_reader({{"a.vtex", input}, {"a.vmap", input}, {"a.tgraph", input}}));
  Report report;
  for (const char* path : {"a.vtex", "a.vmap", "a.tgraph"}) editing::swatches_of(*project.open(path, report));
  require(!report.diagnostics.format().empty(), "no text is of three formats");
}

void palette(const std::string& input) {
  Diagnostics diagnostics;
  const Palette colours = parse_palette(Source("a.pal", input), diagnostics);
  require(diagnostics.has_errors() || (!colours.empty() && colours.size() <= kMaxPaletteColours),
          "a palette is refused, or has 1 to 4,096 colours");
}

void path(const std::string& input) {
  constexpr double kTolerance = 1e-2;
  outline::Pen pen([](outline::Point point) { return point; }, kTolerance);
  try {
    outline::draw_svg_path(input, pen);
  } catch (const outline::PathError& error) {
    require(error.offset <= input.size(), "an error lies within the data");
    return;
  }
  const std::vector<outline::Polyline> lines = pen.take();
  outline::check_crossings(lines);
  for (const outline::Ring& ring : outline::filled(lines, 0, kTolerance)) {
    for (const outline::Point point : ring.points)
      require(std::abs(point) < 1001, "a filled path stays within the pen's reach");
  }
}

void tiled(const std::string& input) {
  const auto [map, tileset] = halves(input);
  build({{"main.recipe", "Map\n wall = rock\n floor = slab\n ceiling = none\n layout = m.tmx"},
         {"m.tmx", map},
         {"kit.tsx", tileset}},
        false);
}

void obj(const std::string& input) {
  const auto [mesh, materials] = halves(input);
  build({{"main.recipe", "Tile\n placement = Fixture\n Geometry\n  Mesh M\n   path = m.obj"},
         {"m.obj", mesh},
         {"m.mtl", materials}},
        true);
}

void gltf(const std::string& input) {
  build(
      {{"main.recipe", "Tile\n placement = Fixture\n Geometry\n  Mesh M\n   path = m.glb\n   collide = Hull"},
       {"m.glb", input}},
      true);
}

void atlas(const std::string& input) {
  const auto [text, picture] = halves(input);
  Diagnostics diagnostics;
  repak::read_map(
      Source("a.json", text), [&](const std::string&) { return std::optional(picture); }, diagnostics);
  if (!picture.empty()) {
    decode_dds(picture);
    return;
  }
  Atlas one;
  one.sprites.emplace_back().name = "pixel/wall";
  one.sprites[0].maps[Usage::BaseColor] = std::make_shared<const Image>(Image::zeroed(Format::Rgba8, 4, 4));
  make_tileset(std::move(one), {.name = "a", .tile_size = {4, 4}, .previous = text});
}

}  // namespace tilewright::fuzz
