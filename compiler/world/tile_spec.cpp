#include "compiler/world/tile_spec.hpp"

#include <cmath>

#include "compiler/world/located.hpp"

namespace tilewright {
namespace {

Vector3 normalised(Vector3 v) {
  const double length = std::hypot(v[0], v[1], v[2]);
  return length > 0 ? Vector3{v[0] / length, v[1] / length, v[2] / length} : v;
}

Vector3 attached_position(const Block& effect) {
  const Block* attachment = effect[key::effect::kAttach].term.target;
  return attachment != nullptr ? attachment->get(key::attachment::kPosition) : Vector3{};
}

Light light_of(const Block& light) {
  return {.name = light.name,
          .position = attached_position(light),
          .colour = light.get(key::effect::kColor),
          .intensity = light.get(key::light::kIntensity),
          .range = light.get(key::light::kRange),
          .flicker = light.get(key::light::kFlicker),
          .lift = light.get(key::light::kLift)};
}

Emitter emitter_of(const Block& particles) {
  const auto pair = [&particles](schema::Key<schema::FieldType::Float2> field) {
    return std::array{particles.get(field)[0], particles.get(field)[1]};
  };
  return {.name = particles.name,
          .position = attached_position(particles),
          .direction = normalised(particles.get(key::particles::kDirection)),
          .spread = particles.get(key::particles::kSpread),
          .rate = particles.get(key::particles::kRate),
          .colour = particles.get(key::effect::kColor),
          .colour_ramp = particles[key::particles::kColorRamp].colours,
          .colour_variation = particles.get(key::particles::kColorVariation),
          .lifetime = pair(key::particles::kLifetime),
          .radius = pair(key::particles::kRadius),
          .speed = pair(key::particles::kSpeed),
          .spawn_area = particles.get(key::particles::kSpawnArea),
          .flame_base = particles.get(key::particles::kFlameBase)};
}

Effects effects_of(const Block& tile) {
  Effects effects;
  for (const Block* attachment : tile.all(BlockKind::Attachment)) {
    effects.attachments.push_back({attachment->name, attachment->get(key::attachment::kPosition),
                                   normalised(attachment->get(key::attachment::kDirection))});
  }
  for (const Block* light : tile.all(BlockKind::Light)) effects.lights.push_back(light_of(*light));
  for (const Block* particles : tile.all(BlockKind::Particles))
    effects.emitters.push_back(emitter_of(*particles));
  return effects;
}

SolidSpec solid_of(const Block& solid) {
  const Field& repeat = solid[key::solid::kRepeat];
  SolidSpec spec{.span = solid.span,
                 .surface = located(solid, key::solid::kSurface),
                 .position = solid.get(key::solid::kPosition),
                 .repeat = {repeat.integer(0), repeat.integer(1), repeat.integer(2)},
                 .spacing = solid.get(key::solid::kSpacing)};
  if (solid.is(BlockKind::Box)) {
    spec.shape =
        BoxSpec{solid.get(key::box::kOperation) == BoxOperation::Subtract, solid.get(key::box::kSize)};
  } else {
    spec.shape = MeshSpec{located(solid, key::mesh::kPath), solid.get(key::mesh::kRotation),
                          solid.get(key::mesh::kScale)};
  }
  return spec;
}

}  // namespace

TileSpec tile_spec(const Asset& asset) {
  if (asset.kind() != AssetKind::Tile) return {};
  const Block& tile = *asset.root();
  TileSpec spec{
      .blocking = tile.get(key::tile::kBlocking), .fixture = is_fixture(asset), .effects = effects_of(tile)};
  if (tile[key::tile::kHost].given) spec.host = tile.get(key::tile::kHost);
  if (const Block* geometry = tile.child(BlockKind::Geometry)) {
    for (const auto& solid : geometry->children) spec.solids.push_back(solid_of(*solid));
  }
  return spec;
}

bool is_fixture(const Asset& asset) {
  return asset.kind() == AssetKind::Tile &&
         asset.root()->get(key::tile::kPlacement) == TilePlacement::Fixture;
}

int variant_count(const Asset& asset) {
  return asset.kind() == AssetKind::Tile && asset.variant == 0 ? asset.root()->get(key::tile::kVariants) : 1;
}

}  // namespace tilewright
