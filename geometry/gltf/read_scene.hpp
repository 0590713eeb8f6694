#pragma once
#include <tiny_gltf.h>

#include <span>

#include "geometry/obj/read_obj.hpp"

namespace tilewright::gltf {

/// Throws `Error` unless the list has this item. `what` is such as "node".
template <class T>
const T& item_of(const std::vector<T>& list, int index, std::string_view what) {
  if (index < 0 || index >= std::ssize(list))
    throw Error("it names a " + std::string(what) + " that it does not have");
  return list[index];
}

std::span<const unsigned char> bytes_of_view(const tinygltf::Model& model, int view);

/// The picture whose UVs all of a material's pictures get: their set, and their `KHR_texture_transform`.
struct UvSource {
  int set = 0;
  std::array<double, 2> offset{};
  std::array<double, 2> scale{1, 1};
  double rotation = 0;

  bool operator==(const UvSource&) const = default;
};

/// `uv_sources` has one for each material.
obj::Shape read_scene(const tinygltf::Model& model, std::span<const UvSource> uv_sources);

}  // namespace tilewright::gltf
