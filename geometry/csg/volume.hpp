#pragma once
#include "geometry/csg/box.hpp"

namespace tilewright::csg {

enum class VolumeKind : std::uint8_t { Solid, Air, Cut };

/// A box or a body that fills, clears, or clears only what was solid. In a list, each overrides those before
/// it. Requires: of a list, that no Cut comes after a Solid that comes after a Cut.
struct Volume {
  static constexpr int kNoBody = -1;

  Box box;  ///< The volume itself, or the bounds of its body.
  VolumeKind kind = VolumeKind::Solid;
  std::uint32_t tag = 0;  ///< The caller's.
  int body = kNoBody;
};

/// Stands for the space that no volume holds.
inline constexpr int kBackground = -1;

}  // namespace tilewright::csg
