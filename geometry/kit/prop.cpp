#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <Eigen/Geometry>
#include <sstream>

#include "geometry/kit/check_obj.hpp"
#include "geometry/kit/kit.hpp"
#include "grammar/text.hpp"
#include "runtime/codec/decode.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;
using Eigen::Vector2d;
using Eigen::Vector3d;

constexpr std::size_t kMaxObjBytes = std::size_t{256} << 20;

std::string beside(const std::string& owner, std::string name) {
  std::ranges::replace(name, '\\', '/');
  return join_path(fs::path(owner).parent_path().string(), name);
}

/// Reads a file that an OBJ or MTL names, through the project so that it stays inside the root.
std::string read_beside(const std::string& owner, const std::string& name, Kit& kit) {
  const std::string path = beside(owner, name);
  kit.report().dependencies.insert(path);
  std::optional<std::string> bytes = kit.project().reader().read("", path, kMaxObjBytes);
  if (!bytes) throw Error(fmt::format("there is no file '{}'", path));
  if (bytes->size() > kMaxObjBytes) throw Error(fmt::format("'{}' is larger than 256 MiB", path));
  return std::move(*bytes);
}

/// tinyobjloader takes all of a name after `newmtl`, but only its first word after `usemtl`.
std::string as_one_word(std::string name) {
  std::ranges::replace_if(name, [](char c) { return c == ' ' || c == '\t'; }, '\x1f');
  return name;
}

class MtlReader : public tinyobj::MaterialReader {
 public:
  MtlReader(std::string obj, Kit& kit) : obj_(std::move(obj)), kit_(kit) {}

  bool operator()(const std::string& name, std::vector<tinyobj::material_t>* materials,
                  std::map<std::string, int>* by_name, std::string* warning, std::string* error) override {
    const Source text(kit_.project().reader().prefix + beside(obj_, name), read_beside(obj_, name, kit_));
    check_mtl(text, kit_.report().diagnostics);
    was_asked_ = true;
    std::istringstream stream{std::string(text.text())};
    const std::size_t known = materials->size();
    tinyobj::LoadMtl(by_name, materials, &stream, warning, error);
    for (tinyobj::material_t& material : std::span(*materials).subspan(known)) {
      by_name->emplace(as_one_word(material.name), &material - materials->data());
      if (!material.diffuse_texname.empty())
        material.diffuse_texname = (fs::path(name).parent_path() / material.diffuse_texname).string();
    }
    return true;
  }

  [[nodiscard]] bool was_asked() const { return was_asked_; }

 private:
  std::string obj_;
  Kit& kit_;
  bool was_asked_ = false;
};

Surface surface_of(const tinyobj::material_t& material, const std::string& obj, Kit& kit) {
  const auto unit = [](float value) { return value > 0 ? std::min(1.0, double{value}) : 0.0; };
  Surface surface{.name = printable(fmt::format("{}#{}", obj, material.name))};
  surface.colour = {unit(material.diffuse[0]), unit(material.diffuse[1]), unit(material.diffuse[2]),
                    unit(material.dissolve)};
  surface.emission = {unit(material.emission[0]), unit(material.emission[1]), unit(material.emission[2])};
  // Blender writes Ns as 1000 (1 - roughness)^2.
  surface.roughness =
      material.roughness > 0 ? unit(material.roughness) : 1 - std::sqrt(unit(material.shininess / 1000));
  surface.metallic = unit(material.metallic);
  if (!material.diffuse_texname.empty()) {
    surface.colour_image = read_beside(obj, material.diffuse_texname, kit);
    decode_image(surface.colour_image);
    surface.colour = {1, 1, 1, surface.colour[3]};
  }
  return surface;
}

/// Gathers triangles into a primitive, sharing vertices and averaging their tangents.
class PrimitiveBuilder {
 public:
  void add(const tinyobj::attrib_t& data, std::span<const tinyobj::index_t, 3> corners) {
    const auto triple = [](const std::vector<float>& list, int index) -> Vector3d {
      return Eigen::Map<const Eigen::Vector3f>(&list[3 * static_cast<std::size_t>(index)]).cast<double>();
    };
    std::array<Vector3d, 3> points;
    for (std::size_t i = 0; i < 3; ++i) points[i] = triple(data.vertices, corners[i].vertex_index);
    const Vector3d cross = (points[1] - points[0]).cross(points[2] - points[0]);
    if (cross.squaredNorm() == 0) return;
    const Vector3d flat = cross.normalized();
    const Vector3d right =
        std::abs(flat.y()) > 0.99 ? Vector3d::UnitX() : Vector3d::UnitY().cross(flat).normalized();

    std::array<Vector2d, 3> uv;
    for (std::size_t i = 0; i < 3; ++i) {
      const std::ptrdiff_t at = 2 * std::ptrdiff_t{corners[i].texcoord_index};
      // A face with no UVs gets an upright projection, one repeat to the metre.
      uv[i] = at >= 0 ? Vector2d(data.texcoords[at], 1 - data.texcoords[at + 1])
                      : Vector2d(points[i].dot(right), 1 - points[i].dot(flat.cross(right)));
    }
    const Vector2d a = uv[1] - uv[0];
    const Vector2d b = uv[2] - uv[0];
    const double winding = a.x() * b.y() - a.y() * b.x();
    const Vector3d along_u =
        ((points[1] - points[0]) * b.y() - (points[2] - points[0]) * a.y()) * (winding < 0 ? -1 : 1);
    for (std::size_t i = 0; i < 3; ++i) {
      const Vector3d given =
          corners[i].normal_index >= 0 ? triple(data.normals, corners[i].normal_index) : Vector3d::Zero();
      add_corner(points[i], given.squaredNorm() > 0 ? given.normalized() : flat, uv[i], along_u.normalized(),
                 winding > 0 ? -1 : 1);
    }
  }

