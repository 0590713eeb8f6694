#include "geometry/export/gltf_nodes.hpp"

#include <Eigen/Geometry>
#include <numbers>

#include "geometry/export/effects_json.hpp"

namespace tilewright {
namespace {

using Node = GltfDocument::Node;

/// At the thing's position, with the rest of what the manifest says of it as `extras`.
template <class Thing>
Node node_for(const Thing& thing, const char* kind) {
  Node extras{{"tilewright", kind}};
  for (const Json described = describe(thing); const auto& [key, value] : described.items()) {
    if (key != "position" && key != "rotation" && !value.empty()) extras[key] = value;
  }
  return {{"translation", thing.position}, {"extras", std::move(extras)}};
}

/// Where an instance has its baked light, if it has any.
LightmapPlace lightmap_of(const Model& model, const PropInstance& instance) {
  return model.lightmaps ? model.lightmaps->instances[&instance - model.instances.data()] : LightmapPlace();
}

/// The corner and the size, in the page's UVs.
std::array<double, 4> rect_of(const Model& model, const LightmapPlace& place) {
  const auto [width, height] = model.lightmaps.value().pages[place.page];
  const Rect& area = place.area;
  return {1.0 * area.x / width, 1.0 * area.y / height, 1.0 * area.width / width, 1.0 * area.height / height};
}

void add_lightmap(Node& node, const Model& model, const PropInstance& instance) {
  const LightmapPlace place = lightmap_of(model, instance);
  if (place.page == LightmapPlace::kNone) return;
  node["extras"]["lightmap"] = place.page;
  node["extras"]["lightmap_rect"] = rect_of(model, place);
}

/// Each mesh is added once, however many Parts have it.
class ColliderMeshes {
 public:
  explicit ColliderMeshes(GltfDocument& document) : document_(document) {}

  int of(const Part& part) {
    const auto [entry, added] = known_.try_emplace(part.collider.get());
    if (added) entry->second = document_.add_mesh(*part.collider);
    return entry->second;
  }

 private:
  GltfDocument& document_;
  std::map<const WeldedMesh*, int> known_;
};

void animate(GltfDocument& document, const Part& part) {
  const Behaviour& behaviour = part.behaviour;
  const Eigen::Vector3d axis(behaviour.axis.data());
  std::vector<float> values;
  const auto add_key = [&values](const auto& vector) {
    values.insert(values.end(), vector.begin(), vector.end());
  };
  if (behaviour.motion == MotionKind::Slide) {
    for (const double travel : {0.0, behaviour.travel})
      add_key((Eigen::Vector3d(part.position.data()) + axis * travel).cast<float>().eval());
    document.animate_last("translation", std::move(values), behaviour.seconds);
  } else if (behaviour.motion == MotionKind::Swing) {
    // Between two keys a player takes the shorter way round.
    const int steps = std::max(1, static_cast<int>(std::ceil(std::abs(behaviour.travel) / 90)));
    for (int step = 0; step <= steps; ++step) {
      const Eigen::AngleAxisd swing(behaviour.travel * step / steps * std::numbers::pi / 180,
                                    axis.normalized());
      add_key((swing * Eigen::Quaterniond(part.rotation.data())).normalized().coeffs().cast<float>().eval());
    }
    document.animate_last("rotation", std::move(values), behaviour.seconds);
  }
}

/// One node for the copies of each mesh in each neighbourhood, so that a renderer can still cull some.
void add_batches(GltfDocument& document, const Model& model, int first_mesh) {
  constexpr double kSide = 32;
  std::map<std::array<int, 4>, std::array<std::vector<float>, 3>> batches;
  for (const PropInstance& copy : model.instances) {
    if (copy.part != PropInstance::kScenery) continue;
    const auto along = [&copy](std::size_t axis) {
      return static_cast<int>(std::floor(copy.position.at(axis) / kSide));
    };
    const LightmapPlace place = lightmap_of(model, copy);
    auto& [positions, rotations, rects] = batches[{copy.prop, along(2), along(0), place.page}];
    for (const double number : copy.position) positions.push_back(static_cast<float>(number));
    for (const double number : copy.rotation) rotations.push_back(static_cast<float>(number));
    if (place.page == LightmapPlace::kNone) continue;
    for (const double number : rect_of(model, place)) rects.push_back(static_cast<float>(number));
  }
  for (auto& [key, batch] : batches) {
    const std::string& extension = document.require_extension("EXT_mesh_gpu_instancing");
    Node node{{"mesh", first_mesh + key[0]}};
    node["extensions"][extension]["attributes"] = {
        {"TRANSLATION", document.add_floats(std::move(batch[0]), 3)},
        {"ROTATION", document.add_floats(std::move(batch[1]), 4)}};
    if (key[3] != LightmapPlace::kNone) {
      node["extras"]["lightmap"] = key[3];
      node["extensions"][extension]["attributes"]["_LIGHTMAP_RECT"] =
          document.add_floats(std::move(batch[2]), 4);
    }
    document.add_node(model.props[key[0]].name, std::move(node));
  }
}

/// Adds each different light to the document once, so that its placements share it.
class LightNodes {
 public:
  LightNodes(GltfDocument& document, const Target& target, bool are_baked)
      : document_(document), scale_(target.light_scale), are_baked_(are_baked) {}

