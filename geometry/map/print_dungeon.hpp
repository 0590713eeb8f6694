#pragma once
#include "compiler/world/generate_spec.hpp"
#include "geometry/dungeon/dungeon.hpp"

/// A layout as the text of a Map.
namespace tilewright {

/// It extends `asset`, with this seed and the parameters' values in force.
std::string print_header(const Asset& asset, const MapSpec& map, std::uint64_t seed);

/// They come with Symbols of their own for a doorway and a stair's well, on keys that the Map does not use.
std::string print_storeys(const dungeon::Dungeon& dungeon, const RoomGraph& graph,
                          const dungeon::Brief& brief, const MapSpec& map, const GenerateSpec& spec);

}  // namespace tilewright
