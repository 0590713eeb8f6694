#pragma once
#include <functional>
#include <map>

#include "compiler/ir/op.hpp"
#include "geometry/obj/read_mtl.hpp"
#include "geometry/obj/read_obj.hpp"

namespace tilewright::gltf {

struct Picture {
  std::string name;
  std::string bytes;  ///< Of a PNG or JPEG file. Empty if that is missing.
  double strength = 1;
};

/// Each factor is multiplied into its picture. Colours are linear.
struct Material {
  enum class Alpha : std::uint8_t { Opaque, Mask, Blend };

  std::string name;
  std::array<double, 4> colour{1, 1, 1, 1};
  std::array<double, 3> emission{};
  double roughness = 1;
  double metallic = 1;
  Alpha alpha = Alpha::Opaque;
  double cutoff = 0.5;
  bool is_double_sided = false;
  ir::Wrap wrap = ir::Wrap::Repeat;
  std::map<obj::Slot, Picture> pictures;
  std::vector<std::string> left_out;  ///< What it has that a prop cannot keep.
};

/// All the triangles of a file's scene, as they stand before any animation.
struct Prop {
  obj::Shape shape;  ///< A face's material is its place in `materials`.
  std::vector<Material> materials;
};

/// The bytes of a file that the glTF names, or nothing if there is none.
using FileReader = std::function<std::optional<std::string>(const std::string& name)>;

/// Throws `Error` for a file that is damaged, or that needs an extension which is not read.
Prop read_gltf(std::string_view bytes, const FileReader& read_file);

}  // namespace tilewright::gltf
