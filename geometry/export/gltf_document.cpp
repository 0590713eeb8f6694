#include "geometry/export/gltf_document.hpp"

#include <algorithm>

#include "grammar/diagnostic.hpp"
#include "runtime/codec/decode.hpp"
#include "runtime/large.hpp"

namespace tilewright {
namespace {

Float3 position_of(const Vertex& vertex) { return vertex.position; }
Float3 position_of(const Float3& position) { return position; }

template <class T>
int append(std::vector<T>& list, T item) {
  list.push_back(std::move(item));
  return static_cast<int>(list.size()) - 1;
}

std::string camel_case(std::string_view name) {
  std::string result;
  bool starts_word = true;
  for (const char c : name) {
    const bool small = c >= 'a' && c <= 'z';
    const bool kept = small || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
    if (kept) result += starts_word && small ? static_cast<char>(c - 'a' + 'A') : c;
    starts_word = !kept;
  }
  return result.empty() ? "Node" : result;
}

}  // namespace

GltfDocument::GltfDocument(std::size_t bytes) {
  if (bytes > 0xF0000000) throw Error("the model is too large for a GLB file, which holds under 4 GiB");
  model.asset.version = "2.0";
  model.asset.generator = "tilewright";
  reserve_large(model.buffers.emplace_back().data, bytes);
  model.scenes.emplace_back();
  model.defaultScene = 0;
}

int GltfDocument::add_view(std::span<const std::byte> bytes, int target, std::size_t stride) {
  std::vector<unsigned char>& data = model.buffers[0].data;
  tinygltf::BufferView view;
  view.buffer = 0;
  view.byteOffset = data.size();
  view.byteLength = bytes.size();
  view.byteStride = stride;
  view.target = target;
  const auto* first = reinterpret_cast<const unsigned char*>(bytes.data());
  data.insert(data.end(), first, first + bytes.size());
  data.resize((data.size() + 3) / 4 * 4);
  return append(model.bufferViews, std::move(view));
}

int GltfDocument::add_accessor(int view, std::size_t offset, std::size_t count, int type, int component) {
  tinygltf::Accessor accessor;
  accessor.sparse = {};  // Its constructor leaves most of this unset.
  accessor.bufferView = view;
  accessor.byteOffset = offset;
  accessor.count = count;
  accessor.type = type;
  accessor.componentType = component;
  return append(model.accessors, std::move(accessor));
}

template <class T>
tinygltf::Primitive GltfDocument::add_triangles(std::span<const T> vertices,
                                                std::span<const std::uint32_t> indices) {
  tinygltf::Primitive primitive;
  primitive.mode = TINYGLTF_MODE_TRIANGLES;
  const int view = add_view(std::as_bytes(vertices), TINYGLTF_TARGET_ARRAY_BUFFER, sizeof(T));
  primitive.attributes["POSITION"] = add_accessor(view, 0, vertices.size(), TINYGLTF_TYPE_VEC3);
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const auto [low, high] =
        std::ranges::minmax(vertices, {}, [axis](const T& vertex) { return position_of(vertex)[axis]; });
    model.accessors.back().minValues.push_back(position_of(low)[axis]);
    model.accessors.back().maxValues.push_back(position_of(high)[axis]);
  }
  if constexpr (std::is_same_v<T, Vertex>) {
    primitive.attributes["NORMAL"] =
        add_accessor(view, offsetof(Vertex, normal), vertices.size(), TINYGLTF_TYPE_VEC3);
    primitive.attributes["TANGENT"] =
        add_accessor(view, offsetof(Vertex, tangent), vertices.size(), TINYGLTF_TYPE_VEC4);
    primitive.attributes["TEXCOORD_0"] =
        add_accessor(view, offsetof(Vertex, uv), vertices.size(), TINYGLTF_TYPE_VEC2);
  }
  const bool small = vertices.size() < 0xFFFF;
  const std::vector<std::uint16_t> shorts(indices.begin(), small ? indices.end() : indices.begin());
  const int index_view = add_view(small ? std::as_bytes(std::span(shorts)) : std::as_bytes(indices),
                                  TINYGLTF_TARGET_ELEMENT_ARRAY_BUFFER);
  primitive.indices =
      add_accessor(index_view, 0, indices.size(), TINYGLTF_TYPE_SCALAR,
                   small ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT : TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT);
  return primitive;
}

int GltfDocument::add_mesh(const Mesh& mesh, std::span<const SurfaceMaps> maps) {
  tinygltf::Mesh result;
  result.name = camel_case(mesh.name);
  for (const Primitive& primitive : mesh.primitives) {
    std::vector<Vertex> halved =
        maps[primitive.surface].unfolded ? primitive.vertices : std::vector<Vertex>();
    for (Vertex& vertex : halved) vertex.uv = {vertex.uv[0] / 2, vertex.uv[1] / 2};
    tinygltf::Primitive& added = result.primitives.emplace_back(
        add_triangles<Vertex>(halved.empty() ? primitive.vertices : halved, primitive.indices));
    added.material = primitive.surface;
    if (primitive.colours.empty()) continue;
    added.attributes["COLOR_0"] =
        add_accessor(add_view(std::as_bytes(std::span(primitive.colours)), TINYGLTF_TARGET_ARRAY_BUFFER), 0,
                     primitive.colours.size(), TINYGLTF_TYPE_VEC3);
  }
  return append(model.meshes, std::move(result));
}

int GltfDocument::add_mesh(const WeldedMesh& mesh) {
  if (mesh.indices.empty()) return -1;
  tinygltf::Mesh result;
  result.primitives.push_back(add_triangles<Float3>(mesh.positions, mesh.indices));
  return append(model.meshes, std::move(result));
}

int GltfDocument::add_texture(const std::string& image_file, const std::string& name, int sampler) {
  tinygltf::Image image;
  image.name = name;
  image.mimeType = is_png(image_file) ? "image/png" : "image/jpeg";
  image.bufferView = add_view(std::as_bytes(std::span(image_file)), 0);
  tinygltf::Texture texture;
  texture.source = append(model.images, std::move(image));
  texture.sampler = sampler;
  return append(model.textures, std::move(texture));
}

tinygltf::Node& GltfDocument::add_node(std::string_view name, std::string_view hint) {
  tinygltf::Node node;
  node.name = camel_case(name);
  if (const int uses = ++names_[node.name]; uses > 1) node.name += "_" + std::to_string(uses);
  node.name += hint;
  model.scenes[0].nodes.push_back(append(model.nodes, std::move(node)));
  return model.nodes.back();
}

const std::string& GltfDocument::use_extension(const std::string& name) {
  const auto found = std::ranges::find(model.extensionsUsed, name);
  return found != model.extensionsUsed.end() ? *found : model.extensionsUsed.emplace_back(name);
}

void GltfDocument::write(std::ostream& out) {
  if (model.buffers[0].data.empty()) model.buffers.clear();
  tinygltf::TinyGLTF writer;
  writer.SetImageWriter(nullptr, nullptr);
  writer.WriteGltfSceneToStream(&model, out, false, true);
}

}  // namespace tilewright