  Primitive finish(int surface) {
    for (std::size_t i = 0; i < tangents_.size(); ++i) {
      Vertex& vertex = primitive_.vertices[i];
      const Vector3d normal = Eigen::Map<Eigen::Vector3f>(vertex.normal.data()).cast<double>();
      const Vector3d tangent = tangents_[i] - normal * normal.dot(tangents_[i]);
      Eigen::Map<Eigen::Vector3f>(vertex.tangent.data()) =
          (tangent.norm() > 1e-6 ? tangent.normalized() : normal.unitOrthogonal()).cast<float>();
    }
    primitive_.surface = surface;
    return std::move(primitive_);
  }

  [[nodiscard]] bool empty() const { return tangents_.empty(); }

 private:
  void add_corner(const Vector3d& position, const Vector3d& normal, const Vector2d& uv,
                  const Vector3d& tangent, float hand) {
    Vertex vertex{.tangent = {0, 0, 0, hand}, .uv = {static_cast<float>(uv.x()), static_cast<float>(uv.y())}};
    Eigen::Map<Eigen::Vector3f>(vertex.position.data()) = position.cast<float>();
    Eigen::Map<Eigen::Vector3f>(vertex.normal.data()) = normal.cast<float>();
    const auto [entry, added] =
        known_.try_emplace(std::bit_cast<std::array<float, 12>>(vertex), tangents_.size());
    if (added) {
      primitive_.vertices.push_back(vertex);
      tangents_.emplace_back(Vector3d::Zero());
    }
    tangents_[entry->second] += tangent;
    primitive_.indices.push_back(entry->second);
  }

  Primitive primitive_;
  std::vector<Vector3d> tangents_;
  std::map<std::array<float, 12>, std::uint32_t> known_;
};

/// tinyobjloader reads a comment after a face as more corners.
std::string for_the_loader(const Source& source) {
  constexpr std::string_view kUse = "usemtl";
  std::string text;
  for (int number = 1; number <= source.line_count(); ++number) {
    const std::string_view line = trim(source.line(number));
    if (line.starts_with(kUse)) {
      text.append(kUse).append(" ").append(as_one_word(std::string(trim(line.substr(kUse.size())))));
    } else {
      text.append(line.starts_with('f') ? trim(line.substr(0, line.find('#'))) : line);
    }
    text.push_back('\n');
  }
  return text;
}

Mesh read_mesh(const Source& source, const std::string& path, std::optional<int> surface, Kit& kit) {
  tinyobj::attrib_t data;
  std::vector<tinyobj::shape_t> shapes;
  std::vector<tinyobj::material_t> materials;
  std::string warning;
  std::string error;
  std::istringstream stream(for_the_loader(source));
  MtlReader mtl(path, kit);
  if (!tinyobj::LoadObj(&data, &shapes, &materials, &warning, &error, &stream, surface ? nullptr : &mtl))
    throw Error(std::string(trim(error)));
  std::set<std::string> names;
  for (const tinyobj::material_t& material : materials) names.insert(material.name);
  if (mtl.was_asked()) check_material_names(source, names, kit.report().diagnostics);

  std::map<int, PrimitiveBuilder> by_material;
  for (const tinyobj::shape_t& shape : shapes) {
    for (std::size_t face = 0; face < shape.mesh.indices.size() / 3; ++face) {
      by_material[shape.mesh.material_ids[face]].add(
          data, std::span(shape.mesh.indices).subspan(3 * face).first<3>());
    }
  }
  Mesh mesh{.name = fs::path(path).stem().string()};
  for (auto& [material, builder] : by_material) {
    if (builder.empty()) continue;
    const Surface plain{.name = path, .colour = {0.6, 0.6, 0.6, 1}};
    mesh.primitives.push_back(builder.finish(
        surface ? *surface
                : kit.add_surface(material < 0 ? plain : surface_of(materials[material], path, kit))));
  }
  if (mesh.primitives.empty()) throw Error("it has no faces");
  return mesh;
}

}  // namespace

std::optional<Mesh> load_prop(const Field& path, std::optional<int> surface, Kit& kit) {
  Diagnostics& diagnostics = kit.report().diagnostics;
  try {
    const Source source(kit.project().reader().prefix + path.text, read_beside("", path.text, kit));
    if (source.text().find('\0') != std::string_view::npos) throw Error("it is not UTF-8 text");
    if (check_obj(source, diagnostics)) return read_mesh(source, path.text, surface, kit);
  } catch (const Error& error) {
    diagnostics.report(Code::Unresolved, path.span,
                       fmt::format("cannot use '{}': {}", path.text, error.what()));
  }
  return std::nullopt;
}

}  // namespace tilewright
