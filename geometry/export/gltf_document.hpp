#pragma once
#include <tiny_gltf.h>

#include <span>

#include "geometry/export/maps.hpp"
#include "geometry/mesh/mesh.hpp"

namespace tilewright {

/// A glTF file being put together: one buffer, one scene, and node names that are safe in every importer.
class GltfDocument {
 public:
  /// `bytes` is about how large the buffer will grow.
  explicit GltfDocument(std::size_t bytes);

  tinygltf::Model model;

  /// A primitive's material is its surface's index.
  int add_mesh(const Mesh& mesh, std::span<const SurfaceMaps> maps);
  int add_mesh(const WeldedMesh& mesh);
  int add_texture(const std::string& image_file, const std::string& name, int sampler);

  /// The name keeps only letters and digits, so that it can hold no import hint but `hint`, and is made
  /// unique.
  tinygltf::Node& add_node(std::string_view name, std::string_view hint = "");

  /// Declares an extension, and returns its name.
  const std::string& use_extension(const std::string& name);
  void write(std::ostream& out);

 private:
  int add_view(std::span<const std::byte> bytes, int target, std::size_t stride = 0);
  int add_accessor(int view, std::size_t offset, std::size_t count, int type,
                   int component = TINYGLTF_COMPONENT_TYPE_FLOAT);
  template <class T>
  tinygltf::Primitive add_triangles(std::span<const T> vertices, std::span<const std::uint32_t> indices);

  std::map<std::string, int> names_;
};

}  // namespace tilewright
