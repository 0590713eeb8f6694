#include "compiler/channels/channels.hpp"

namespace tilewright {
namespace {

using ir::Canvas;
using ir::Format;
using ir::Value;

Value pack_colour(const Colour& colour, const Canvas& canvas) {
  const Colour c = colour.to_encoded();
  if (c.a.range().low > 0.999F) return canvas.store(Format::Rgb8, {c.r, c.g, c.b});
  return canvas.store(Format::Rgba8, {c.r, c.g, c.b, c.a});
}

Value pack_finish(const Channels& channels, const Canvas& canvas) {
  ir::Builder& builder = canvas.builder();
  const Value occlusion = channels.occlusion.value_or(builder.f32(1));
  // Occlusion is known a stage late. Carrying the other two there as bytes saves evaluating the materials
  // twice.
  const auto carried = [&](Value value) {
    return value.constant() || occlusion.constant() ? value
                                                    : canvas.load(canvas.store(Format::Gray8, {value}));
  };
  const Value roughness = channels.roughness.value_or(builder.f32(1));
  const Value metalness = carried(channels.metalness.value_or(builder.f32(0)));
  return canvas.store(Format::Rgb8, {occlusion, carried(roughness), metalness});
}

}  // namespace

std::optional<Value> pack(Usage usage, const Channels& channels, const Canvas& canvas) {
  const auto grey = [&](Format format, std::optional<Value> value) {
    return value ? std::optional(canvas.store(format, {*value})) : std::nullopt;
  };
  switch (usage) {
    case Usage::BaseColor: {
      if (!channels.colour) return std::nullopt;
      Colour colour = *channels.colour;
      if (channels.opacity) colour.a = colour.a * *channels.opacity;
      return pack_colour(colour, canvas);
    }
    case Usage::Normal:
    case Usage::NormalGreenDown: {
      if (!channels.normal) return std::nullopt;
      const Normal n = *channels.normal;
      const Value green = n.y * (usage == Usage::Normal ? 0.5 : -0.5) + 0.5;
      return pack_colour(
          {n.x * 0.5 + 0.5, green, n.z * 0.5 + 0.5, n.alpha.value_or(canvas.builder().f32(1)), true}, canvas);
    }
    case Usage::Orm:

      if (!channels.occlusion && !channels.roughness && !channels.metalness) return std::nullopt;
      return pack_finish(channels, canvas);
    case Usage::Emissive:
      if (!channels.emissive) return std::nullopt;
      return pack_colour(
          channels.emissive->map([&](Value light) { return light / channels.emission_strength; }), canvas);
    case Usage::Height: return grey(Format::Gray16, channels.height);
    case Usage::HeightPicture: return grey(Format::Gray8, channels.height);
    case Usage::Roughness: return grey(Format::Gray8, channels.roughness);
    case Usage::Metalness: return grey(Format::Gray8, channels.metalness);
    case Usage::Occlusion: return grey(Format::Gray8, channels.occlusion);
    case Usage::Opacity: return grey(Format::Gray8, channels.opacity);
    case Usage::Mask: return grey(Format::Gray8, channels.mask);
    case Usage::Picture:
      if (channels.picture) return pack_colour(*channels.picture, canvas);
      return channels.colour ? pack_colour(*channels.colour, canvas) : grey(Format::Gray8, channels.mask);
  }
  return std::nullopt;
}

}  // namespace tilewright
