#include "geometry/gltf/read_scene.hpp"

#include <Eigen/Geometry>
#include <cstring>
#include <numeric>

#include "compiler/colour/colour.hpp"

namespace tilewright::gltf {
namespace {

constexpr std::size_t kMostPropVertices = 12'000'000;

/// An accessor's items, as doubles.
struct Items {
  std::size_t width = 0;
  std::vector<double> numbers;

  [[nodiscard]] std::size_t size() const { return width == 0 ? 0 : numbers.size() / width; }
  [[nodiscard]] const double* operator[](std::size_t item) const { return &numbers[item * width]; }
};

template <class T>
double number_at(const unsigned char* bytes, bool normalised) {
  T value{};
  std::memcpy(&value, bytes, sizeof value);
  return normalised ? std::max(-1.0, 1.0 * value / std::numeric_limits<T>::max()) : value;
}

double component_at(const unsigned char* bytes, int type, bool normalised) {
  switch (type) {
    case TINYGLTF_COMPONENT_TYPE_BYTE: return number_at<std::int8_t>(bytes, normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE: return number_at<std::uint8_t>(bytes, normalised);
    case TINYGLTF_COMPONENT_TYPE_SHORT: return number_at<std::int16_t>(bytes, normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT: return number_at<std::uint16_t>(bytes, normalised);
    case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT: return number_at<std::uint32_t>(bytes, false);
    case TINYGLTF_COMPONENT_TYPE_FLOAT: return number_at<float>(bytes, false);
    default: throw Error("an accessor has a type of number that glTF does not");
  }
}

struct Layout {
  int view;
  std::size_t offset;
  std::size_t count;
  std::size_t width;
  int type;
  bool normalised;
};

std::vector<double> numbers_in(const tinygltf::Model& model, const Layout& layout) {
  const std::span<const unsigned char> bytes = bytes_of_view(model, layout.view);
  const std::size_t size = std::max(1, tinygltf::GetComponentSizeInBytes(layout.type));
  const std::size_t stride = std::max(model.bufferViews[layout.view].byteStride, size * layout.width);
  if (layout.count == 0 || layout.count > bytes.size() || layout.offset > bytes.size() ||
      layout.offset + (layout.count - 1) * stride + size * layout.width > bytes.size())
    throw Error("an accessor reaches past its data");
  std::vector<double> numbers;
  for (std::size_t i = 0; i < layout.count * layout.width; ++i) {
    numbers.push_back(
        component_at(&bytes[layout.offset + i / layout.width * stride + i % layout.width * size], layout.type,
                     layout.normalised));
    if (!std::isfinite(numbers.back())) throw Error("it has a number that is not finite");
  }
  return numbers;
}

Items items_of(const tinygltf::Model& model, int index, std::size_t least_width) {
  const tinygltf::Accessor& accessor = item_of(model.accessors, index, "accessor");
  Items items{static_cast<std::size_t>(std::max(0, tinygltf::GetNumComponentsInType(accessor.type))), {}};
  if (items.width < least_width || items.width > 4) throw Error("an accessor has the wrong type for its use");
  if (accessor.count > kMostPropVertices) throw Error("it has more than 12 million vertices or corners");
  Layout layout{accessor.bufferView, accessor.byteOffset,    accessor.count,
                items.width,         accessor.componentType, accessor.normalized};
  items.numbers =
      layout.view >= 0 ? numbers_in(model, layout) : std::vector<double>(accessor.count * items.width);
  if (!accessor.sparse.isSparse) return items;

  const auto& sparse = accessor.sparse;
  layout.view = sparse.values.bufferView;
  layout.offset = sparse.values.byteOffset;
  layout.count = sparse.count;
  const std::vector<double> values = numbers_in(model, layout);
  auto value = values.begin();
  for (const double place :
       numbers_in(model, {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset),
                          layout.count, 1, sparse.indices.componentType, false})) {
    if (place < 0 || place >= static_cast<double>(accessor.count))
      throw Error("an accessor reaches past its data");
    for (std::size_t k = 0; k < items.width; ++k)
      items.numbers[static_cast<std::size_t>(place) * items.width + k] = *value++;
  }
  return items;
}

Eigen::Affine3d transform_of_node(const tinygltf::Node& node) {
  Eigen::Affine3d transform = Eigen::Affine3d::Identity();
  if (node.matrix.size() == 16)
    transform.matrix().topRows<3>() = Eigen::Matrix4d(node.matrix.data()).topRows<3>();
  if (node.translation.size() == 3) transform.translate(Eigen::Vector3d(node.translation.data()));
  if (node.rotation.size() == 4) transform.rotate(Eigen::Quaterniond(node.rotation.data()).normalized());
  if (node.scale.size() == 3) transform.scale(Eigen::Vector3d(node.scale.data()));
  return transform;
}

class SceneReader {
 public:
  SceneReader(const tinygltf::Model& model, std::span<const UvSource> uv_sources)
      : model_(model), uv_sources_(uv_sources), is_seen_(model.nodes.size()) {}

  void add_node(int index, const Eigen::Affine3d& outer, int depth) {
    const tinygltf::Node& node = item_of(model_.nodes, index, "node");
    if (is_seen_[index] || depth > kMaxNesting) throw Error("its nodes are not a tree of at most 256 levels");
    is_seen_[index] = true;
    // A skinned mesh stands as it was bound, wherever its node is.
    const Eigen::Affine3d transform = outer * transform_of_node(node);
    if (node.mesh >= 0) {
      for (const tinygltf::Primitive& primitive : item_of(model_.meshes, node.mesh, "mesh").primitives)
        list_primitive(primitive, node.skin >= 0 ? Eigen::Affine3d::Identity() : transform);
    }
    for (const int child : node.children) add_node(child, transform, depth + 1);
  }

  /// Reads those of the nodes that were added, now that they are known to be within the limit.
  void read_primitives() {
    for (const auto& [primitive, transform] : listed_) add_primitive(*primitive, transform);
  }

  obj::Shape shape;
  bool has_colours = false;

 private:
  [[nodiscard]] Items attribute(const tinygltf::Primitive& primitive, const std::string& name,
                                std::size_t width, std::size_t count) const {
    const auto found = primitive.attributes.find(name);
    if (found == primitive.attributes.end()) return {};
    Items items = items_of(model_, found->second, width);
    if (count != 0 && items.size() != count) throw Error("a primitive's attributes differ in length");
    return items;
  }

  static void append(std::vector<float>& list, const Eigen::Vector3d& v) {
    if (!v.cast<float>().allFinite()) throw Error("it has a number that is not finite");
    for (const double part : v) list.push_back(static_cast<float>(part));
  }

  static bool is_list(const tinygltf::Primitive& primitive) {
    return primitive.mode != TINYGLTF_MODE_TRIANGLE_STRIP && primitive.mode != TINYGLTF_MODE_TRIANGLE_FAN;
  }

  void list_primitive(const tinygltf::Primitive& primitive, const Eigen::Affine3d& transform) {
    // Points and lines have no faces, and nor have positions that are all zero for want of data.
    const auto found = primitive.attributes.find("POSITION");
    if ((primitive.mode >= 0 && primitive.mode < TINYGLTF_MODE_TRIANGLES) ||
        found == primitive.attributes.end())
      return;
    const tinygltf::Accessor& positions = item_of(model_.accessors, found->second, "accessor");
    const std::size_t corners = primitive.indices >= 0
                                    ? item_of(model_.accessors, primitive.indices, "accessor").count
                                    : positions.count;
    vertices_ += std::min(positions.count, kMostPropVertices + 1);
    corners_ += std::min(corners, kMostPropVertices + 1) * (is_list(primitive) ? 1 : 3);
    if (std::max(vertices_, corners_ / 3) > kMostPropVertices)
      throw Error("it has more than 12 million vertices or triangles, counting a mesh once for each node");
    if (positions.bufferView >= 0 || positions.sparse.isSparse) listed_.emplace_back(&primitive, transform);
  }

  void add_primitive(const tinygltf::Primitive& primitive, const Eigen::Affine3d& transform) {
    if (primitive.material >= 0) item_of(model_.materials, primitive.material, "material");
    const UvSource source = primitive.material >= 0 ? uv_sources_[primitive.material] : UvSource();
    const Items positions = attribute(primitive, "POSITION", 3, 0);
    const Items normals = attribute(primitive, "NORMAL", 3, positions.size());
    const Items uvs = attribute(primitive, "TEXCOORD_" + std::to_string(source.set), 2, positions.size());
    const Items colours = attribute(primitive, "COLOR_0", 3, positions.size());
    has_colours = has_colours || colours.size() > 0;

    const double determinant = transform.linear().determinant();
    if (determinant == 0 || positions.size() == 0) return;
    const Eigen::Matrix3d for_normals = transform.linear().inverse().transpose();
    const Eigen::Affine2d for_uvs = Eigen::Translation2d(Eigen::Vector2d(source.offset.data())) *
                                    Eigen::Rotation2Dd(-source.rotation) *
                                    Eigen::Scaling(Eigen::Vector2d(source.scale.data()));
    const std::size_t first = shape.positions.size() / 3;
    for (std::size_t i = 0; i < positions.size(); ++i) {
      append(shape.positions, transform * Eigen::Vector3d(positions[i]));
      append(shape.normals, normals.size() > 0
                                ? (for_normals * Eigen::Vector3d(normals[i])).normalized().eval()
                                : Eigen::Vector3d::Zero());
      append(shape.colours,
             colours.size() > 0
                 ? Eigen::Vector3d(colours[i]).cwiseMax(0).cwiseMin(1).unaryExpr(&linear_to_srgb).eval()
                 : Eigen::Vector3d::Ones());
      const Eigen::Vector2d uv =
          uvs.size() > 0 ? (for_uvs * Eigen::Vector2d(uvs[i])).eval() : Eigen::Vector2d::Zero();
      shape.uvs.insert(shape.uvs.end(), {static_cast<float>(uv.x()), static_cast<float>(1 - uv.y())});
    }

    std::vector<double> indices = primitive.indices >= 0 ? items_of(model_, primitive.indices, 1).numbers
                                                         : std::vector<double>(positions.size());
    if (primitive.indices < 0) std::iota(indices.begin(), indices.end(), 0);
    for (std::size_t i = 0; i + 2 < indices.size(); i += is_list(primitive) ? 3 : 1) {
      std::array triangle{indices[primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN ? 0 : i], indices[i + 1],
                          indices[i + 2]};
      if ((determinant < 0) != (primitive.mode == TINYGLTF_MODE_TRIANGLE_STRIP && i % 2 == 1))
        std::swap(triangle[1], triangle[2]);
      shape.faces.push_back({shape.corners.size(), 3, primitive.material});
      for (const double index : triangle) {
        if (index < 0 || index >= static_cast<double>(positions.size()))
          throw Error("a triangle names a vertex that it does not have");
        const int vertex = static_cast<int>(first) + static_cast<int>(index);
        shape.corners.push_back({vertex, uvs.size() > 0 ? vertex : -1, vertex});
      }
    }
  }

  const tinygltf::Model& model_;
  std::span<const UvSource> uv_sources_;
  std::vector<bool> is_seen_;
  std::vector<std::pair<const tinygltf::Primitive*, Eigen::Affine3d>> listed_;
  std::size_t vertices_ = 0;
  std::size_t corners_ = 0;
};

}  // namespace

std::span<const unsigned char> bytes_of_view(const tinygltf::Model& model, int view) {
  const tinygltf::BufferView& own = item_of(model.bufferViews, view, "buffer view");
  const std::vector<unsigned char>& data = item_of(model.buffers, own.buffer, "buffer").data;
  if (own.byteOffset > data.size() || own.byteLength > data.size() - own.byteOffset)
    throw Error("a buffer view reaches past its buffer");
  return std::span(data).subspan(own.byteOffset, own.byteLength);
}

obj::Shape read_scene(const tinygltf::Model& model, std::span<const UvSource> uv_sources) {
  SceneReader reader(model, uv_sources);
  if (model.scenes.empty()) throw Error("it has no scene");
  for (const int node : item_of(model.scenes, std::max(0, model.defaultScene), "scene").nodes)
    reader.add_node(node, Eigen::Affine3d::Identity(), 0);
  reader.read_primitives();
  if (!reader.has_colours) reader.shape.colours = {};
  return std::move(reader.shape);
}

}  // namespace tilewright::gltf
