#include "runtime/inspect/subject.hpp"

namespace tilewright {

Subject subject_of(Baker& baker, const Asset& asset, Options options) {
  options.usages = {Usage::Picture};
  const auto paint = [&baker, asset, options](std::optional<int> omitted) {
    Options variant = options;
    variant.omit_layer = omitted;
    const Compilation compiled = baker.compile(asset, variant);
    // A long animation is judged by its first frame.
    constexpr double kMostPixels = 0x1p26;
    const TextureInfo& info = compiled.info;
    const bool too_long =
        asset.kind() == AssetKind::Tile && 1.0 * info.width * info.height * info.frames > kMostPixels;
    return too_long ? baker.bake_frame(compiled, 0) : baker.bake(compiled);
  };
  const auto picture = [](const Bake& baked) { return baked.images.at(Usage::Picture)->to_rgba8(); };
  const Bake whole = paint(std::nullopt);
  const TextureInfo& info = whole.info;
  return {.image = picture(whole),
          .frame_width = info.width,
          .frame_height = info.height,
          .sheet_is_authored = asset.kind() != AssetKind::Tile,
          .tiling = info.tiling,
          .mipmaps = info.mipmaps,
          .layers = info.layers,
          .without = [=](int layer) { return picture(paint(layer)); }};
}

}  // namespace tilewright
