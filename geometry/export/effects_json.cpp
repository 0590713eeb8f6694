#include "geometry/export/effects_json.hpp"

namespace tilewright {

namespace {

/// A whole number stays an integer.
Json number_json(double number) {
  return number == std::floor(number) && std::abs(number) < 0x1p53 ? Json(std::llround(number))
                                                                   : Json(number);
}

Json describe_properties(const std::vector<Property>& properties) {
  // Adding by key would search all those before it.
  Json::object_t members;
  for (const auto& [name, value] : properties) {
    const auto* number = std::get_if<double>(&value);
    members.emplace_back(name, number != nullptr
                                   ? number_json(*number)
                                   : std::visit([](const auto& each) { return Json(each); }, value));
  }
  return members;
}

Json describe_bounds(const Bounds3& bounds) { return {{"min", bounds[0]}, {"max", bounds[1]}}; }

}  // namespace

Json describe(const Attachment& attachment) {
  return {{"name", attachment.name}, {"position", attachment.position}, {"direction", attachment.direction}};
}

Json describe(const Light& light) {
  Json json{{"name", light.name},           {"position", light.position}, {"color", to_hex(light.colour)},
            {"intensity", light.intensity}, {"range", light.range},       {"flicker", light.flicker},
            {"radius", light.radius}};
  if (light.cone == 0) return json;
  json["direction"] = light.direction;
  json["cone"] = light.cone;
  return json;
}

Json describe(const Sun& sun) {
  return {{"direction", sun.direction}, {"color", to_hex(sun.colour)}, {"intensity", sun.intensity}};
}

Json describe(const Sky& sky) { return {{"color", to_hex(sky.colour)}, {"intensity", sky.intensity}}; }

Json describe(const Emitter& emitter) {
  Json ramp = Json::array();
  for (const Rgba8 colour : emitter.colour_ramp) ramp.push_back(to_hex(colour));
  return {{"name", emitter.name},
          {"position", emitter.position},
          {"direction", emitter.direction},
          {"spread", emitter.spread},
          {"rate", emitter.rate},
          {"color", to_hex(emitter.colour)},
          {"color_ramp", ramp},
          {"color_variation", emitter.colour_variation},
          {"lifetime", emitter.lifetime},
          {"radius", emitter.radius},
          {"speed", emitter.speed},
          {"spawn_area", emitter.spawn_area},
          {"flame_base", emitter.flame_base}};
}

Json describe(const Marker& marker) {
  return {{"name", marker.name},
          {"position", marker.position},
          {"class", marker.class_name},
          {"facing", number_json(marker.facing.value_or(0))},
          {"size", marker.size ? Json(*marker.size) : Json()},
          {"properties", describe_properties(marker.properties)}};
}

Json describe(const Part& part) {
  constexpr std::array kMotions{"none", "swing", "slide"};
  const Behaviour& behaviour = part.behaviour;
  Json json{{"name", part.name},
            {"position", part.position},
            {"rotation", part.rotation},
            {"motion", kMotions.at(static_cast<std::size_t>(behaviour.motion))}};
  if (behaviour.motion != MotionKind::None) {
    json["axis"] = behaviour.axis;
    json["travel"] = number_json(behaviour.travel);
    json["seconds"] = number_json(behaviour.seconds);
  }
  json["nav"] = behaviour.is_gate ? "gate" : part.collider ? "obstacle" : "none";
  json["properties"] = describe_properties(behaviour.properties);
  return json;
}

Json describe(const Storey& storey) {
  return {{"name", storey.name}, {"elevation", storey.elevation}, {"blocking", storey.blocking}};
}

Json describe(const Room& room) {
  return {{"name", room.name}, {"storey", room.storey}, {"bounds", describe_bounds(room.bounds)}};
}

Json describe(const Opening& opening) {
  return {{"rooms", opening.rooms}, {"bounds", describe_bounds(opening.bounds)}};
}

Json describe(const RoomGraph& graph) {
  Json json{{"rooms", Json::array()}, {"joins", Json::array()}, {"locks", Json::array()}};
  for (const RoomGraph::Node& room : graph.rooms)
    json["rooms"].push_back(
        {{"name", room.name}, {"map", room.map}, {"storey", room.storey}, {"depth", room.depth}});
  for (const RoomGraph::Join& join : graph.joins) {
    const bool climbs = graph.rooms[join.rooms[0]].storey != graph.rooms[join.rooms[1]].storey;
    json["joins"].push_back({{"rooms", join.rooms}, {"stairs", climbs}, {"loop", join.is_loop}});
  }
  for (const RoomGraph::Lock& lock : graph.locks)
    json["locks"].push_back(
        {{"room", lock.room}, {"keyRoom", lock.key_room}, {"gate", lock.gate}, {"key", lock.key}});
  return json;
}

Json describe_coverage(const std::array<double, 2>& metres) {
  Json json = Json::array();
  for (const double side : metres) json.push_back(number_json(side));
  return json;
}

}  // namespace tilewright
