#include "compiler/world/read_effects.hpp"

#include <cmath>

namespace tilewright {
namespace {

Light light_of(const Block& light, const Attachment& attachment, Formulas& formulas) {
  const bool is_aimed = light[key::light::kDirection].given;
  const Vector3 aim = is_aimed ? normalised(formulas.get(light, key::light::kDirection)) : Vector3{};
  const bool is_spot = is_aimed || light[key::light::kCone].given;
  return {.name = light.name,
          .position = attachment.position,
          .colour = light.get(key::effect::kColor),
          .intensity = formulas.get(light, key::light::kIntensity),
          .range = formulas.get(light, key::light::kRange),
          .flicker = formulas.get(light, key::light::kFlicker),
          .lift = formulas.get(light, key::light::kLift),
          .radius = formulas.get(light, key::light::kRadius),
          .direction = aim == Vector3{} ? attachment.direction : aim,
          .cone = is_spot ? formulas.get(light, key::light::kCone) : 0};
}

Emitter emitter_of(const Block& particles, const Vector3& position, Formulas& formulas) {
  const auto pair = [&](schema::Key<schema::FieldType::Float2> field) {
    const Vector3 numbers = formulas.get(particles, field);
    return std::array{numbers[0], numbers[1]};
  };
  return {.name = particles.name,
          .position = position,
          .direction = normalised(formulas.get(particles, key::particles::kDirection)),
          .spread = formulas.get(particles, key::particles::kSpread),
          .rate = formulas.get(particles, key::particles::kRate),
          .colour = particles.get(key::effect::kColor),
          .colour_ramp = particles[key::particles::kColorRamp].colours,
          .colour_variation = formulas.get(particles, key::particles::kColorVariation),
          .lifetime = pair(key::particles::kLifetime),
          .radius = pair(key::particles::kRadius),
          .speed = pair(key::particles::kSpeed),
          .spawn_area = formulas.get(particles, key::particles::kSpawnArea),
          .flame_base = formulas.get(particles, key::particles::kFlameBase)};
}

}  // namespace

Vector3 normalised(Vector3 v) {
  const double length = std::hypot(v[0], v[1], v[2]);
  return length > 0 ? Vector3{v[0] / length, v[1] / length, v[2] / length} : v;
}

Effects read_effects(const Block& tile, Formulas& formulas) {
  Effects effects;
  const std::uint64_t seed = tile.get(key::kSeed);
  std::map<const Block*, Attachment> attachments;
  for (const Block* attachment : tile.all(BlockKind::Attachment)) {
    const Formulas::Copy copy(formulas, *attachment, 0, seed);
    attachments[attachment] = {attachment->name, formulas.get(*attachment, key::attachment::kPosition),
                               normalised(formulas.get(*attachment, key::attachment::kDirection))};
    effects.attachments.push_back(attachments[attachment]);
  }
  for (const auto& block : tile.children) {
    if (!block->is(BlockKind::Light) && !block->is(BlockKind::Particles)) continue;
    const Formulas::Copy copy(formulas, *block, 0, seed);
    if (!formulas.get(*block, key::solid::kWhen)) continue;
    const Attachment& attachment = attachments[(*block)[key::effect::kAttach].term.target];
    if (block->is(BlockKind::Light)) {
      effects.lights.push_back(light_of(*block, attachment, formulas));
    } else {
      effects.emitters.push_back(emitter_of(*block, attachment.position, formulas));
    }
  }
  return effects;
}

}  // namespace tilewright
