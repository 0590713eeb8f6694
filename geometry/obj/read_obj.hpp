#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "grammar/diagnostic.hpp"

namespace tilewright::obj {

/// Indices from 0 into a shape's lists, or -1 for none.
struct Corner {
  int position = -1;
  int uv = -1;
  int normal = -1;
};

struct Face {
  std::size_t first = 0;  ///< Of its corners.
  std::size_t count = 0;
  int material = -1;
  unsigned smoothing = 0;  ///< Faces of one group share their normals; 0 is no group.
};

/// All the faces of a file. Its views lie in the source's text.
struct Shape {
  std::vector<float> positions, normals;  ///< Three numbers each.
  std::vector<float> uvs;                 ///< Two.
  std::vector<float> colours;             ///< sRGB from 0 to 1 for each position, or empty.
  std::vector<Corner> corners;
  std::vector<Face> faces;
  std::vector<std::string_view> materials;  ///< Each name where `usemtl` first gives it.
  std::vector<std::string_view> libraries;  ///< What follows each `mtllib`.
};

/// Nothing after an error, which is reported at its place.
std::optional<Shape> read_obj(const Source& source, Diagnostics& diagnostics);

}  // namespace tilewright::obj
