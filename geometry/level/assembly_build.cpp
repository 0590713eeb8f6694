// From an assembly's volumes to chunks of triangles, one bin at a time.
#include <fmt/format.h>

#include <utility>

#include "geometry/csg/boundary.hpp"
#include "geometry/level/assembly.hpp"
#include "geometry/level/light_budget.hpp"
#include "geometry/level/outline.hpp"
#include "geometry/mesh/from_patches.hpp"
#include "geometry/mesh/relief.hpp"
#include "runtime/parallel.hpp"

namespace tilewright {
namespace {

using csg::Box;
using csg::kMetre;
using csg::Patch;
using csg::Volume;

Mapping mapping_of(const Patch& patch, std::span<const Surface> surfaces) {
  const Surface& surface = surfaces[patch.label.surface];
  Mapping mapping{
      .coverage = surface.coverage, .floor = patch.label.floor, .clamped = surface.wrap == Wrap::Clamp};
  if (axis_of(patch.side) == 1) {
    mapping.orientation.bits = patch.label.alignment;
  } else {
    mapping.shift = patch.label.alignment;
  }
  return mapping;
}

/// The least shift that lays the image in the same way, so that more faces merge.
int least_shift(int shift, const Surface& surface) {
  const double metres = surface.coverage[0] * (surface.wrap == Wrap::Mirror ? 2 : 1);
  const auto period = static_cast<int>(metres);
  return period == metres ? (shift % period + period) % period : shift;
}

/// A clamping sampler shows its image once, so each repeat of it gets a face of its own.
std::vector<Patch> split_clamped(const std::vector<Patch>& patches, std::span<const Surface> surfaces) {
  std::vector<Patch> result;
  result.reserve(patches.size());
  for (const Patch& patch : patches) {
    const Mapping mapping = mapping_of(patch, surfaces);
    if (!mapping.clamped) {
      result.push_back(patch);
      continue;
    }
    for (const auto& [area, hash] : split_into_repeats(patch.area, patch.side, mapping))
      result.push_back({area, patch.side, patch.label});
  }
  return result;
}

std::vector<Mesh> mesh_bin(const csg::Stitcher& stitcher, std::span<const Patch> patches,
                           std::span<const Surface> surfaces) {
  std::vector<Mesh> meshes;
  std::vector<csg::Point> outline;
  std::vector<std::uint32_t> triangles;
  const csg::Label* previous = nullptr;
  for (const Patch& patch : patches) {
    const csg::Label& label = patch.label;
    const bool new_chunk = previous == nullptr || previous->chunk != label.chunk;
    if (new_chunk) meshes.emplace_back();
    if (new_chunk || previous->surface != label.surface)
      meshes.back().primitives.push_back({.surface = label.surface});
    previous = &label;
    stitcher.triangulate(patch, outline, triangles);
    append_patch(meshes.back().primitives.back(), patch.side, mapping_of(patch, surfaces), outline,
                 triangles);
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

    const bool vertical = axis_of(face.side) != 1;
    const Orientation orientation = face.side == csg::Side::Up ? lining.orientation : Orientation{};
    Patch patch{face.area,
                face.side,
                {chunk, worn, vertical ? least_shift(lining.shift.at(side), surface) : orientation.bits,
                 vertical ? lining.floor : 0}};
    if (!mix_variants || surface.variants.empty()) {
      patches.push_back(patch);
      continue;
    }
    for (const auto& [area, pick] : split_into_repeats(
             face.area, face.side, {surface.coverage, lining.shift.at(side), lining.floor, orientation})) {
      const std::size_t variant = pick % (surface.variants.size() + 1);
      patch.area = area;
      patch.label.surface = variant == 0 ? worn : surface.variants[variant - 1];
      patches.push_back(patch);
    }
  }
  return split_clamped(csg::merge(std::move(patches)), kit_.surfaces());
}

std::vector<Mesh> Assembly::mesh_displaced(std::vector<Patch> patches) const {
  const auto is_flat = [this](const Patch& p) {
    return p.side != displaced_->side || p.label.surface != displaced_->surface ||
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
  const Surface& surface = kit_.surfaces()[displaced_->surface];
  const Mapping mapping{.coverage = surface.coverage, .clamped = surface.wrap == Wrap::Clamp};
  std::map<std::array<double, 2>, std::vector<Patch>> sheets;
  for (const Patch& patch : grid)
    sheets[mapping.clamped ? repeat_at(patch.area, patch.side, mapping) : std::array<double, 2>{}].push_back(
        patch);
  for (const auto& [repeat, sheet] : sheets)
    meshes.at(0).primitives.emplace_back(mesh_relief(sheet, stitcher, mapping, displaced_->relief)).surface =
        displaced_->surface;
  return meshes;
}

Assembly::Result Assembly::build(int chunk_side, const std::optional<Box>& core, bool divide_lit) const {
  const Box bounds = bounds_.value_or(Box{}).grown(rock_ ? 0 : 1);
  Result result{{.instances = instances_, .effects = effects_}};
  const csg::Bins bins(bounds, core.value_or(bounds), chunk_side * kMetre);

  std::vector<std::vector<const Volume*>> binned(bins.size());
  std::int64_t entries = 0;
  for (const std::vector<Volume>* layer : {&hosts_, &cuts_, &adds_}) {
    for (const Volume& volume : *layer) {
      bins.for_each_touching(volume.box, [&](std::size_t bin) {
        binned[bin].push_back(&volume);
        ++entries;
      });
      if (entries > 16 * kMaxInstances) throw Error("its boxes span too many chunks");
    }
  }
  const auto lights = bin_lights(bins, divide_lit ? std::span(effects_.lights) : std::span<const Light>());

  std::vector<std::vector<Patch>> patches(bins.size());
  parallel_for(bins.size(), 0.4, [&](std::size_t bin) {
    std::vector<Volume> volumes;
    volumes.reserve(binned[bin].size());
    for (const Volume* volume : binned[bin]) volumes.push_back(*volume);
    binned[bin] = std::vector<const Volume*>();
    const std::vector<Box> parts = divide_by_lights(bins.region(bin), lights[bin]);
    for (std::size_t part = 0; part < parts.size(); ++part) {
      const std::vector<Patch> found =
          patches_in(volumes, parts[part], static_cast<int>(part), chunk_side > 0);
      patches[bin].insert(patches[bin].end(), found.begin(), found.end());
    }
  });

  std::vector<std::vector<Mesh>> meshes(bins.size());
  parallel_for(bins.size(), 0.4, [&](std::size_t bin) {
    meshes[bin] = displaced_ ? mesh_displaced(patches[bin])
                             : mesh_bin(bins.stitcher(bin, patches), patches[bin], kit_.surfaces());
  });
  for (std::vector<Mesh>& of_bin : meshes) {
    for (Mesh& mesh : of_bin) {
      mesh.name = fmt::format("Chunk{}", result.model.chunks.size());
      result.model.chunks.push_back(std::move(mesh));
    }
  }

  take_from_kit(kit_, result.model);

  if (chunk_side == 0) return result;
  parallel_for(bins.size(), [&](std::size_t bin) {
    for (Patch& patch : patches[bin]) patch.label = {};
    patches[bin] = csg::merge(std::move(patches[bin]));
  });
  result.outline = std::make_shared<const Outline>(Outline{bins, std::move(patches)});
  return result;
}

}  // namespace tilewright
