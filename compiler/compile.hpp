#pragma once
#include <cmath>
#include <optional>

#include "compiler/colour/palette.hpp"
#include "compiler/plan/plan.hpp"
#include "compiler/project/project.hpp"

namespace tilewright {

/// An image that a plan can be asked for.
enum class Usage : std::uint8_t {
  BaseColor,      ///< sRGB; alpha is the colour's times the opacity. Rgb8 when nothing can be translucent.
  Normal,         ///< Tangent space, Rgb8.
  Orm,            ///< Occlusion, roughness, metalness: linear Rgb8.
  Emissive,       ///< sRGB Rgb8.
  Height,         ///< Gray16.
  Mask,           ///< Gray8: an Sdf's coverage.
  NormalGreenDown,  ///< `Normal` with y down the image, as DirectX has it.
  UnityMask,      ///< Metalness, occlusion, 0, smoothness: linear Rgba8.
  Picture,        ///< What `render` shows: sRGB, with the colour's own alpha.
  HeightPicture,  ///< Gray8.
};

std::string_view name_of(Usage usage);

struct Options {
  /// The bake has 2^-offset times the authored pixels on each side, and the same look.
  int bake_level_offset = 0;
  /// Picks a variant of every random choice.
  std::optional<std::uint64_t> seed;
  Palette palette;
  /// Those that the asset does not define are left out, and work that only others need is never planned.
  std::vector<Usage> usages{Usage::BaseColor, Usage::Normal, Usage::Orm, Usage::Emissive, Usage::Height, Usage::Mask};
  /// When set, `Usage::Picture` shows this field or expression instead.
  std::string field;
  /// Leaves out one of `TextureInfo::layers`, to see what it contributes.
  std::optional<int> omit_layer;
  bool optimise = true;

  [[nodiscard]] double scale() const { return std::exp2(-bake_level_offset); }
};

/// What a user of the images needs to know about them.
struct TextureInfo {
  std::string name;
  int width = 0;  ///< Of one frame, as baked.
  int height = 0;
  std::array<int, 2> coverage{1, 1};  ///< Metres that a frame spans.
  ir::Wrap wrap = ir::Wrap::Repeat;
  bool tiling = true;  ///< A frame is meant to meet itself without a seam.
  bool mipmaps = true;
  std::vector<std::string> layers;  ///< What each top-level layer is, from the bottom.
  int frames = 1;
  double fps = 0;
  bool looping = true;
  double depth = 0;  ///< Metres from height 0 to 1.
};

struct Output {
  Usage usage;
  int image;
};

struct Compilation : Report {
  std::optional<Plan> plan;  ///< Absent after any error.
  std::vector<Output> outputs;
  TextureInfo info;

  [[nodiscard]] std::optional<int> image_for(Usage usage) const;
};

/// The one entry point: lowers an asset of any format, and all that it names, to a plan.
class Compiler {
 public:
  explicit Compiler(Project& project) : project_(project) {}
  [[nodiscard]] Compilation compile(const Asset& asset, const Options& options = {}) const;

 private:
  Project& project_;
};

}  // namespace tilewright
