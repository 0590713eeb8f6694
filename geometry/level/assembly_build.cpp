// From an assembly's boundary to chunks of triangles, one bin at a time.
#include <fmt/format.h>

#include <utility>

#include "geometry/level/instances.hpp"
#include "geometry/level/light_budget.hpp"
#include "geometry/level/part_meshes.hpp"
#include "geometry/level/shells.hpp"
#include "geometry/level/sketch.hpp"
#include "geometry/mesh/from_faces.hpp"
#include "geometry/mesh/relief.hpp"
#include "runtime/large.hpp"
#include "runtime/parallel.hpp"

namespace tilewright {
namespace {

/// Gives the faces of one bin their vertices.
class BinMesher {
 public:
  BinMesher(const Dresser& dresser, int steps_per_metre)
      : dresser_(dresser), steps_per_metre_(steps_per_metre) {}

  void add(const csg::PlanarFace& face) {
    const Mapping mapping = dresser_.mapping_of(face.label, face.normal);
    if (face.chart.index >= 0) {
      Part& part = part_for(face.label);
      append_face(part.primitive, face, steps_per_metre_, mapping,
                  dresser_.chart_of(face.chart, face.label, face.normal));
      part.has_charts = true;
    } else if (dresser_.is_displaced(face.label, face.normal,
                                     face.points[0][axis_of(csg::nearest_side(face.normal))] == 0)) {
      reliefs_[mapping.clamped ? repeat_at(face, steps_per_metre_, mapping) : std::array<double, 2>{}]
          .push_back(face);
    } else {
      append_face(part_for(face.label).primitive, face, steps_per_metre_, mapping);
    }
  }

  /// Takes in the faces that came after its own.
  void add(std::span<BinMesher> blocks) {
    std::map<std::pair<int, int>, std::pair<std::size_t, std::size_t>> sizes;
    for (const BinMesher& block : blocks) {
      for (const auto& [key, part] : block.parts_) {
        sizes[key].first += part.primitive.vertices.size();
        sizes[key].second += part.primitive.indices.size();
      }
    }
    for (const auto& [key, size] : sizes) {
      Primitive& all = parts_[key].primitive;
      reserve_large(all.vertices, all.vertices.size() + size.first);
      reserve_large(all.indices, all.indices.size() + size.second);
    }
    for (BinMesher& block : blocks) add_block(std::move(block));
  }

  void add_block(BinMesher later) {
    for (auto& [key, part] : later.parts_) {
      append(parts_[key].primitive, part.primitive);
    }
    for (auto& [repeat, faces] : later.reliefs_)
      std::ranges::move(faces, std::back_inserter(reliefs_[repeat]));
  }

  void add(int chunk, const Mesh& scenery) {
    for (const Primitive& primitive : scenery.primitives)
      append(parts_[{chunk, primitive.surface}].primitive, primitive);
  }

  void share_smooth_vertices() {
    for (auto& [key, part] : parts_) {
      if (part.has_charts) share_vertices(part.primitive);
    }
  }

  /// A mesh for each chunk, with a primitive for each surface.
  std::vector<Mesh> meshes(const std::optional<AssemblyContents::Displaced>& displaced) && {
    std::vector<Mesh> meshes;
    int chunk = -1;
    for (auto& [key, part] : parts_) {
      if (std::exchange(chunk, key.first) != key.first) meshes.emplace_back();
      part.primitive.surface = key.second;
      part.primitive.vertices.shrink_to_fit();
      meshes.back().primitives.push_back(std::move(part.primitive));
    }
    for (const auto& [repeat, grid] : reliefs_) {
      const Mapping mapping = dresser_.mapping_of(grid[0].label, grid[0].normal);
      meshes.at(0)
          .primitives.emplace_back(mesh_relief(grid, steps_per_metre_, mapping, displaced->relief))
          .surface = displaced->surface;
    }
    return meshes;
  }

 private:
  struct Part {
    Primitive primitive;
    bool has_charts = false;
  };

  Part& part_for(const csg::Label& label) { return parts_[{label.chunk, label.surface}]; }

