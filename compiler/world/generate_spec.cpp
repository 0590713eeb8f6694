#include "compiler/world/generate_spec.hpp"

#include "compiler/world/located.hpp"

namespace tilewright {
namespace {

RoomRuleSpec rule_of(const Block& room) {
  const Field& maps = room[key::generate::kMaps];
  const Field& count = room[key::generate::kCount];
  RoomRuleSpec rule{.name = room.name,
                    .span = room.span,
                    .maps = {maps.words, maps.span, maps.key},
                    .count = {count.integer(0), count.integer(1)},
                    .farthest_from = located(room, key::generate::kFarthestFrom)};
  if (const Block* set = room.child(BlockKind::Set)) rule.settings = set->settings;
  if (const Block* lock = room.child(BlockKind::Lock))
    rule.lock = {located(*lock, key::lock::kGate), located(*lock, key::lock::kKey),
                 located(*lock, key::lock::kKeyIn)};
  return rule;
}

}  // namespace

bool has_generate(const Asset& asset) {
  return asset.kind() == AssetKind::Map && asset.root()->child(BlockKind::Generate) != nullptr;
}

GenerateSpec generate_spec(const Asset& map) {
  const Block& block = *map.root()->child(BlockKind::Generate);
  const Field& size = block[key::generate::kSize];
  GenerateSpec spec{
      .span = block.span,
      .size = {size.integer(0), size.integer(1)},
      .storeys = block.get(key::generate::kStoreys),
      .storey_height = {block.get(key::generate::kStoreyHeight), block.where(key::generate::kStoreyHeight)},
      .stairs = located(block, key::generate::kStairs),
      .loops = block.get(key::generate::kLoops),
      .door = located(block, key::generate::kDoor),
      .reward = located(block, key::generate::kReward)};
  for (const Block* room : block.all(BlockKind::Room)) spec.rooms.push_back(rule_of(*room));
  return spec;
}

}  // namespace tilewright
