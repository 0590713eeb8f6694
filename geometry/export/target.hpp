#pragma once
#include <array>
#include <numbers>
#include <string_view>

namespace tilewright {

/// What one importer expects.
struct Target {
  std::string_view name;
  /// Written for a light of intensity 1, which makes a white wall 1 m away as bright in every importer.
  double light_scale = 1;
  bool import_hints = false;  ///< Collision and navigation go inside the level, under Godot's suffixes.
  bool unity_mask = false;
  bool green_down = false;  ///< In loose normal maps; glTF's are always green up.
};

inline constexpr std::array kTargets{
    Target{.name = "gltf"},
    Target{.name = "godot", .light_scale = std::numbers::inv_pi, .import_hints = true},
    Target{.name = "unity", .light_scale = std::numbers::inv_pi, .unity_mask = true},
    Target{.name = "blender", .light_scale = 683},
    Target{.name = "three"},
    Target{.name = "tecs", .green_down = true},
};

}  // namespace tilewright