  const Dresser& dresser_;
  int steps_per_metre_;
  std::map<std::pair<int, int>, Part> parts_;                              // by chunk and surface
  std::map<std::array<double, 2>, std::vector<csg::PlanarFace>> reliefs_;  // by the image's repeat
};

BinMesher mesh_bin(const Dresser& dresser, const csg::Shell& shell, std::size_t bin) {
  constexpr std::size_t kInBlock = 2048;
  BinMesher mesher(dresser, shell.steps_per_metre);
  shell.for_each_patch(bin, [&mesher](const csg::PlanarFace& face) { mesher.add(face); });
  const std::span<const csg::PlanarFace> faces = shell.faces[bin];
  std::vector<BinMesher> blocks((faces.size() + kInBlock - 1) / kInBlock,
                                BinMesher(dresser, shell.steps_per_metre));
  parallel_blocks(faces.size(), kInBlock, [&](std::size_t first, std::size_t end) {
    for (const csg::PlanarFace& face : faces.subspan(first, end - first)) blocks[first / kInBlock].add(face);
    blocks[first / kInBlock].share_smooth_vertices();
  });
  mesher.add(blocks);
  return mesher;
}

csg::Bins bins_of(const AssemblyContents& contents, int chunk_side, const std::optional<csg::Box>& core) {
  csg::Box bounds = contents.bounds.value_or(csg::Box{}).grown(contents.rock ? 0 : 1);
  // Corners on a region's border cost more, and most of a level's are on its floor or its ceiling.
  --bounds.low[1];
  ++bounds.high[1];
  return {bounds, core.value_or(bounds), chunk_side * csg::kMetre};
}

/// Keeps only the props and the shapes that are placed, and the surfaces that are worn.
void take_from_kit(const Kit& kit, std::span<const Mesh> shapes, Model& model) {
  std::map<std::pair<bool, int>, int> props;
  for (PropInstance& instance : model.instances) {
    const bool is_prop = instance.part == PropInstance::kProp;
    const auto [entry, added] = props.try_emplace({is_prop, instance.prop}, props.size());
    if (added) model.props.push_back(is_prop ? kit.props()[instance.prop] : shapes[instance.prop]);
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

Assembly::Result Assembly::build(int chunk_side, const std::optional<csg::Box>& core, bool divide_lit) const {
  const AssemblyContents& contents = *contents_;
  const csg::Bins bins = bins_of(contents, chunk_side, core);
  const Chunks chunks = divide_by_lights(
      bins, divide_lit ? std::span(contents.effects.lights) : std::span<const Light>(), contents.elevations);
  const Dresser dresser(contents, kit_.surfaces(), chunk_side > 0);
  csg::Shell shell = [&] {
    const Portion step(0.55);
    return drawn_shell(contents, bins, chunks, dresser);
  }();

  Result result{
      {.instances = contents.instances, .parts = collide_parts(kit_, contents), .effects = contents.effects}};
  const PartMeshes parts = mesh_parts(kit_, contents);
  std::vector<std::vector<const PropInstance*>> merged(bins.size());
  for (const PropInstance& copy : contents.part_copies) {
    if (copy.part == PropInstance::kScenery && parts.is_merged[copy.prop]) {
      const csg::Point at = csg::snap(copy.position);
      merged[bins.holding(at[0], at[2])].push_back(&copy);
    } else if (!parts.shapes[copy.prop].primitives.empty()) {
      result.model.instances.push_back(copy);
    }
  }

  std::vector<std::vector<Mesh>> meshes(bins.size());
  parallel_for(bins.size(), [&](std::size_t bin) {
    BinMesher mesher = mesh_bin(dresser, shell, bin);
    shell.faces[bin] = std::vector<csg::PlanarFace>();
    for (const PropInstance* copy : merged[bin])
      mesher.add(chunk_at(chunks[bin], csg::snap(copy->position)),
                 transformed(parts.shapes[copy->prop], *copy));
    meshes[bin] = std::move(mesher).meshes(contents.displaced);
  });
  for (std::vector<Mesh>& of_bin : meshes) {
    for (Mesh& mesh : of_bin) {
      mesh.name = fmt::format("Chunk{}", result.model.chunks.size());
      result.model.chunks.push_back(std::move(mesh));
    }
  }

  take_from_kit(kit_, parts.shapes, result.model);
  return result;
}

Sketch Assembly::sketch(int chunk_side, const csg::Box& core, const std::set<std::string>& held,
                        ShapeMemory& memory) const {
  const AssemblyContents& contents = *contents_;
  const csg::Bins bins = bins_of(contents, chunk_side, core);
  Sketch sketch{{.instances = contents.instances, .parts = contents.parts, .effects = contents.effects},
                keys_of_bins(contents, bins)};
  Chunks chunks(bins.size());
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    if (!held.contains(sketch.chunks[bin])) chunks[bin] = {bins.region(bin)};
  }
  const Dresser dresser(contents, kit_.surfaces(), true);
  const csg::Shell shell = drawn_shell(contents, bins, chunks, dresser);
  std::vector<std::vector<Mesh>> meshes(bins.size());
  parallel_for(bins.size(), [&](std::size_t bin) {
    if (!chunks[bin].empty()) meshes[bin] = mesh_bin(dresser, shell, bin).meshes(std::nullopt);
  });
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    for (Mesh& mesh : meshes[bin])
      sketch.model.chunks.emplace_back(std::move(mesh)).name = sketch.chunks[bin];
  }

  const std::vector<Mesh> shapes = memory.meshes_of(kit_, contents);
  std::ranges::copy_if(contents.part_copies, std::back_inserter(sketch.model.instances),
                       [&shapes](const PropInstance& copy) { return !shapes[copy.prop].primitives.empty(); });
  take_from_kit(kit_, shapes, sketch.model);
  return sketch;
}

Assembly::Colliders Assembly::collide(int chunk_side, const std::optional<csg::Box>& core) const {
  const csg::Shell shell = [&] {
    const Portion step(0.6);
    return collision_shell(*contents_, bins_of(*contents_, chunk_side, core));
  }();
  return {weld(shell), collide_parts(kit_, *contents_)};
}

void Assembly::check_limits(int chunk_side, const csg::Box& core) const {
  const csg::Bins bins = bins_of(*contents_, chunk_side, core);
  drawn_shell(*contents_, bins, divide_by_lights(bins, {}, {}), Dresser(*contents_, kit_.surfaces(), true));
}

}  // namespace tilewright
