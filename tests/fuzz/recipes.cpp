// Sources of assets: checked, edited, compiled and rendered.
#include <algorithm>
#include <sstream>

#include "compiler/editing/complete.hpp"
#include "compiler/editing/describe.hpp"
#include "compiler/editing/format.hpp"
#include "compiler/editing/rename.hpp"
#include "geometry/blueprint.hpp"
#include "geometry/export/glb.hpp"
#include "runtime/baker.hpp"
#include "runtime/codec/png.hpp"
#include "runtime/simd.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace tilewright::fuzz {
namespace {

std::multiset<Code> codes_of(const Document& document) {
  std::multiset<Code> codes;
  for (const Diagnostic& diagnostic : document.diagnostics.sorted()) codes.insert(diagnostic.code);
  return codes;
}

bool same_images(const Bake& a, const Bake& b) {
  return std::ranges::equal(a.images, b.images, [](const auto& x, const auto& y) {
    return x.first == y.first && *x.second == *y.second;
  });
}

/// The last frame at 24 pixels a side or fewer, with the processor's best kernels and with the scalar ones.
void render_small(Baker& baker, const Asset& asset) {
  constexpr int kSide = 24;
  Options options;
  Compilation compiled = baker.compile(asset, options);
  if (!compiled.has_images()) return;
  const int side = std::max(compiled.info.width, compiled.info.height);
  while (side >> options.bake_level_offset > kSide) ++options.bake_level_offset;
  if (options.bake_level_offset > 0) compiled = baker.compile(asset, options);
  if (!compiled.has_images() || std::max(compiled.info.width, compiled.info.height) > 4 * kSide) return;
  cap_simd(Simd::Scalar);
  const Bake scalar = baker.bake_frame(compiled, compiled.info.frames - 1);
  cap_simd(asset.document->source.text().size() % 2 == 0 ? Simd::Avx2 : Simd::Avx512);
  require(same_images(scalar, baker.bake_frame(compiled, compiled.info.frames - 1)),
          "every SIMD target gives the same bytes");
}

void render_file(const std::string& path, const std::string& input) {
  constexpr std::int64_t kMostInstances = 500;
  constexpr std::int64_t kMostFacets = 5000;
  Baker baker(memory_reader(beside({{path, input}})));
  Report report;
  const Document& document = *baker.project().open(path, report);
  if (document.assets.empty()) return;
  const Asset& asset = document.assets.back();
  if (asset.kind() != AssetKind::Map) render_small(baker, asset);
  if (!Blueprint::has_mesh(asset)) return;
  Blueprint blueprint(baker.project(), asset, report);
  blueprint.survey();
  if (report.diagnostics.has_errors() ||
      (blueprint.tile() != nullptr &&
       (blueprint.tile()->instances > kMostInstances || blueprint.tile()->facets > kMostFacets)))
    return;
  const Model model = blueprint.build();
  std::ostringstream out;
  write_glb(out, model, std::vector<SurfaceMaps>(model.surfaces.size()));
}

}  // namespace

Files beside(Files own) {
  static const Files kOthers{
      {"rock.recipe", "Tile\n blocking = true\n size = I2(4, 4)\n Parameter Wear\n  default = 1\n Noise N"},
      {"slab.recipe",
       "Tile\n size = I2(4, 4)\n variants = 2\n Parameter Rise\n  default = 1\n Noise N\n Geometry\n  Box "
       "B\n   surface = rock"},
      {"cell.recipe",
       "Map\n wall = rock\n floor = slab\n ceiling = slab\n Symbol\n  keys = \"m\"\n  Marker M\n"
       " Symbol\n  keys = \"+\"\n  exit = true\n Grid\n  |#+#\n  |+m+\n  |#.#"},
      {"stone.recipe",
       "Material stone\n Parameter Dark\n  kind = Color\n  default = Red\n Surface\n  color = Dark"},
      {"ring.recipe", "Sdf ring\n Shape A\n  Ellipse\n Output\n  coverage = A"},
      {"textures/grass.vtex",
       R"({"veduta": "texture/1", "size": [8, 8], "layers": [{"type": "noise", "color": "#408020"}]})"},
      {"part.tgraph", R"({"tilewright": "graph/1", "size": [8, 8], "nodes": [{"id": "a", "type": "input"},
                          {"id": "b", "type": "output", "in": "a"}]})"},
      {"a.png", encode_png(Image::zeroed(Format::Rgba8, 3, 2), Encoding::Srgb)},
      {"a.hex", "102030\nf0e0d0\n"}};
  own.insert(kOthers.begin(), kOthers.end());
  return own;
}

void recipe(const std::string& input) {
  Project project(memory_reader({{"main.recipe", input}}));
  Report report;
  const Document& document = *project.open("main.recipe", report);
  if (!check_encoding(document.source, report.diagnostics)) return;
  const auto offset =
      static_cast<std::uint32_t>(std::hash<std::string>()(input) % (document.source.text().size() + 1));
  editing::complete(project, document, offset);
  editing::describe_at(project, document, offset);
  editing::swatches_of(document);
  if (const std::optional<std::string> tidy = editing::format_recipe(document.source, report.diagnostics)) {
    Project formatted(memory_reader({{"main.recipe", *tidy}}));
    const Document& again = *formatted.open("main.recipe", report);
    require(editing::format_recipe(again.source, report.diagnostics) == tidy, "formatting is stable");
    require(codes_of(again) == codes_of(document), "formatting keeps the problems");
  }
  editing::edits_to_rename(project, document, offset, "Renamed");
}

void render(const std::string& input) { render_file("main.recipe", input); }

void render_json(const std::string& input) {
  render_file(input.find("graph/1") != std::string::npos ? "main.tgraph"
              : input.find("map/1") != std::string::npos ? "maps/main.vmap"
                                                         : "textures/main.vtex",
              input);
}

}  // namespace tilewright::fuzz
