#include "geometry/export/effects_json.hpp"

namespace tilewright {
namespace {

Json value_of(const Field& field) {
  using enum schema::FieldType;
  switch (field.spec->type) {
    case Flag: return field.flag();
    case Integer: return field.integer();
    case Float2: return {field.numbers[0], field.numbers[1]};
    case Float3: return field.numbers;
    case Colour: return to_hex(field.colours[0]);
    case FourColours: {
      Json list = Json::array();
      for (const Rgba8 colour : field.colours) list.push_back(to_hex(colour));
      return list;
    }
    default: return field.number();
  }
}

}  // namespace

Json describe(const Attachment& attachment) {
  return {{"name", attachment.name}, {"position", attachment.position}, {"direction", attachment.direction}};
}

Json describe(const Light& light) {
  return {{"name", light.name},           {"position", light.position}, {"color", to_hex(light.colour)},
          {"intensity", light.intensity}, {"range", light.range},       {"flicker", light.flicker}};
}

Json describe(const Emitter& emitter) {
  Json object{{"name", emitter.name}, {"position", emitter.position}, {"direction", emitter.direction}};
  for (const schema::FieldSpec& spec : emitter.settings->spec->fields) {
    if (spec.name != "attach" && spec.name != "direction")
      object[std::string(spec.name)] = value_of((*emitter.settings)[spec.name]);
  }
  return object;
}

Json describe(const Marker& marker) { return {{"name", marker.name}, {"position", marker.position}}; }

Json describe_coverage(const std::array<double, 2>& metres) {
  Json json = Json::array();
  for (const double side : metres)
    json.push_back(side == std::floor(side) ? Json(std::lround(side)) : Json(side));
  return json;
}

}  // namespace tilewright
