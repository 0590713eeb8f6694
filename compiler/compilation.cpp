#include "compiler/compilation.hpp"

#include <algorithm>

namespace tilewright {

std::string_view name_of(Usage usage) {
  constexpr std::array kNames{"baseColor", "normal",          "orm",       "emissive",     "height",
                              "mask",      "normalGreenDown", "unityMask", "roughness",    "metalness",
                              "occlusion", "opacity",         "picture",   "heightPicture"};
  return kNames.at(static_cast<std::size_t>(usage));
}

std::optional<int> Compilation::image_for(Usage usage) const {
  const auto found = std::ranges::find(outputs, usage, &Output::usage);
  return found == outputs.end() ? std::nullopt : std::optional(found->image);
}

}  // namespace tilewright