  void add(const Light& light) {
    // glTF has no range of 0: without one a light reaches everywhere.
    tinygltf::Light punctual = named(light.name, light.colour, light.range > 0 ? light.intensity : 0);
    punctual.type = light.cone > 0 ? "spot" : "point";
    punctual.range = light.range;
    Node node = node_for(light, "light");
    if (light.cone > 0) {
      punctual.spot.outerConeAngle = light.cone * std::numbers::pi / 360;
      punctual.spot.innerConeAngle = punctual.spot.outerConeAngle * kSpotCore;
      node["rotation"] = aimed_along(light.direction);
    }
    add(punctual, std::move(node));
  }

  void add(const Sun& sun) {
    tinygltf::Light punctual = named("Sun", sun.colour, sun.intensity);
    punctual.type = "directional";
    add(punctual, {{"rotation", aimed_along(sun.direction)}, {"extras", {{"tilewright", "sun"}}}});
  }

 private:
  [[nodiscard]] tinygltf::Light named(const std::string& name, const Rgba8& colour, double intensity) const {
    tinygltf::Light punctual;
    punctual.name = name;
    for (const std::uint8_t channel : std::span(colour).first(3))
      punctual.color.push_back(std::round(srgb_to_linear(channel / 255.0) * 1e6) / 1e6);
    punctual.intensity = intensity * scale_;
    return punctual;
  }

  /// A glTF light shines along its -Z.
  static std::array<double, 4> aimed_along(const Vector3& direction) {
    const auto [x, y, z] = direction;
    const Eigen::Vector4d turn =
        z > 1 - 1e-12 ? Eigen::Vector4d(0, 1, 0, 0) : Eigen::Vector4d(y, -x, 0, 1 - z);
    const Eigen::Array4d unit = (turn.normalized().array() * 1e9).round() / 1e9 + 0.0;
    return {unit[0], unit[1], unit[2], unit[3]};
  }

  void add(const tinygltf::Light& punctual, Node node) {
    const auto [entry, added] =
        known_.try_emplace({punctual.name, punctual.type, punctual.color, punctual.intensity, punctual.range,
                            punctual.spot.outerConeAngle},
                           known_.size());
    if (added) document_.model.lights.push_back(punctual);
    node["extensions"]["KHR_lights_punctual"]["light"] = entry->second;
    if (are_baked_) node["extras"]["baked"] = true;
    document_.add_node(punctual.name, std::move(node));
  }

