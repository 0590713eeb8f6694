#include "compiler/compilation.hpp"

#include <algorithm>

namespace tilewright {

std::string_view name_of(Usage usage) {
  constexpr std::array kNames{"baseColor", "normal",          "orm",          "emissive",  "height",
                              "mask",      "normalGreenDown", "roughness",    "metalness", "occlusion",
                              "opacity",   "picture",         "heightPicture"};
  return kNames.at(static_cast<std::size_t>(usage));
}

double Options::scale_for(double width, double height) const {
  if (!longer_side) return std::exp2(-bake_level_offset);
  const double scale = *longer_side / std::max(width, height);
  // Sides are rounded down, and must not fall short by a rounding error.
  return scale == std::exp2(std::ilogb(scale)) ? scale : scale * (1 + 1e-12);
}

std::optional<int> Compilation::image_for(Usage usage) const {
  const auto found = std::ranges::find(outputs, usage, &Output::usage);
  return found == outputs.end() ? std::nullopt : std::optional(found->image);
}

}  // namespace tilewright
