// Our navigation against Recast's, from the same collision triangles to a mesh, each on one thread.
#include "geometry/nav/navigation.hpp"

#include <recastnavigation/Recast.h>

#include "geometry/blueprint.hpp"
#include "runtime/parallel.hpp"
#include "tests/bench/bench.hpp"

namespace tilewright::bench {
namespace {

/// Recast's usual steps over the whole mesh, with its quickest partition. Returns the triangles that it
/// makes.
int recast(const WeldedMesh& mesh, float cell) {
  constexpr float kRise = 0.1F;
  const Agent agent;
  const auto height = static_cast<int>(std::lround(agent.height / kRise));
  const auto climb = static_cast<int>(std::lround(agent.climb / kRise));
  const float* points = mesh.positions[0].data();
  const auto count = static_cast<int>(mesh.positions.size());
  const std::vector<int> indices(mesh.indices.begin(), mesh.indices.end());
  std::vector<unsigned char> areas(indices.size() / 3);
  Float3 low{};
  Float3 high{};
  std::array<int, 2> size{};
  rcContext context(false);
  rcCalcBounds(points, count, low.data(), high.data());
  rcCalcGridSize(low.data(), high.data(), cell, size.data(), &size[1]);
  const std::unique_ptr<rcHeightfield, void (*)(rcHeightfield*)> solid(rcAllocHeightfield(),
                                                                       rcFreeHeightField);
  const std::unique_ptr<rcCompactHeightfield, void (*)(rcCompactHeightfield*)> open(
      rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
  const std::unique_ptr<rcContourSet, void (*)(rcContourSet*)> contours(rcAllocContourSet(),
                                                                        rcFreeContourSet);
  const std::unique_ptr<rcPolyMesh, void (*)(rcPolyMesh*)> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
  const std::unique_ptr<rcPolyMeshDetail, void (*)(rcPolyMeshDetail*)> detail(rcAllocPolyMeshDetail(),
                                                                              rcFreePolyMeshDetail);
  rcCreateHeightfield(&context, *solid, size[0], size[1], low.data(), high.data(), cell, kRise);
  rcMarkWalkableTriangles(&context, 45.1F, points, count, indices.data(), static_cast<int>(areas.size()),
                          areas.data());
  rcRasterizeTriangles(&context, points, count, indices.data(), areas.data(), static_cast<int>(areas.size()),
                       *solid, climb);
  rcFilterLowHangingWalkableObstacles(&context, climb, *solid);
  rcFilterWalkableLowHeightSpans(&context, height, *solid);
  const bool is_built =
      rcBuildCompactHeightfield(&context, height, climb, *solid, *open) &&
      rcErodeWalkableArea(&context, static_cast<int>(std::lround(agent.radius / cell)), *open) &&
      rcBuildRegionsMonotone(&context, *open, 0, 0, 400) &&
      rcBuildContours(&context, *open, 1.3F, 0, *contours) &&
      rcBuildPolyMesh(&context, *contours, 6, *polygons) &&
      rcBuildPolyMeshDetail(&context, *polygons, *open, 6 * cell, kRise, *detail);
  if (!is_built) throw std::runtime_error("Recast failed");
  return detail->ntris;
}

void compare_with_recast(const std::string& name, SourceReader reader, const std::string& file) {
  Project project(std::move(reader));
  Report report;
  const WeldedMesh collision =
      Blueprint(project, project.open(file, report)->assets.at(0), report).build().collision;
  const int threads = thread_count();
  set_thread_count(1);
  std::size_t triangles = 0;
  const double ours = best_of(
      5, [&] { triangles = nav::build_navigation(nav::Ground(collision, {})).mesh.indices.size() / 3; });
  set_thread_count(threads);
  fmt::print("  {}: {:.1f} ms for {} triangles", name, ours, triangles);
  for (const float cell : {0.05F, 0.125F}) {
    int theirs = 0;
    const double time = best_of(3, [&] { theirs = recast(collision, cell); });
    fmt::print("; Recast at {} m takes {:.1f}x as long for {}", cell, time / ours, theirs);
  }
  fmt::print("\n");
}

}  // namespace

void navigation() {
  for (const std::string name : {"keep", "dungeon", "sanctum"})
    compare_with_recast(name, folder_reader(SOURCE_DIR "/recipes"), name + ".recipe");
  compare_with_recast("boxes, 102 x 102 cells", memory_reader(box_dungeon(102)), "main.recipe");
}

}  // namespace tilewright::bench
