// Generate, which lays out a Map's storeys from its seed.
#include "compiler/schema/keys.hpp"

namespace tilewright::schema {

const BlockSpec& generate() {
  static const BlockSpec kLock{
      .kind = BlockKind::Lock,
      .doc =
          "Gives a room one way in, with a gate, and puts a key where it can be reached without passing "
          "that.",
      .fields = {
          field(key::lock::kGate, kRequired, "The character of a Symbol, for its doorway."),
          field(key::lock::kKey, kRequired, "That of another, for a floor elsewhere."),
          field(
              key::lock::kKeyIn,
              {.doc = "The Room that has the key, which may be locked too. By default it is behind no gate.",
               .referent = Referent::Room})}};
  static const BlockSpec kRoom{
      .kind = BlockKind::Room,
      .doc = "One kind of room. The first is where the player starts.",
      .names = Namespace::Local,
      .fields = {field(key::generate::kMaps,
                       {.fallback = kRequired,
                        .doc = "The Maps to choose from. Its Set gives their parameters.",
                        .referent = Referent::Map}),
                 field(key::generate::kCount, {.fallback = "1",
                                               .doc = "The least and the most.",
                                               .bounds = {.low = 0, .ordered = true, .limit = 10'000},
                                               .broadcasts = true}),
                 field(key::generate::kFarthestFrom,
                       {.doc = "Another Room. This is a dead end, as many joins away from that as will fit.",
                        .referent = Referent::Room})},
      .children = {{{&set()}, Count::AtMostOne}, {{&kLock}, Count::AtMostOne}},
      .heading = "Room of a Generate"};
  constexpr Condition kSeveral{.field = "storeys", .above = 1};
  static const BlockSpec kGenerate{
      .kind = BlockKind::Generate,
      .doc = "Lays out rooms, corridors and stairs from the seed, in place of Grids and Storeys.",
      .fields = {field(key::generate::kSize, kRequired, "The columns and rows that it may fill.",
                       {.low = 1, .limit = 1024}),
                 field(key::generate::kStoreys, "1", "How many.", {.low = 1, .limit = 64}),
                 only_with(kSeveral, field(key::generate::kStoreyHeight, "4",
                                           "From each to the next. The start is at 0, so below 0 leads down.",
                                           {.limit = 100})),
                 only_with(kSeveral,
                           field(key::generate::kStairs, "",
                                 "A floor Tile that climbs straight up its parameter `Rise` along +Z.")),
                 field(key::generate::kLoops, "0.25",
                       "Further joins, as a share of the rooms, where they fit.", between(0, 2)),
                 field(key::generate::kDoor, "", "The character of a Symbol, for the exits that are opened."),
                 field(key::generate::kReward, "",
                       "That of another, for each dead end that has no key or lock.")},
      .children = {{{&kRoom}, Count::AtLeastOne}}};
  return kGenerate;
}

}  // namespace tilewright::schema
