#pragma once
#include <string_view>

#include "compiler/outline/pen.hpp"
#include "grammar/diagnostic.hpp"

namespace tilewright::outline {

struct PathError : Error {
  PathError(const std::string& message, std::size_t at) : Error(message), offset(at) {}
  std::size_t offset;  ///< Bytes into the data; at most its size.
};

/// Draws the `d` of an SVG path. Throws `PathError`, or what the pen throws.
void draw_svg_path(std::string_view data, Pen& pen);

}  // namespace tilewright::outline
