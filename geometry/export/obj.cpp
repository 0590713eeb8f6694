#include "geometry/export/obj.hpp"

#include <fmt/format.h>

#include <cmath>
#include <ostream>
#include <set>

#include "geometry/export/gameplay_meshes.hpp"
#include "geometry/kit/tile_model.hpp"
#include "geometry/level/instances.hpp"

namespace tilewright {
namespace {

template <class... Arguments>
void put(std::ostream& out, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
  fmt::memory_buffer text;
  fmt::format_to(std::back_inserter(text), format, std::forward<Arguments>(arguments)...);
  out.write(text.data(), static_cast<std::streamsize>(text.size()));
}

std::vector<std::string> material_names(const Model& model) {
  std::set<std::string> taken;
  std::vector<std::string> names;
  for (const Surface& surface : model.surfaces) {
    names.push_back(obj_word(surface.name));
    while (!taken.insert(names.back()).second) names.back() += '_';
  }
  return names;
}

/// Writes each distinct line once, so that importers see one connected surface.
template <std::size_t kSize>
class Pool {
 public:
  Pool(std::ostream& out, std::string_view keyword, std::size_t& count)
      : out_(out), keyword_(keyword), count_(count) {}

  std::size_t number(const std::array<float, kSize>& value) {
    const auto [entry, added] = known_.try_emplace(value, count_ + 1);
    if (added) {
      put(out_, "{} {}\n", keyword_, fmt::join(value, " "));
      ++count_;
    }
    return entry->second;
  }
  void start_object() { known_.clear(); }

 private:
  std::ostream& out_;
  std::string_view keyword_;
  std::map<std::array<float, kSize>, std::size_t> known_;
  std::size_t& count_;  // of all the lines with that keyword
};

class ObjWriter {
 public:
  ObjWriter(std::ostream& out, const Model& model, std::span<const SurfaceMaps> maps)
      : out_(out), materials_(material_names(model)), maps_(maps) {}

  void add(const Mesh& mesh, std::string_view name) {
    put(out_, "o {}\n", obj_word(name));
    positions_.start_object();
    coloured_.start_object();
    uvs_.start_object();
    normals_.start_object();
    for (const Primitive& primitive : mesh.primitives) {
      std::vector<std::string> corners;
      const float scale = !maps_.empty() && maps_[primitive.surface].unfolded ? 0.5F : 1;
      for (const Vertex& vertex : primitive.vertices) {
        const std::array numbers{position_number(primitive, corners.size()),
                                 uvs_.number({vertex.uv[0] * scale, 1 - vertex.uv[1] * scale}),
                                 normals_.number(vertex.normal)};
        corners.push_back(fmt::format("{}", fmt::join(numbers, "/")));
      }
      put(out_, "usemtl {}\n", materials_[primitive.surface]);
      for (auto rest = std::span(primitive.indices); !rest.empty(); rest = rest.subspan(3)) {
        put(out_, "f {} {} {}\n", corners[rest[0]], corners[rest[1]], corners[rest[2]]);
      }
    }
  }

 private:
  std::size_t position_number(const Primitive& primitive, std::size_t vertex) {
    const Float3& p = primitive.vertices[vertex].position;
    if (primitive.colours.empty()) return positions_.number(p);
    const auto encoded = [&](std::size_t c) {
      return static_cast<float>(linear_to_srgb(primitive.colours[vertex].at(c)));
    };
    return coloured_.number({p[0], p[1], p[2], encoded(0), encoded(1), encoded(2)});
  }

