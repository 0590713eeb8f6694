#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "grammar/diagnostic.hpp"

namespace tilewright::obj {

/// What a picture gives to a material.
enum class Slot : std::uint8_t { Colour, Opacity, Emission, Normal, Roughness, Metalness, Occlusion };

/// Where a picture lies: UVs are multiplied by `scale`, and then `offset` is added.
struct Placing {
  std::array<double, 2> scale{1, 1};
  std::array<double, 2> offset{};
  bool clamped = false;

  bool operator==(const Placing&) const = default;
};

struct Picture {
  Span path;
  Placing placing;
  std::optional<int> channel;  ///< That `-imfchan` picks: 0 is red and 3 is alpha.
  double strength = 1;         ///< Of a normal map.
};

/// Colours are linear. What the file does not give is absent.
struct Material {
  std::string_view name;
  std::optional<std::array<double, 3>> colour, emission;
  std::optional<double> opacity, roughness, metalness;
  std::map<Slot, Picture> pictures;
  std::vector<Span> unused;  ///< The keywords of pictures that have no slot.
};

/// Its views and spans lie in `source`. Problems are reported at their place.
std::vector<Material> read_mtl(const Source& source, Diagnostics& diagnostics);

}  // namespace tilewright::obj
