#pragma once
#include <cmath>
#include <optional>
#include <variant>

#include "compiler/colour/colour.hpp"
#include "compiler/plan/plan.hpp"
#include "compiler/project/project.hpp"

namespace tilewright {

/// An image that a plan can be asked for.
enum class Usage : std::uint8_t {
  BaseColor,        ///< sRGB; alpha is the colour's times the opacity. Rgb8 when nothing can be translucent.
  Normal,           ///< Tangent space with green up. Rgb8, or Rgba8 if a graph gives it alpha.
  Orm,              ///< Occlusion, roughness, metalness: linear Rgb8.
  Emissive,         ///< sRGB, and as `Normal` otherwise.
  Height,           ///< Gray16.
  Mask,             ///< Gray8: an Sdf's coverage.
  NormalGreenDown,  ///< `Normal` with y down the image, as DirectX has it.

  Roughness,  ///< This and the next three are single channels, as Gray8.
  Metalness,
  Occlusion,
  Opacity,
  Picture,        ///< What `render` shows: sRGB, with the colour's own alpha.
  HeightPicture,  ///< Gray8.
};

std::string_view name_of(Usage usage);

struct ImageInfo {
  int width = 0;
  int height = 0;
  bool is_png = true;
};

struct Options {
  /// The bake has 2^-offset times the authored pixels on each side, and the same look.
  int bake_level_offset = 0;
  /// In place of that, a frame has this many pixels on its longer side.
  std::optional<int> longer_side;
  /// Picks a variant of every random choice.
  std::optional<std::uint64_t> seed;
  Palette palette;
  /// Those that the asset does not define are left out, and work that only others need is never planned.
  std::vector<Usage> usages{Usage::BaseColor, Usage::Normal, Usage::Orm,
                            Usage::Emissive,  Usage::Height, Usage::Mask};
  /// Adds `Usage::NormalGreenDown` for a graph that draws its normals that way.
  bool green_as_authored = false;
  /// When set, `Usage::Picture` shows this field or expression instead.
  std::string field;
  /// Leaves out one of `TextureInfo::layers`, to see what it contributes.
  std::optional<int> omit_layer;
  /// Which frame each terrain of a `.vmap` shows.
  std::uint64_t tick = 0;
  /// The compiler opens no image. This gives the size of `path` under `folder`, or why it cannot be read.
  std::function<std::variant<ImageInfo, std::string>(const std::string& folder, const std::string& path)>
      image_info;
  /// Values for the asset's own parameters, by name, as text.
  std::map<std::string, std::string> overrides;
  /// Keeps an 8-bit picture of every graph port or named field. No output changes.
  bool preview_every_node = false;
  bool optimise = true;
  /// Past this many bytes of planes at once, the plan trades speed for memory. No output changes.
  std::int64_t plan_budget = kPlanBudget;

  /// Baked pixels for each one of a frame of this authored size.
  [[nodiscard]] double scale_for(double width, double height) const;
};

/// What a user of the images needs to know about them.
struct TextureInfo {
  std::string name;
  int width = 0;  ///< Of one frame, as baked.
  int height = 0;
  std::array<double, 2> coverage{1, 1};  ///< Metres that a frame spans.
  ir::Wrap wrap = ir::Wrap::Repeat;
  bool tiling = true;  ///< A frame is meant to meet itself without a seam.
  bool mipmaps = true;
  bool veduta_mips = false;         ///< Its own files hold the mips that `texture/1` defines.
  bool green_down = false;          ///< A graph asks for its loose normal map that way.
  std::vector<std::string> layers;  ///< What each top-level layer is, from the bottom.
  int frames = 1;
  int sheet_columns = 0;  ///< Where the format fixes how frames are laid out.
  double fps = 0;
  bool looping = true;
  double depth = 0;              ///< Metres from height 0 to 1.
  double emission_strength = 1;  ///< What the emissive image is to be multiplied by.
};

struct Output {
  Usage usage;
  int image;
  std::string node;  ///< In a graph.
};

struct NodeImage {
  std::string node, port;
  int image;
};

/// An image that the host must supply before the plan can run.
struct External {
  int image = 0;
  std::string node;       ///< The graph node, Image block or texture to blame.
  std::string reference;  ///< A path, or a name with a scheme such as `meshmap:ao`.
  std::string folder;     ///< What a path is relative to.
  bool eight_bits = false;
};

struct Compilation;

/// What a `.vmap` has in place of a plan: its terrains' textures, each compiled to one.
struct TerrainSet {
  std::shared_ptr<const TerrainMap> map;
  std::vector<std::shared_ptr<const Stack>> stacks;
  std::vector<Compilation> textures;
  std::array<int, 2> cell{1, 1};  ///< In pixels.
  std::uint64_t tick = 0;
};

struct Compilation : Report {
  std::optional<Plan> plan;     ///< Absent after any error.
  std::vector<Output> outputs;  ///< `Plan::outputs` holds these images, then those of `node_images`.
  std::vector<NodeImage> node_images;
  std::vector<External> externals;
  std::vector<Parameter> parameters;  ///< As declared.
  TextureInfo info;
  std::shared_ptr<const TerrainSet> terrains;
  bool reads_seed = false;     ///< It makes a random choice that `Options::seed` changes.
  bool reads_palette = false;  ///< It looks a colour up in the palette.

  [[nodiscard]] bool has_images() const { return plan || terrains; }
  [[nodiscard]] std::optional<int> image_for(Usage usage) const;
};

}  // namespace tilewright
