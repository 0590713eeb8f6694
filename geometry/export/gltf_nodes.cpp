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
  std::map<std::array<int, 3>, std::array<std::vector<float>, 2>> batches;
  for (const PropInstance& copy : model.instances) {
    if (copy.part != PropInstance::kScenery) continue;
    const auto along = [&copy](std::size_t axis) {
      return static_cast<int>(std::floor(copy.position.at(axis) / kSide));
    };
    auto& [positions, rotations] = batches[{copy.prop, along(2), along(0)}];
    for (const double number : copy.position) positions.push_back(static_cast<float>(number));
    for (const double number : copy.rotation) rotations.push_back(static_cast<float>(number));
  }
  for (auto& [key, batch] : batches) {
    const std::string& extension = document.use_extension("EXT_mesh_gpu_instancing");
    document.model.extensionsRequired = {extension};
    Node node{{"mesh", first_mesh + key[0]}};
    node["extensions"][extension]["attributes"] = {
        {"TRANSLATION", document.add_floats(std::move(batch[0]), 3)},
        {"ROTATION", document.add_floats(std::move(batch[1]), 4)}};
    document.add_node(model.props[key[0]].name, std::move(node));
  }
}

/// Each light's index in the document, so that its placements share one.
using KnownLights = std::map<std::tuple<std::string, std::vector<double>, double, double>, int>;

void add_light(GltfDocument& document, const Light& light, const Target& target, KnownLights& known) {
  tinygltf::Light punctual;
  punctual.name = light.name;
  punctual.type = "point";
  for (const std::uint8_t channel : std::span(light.colour).first(3))
    punctual.color.push_back(std::round(srgb_to_linear(channel / 255.0) * 1e6) / 1e6);
  // glTF has no range of 0: without one a light reaches everywhere.
  punctual.intensity = light.range > 0 ? light.intensity * target.light_scale : 0;
  punctual.range = light.range;
  const auto [entry, added] =
      known.try_emplace({punctual.name, punctual.color, punctual.intensity, punctual.range}, known.size());
  if (added) document.model.lights.push_back(punctual);
  Node node = node_for(light, "light");
  node["extensions"]["KHR_lights_punctual"]["light"] = entry->second;
  document.add_node(light.name, std::move(node));
}

}  // namespace

void add_instances(GltfDocument& document, const Model& model, std::span<const SurfaceMaps> maps,
                   const Target& target) {
  const auto first = static_cast<int>(document.model.meshes.size());
  for (const Mesh& prop : model.props) document.add_mesh(prop, maps);
  std::vector<std::optional<int>> mesh_of_part(model.parts.size());
  for (const PropInstance& instance : model.instances) {
    if (instance.part >= 0) mesh_of_part[instance.part] = first + instance.prop;
    const bool is_prop = instance.part == PropInstance::kProp;
    if (instance.part >= 0 || (!is_prop && target.instancing)) continue;
    Node node{{"mesh", first + instance.prop}, {"translation", instance.position}};
    if (is_prop || instance.rotation != PropInstance().rotation) node["rotation"] = instance.rotation;
    if (is_prop) node["scale"] = instance.scale;
    document.add_node(instance.name.empty() ? model.props[instance.prop].name : instance.name,
                      std::move(node));
  }
  if (target.instancing) add_batches(document, model, first);

  ColliderMeshes colliders(document);
  for (std::size_t i = 0; i < model.parts.size(); ++i) {
    const Part& part = model.parts[i];
    Node node = node_for(part, "part");
    node["rotation"] = part.rotation;
    if (mesh_of_part[i]) node["mesh"] = *mesh_of_part[i];
    if (target.import_hints && part.collider)
      node["children"] = {
          document.add_child(part.name + " collider", {{"mesh", colliders.of(part)}}, "-colonly")};
    document.add_node(part.name, std::move(node));
    animate(document, part);
  }
}

void add_effects(GltfDocument& document, const Model& model, const Target& target) {
  KnownLights lights;
  for (const Light& light : model.effects.lights) add_light(document, light, target, lights);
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
