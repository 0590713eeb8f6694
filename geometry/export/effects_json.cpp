#include "geometry/export/effects_json.hpp"

namespace tilewright {

Json describe(const Attachment& attachment) {
  return {{"name", attachment.name}, {"position", attachment.position}, {"direction", attachment.direction}};
}

Json describe(const Light& light) {
  return {{"name", light.name},           {"position", light.position}, {"color", to_hex(light.colour)},
          {"intensity", light.intensity}, {"range", light.range},       {"flicker", light.flicker}};
}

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

Json describe(const Marker& marker) { return {{"name", marker.name}, {"position", marker.position}}; }

Json describe_coverage(const std::array<double, 2>& metres) {
  Json json = Json::array();
  for (const double side : metres)
    json.push_back(side == std::floor(side) ? Json(std::lround(side)) : Json(side));
  return json;
}

}  // namespace tilewright
