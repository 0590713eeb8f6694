#include "geometry/level/part_meshes.hpp"

#include <algorithm>
#include <numeric>

#include "geometry/level/instances.hpp"
#include "runtime/parallel.hpp"

namespace tilewright {
namespace {

Assembly assembly_of(const Kit& kit, const AssemblyContents::PartShape& shape) {
  Assembly assembly(kit, Assembly::Space::Air);
  assembly.place(*shape.body, shape.placement);
  return assembly;
}

}  // namespace

Mesh mesh_of(const Kit& kit, const AssemblyContents::PartShape& shape) {
  Model model = assembly_of(kit, shape).build().model;
  Mesh mesh = model.chunks.empty() ? Mesh() : std::move(model.chunks[0]);
  for (const PropInstance& instance : model.instances)
    append(mesh, transformed(model.props[instance.prop], instance));
  for (Primitive& primitive : mesh.primitives) primitive.surface = model.surfaces[primitive.surface].index;
  return mesh;
}

PartMeshes mesh_parts(const Kit& kit, const AssemblyContents& contents) {
  constexpr std::int64_t kMostRepeatedTriangles = 100'000;
  const std::size_t count = contents.shapes.size();
  PartMeshes meshes{std::vector<Mesh>(count), std::vector<bool>(count)};
  parallel_for(count, 0,
               [&](std::size_t shape) { meshes.shapes[shape] = mesh_of(kit, contents.shapes[shape]); });

  std::vector<std::int64_t> costs(count, -1);
  for (const PropInstance& copy : contents.part_copies) {
    if (meshes.shapes[copy.prop].name.empty()) meshes.shapes[copy.prop].name = copy.name;
    if (copy.part == PropInstance::kScenery) ++costs[copy.prop];
  }
  for (std::size_t shape = 0; shape < count; ++shape)
    costs[shape] = std::max<std::int64_t>(costs[shape], 0) * meshes.shapes[shape].triangle_count();
  std::vector<std::size_t> order(count);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&costs](std::size_t shape) { return costs[shape]; });
  for (std::int64_t spent = 0; const std::size_t shape : order) {
    spent += costs[shape];
    meshes.is_merged[shape] = spent <= kMostRepeatedTriangles;
  }
  return meshes;
}

std::vector<Part> collide_parts(const Kit& kit, const AssemblyContents& contents) {
  std::vector<Part> parts = contents.parts;
  std::vector<std::shared_ptr<const WeldedMesh>> colliders(contents.shapes.size());
  for (const PropInstance& copy : contents.part_copies) {
    if (copy.part < 0) continue;
    std::shared_ptr<const WeldedMesh>& collider = colliders[copy.prop];
    if (!collider)
      collider =
          std::make_shared<const WeldedMesh>(assembly_of(kit, contents.shapes[copy.prop]).collide().level);
    if (!collider->indices.empty()) parts[copy.part].collider = collider;
  }
  return parts;
}

}  // namespace tilewright