  std::ostream& out_;
  std::vector<std::string> materials_;
  std::span<const SurfaceMaps> maps_;
  std::array<std::size_t, 3> counts_{};
  Pool<3> positions_{out_, "v", counts_[0]};
  Pool<6> coloured_{out_, "v", counts_[0]};
  Pool<2> uvs_{out_, "vt", counts_[1]};
  Pool<3> normals_{out_, "vn", counts_[2]};
};

/// `written` counts the vertices of the file so far.
void write_plain(std::ostream& out, const WeldedMesh& mesh, const Part* part, std::size_t& written) {
  if (part != nullptr) put(out, "o {}\n", obj_word(part->name));
  for (const Float3& position : mesh.positions) put(out, "v {}\n", fmt::join(position, " "));
  const std::size_t first = std::exchange(written, written + mesh.positions.size()) + 1;
  for (auto rest = std::span(mesh.indices); !rest.empty(); rest = rest.subspan(3))
    put(out, "f {} {} {}\n", rest[0] + first, rest[1] + first, rest[2] + first);
}

void write_material(std::ostream& out, const Surface& surface, const SurfaceMaps& maps, MtlDialect dialect) {
  const auto map = [&](std::string_view keyword, Usage usage) {
    // A mesh of ours never samples a clamped image past its edge, but a prop's may.
    const bool clamps = !surface.asset && surface.wrap == Wrap::Clamp && dialect == MtlDialect::Pbr;
    if (const auto found = maps.files.find(usage); found != maps.files.end())
      put(out, "{} {}{}{}\n", keyword, clamps ? "-clamp on " : "", found->second.starts_with('-') ? "./" : "",
          found->second);
  };
  const double roughness = surface.roughness * maps.roughness;
  const double metallic = surface.metallic_factor(maps.has_orm) * maps.metallic;
  const bool has_metal_map = maps.files.contains(Usage::Metalness);
  double opacity = surface.colour[3];
  double specular = 0.5;  // Blender's value for the 4% that a dielectric reflects
  if (dialect == MtlDialect::Three)
    specular = has_metal_map ? 1 : linear_to_srgb(std::lerp(0.04, 1, metallic));
  if (dialect == MtlDialect::Godot) specular = has_metal_map ? 1 : metallic;
  if (dialect == MtlDialect::Godot && maps.alpha != Alpha::Opaque) opacity = std::min(opacity, 0.98);
  put(out, "Ns {0:g}\nKd {1:g}\nKs {2:g} {2:g} {2:g}\nKe {3:g}\nd {4:g}\nillum 2\nPr {5:g}\nPm {6:g}\n",
      1000 * (1 - roughness) * (1 - roughness), fmt::join(std::span(surface.colour).first(3), " "), specular,
      fmt::join(surface.emission_factor(maps.files.contains(Usage::Emissive)), " "), opacity, roughness,
      metallic);
  map("map_Kd", Usage::BaseColor);
  map("map_d", Usage::Opacity);
  map("map_Ke", Usage::Emissive);
  map("norm", Usage::Normal);
  // Without `-bm`, Blender 3.4 gives the normal map a strength of 0.
  if (dialect != MtlDialect::Three)
    map(dialect == MtlDialect::Godot ? "map_bump" : "map_Bump -bm 1", Usage::Normal);
  map(dialect == MtlDialect::Godot ? "map_Ns" : "map_Pr", Usage::Roughness);
  map(dialect == MtlDialect::Pbr ? "map_Pm" : "map_Ks", Usage::Metalness);
}

}  // namespace

std::string obj_word(std::string_view name) {
  std::string word(name);
  std::ranges::replace_if(word, [](unsigned char c) { return c <= ' ' || c == '#' || c == '\\'; }, '_');
  if (word.empty() || word.starts_with('-')) word.insert(word.begin(), '_');
  return word;
}

void write_obj(std::ostream& out, const Model& model, std::string_view mtl_file,
               std::span<const SurfaceMaps> maps) {
  std::int64_t copied = 0;
  for (const PropInstance& instance : model.instances) copied += model.props[instance.prop].triangle_count();
  if (copied > kMaxTriangles)
    throw Error(
        model.name +
        ": an OBJ holds each copy of a prop, and these have more than 24 million triangles; a GLB holds one");
  put(out, "mtllib {}\n", mtl_file);
  ObjWriter writer(out, model, maps);
  for (const Mesh& chunk : model.chunks) writer.add(chunk, !model.is_level() ? model.name : chunk.name);
  for (std::size_t i = 0; i < model.instances.size(); ++i) {
    const PropInstance& instance = model.instances[i];
    const Mesh& prop = model.props[instance.prop];
    writer.add(transformed(prop, instance),
               instance.part >= 0 ? instance.name : fmt::format("{}_{}", prop.name, i + 1));
  }
}

void write_obj(std::ostream& out, const WeldedMesh& mesh) {
  std::size_t written = 0;
  write_plain(out, mesh, nullptr, written);
}

void write_collision_obj(std::ostream& out, const Model& level) {
  std::size_t written = 0;
  write_plain(out, level.collision, nullptr, written);
  for (const Part& part : level.parts) {
    if (part.collider) write_plain(out, transformed(*part.collider, part), &part, written);
  }
}

void write_navigation_obj(std::ostream& out, const Model& level) {
  for (std::size_t written = 0; const auto& [gate, mesh] : navigation_pieces(level))
    write_plain(out, mesh, gate, written);
}

void write_mtl(std::ostream& out, const Model& model, std::span<const SurfaceMaps> maps,
               const Target& target) {
  const std::vector<std::string> names = material_names(model);
  for (std::size_t i = 0; i < names.size(); ++i) {
    put(out, "newmtl {}\n", names[i]);
    write_material(out, model.surfaces[i], maps[i], target.mtl);
    put(out, "\n");
  }
}

}  // namespace tilewright
