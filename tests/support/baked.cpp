#include "tests/support/baked.hpp"

#include <fmt/format.h>

#include "geometry/rays/ray_scene.hpp"
#include "grammar/text.hpp"
#include "runtime/baker.hpp"

namespace tilewright::test {

std::vector<LitTriangle> lit_triangles(const Model& level) {
  std::vector<LitTriangle> triangles;
  for (std::size_t number = 0; const SceneBody& body : bodies_of(level)) {
    const auto [page, area] = level.lightmaps.value().place_of(number++);
    if (page == LightmapPlace::kNone) continue;
    for (const Primitive& primitive : body.mesh->primitives) {
      for (std::size_t i = 0; i < primitive.indices.size(); ++i) {
        if (i % 3 == 0) triangles.emplace_back().page = page;
        const Vertex& vertex = primitive.vertices[primitive.indices[i]];
        const auto [u, v] = primitive.lightmap_uvs.at(primitive.indices[i]);
        triangles.back().corners[i % 3] = body.transform * Vec(vertex.position.data());
        triangles.back().normals[i % 3] = (body.for_normals * Vec(vertex.normal.data())).normalized();
        triangles.back().texels[i % 3] =
            Eigen::Vector2d(area.x + 1.0 * u * area.width, area.y + 1.0 * v * area.height).cast<float>();
      }
    }
  }
  return triangles;
}

BakedLevel::BakedLevel(Files files, LightQuality quality, const MeshOptions& options) {
  files.emplace("grey.recipe", tile(8, 8, "  Surface\n    color = #bcbcbc"));
  Baker baker(memory_reader(std::move(files)));
  Report report;
  const Blueprint blueprint(baker.project(), baker.project().open("main.recipe", report)->assets.at(0),
                            report);
  BOOST_TEST_REQUIRE(!report.diagnostics.has_errors(), report.diagnostics.format());
  level = blueprint.build(options);
  std::vector<Maps> images;
  images.reserve(level.surfaces.size());
  for (const Surface& surface : level.surfaces)
    images.push_back(surface.asset ? baker.bake_frame(baker.compile(*surface.asset, {}), 0).images : Maps());
  const charts::ModelCharts charts = charts::unwrap_level(level);
  baked = bake_light(level, charts, images, quality);
  triangles = lit_triangles(level);
}

std::pair<int, Eigen::Vector2f> BakedLevel::locate(const Vec& point, const Vec& normal) const {
  for (const auto& [corners, normals, texels, page] : triangles) {
    if (normals[0].dot(normal) < 0.9F) continue;
    const Vec cross = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
    if (std::abs(cross.dot(point - corners[0])) > 1e-3F * cross.norm()) continue;
    const float second = cross.dot((point - corners[0]).cross(corners[2] - corners[0])) / cross.squaredNorm();
    const float third = cross.dot((corners[1] - corners[0]).cross(point - corners[0])) / cross.squaredNorm();
    if (std::min({second, third, 1 - second - third}) >= -1e-5F)
      return {page, texels[0] * (1 - second - third) + texels[1] * second + texels[2] * third};
  }
  throw std::runtime_error(fmt::format("no face at {}, {}, {}", point.x(), point.y(), point.z()));
}

Incident BakedLevel::at(const Vec& point, const Vec& normal) const {
  const auto [page, texel] = locate(point, normal);
  return baked.pages[page].read(texel);
}

Texel BakedLevel::flicker_at(const Vec& point, const Vec& normal) const {
  const auto [page, place] = locate(point, normal);
  return texel(baked.pages[page].flicker, static_cast<int>(place.x()), static_cast<int>(place.y()));
}

std::string grey_room(const std::string& rows, const std::string& members,
                      const std::vector<std::string>& fixtures) {
  std::string symbols;
  for (const std::string& name : fixtures) symbols += symbol(name.substr(0, 1), "tile = " + name);
  return fmt::format("Map\n  wall = grey\n  floor = grey\n  ceiling = grey\n{}\n{}  Grid\n    |{}\n", members,
                     symbols, fmt::join(split(rows, '/'), "\n    |"));
}

std::string floor_fixture(const std::string& members) {
  return "Tile\n  placement = Fixture\n  host = Floor\n" + members + "\n";
}

std::string lamp_at(double height, const std::string& fields) {
  return floor_fixture(
      fmt::format("  Attachment At\n    position = F3(0.5, {}, 0.5)\n  Light Bulb\n    attach = At\n    "
                  "color = #ffffff\n    intensity = 2\n    {}",
                  height, fields));
}

}  // namespace tilewright::test
