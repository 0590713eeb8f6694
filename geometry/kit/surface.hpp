#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "compiler/effects.hpp"
#include "compiler/project/project.hpp"
#include "runtime/bake.hpp"

namespace tilewright {

/// What faces can wear: an asset's textures, or a material of a prop.
struct Surface {
  std::string name;  ///< The alias, for an asset.
  std::optional<Asset> asset;
  std::array<double, 2> coverage{1, 1};  ///< Metres that its images span.
  Wrap wrap = Wrap::Repeat;
  std::vector<int> variants;  ///< Other surfaces of the kit that may stand in for it, block by block.

  // For a prop's material. Colours are linear, and each value is multiplied into its image if there is one.
  std::array<double, 4> colour{1, 1, 1, 1};
  Vector3 emission{};
  double roughness = 1;
  double metallic = 0;
  bool is_double_sided = false;
  Maps images;  ///< As a bake would have them, though each may have a size of its own.
  /// The PNG or JPEG file of each image that is just as it was read.
  std::map<Usage, std::shared_ptr<const std::string>> originals;

  int index = 0;  ///< Among its kit's surfaces.
  /// Of an asset. It is known once that is compiled, as its `TextureInfo` has it.
  double emission_strength = 1;

  /// A face that wears it is then divided at each repeat.
  [[nodiscard]] bool clamps() const { return on_either_axis(wrap, Wrap::Clamp); }

  /// What its emissive image, if it has one, is multiplied by; else the light that it gives.
  [[nodiscard]] Vector3 emission_factor(bool has_image) const {
    return has_image && asset ? Vector3{emission_strength, emission_strength, emission_strength} : emission;
  }
  [[nodiscard]] double metallic_factor(bool has_image) const { return has_image && asset ? 1 : metallic; }
};

}  // namespace tilewright
