#pragma once
#include <nlohmann/json.hpp>

#include "geometry/level/model.hpp"

/// Effects, entities and rooms as JSON: the same objects serve the manifest and the `extras` of glTF nodes.
namespace tilewright {

using Json = nlohmann::ordered_json;

Json describe(const Attachment& attachment);
Json describe(const Light& light);
Json describe(const Sun& sun);
Json describe(const Sky& sky);
Json describe(const Emitter& emitter);
Json describe(const Marker& marker);
Json describe(const Part& part);
Json describe(const Storey& storey);
Json describe(const Room& room);
Json describe(const Opening& opening);
Json describe(const RoomGraph& graph);
/// Whole metres stay integers.
Json describe_coverage(const std::array<double, 2>& metres);

}  // namespace tilewright
