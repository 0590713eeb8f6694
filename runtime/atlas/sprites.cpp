// Cuts a baked asset into sprites.
#include <fmt/format.h>

#include <algorithm>

#include "runtime/atlas/atlas.hpp"
#include "runtime/terrain/rules.hpp"

namespace tilewright {
namespace {

using WangId = std::array<int, 8>;

/// The 47 neighbourhoods that look different: a corner counts only with both of its sides.
std::vector<WangId> autotile_shapes() {
  std::vector<WangId> shapes;
  for (unsigned bits = 0; bits < 256; ++bits) {
    WangId id{};
    for (unsigned k = 0; k < 8; ++k) id.at(k) = static_cast<int>(bits >> k & 1U);
    const auto is_loose = [&id](int k) { return id.at(k) > id.at(k - 1) * id.at((k + 1) % 8); };
    if (std::ranges::none_of(std::array{1, 3, 5, 7}, is_loose)) shapes.push_back(id);
  }
  return shapes;
}

Image autotile_shape(const Image& frame, const WangId& id) {
  const auto around = [&id](int vertical, int horizontal, int diagonal) {
    return Neighbours{id.at(vertical) != 0, id.at(horizontal) != 0, id.at(diagonal) != 0};
  };
  const AutotileChoice choice =
      choose_autotile({around(0, 6, 7), around(0, 2, 1), around(4, 6, 5), around(4, 2, 3)});
  const int side = frame.width() / 6;
  Image tile(Format::Rgba8, side, side);
  for (int q = 0; q < 4; ++q) {
    const Rect part = quarter_of({0, 0, side, side}, q);
    const int from = choice.tiles.at(q);
    if (part.width * part.height > 0)
      tile.paste(frame.crop({from % 6 * side + part.x, from / 6 * side + part.y, part.width, part.height}),
                 part.x, part.y);
  }
  return tile;
}

/// By what follows the asset's name: nothing for the one that plays by itself.
std::map<std::string, Clip> clips_of(const Asset& asset, const TextureInfo& info) {
  std::map<std::string, Clip> clips;
  if (asset.stack()) {
    for (const auto& [name, clip] : asset.stack()->clips) clips["/" + name] = clip;
  } else if (info.frames > 1) {
    clips[""] = Clip::of_all(info.frames, info.fps, info.looping);
  }
  return clips;
}

/// Adds `frames` under a name, with the asset's clips. Returns the name of the sprite to paint with.
std::string add_frames(Atlas& atlas, const std::string& name, std::vector<Sprite> frames, const Asset& asset,
                       const TextureInfo& info) {
  const auto name_of_frame = [&](int frame) {
    return info.frames > 1 ? fmt::format("{}_{}", name, frame) : name;
  };
  for (int frame = 0; Sprite & sprite : frames) {
    sprite.name = name_of_frame(frame++);
    atlas.sprites.push_back(std::move(sprite));
  }
  const auto first = static_cast<std::ptrdiff_t>(atlas.animations.size());
  for (const auto& [suffix, clip] : clips_of(asset, info)) {
    SpriteAnimation animation{
        name + suffix, {}, clip.fps, clip.loop, clip.next.empty() ? "" : name + "/" + clip.next};
    std::ranges::transform(clip.frames, std::back_inserter(animation.frames), name_of_frame);
    // Of clips that start on one frame, the first gets that frame's tile.
    const bool plays = asset.stack() && suffix == "/" + asset.stack()->play;
    atlas.animations.insert(plays ? atlas.animations.begin() + first : atlas.animations.end(),
                            std::move(animation));
  }
  return name_of_frame(asset.stack() ? asset.stack()->frame_at(0) : 0);
}

}  // namespace

void Atlas::add(Atlas other) {
  std::ranges::move(other.sprites, std::back_inserter(sprites));
  std::ranges::move(other.animations, std::back_inserter(animations));
  std::ranges::move(other.wang_sets, std::back_inserter(wang_sets));
}

Atlas sprites_of(const Asset& asset, const Bake& bake, bool whole_tiles) {
  const bool is_surface = asset.kind() != AssetKind::Sdf && asset.kind() != AssetKind::TerrainMap;
  std::vector<Sprite> frames(bake.info.frames, Sprite{.recipe = is_surface ? asset.alias : ""});
  for (int frame = 0; Sprite & sprite : frames) {
    for (const auto& [usage, image] : bake.images) {
      // An asset with no colour shows its mask.
      sprite.maps.try_emplace(usage == Usage::Mask ? Usage::BaseColor : usage,
                              std::make_shared<const Image>(image->crop(bake.frame_area(frame)).to_rgba8()));
    }
    ++frame;
  }
  Atlas atlas;
  if (!whole_tiles || !asset.stack() || !asset.stack()->autotile) {
    add_frames(atlas, asset.alias, std::move(frames), asset, bake.info);
    return atlas;
  }
  WangSet set{asset.alias};
  for (int number = 0; const WangId& id : autotile_shapes()) {
    std::vector<Sprite> shaped = frames;
    for (Sprite& sprite : shaped) {
      for (auto& [usage, image] : sprite.maps)
        image = std::make_shared<const Image>(autotile_shape(*image, id));
    }
    const Rgba8 middle =
        shaped[0].maps.at(Usage::BaseColor)->rgba(shaped[0].width() / 2, shaped[0].height() / 2);
    set.colour = fmt::format("#{:02x}{:02x}{:02x}", middle[0], middle[1], middle[2]);
    const std::string name = add_frames(atlas, fmt::format("{}/shape{}", asset.alias, number++),
                                        std::move(shaped), asset, bake.info);
    if (id != WangId{}) set.tiles.emplace_back(name, id);
  }
  atlas.wang_sets.push_back(std::move(set));
  return atlas;
}

}  // namespace tilewright
