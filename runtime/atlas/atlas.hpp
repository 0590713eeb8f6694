#pragma once
#include "runtime/bake.hpp"

/// Many pictures in one image.
namespace tilewright {

inline constexpr int kMaxAtlasSide = 16384;

/// The maps that an atlas can have.
inline constexpr std::array kAtlasMaps{Usage::BaseColor, Usage::Normal, Usage::Orm, Usage::Emissive};

struct Sprite {
  std::string name;
  std::string recipe;  ///< The alias by which a Map can use it, if it can.
  /// Rgba8, all of one size, and always with a base colour.
  Maps maps;
  bool is_icon = false;  ///< It only stands for its asset in an editor, so its size has no meaning.

  [[nodiscard]] int width() const { return maps.at(Usage::BaseColor)->width(); }
  [[nodiscard]] int height() const { return maps.at(Usage::BaseColor)->height(); }
};

struct SpriteAnimation {
  std::string name;
  std::vector<std::string> frames;  ///< Sprites' names.
  double fps = 1;
  bool loop = true;
  std::string next;
};

/// The shapes of one autotile.
struct WangSet {
  std::string name;
  std::string colour;
  /// By sprite: 1 where the neighbour is the same terrain, clockwise from the top.
  std::vector<std::pair<std::string, std::array<int, 8>>> tiles;
};

struct Atlas {
  std::vector<Sprite> sprites;
  std::vector<SpriteAnimation> animations;
  std::vector<WangSet> wang_sets;

  void add(Atlas other);
};

/// Where each sprite's own pixels lie.
struct AtlasLayout {
  int width = 0;
  int height = 0;
  int gutter = 0;
  int block = 1;  ///< Each area with its gutter is filled out to a multiple of this.
  std::vector<Rect> areas;
};

struct PackOptions {
  int gutter = 2;
  int block = 1;  ///< Areas start at multiples of it, and so the gutter is rounded up to one.
  bool power_of_two = false;
};

/// Only the sizes of `areas` are read. Throws `Error` if they do not fit in `kMaxAtlasSide` a side.
AtlasLayout pack(std::vector<Rect> areas, const PackOptions& options);

/// One map of the atlas, with each sprite's edge repeated through its gutter, and its colour bled into its
/// clear texels. A sprite without that map gets its neutral value. Nothing if none has it.
std::optional<Image> compose(std::span<const Sprite> sprites, const AtlasLayout& layout, Usage usage);

/// The frames and clips of a baked asset. With `whole_tiles`, an autotile becomes its 47 shapes.
Atlas sprites_of(const Asset& asset, const Bake& bake, bool whole_tiles);

/// The sprite at another size, filtered as a mip is.
Sprite resized(Sprite sprite, int width, int height);

/// TexturePacker's JSON hash, for the picture named `image`.
std::string texture_packer_json(const Atlas& atlas, const AtlasLayout& layout, const std::string& image);

}  // namespace tilewright
