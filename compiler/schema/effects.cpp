// Effects. Their positions are metres in the placement's local basis.
#include "compiler/schema/keys.hpp"

namespace tilewright::schema {
namespace {

FieldSpec attach() {
  return field(
      key::effect::kAttach,
      {.fallback = kRequired, .doc = "The Attachment that places it.", .refers_to = Namespace::Attachment});
}

}  // namespace

FieldSpec when_field() { return field(key::solid::kWhen, "true", "It exists only where this is not 0."); }

const BlockSpec& attachment() {
  static const BlockSpec kAttachment{
      .kind = BlockKind::Attachment,
      .doc = "A named point, for effects and for the game.",
      .names = Namespace::Attachment,
      .fields = {field(key::attachment::kPosition, "F3(0, 0, 0)", "In the local basis.", kMetres),
                 field(key::attachment::kDirection, "F3(0, 1, 0)", "Not zero.")},
      .is_placed = true};
  return kAttachment;
}

const BlockSpec& light() {
  static const BlockSpec kLight{
      .kind = BlockKind::Light,
      .doc = "A point light. With a `direction` or a `cone` it is a spot.",
      .names = Namespace::Light,
      .fields = {attach(), field(key::effect::kColor, "#ffc460", "Its colour."),
                 field(key::light::kIntensity, "1", "Its brightness.", at_least(0)),
                 field(key::light::kRange, "4", "Metres at which it fades out.", at_least(0)),
                 field(key::light::kFlicker, "0", "How much the game should vary it.", at_least(0)),
                 field(key::light::kLift, "0", "Metres added to its world Y.", kMetres),
                 field(key::light::kRadius, "0.05", "Metres. A larger one casts softer shadows.",
                       {.low = 0, .limit = 100}),
                 field(key::light::kDirection, "",
                       "Of a spot, in the local basis. By default its Attachment's."),
                 field(key::light::kCone, "90", "Degrees from side to side of a spot. Its outer fifth fades.",
                       {.low = 0, .high = 180, .above_low = true}),
                 when_field()},
      .is_placed = true};
  return kLight;
}

const BlockSpec& particles() {
  constexpr Bounds kRange{.low = 0, .ordered = true};
  static const BlockSpec kParticles{
      .kind = BlockKind::Particles,
      .doc = "A particle emitter, passed on for the game to simulate.",
      .names = Namespace::Particles,
      .fields = {attach(), field(key::particles::kDirection, "F3(0, 1, 0)", "In the local basis."),
                 field(key::particles::kSpread, "0.7853982", "Radians from that direction.", at_least(0)),
                 field(key::particles::kRate, "30", "Particles a second.", at_least(0)),
                 field(key::effect::kColor, "#ffa000", "Their colour."),
                 field(key::particles::kColorRamp, "", "Colours over a particle's life."),
                 field(key::particles::kColorVariation, "30", "Random change of each channel.",
                       between(0, 255)),
                 field(key::particles::kLifetime, "F2(0.5, 1.5)", "Seconds, least and most.", kRange),
                 field(key::particles::kRadius, "F2(0.05, 0.15)", "Metres, least and most.", kRange),
                 field(key::particles::kSpeed, "F2(0.5, 1.5)", "Metres a second, least and most.",
                       {.ordered = true}),
                 field(key::particles::kSpawnArea, "F3(0, 0, 0)", "The extent of the box that they start in.",
                       at_least(0)),
                 field(key::particles::kFlameBase, "false", "Asks for a steady flame at the source."),
                 when_field()},
      .is_placed = true};
  return kParticles;
}

}  // namespace tilewright::schema