  GltfDocument& document_;
  double scale_;
  bool are_baked_;
  std::map<std::tuple<std::string, std::string, std::vector<double>, double, double, double>, int> known_;
};

}  // namespace

void add_chunks(GltfDocument& document, const Model& model, std::span<const SurfaceMaps> maps) {
  for (std::size_t i = 0; i < model.chunks.size(); ++i) {
    Node node{{"mesh", document.add_mesh(model.chunks[i], maps)}};
    if (model.lightmaps) node["extras"]["lightmap"] = model.lightmaps->chunks[i].page;
    document.add_node(model.is_level() ? model.chunks[i].name : model.name, std::move(node));
  }
}

void add_instances(GltfDocument& document, const Model& model, std::span<const SurfaceMaps> maps,
                   const Target& target) {
  const auto first = static_cast<int>(document.model.meshes.size());
  for (const Mesh& prop : model.props) document.add_mesh(prop, maps);
  std::vector<const PropInstance*> instance_of_part(model.parts.size());
  for (const PropInstance& instance : model.instances) {
    if (instance.part >= 0) instance_of_part[instance.part] = &instance;
    const bool is_prop = instance.part == PropInstance::kProp;
    if (instance.part >= 0 || (!is_prop && target.instancing)) continue;
    Node node{{"mesh", first + instance.prop}, {"translation", instance.position}};
    if (is_prop || instance.rotation != PropInstance().rotation) node["rotation"] = instance.rotation;
    if (is_prop) node["scale"] = instance.scale;
    add_lightmap(node, model, instance);
    document.add_node(instance.name.empty() ? model.props[instance.prop].name : instance.name,
                      std::move(node));
  }
  if (target.instancing) add_batches(document, model, first);

  ColliderMeshes colliders(document);
  for (std::size_t i = 0; i < model.parts.size(); ++i) {
    const Part& part = model.parts[i];
    Node node = node_for(part, "part");
    node["rotation"] = part.rotation;
    if (const PropInstance* instance = instance_of_part[i]) {
      node["mesh"] = first + instance->prop;
      add_lightmap(node, model, *instance);
    }
    if (target.import_hints && part.collider)
      node["children"] = {
          document.add_child(part.name + " collider", {{"mesh", colliders.of(part)}}, "-colonly")};
    document.add_node(part.name, std::move(node));
    animate(document, part);
  }
}

void add_effects(GltfDocument& document, const Model& model, const Target& target) {
  LightNodes lights(document, target, model.lightmaps.has_value());
  for (const Light& light : model.effects.lights) lights.add(light);
  if (model.lighting.sun) lights.add(*model.lighting.sun);
  for (const Emitter& emitter : model.effects.emitters)
    document.add_node(emitter.name, node_for(emitter, "particles"));
  for (const Attachment& attachment : model.effects.attachments)
    document.add_node(attachment.name, node_for(attachment, "attachment"));
  for (const Marker& marker : model.markers) {
    Node node = node_for(marker, "marker");
    if (const double half = marker.facing.value_or(0) * std::numbers::pi / 360; half != 0)
      node["rotation"] = {0, std::round(std::sin(half) * 1e9) / 1e9, 0,
                          std::round(std::cos(half) * 1e9) / 1e9 + 0.0};
    document.add_node(marker.name, std::move(node));
  }
}

void add_part_colliders(GltfDocument& document, const Model& model) {
  ColliderMeshes colliders(document);
  for (const Part& part : model.parts) {
    if (!part.collider) continue;
    document.add_node(part.name, {{"mesh", colliders.of(part)},
                                  {"translation", part.position},
                                  {"rotation", part.rotation},
                                  {"extras", {{"part", part.name}}}});
  }
}

void add_plain(GltfDocument& document, const WeldedMesh& mesh, std::string_view name, std::string_view hint,
               const Part* part) {
  Node node = Node::object();
  if (part != nullptr) node["extras"]["part"] = part->name;
  if (!mesh.indices.empty()) node["mesh"] = document.add_mesh(mesh);
  document.add_node(name, std::move(node), mesh.indices.empty() ? "" : hint);
}

}  // namespace tilewright
