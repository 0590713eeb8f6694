#pragma once
#include <deque>

#include "geometry/blueprint.hpp"
#include "runtime/baker.hpp"

/// The one place that compiles an asset together with what it wears.
namespace tilewright {

struct Input {
  Baker* baker;  ///< Of its project.
  Asset asset;
};

struct CompiledAsset : Input {
  bool is_input = false;  ///< It comes from the file of an input, and is not only a surface that those use.
  /// With no plan for a Map. It has the problems and the dependencies of the geometry too.
  Compilation compilation;
  std::unique_ptr<Blueprint> blueprint;
  /// The assets that the blueprint may wear, by their places in the list.
  std::vector<std::size_t> surfaces;
};

/// The inputs come first, in their order. Each asset is there once.
using CompiledAssets = std::deque<CompiledAsset>;

enum class Purpose : std::uint8_t {
  Build,     ///< Each Tile and Map gets a blueprint, even one that is only worn.
  Show,      ///< Each input gets one, whatever its kind. An Sdf is compiled for its picture.
  Textures,  ///< There is no geometry, and so nothing but the inputs.
};

struct CompileSettings {
  Purpose purpose = Purpose::Build;
  Options options;
  bool limits_lights = true;
  PieceOptions piece;                 ///< As a Tile's piece will be built.
  std::optional<LightQuality> light;  ///< In place of what each Map asks for.
  /// As a level will be built. Without it, nothing warns of what cannot be reached.
  std::optional<LevelOptions> survey = LevelOptions();
  /// If it is above 0, an asset whose frames have more pixels than this is compiled at a smaller scale.
  double most_pixels = 0;
};

/// The inputs, with one for each of these seeds in place of each Map.
std::vector<Input> for_each_seed(std::span<const Input> inputs,
                                 const std::optional<std::array<std::uint64_t, 2>>& seeds);

/// An external that only a host program could supply is an error here.
CompiledAssets compile_assets(std::span<const Input> inputs, const CompileSettings& settings);

/// The same for one input, with all the problems added to `report`.
CompiledAssets compile_asset(const Input& input, const CompileSettings& settings, Report& report);

}  // namespace tilewright
