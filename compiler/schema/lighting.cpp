// The light of a whole Map.
#include "compiler/schema/keys.hpp"

namespace tilewright::schema {
namespace {

constexpr Bounds kBrightness{.low = 0, .limit = 1e6};

}  // namespace

const BlockSpec& lighting() {
  static const BlockSpec kLighting{
      .kind = BlockKind::Lighting,
      .doc = "Has the level's light baked. A Map that is stamped as a Room has the light of the whole level.",
      .fields = {field(key::lighting::kTexels, "8", "Of the lightmaps, for each metre; at most 128.",
                       {.low = 0.25, .limit = 128}),
                 field(key::lighting::kBounces, "3", "How often light is reflected; at most 16.",
                       {.low = 0, .limit = 16}),
                 field(key::lighting::kAmbient, "#000000", "Added to the irradiance everywhere."),
                 field(key::lighting::kExposure, "2.4",
                       "How bright the level is shown. It changes no lightmap.", positive(1e6))}};
  return kLighting;
}

const BlockSpec& sun() {
  static const BlockSpec kSun{
      .kind = BlockKind::Sun,
      .doc = "Parallel light, wherever the sky is open.",
      .fields = {
          field(key::light::kDirection, "F3(2, -3, 1)", "The way that its light travels."),
          field(key::effect::kColor, "#fff0d8", "Its colour."),
          field(key::light::kIntensity, "3", "The irradiance of a face that looks at it.", kBrightness),
          field(key::lighting::kWidth, "0.5", "Degrees across its disc. A wider sun casts softer shadows.",
                between(0, 30))}};
  return kSun;
}

const BlockSpec& sky() {
  static const BlockSpec kSky{.kind = BlockKind::Sky,
                              .doc = "Light from every direction that leaves the level.",
                              .fields = {field(key::effect::kColor, "#6fa8f0", "Its colour."),
                                         field(key::light::kIntensity, "0.5", "Its radiance.", kBrightness)}};
  return kSky;
}

}  // namespace tilewright::schema
