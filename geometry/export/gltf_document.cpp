#include "geometry/export/gltf_document.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "grammar/diagnostic.hpp"
#include "runtime/codec/decode.hpp"
#include "runtime/codec/webp.hpp"

namespace tilewright {
namespace {

Float3 position_of(const Vertex& vertex) { return vertex.position; }
Float3 position_of(const Float3& position) { return position; }

std::size_t padded(std::size_t size) { return (size + 3) / 4 * 4; }

template <class T>
int append_item(std::vector<T>& list, T item) {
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

std::string uri_of(std::string_view path) {
  constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~/";
  std::string uri;
  for (const char c : path)
    uri += kPlain.find(c) != std::string_view::npos ? std::string(1, c)
                                                    : fmt::format("%{:02X}", static_cast<std::uint8_t>(c));
  return uri;
}

}  // namespace

GltfDocument::GltfDocument() {
  model.asset.version = "2.0";
  model.asset.generator = "tilewright";

  model.scenes.emplace_back();
  model.defaultScene = 0;
}

int GltfDocument::add_view(std::span<const std::byte> bytes, int target, std::size_t stride) {
  tinygltf::BufferView view;
  view.buffer = 0;
  view.byteOffset = buffer_size_;
  view.byteLength = bytes.size();
  view.byteStride = stride;
  view.target = target;
  views_.push_back(bytes);
  buffer_size_ += padded(bytes.size());
  return append_item(model.bufferViews, std::move(view));
}

int GltfDocument::add_accessor(int view, std::size_t offset, std::size_t count, int type, int component) {
  tinygltf::Accessor accessor;
  accessor.sparse = {};  // Its constructor leaves most of this unset.
  accessor.bufferView = view;
  accessor.byteOffset = offset;
  accessor.count = count;
  accessor.type = type;
  accessor.componentType = component;
  return append_item(model.accessors, std::move(accessor));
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
  const int index_view =
      add_view(small ? std::as_bytes(kept(std::vector<std::uint16_t>(indices.begin(), indices.end())))
                     : std::as_bytes(indices),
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
    tinygltf::Primitive& added = result.primitives.emplace_back(add_triangles<Vertex>(
        halved.empty() ? std::span(primitive.vertices) : kept(std::move(halved)), primitive.indices));
    added.material = primitive.surface;
    if (const std::span uvs(primitive.lightmap_uvs); !uvs.empty())
      added.attributes["TEXCOORD_1"] = add_accessor(
          add_view(std::as_bytes(uvs), TINYGLTF_TARGET_ARRAY_BUFFER), 0, uvs.size(), TINYGLTF_TYPE_VEC2);
    if (primitive.colours.empty()) continue;
    added.attributes["COLOR_0"] =
        add_accessor(add_view(std::as_bytes(std::span(primitive.colours)), TINYGLTF_TARGET_ARRAY_BUFFER), 0,
                     primitive.colours.size(), TINYGLTF_TYPE_VEC3);
  }
  return append_item(model.meshes, std::move(result));
}

int GltfDocument::add_mesh(const WeldedMesh& mesh) {
  tinygltf::Mesh result;
  result.primitives.push_back(add_triangles<Float3>(mesh.positions, mesh.indices));
  return append_item(model.meshes, std::move(result));
}

int GltfDocument::add_texture(const std::string& image_file, const std::string& name, int sampler) {
  tinygltf::Image image;
  image.name = name;
  image.mimeType = is_png(image_file) ? "image/png" : is_webp(image_file) ? "image/webp" : "image/jpeg";
  image.bufferView = add_view(std::as_bytes(std::span(image_file)), 0);
  return add_texture(std::move(image), is_webp(image_file), sampler);
}

int GltfDocument::add_linked_texture(std::string_view path, const std::string& name, int sampler) {
  tinygltf::Image image;
  image.name = name;
  image.uri = uri_of(path);
  return add_texture(std::move(image), path.ends_with(".webp"), sampler);
}

const std::string& GltfDocument::require_extension(const std::string& name) {
  if (std::ranges::count(model.extensionsRequired, name) == 0) model.extensionsRequired.push_back(name);
  return use_extension(name);
}

int GltfDocument::add_texture(tinygltf::Image image, bool is_webp, int sampler) {
  const int source = append_item(model.images, std::move(image));
  tinygltf::Texture texture;
  texture.sampler = sampler;
  if (is_webp) {
    // There is no PNG to fall back on.
    require_extension("EXT_texture_webp");
    texture.extensions["EXT_texture_webp"] =
        tinygltf::Value(tinygltf::Value::Object{{"source", tinygltf::Value(source)}});
  } else {
    texture.source = source;
  }
  return append_item(model.textures, std::move(texture));
}

int GltfDocument::add_child(std::string_view name, Node node, std::string_view hint) {
  last_name_ = camel_case(name);
  if (const int uses = ++names_[last_name_]; uses > 1) last_name_ += "_" + std::to_string(uses);
  node["name"] = last_name_ + std::string(hint);
  nodes_.append(nodes_.empty() ? "" : ",").append(node.dump());
  return node_count_++;
}

int GltfDocument::add_node(std::string_view name, Node node, std::string_view hint) {
  return model.scenes[0].nodes.emplace_back(add_child(name, std::move(node), hint));
}

int GltfDocument::add_floats(std::vector<float> numbers, int width) {
  const std::size_t count = numbers.size() / width;
  return add_accessor(add_view(std::as_bytes(kept(std::move(numbers))), 0), 0, count,
                      width == 1   ? TINYGLTF_TYPE_SCALAR
                      : width == 3 ? TINYGLTF_TYPE_VEC3
                                   : TINYGLTF_TYPE_VEC4);
}

void GltfDocument::animate_last(std::string_view path, std::vector<float> values, double seconds) {
  const int width = path == "rotation" ? 4 : 3;
  std::vector<float> times(values.size() / width);
  for (std::size_t key = 0; key < times.size(); ++key)
    times[key] =
        static_cast<float>(seconds * static_cast<double>(key) / static_cast<double>(times.size() - 1));
  const int input = add_floats(times, 1);
  model.accessors.back().minValues = {0};
  model.accessors.back().maxValues = {times.back()};
  animations_.push_back(
      {{"name", last_name_},
       {"channels", {{{"sampler", 0}, {"target", {{"node", node_count_ - 1}, {"path", path}}}}}},
       {"samplers", {{{"input", input}, {"output", add_floats(std::move(values), width)}}}}});
}

const std::string& GltfDocument::use_extension(const std::string& name) {
  const auto found = std::ranges::find(model.extensionsUsed, name);
  return found != model.extensionsUsed.end() ? *found : model.extensionsUsed.emplace_back(name);
}

void GltfDocument::write(std::ostream& out) {
  std::stringstream described;
  tinygltf::TinyGLTF writer;
  writer.SetImageWriter(nullptr, nullptr);
  writer.WriteGltfSceneToStream(&model, described, false, false);
  nlohmann::json root = nlohmann::json::parse(described);
  root["nodes"] = nullptr;
  if (buffer_size_ > 0) root["buffers"] = {{{"byteLength", buffer_size_}}};
  if (!animations_.empty()) root["animations"] = std::move(animations_);
  std::array<std::string, 2> around{"{", "]"};  // the nodes
  for (const auto& [key, value] : root.items()) {
    if (key < "nodes") around[0] += "\"" + key + "\":" + value.dump() + ",";
    if (key > "nodes") around[1] += ",\"" + key + "\":" + value.dump();
  }
  around[0] += "\"nodes\":[";
  around[1] += "}";

  const std::size_t text = around[0].size() + nodes_.size() + around[1].size();
  const std::size_t size = 20 + padded(text) + (buffer_size_ > 0 ? 8 + buffer_size_ : 0);
  if (size > 0xF0000000) throw Error("the model is too large for a GLB file, which holds under 4 GiB");
  const auto put_word = [&out](std::size_t word) {
    for (int byte = 0; byte < 4; ++byte) out.put(static_cast<char>(word >> (8 * byte)));
  };
  out << "glTF";
  for (const std::size_t word : {std::size_t{2}, size, padded(text)}) put_word(word);
  out << "JSON" << around[0] << nodes_ << around[1] << std::string(padded(text) - text, ' ');
  if (buffer_size_ == 0) return;
  put_word(buffer_size_);
  out.write("BIN", 4);
  for (const std::span<const std::byte> view : views_) {
    out.write(reinterpret_cast<const char*>(view.data()), std::ssize(view));
    out.write("\0\0\0", static_cast<std::streamsize>(padded(view.size()) - view.size()));
  }
}

}  // namespace tilewright
