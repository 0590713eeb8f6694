#pragma once

#include <array>
#include <cstdint>
#include <numbers>
#include <string_view>

namespace tilewright {

/// MTL is older than physical shading, and each importer has found its own way to carry that.
enum class MtlDialect : std::uint8_t {
  Pbr,    ///< `Pr`, `Pm` and their maps, as Blender has them.
  Three,  ///< Phong only. It multiplies the colour's alpha by the green of `map_d`.
  Godot,  ///< `Ks` is metalness, `map_Ns` roughness, and only a `d` below 0.99 lets alpha through.
};

/// What one importer expects.
struct Target {
  std::string_view name;
  /// Written for a light of intensity 1, which makes a white wall 1 m away as bright in every importer.
  double light_scale = 1;
  bool import_hints = false;  ///< Collision and navigation go inside the level, under Godot's suffixes.

  bool mirrors = true;        ///< It has a sampler that repeats by reflection.
  bool limits_lights = true;  ///< It may light a mesh with only 8 lights.
  bool instancing = false;    ///< It reads `EXT_mesh_gpu_instancing`.
  MtlDialect mtl = MtlDialect::Pbr;
  bool mtl_is_srgb = false;  ///< It takes every picture of an MTL file for sRGB, normals and roughness too.
};

inline constexpr std::array kTargets{
    Target{.name = "gltf"},
    Target{.name = "godot",
           .light_scale = std::numbers::inv_pi,
           .import_hints = true,
           .mirrors = false,
           .mtl = MtlDialect::Godot},
    Target{.name = "unity", .light_scale = std::numbers::inv_pi},
    Target{.name = "blender", .light_scale = 683, .limits_lights = false, .mtl_is_srgb = true},
    Target{.name = "three", .limits_lights = false, .instancing = true, .mtl = MtlDialect::Three},
    Target{.name = "tecs"},
};

/// In the order of `kTargets`.
enum class Engine : std::uint8_t { Gltf, Godot, Unity, Blender, Three, Tecs };

constexpr const Target& target_for(Engine engine) { return kTargets.at(static_cast<std::size_t>(engine)); }

}  // namespace tilewright
