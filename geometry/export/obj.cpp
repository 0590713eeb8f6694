#include "geometry/export/obj.hpp"

#include <fmt/format.h>

#include <ostream>
#include <set>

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
  Pool(std::ostream& out, std::string_view keyword) : out_(out), keyword_(keyword) {}

  std::size_t number(const std::array<float, kSize>& value) {
    const auto [entry, added] = known_.try_emplace(value, count_ + 1);
    if (added) put(out_, "{} {}\n", keyword_, fmt::join(value, " ")), ++count_;
    return entry->second;
  }
  void start_object() { known_.clear(); }

 private:
  std::ostream& out_;
  std::string_view keyword_;
  std::map<std::array<float, kSize>, std::size_t> known_;
  std::size_t count_ = 0;
};

class ObjWriter {
 public:
  ObjWriter(std::ostream& out, const Model& model) : out_(out), materials_(material_names(model)) {}

  void add(const Mesh& mesh, std::string_view name) {
    put(out_, "o {}\n", obj_word(name));
    positions_.start_object();
    uvs_.start_object();
    normals_.start_object();
    for (const Primitive& primitive : mesh.primitives) {
      std::vector<std::string> corners;
      for (const Vertex& vertex : primitive.vertices) {
        const std::array numbers{positions_.number(vertex.position),
                                 uvs_.number({vertex.uv[0], 1 - vertex.uv[1]}),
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
  std::ostream& out_;
  std::vector<std::string> materials_;
  Pool<3> positions_{out_, "v"};
  Pool<2> uvs_{out_, "vt"};
  Pool<3> normals_{out_, "vn"};
};

}  // namespace

std::string obj_word(std::string_view name) {
  std::string word(name);
  std::ranges::replace_if(word, [](unsigned char c) { return c <= ' ' || c == '#' || c == '\\'; }, '_');
  if (word.empty() || word.starts_with('-')) word.insert(word.begin(), '_');
  return word;
}

void write_obj(std::ostream& out, const Model& model, std::string_view mtl_file) {
  put(out, "mtllib {}\n", mtl_file);
  ObjWriter writer(out, model);
  for (const Mesh& chunk : model.chunks) writer.add(chunk, model.blocking.empty() ? model.name : chunk.name);
  for (std::size_t i = 0; i < model.instances.size(); ++i) {
    const Mesh& prop = model.props[model.instances[i].prop];
    writer.add(transformed(prop, model.instances[i]), fmt::format("{}_{}", prop.name, i + 1));
  }
}

void write_obj(std::ostream& out, const WeldedMesh& mesh) {
  for (const Float3& position : mesh.positions) put(out, "v {}\n", fmt::join(position, " "));
  for (auto rest = std::span(mesh.indices); !rest.empty(); rest = rest.subspan(3))
    put(out, "f {} {} {}\n", rest[0] + 1, rest[1] + 1, rest[2] + 1);
}

void write_mtl(std::ostream& out, const Model& model, std::span<const SurfaceMaps> maps) {
  const std::vector<std::string> names = material_names(model);
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Surface& surface = model.surfaces[i];
    const auto map = [&](std::string_view keyword, Usage usage) {
      const auto found = maps[i].files.find(usage);
      if (found != maps[i].files.end())
        put(out, "{} {}{}\n", keyword, found->second.starts_with('-') ? "./" : "", found->second);
    };
    const Vector3 glow = maps[i].files.contains(Usage::Emissive) ? Vector3{1, 1, 1} : surface.emission;
    put(out, "newmtl {}\nKd {:g}\nKs 0 0 0\nKe {:g}\nd {:g}\nillum 2\n", names[i],
        fmt::join(std::span(surface.colour).first(3), " "), fmt::join(glow, " "), surface.colour[3]);
    map("map_Kd", Usage::BaseColor);
    if (maps[i].alpha != Alpha::Opaque) map("map_d", Usage::BaseColor);
    map("norm", Usage::Normal);
    map("map_Ke", Usage::Emissive);
    put(out, "\n");
  }
}

}  // namespace tilewright
