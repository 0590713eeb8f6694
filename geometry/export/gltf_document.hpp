#pragma once
#include <tiny_gltf.h>

#include <nlohmann/json.hpp>
#include <span>

#include "geometry/export/maps.hpp"
#include "geometry/mesh/mesh.hpp"

namespace tilewright {

/// A glTF file being put together: one buffer, one scene, and node names that are safe in every importer. A
/// level may have gigabytes of vertices and millions of nodes, so it only points to the former, and keeps the
/// latter as text. Requires: what is added outlives it.
class GltfDocument {
 public:
  /// The members of a node, as glTF names them.
  using Node = nlohmann::json;

  GltfDocument();

  tinygltf::Model model;  ///< All but the buffer, the nodes and the animations.

  /// A primitive's material is its surface's index.
  int add_mesh(const Mesh& mesh, std::span<const SurfaceMaps> maps);
  int add_mesh(const WeldedMesh& mesh);
  int add_texture(const std::string& image_file, const std::string& name, int sampler);
  /// The same for a file that stays outside, at this path from the document's folder.
  int add_linked_texture(std::string_view path, const std::string& name, int sampler);

  /// The name keeps only letters and digits, so that it can hold no import hint but `hint`, and is made
  /// unique.
  int add_node(std::string_view name, Node node = Node::object(), std::string_view hint = "");
  /// The same for one that is not in the scene, but is to be the child of another.
  int add_child(std::string_view name, Node node, std::string_view hint = "");

  /// An accessor for these numbers, `width` to an item.
  int add_floats(std::vector<float> numbers, int width);

  /// Moves the last node that was added evenly through `values`, under its name. `path` is `translation` or
  /// `rotation`.
  void animate_last(std::string_view path, std::vector<float> values, double seconds);

  /// Declares an extension, and returns its name.
  const std::string& use_extension(const std::string& name);
  /// The same for one that a reader cannot do without.
  const std::string& require_extension(const std::string& name);
  /// Throws `Error` past the format's 4 GiB.
  void write(std::ostream& out);

 private:
  int add_texture(tinygltf::Image image, bool is_webp, int sampler);
  int add_view(std::span<const std::byte> bytes, int target, std::size_t stride = 0);
  int add_accessor(int view, std::size_t offset, std::size_t count, int type,
                   int component = TINYGLTF_COMPONENT_TYPE_FLOAT);
  template <class T>
  tinygltf::Primitive add_triangles(std::span<const T> vertices, std::span<const std::uint32_t> indices);

  /// Keeps the items alive.
  template <class T>
  std::span<const T> kept(std::vector<T> items) {
    const auto owner = std::make_shared<const std::vector<T>>(std::move(items));
    owned_.push_back(owner);
    return *owner;
  }

  std::map<std::string, int> names_;
  std::string last_name_;
  std::string nodes_;
  int node_count_ = 0;
  nlohmann::json animations_;
  std::vector<std::span<const std::byte>> views_;
  std::vector<std::shared_ptr<const void>> owned_;
  std::size_t buffer_size_ = 0;
};

}  // namespace tilewright
