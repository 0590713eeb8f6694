#include "geometry/kit/prop.hpp"

#include <fmt/format.h>

#include <deque>
#include <filesystem>

#include "geometry/kit/prop_files.hpp"
#include "geometry/kit/prop_material.hpp"
#include "geometry/kit/prop_mesh.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

/// The materials of the MTL files that one OBJ names.
class MaterialLibrary {
 public:
  MaterialLibrary(const Source& obj, std::string path, const obj::Shape& shape, Kit& kit)
      : obj_(obj), path_(std::move(path)), kit_(kit), files_(path_, kit.project(), kit.report()) {
    for (const std::string_view line : shape.libraries) {
      // The line is one name with spaces in it, or several names.
      if (load(line)) continue;
      const std::vector<std::string_view> names = split(line, ' ');
      const bool several = std::ranges::all_of(
          names, [](std::string_view name) { return name.empty() || lower_case(name).ends_with(".mtl"); });
      for (const std::string_view name : several ? names : std::vector{line}) {
        if (name.empty() || load(name)) continue;
        is_whole_ = false;
        warn(name, fmt::format("there is no file '{}' inside the root, so its materials are grey",
                               printable(name)));
      }
    }
  }

  /// Adds the surface to the kit, and lays the primitive's UVs as its pictures ask.
  void dress(Primitive& primitive, std::optional<std::string_view> name) {
    const auto found = name ? materials_.find(*name) : materials_.end();
    if (found == materials_.end() && name && is_whole_ && !sources_.empty())
      warn(*name, "the MTL file has no such material, so these faces are grey");
    const Entry entry = found != materials_.end() ? found->second : Entry{};
    PropMaterial material = prop_material(entry.material, entry.file, !primitive.colours.empty(), files_);
    material.surface.name =
        found != materials_.end() ? printable(fmt::format("{}#{}", path_, found->first)) : path_;
    place_pictures(primitive, material.placing);
    primitive.surface = kit_.add_surface(std::move(material.surface));
  }

 private:
  struct Entry {
    obj::Material material;
    std::string file;
  };

  void warn(std::string_view where, std::string message) {
    kit_.report().diagnostics.report(Code::IgnoredField, Span::of(obj_, where), std::move(message));
  }

  bool load(std::string_view name) {
    std::optional<PropFiles::File> file = files_.find(path_, name);
    if (!file) return false;
    if (!loaded_.insert(file->path).second) return true;
    const Source& text =
        sources_.emplace_back(kit_.project().reader().prefix + file->path, std::move(file->bytes));
    if (text.text().find('\0') != std::string_view::npos)
      throw Error(fmt::format("'{}' is not UTF-8 text", file->path));
    for (const obj::Material& material : obj::read_mtl(text, kit_.report().diagnostics))
      materials_.try_emplace(material.name, Entry{material, file->path});
    return true;
  }

  const Source& obj_;
  std::string path_;
  Kit& kit_;
  PropFiles files_;
  std::deque<Source> sources_;
  std::set<std::string> loaded_;
  std::map<std::string_view, Entry> materials_;
  bool is_whole_ = true;
};

Mesh mesh_of(const obj::Shape& shape, const Source& source, const std::string& path,
             std::optional<int> surface, Kit& kit) {
  std::map<int, Primitive> by_material = primitives_of(shape);
  if (by_material.empty()) throw Error("it has no faces");
  std::optional<MaterialLibrary> library;
  if (!surface) library.emplace(source, path, shape, kit);
  Mesh mesh{.name = std::filesystem::path(path).stem().string()};
  for (auto& [material, primitive] : by_material) {
    primitive.surface = surface.value_or(0);
    if (library)
      library->dress(primitive, material < 0 ? std::nullopt : std::optional(shape.materials[material]));
    mesh.primitives.push_back(std::move(primitive));
  }
  return mesh;
}

Mesh mesh_of_gltf(const PropFiles::File& file, Span where, std::optional<int> surface, Kit& kit) {
  PropFiles files(file.path, kit.project(), kit.report());
  const gltf::Prop prop = gltf::read_gltf(file.bytes, [&](const std::string& name) {
    std::optional<PropFiles::File> found = files.find(file.path, name);
    return found ? std::optional(std::move(found->bytes)) : std::nullopt;
  });
  Mesh mesh{.name = std::filesystem::path(file.path).stem().string()};
  for (auto& [index, primitive] : primitives_of(prop.shape)) {
    primitive.surface = surface.value_or(0);
    if (!surface) {
      // glTF's own default is a white metal, which no one who left a material out can want.
      const gltf::Material material =
          index >= 0 ? prop.materials[index] : gltf::Material{.colour = {0.6, 0.6, 0.6, 1}, .metallic = 0};
      Surface own = prop_material(material, where, kit.report().diagnostics);
      own.name = printable(
          fmt::format("{}#{}", file.path, material.name.empty() ? std::to_string(index) : material.name));
      primitive.surface = kit.add_surface(std::move(own));
    }
    mesh.primitives.push_back(std::move(primitive));
  }
  if (mesh.primitives.empty()) throw Error("it has no faces");
  return mesh;
}

}  // namespace

std::optional<Mesh> load_prop(const Located<std::string>& path, std::optional<int> surface, Kit& kit) {
  Diagnostics& diagnostics = kit.report().diagnostics;
  try {
    std::optional<PropFiles::File> file =
        PropFiles("", kit.project(), kit.report()).read(join_path("", path.value));
    if (!file) throw Error(fmt::format("there is no file '{}'", path.value));
    if (const std::string lower = lower_case(path.value); lower.ends_with(".glb") || lower.ends_with(".gltf"))
      return mesh_of_gltf(*file, path.span, surface, kit);
    const Source source(kit.project().reader().prefix + file->path, std::move(file->bytes));
    if (source.text().find('\0') != std::string_view::npos) throw Error("it is not UTF-8 text");
    if (const std::optional<obj::Shape> shape = obj::read_obj(source, diagnostics))
      return mesh_of(*shape, source, file->path, surface, kit);
  } catch (const Error& error) {
    diagnostics.report(Code::Unresolved, path.span,
                       fmt::format("cannot use '{}': {}", path.value, error.what()));
  }
  return std::nullopt;
}

}  // namespace tilewright
