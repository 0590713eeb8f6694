// From an assembly's volumes to chunks of triangles, one bin at a time.
#include <fmt/format.h>

#include <utility>

#include "geometry/level/assembly.hpp"
#include "geometry/mesh/from_patches.hpp"
#include "runtime/parallel.hpp"

namespace tilewright {
namespace {

using csg::Box;
using csg::kMetre;
using csg::Patch;
using csg::Volume;

/// `Lie` is the shift of a vertical face, and the orientation of a horizontal one.
enum LabelPart : std::uint8_t { Chunk, Worn, Lie, Floor };

/// Forward renderers light a mesh with this many lights and drop the rest.
constexpr std::size_t kLightsPerMesh = 8;

bool reaches(const Light& light, const Box& box) {
  const auto gap = [&](std::size_t axis) {
    return std::max({csg::metres(box.low[axis]) - light.position.at(axis),
                     light.position.at(axis) - csg::metres(box.high[axis]), 0.0});
  };
  return std::hypot(gap(0), gap(2)) < light.range;
}

/// Halves a region at cell borders until few enough lights reach each part. Each comes with whether it stays
/// crowded.
void divide_by_lights(const Box& region, std::vector<const Light*> lights,
                      std::vector<std::pair<Box, bool>>& parts) {
  std::erase_if(lights, [&](const Light* light) { return !reaches(*light, region); });
  const std::size_t axis = region.high[0] - region.low[0] >= region.high[2] - region.low[2] ? 0 : 2;
  const bool crowded = lights.size() > kLightsPerMesh;
  if (!crowded || region.high[axis] - region.low[axis] < 2 * kMetre) {
    parts.emplace_back(region, crowded);
    return;
  }
  Box first = region;
  Box second = region;
  first.high[axis] = second.low[axis] =
      csg::floor_divide((region.low[axis] + region.high[axis] + kMetre) / 2, kMetre) * kMetre;
  divide_by_lights(first, lights, parts);
  divide_by_lights(second, std::move(lights), parts);
}

std::vector<Mesh> mesh_bin(const csg::Stitcher& stitcher, std::span<const Patch> patches,
                           std::span<const Surface> surfaces) {
  std::vector<Mesh> meshes;
  std::vector<csg::Point> outline;
  std::vector<std::uint32_t> triangles;
  const csg::Label* previous = nullptr;
  for (const Patch& patch : patches) {
    const csg::Label& label = patch.label;
    const bool new_chunk = previous == nullptr || (*previous)[Chunk] != label[Chunk];
    if (new_chunk) meshes.emplace_back();
    if (new_chunk || (*previous)[Worn] != label[Worn])
      meshes.back().primitives.push_back({.surface = label[Worn]});
    previous = &label;
    stitcher.triangulate(patch, outline, triangles);
    Mapping mapping{.coverage = surfaces[label[Worn]].coverage, .floor = label[Floor]};
    if (axis_of(patch.side) == 1) {
      mapping.orientation.bits = label[Lie];
    } else {
      mapping.shift = label[Lie];
    }
    append_patch(meshes.back().primitives.back(), patch.side, mapping, outline, triangles);
  }
  for (Mesh& mesh : meshes) {
    for (Primitive& primitive : mesh.primitives) primitive.vertices.shrink_to_fit();
  }
  return meshes;
}

/// Keeps only the props that are placed and the surfaces that are worn.
void take_from_kit(const Kit& kit, Model& model) {
  std::map<int, int> props;
  for (PropInstance& instance : model.instances) {
    const auto [entry, added] = props.try_emplace(instance.prop, props.size());
    if (added) model.props.push_back(kit.props()[instance.prop]);
    instance.prop = entry->second;
  }
  std::map<int, int> surfaces;
  for (std::vector<Mesh>* meshes : {&model.chunks, &model.props}) {
    for (Mesh& mesh : *meshes) {
      for (Primitive& primitive : mesh.primitives) {
        const auto [entry, added] = surfaces.try_emplace(primitive.surface, surfaces.size());
        if (added) model.surfaces.push_back(kit.surfaces()[primitive.surface]);
        primitive.surface = entry->second;
      }
    }
  }
}

std::vector<std::vector<const Light*>> bin_lights(const csg::Bins& bins, std::span<const Light> lights) {
  constexpr std::size_t kPlenty = 4096;  // 16 for each cell, so the bin is divided as far as it goes anyway
  std::vector<std::vector<const Light*>> binned(bins.size());
  for (const Light& light : lights) {
    const csg::Point at{csg::snap(light.position[0]), 0, csg::snap(light.position[2])};
    if (light.intensity == 0) continue;
    bins.for_each_touching(Box{at, at}.grown(csg::snap(std::min(light.range, 2000.0))), [&](std::size_t bin) {
      if (binned[bin].size() < kPlenty) binned[bin].push_back(&light);
    });
  }
  return binned;
}

}  // namespace

std::vector<Patch> Assembly::patches_in(std::span<const Volume> volumes, const Box& region, int chunk,
                                        bool mix_variants) const {
  std::vector<Patch> patches;
  for (const csg::Face& face : csg::boundary(volumes, region, rock_)) {
    // An Add comes after any cut, and a cut after the host, so the later volume names the surface.
    const int owner = std::max(face.solid, face.air);
    const Lining& lining = linings_[volumes[owner].tag];
    const auto side = static_cast<std::size_t>(face.side);
    const int worn = lining.surface.at(side);
    if (worn == Lining::kOpen) continue;
    const Surface& surface = kit_.surfaces()[worn];
    const int period = surface.coverage[0] * (surface.mirrored ? 2 : 1);
    const bool vertical = axis_of(face.side) != 1;
    const Orientation orientation = face.side == csg::Side::Up ? lining.orientation : Orientation{};
    Patch patch{
        face.area,
        face.side,
        {chunk, worn, vertical ? (lining.shift.at(side) % period + period) % period : orientation.bits,
         vertical ? lining.floor : 0}};
    if (!mix_variants || surface.variants.empty()) {
      patches.push_back(patch);
      continue;
    }
    for (const auto& [area, pick] : split_into_repeats(
             face.area, face.side, {surface.coverage, lining.shift.at(side), lining.floor, orientation})) {
      const std::size_t variant = pick % (surface.variants.size() + 1);
      patch.area = area;
      patch.label[Worn] = variant == 0 ? worn : surface.variants[variant - 1];
      patches.push_back(patch);
    }
  }
  return csg::merge(std::move(patches));
}

std::vector<Mesh> Assembly::mesh_displaced(std::vector<Patch> patches) const {
  const auto is_flat = [this](const Patch& p) {
    return p.side != displaced_->side || p.label[Worn] != displaced_->surface ||
           p.area.low[axis_of(p.side)] != 0;
  };
  const auto raised = std::ranges::stable_partition(patches, is_flat);
  const std::vector<Patch> grid = split_into_grid(raised, displaced_->relief.grid);
  patches.erase(raised.begin(), raised.end());
  std::vector<csg::Point> corners;
  for (const std::span<const Patch> list : {std::span<const Patch>(patches), std::span(grid)}) {
    for (const Patch& patch : list) std::ranges::copy(corners_of(patch), std::back_inserter(corners));
  }
  const csg::Stitcher stitcher(std::move(corners));
  std::vector<Mesh> meshes = mesh_bin(stitcher, patches, kit_.surfaces());
  if (grid.empty()) return meshes;
  meshes.at(0)
      .primitives
      .emplace_back(
          mesh_relief(grid, stitcher, {kit_.surfaces()[displaced_->surface].coverage}, displaced_->relief))
      .surface = displaced_->surface;
  return meshes;
}

Assembly::Result Assembly::build(int chunk_side, const std::optional<Box>& core) const {
  const Box bounds = bounds_.value_or(Box{}).grown(rock_ ? 0 : 1);
  Result result{{.instances = instances_, .effects = effects_},
                csg::Bins(bounds, core.value_or(bounds), chunk_side * kMetre),
                {}};
  const csg::Bins& bins = result.bins;

  std::vector<std::vector<const Volume*>> binned(bins.size());
  std::int64_t entries = 0;
  for (const std::vector<Volume>* layer : {&hosts_, &cuts_, &adds_}) {
    for (const Volume& volume : *layer) {
      bins.for_each_touching(volume.box, [&](std::size_t bin) { binned[bin].push_back(&volume), ++entries; });
      if (entries > 16 * kMaxInstances) throw Error("its boxes span too many chunks");
    }
  }
  const auto lights =
      bin_lights(bins, chunk_side > 0 ? std::span(effects_.lights) : std::span<const Light>());

  std::vector<std::vector<Patch>> patches(bins.size());
  std::vector<std::vector<std::array<int, 2>>> crowded(bins.size());
  parallel_for(bins.size(), [&](std::size_t bin) {
    std::vector<Volume> volumes;
    for (const Volume* volume : std::exchange(binned[bin], {})) volumes.push_back(*volume);
    std::vector<std::pair<Box, bool>> parts;
    divide_by_lights(bins.region(bin), lights[bin], parts);
    for (std::size_t part = 0; part < parts.size(); ++part) {
      const std::vector<Patch> found =
          patches_in(volumes, parts[part].first, static_cast<int>(part), chunk_side > 0);
      const csg::Point& corner = parts[part].first.low;
      if (parts[part].second && !found.empty())
        crowded[bin].push_back({csg::floor_divide(corner[0], kMetre), csg::floor_divide(corner[2], kMetre)});
      patches[bin].insert(patches[bin].end(), found.begin(), found.end());
    }
  });

  std::vector<std::vector<Mesh>> meshes(bins.size());
  parallel_for(bins.size(), [&](std::size_t bin) {
    meshes[bin] = displaced_ ? mesh_displaced(patches[bin])
                             : mesh_bin(bins.stitcher(bin, patches), patches[bin], kit_.surfaces());
  });
  for (std::vector<Mesh>& of_bin : meshes) {
    for (Mesh& mesh : of_bin) {
      mesh.name = fmt::format("Chunk{}", result.model.chunks.size());
      result.model.chunks.push_back(std::move(mesh));
    }
  }
  for (const auto& cells : crowded) std::ranges::copy(cells, std::back_inserter(result.model.crowded));
  take_from_kit(kit_, result.model);

  if (chunk_side == 0) return result;
  parallel_for(bins.size(), [&](std::size_t bin) {
    for (Patch& patch : patches[bin]) patch.label = {};
    patches[bin] = csg::merge(std::move(patches[bin]));
  });
  result.outline = std::move(patches);
  return result;
}

}  // namespace tilewright
