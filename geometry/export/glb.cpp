#include "geometry/export/glb.hpp"

#include "geometry/export/effects_json.hpp"
#include "geometry/export/gltf_document.hpp"

namespace tilewright {
namespace {

using tinygltf::Value;

Value to_value(const Json& json) {
  if (json.is_boolean()) return Value(json.get<bool>());
  if (json.is_number_integer()) return Value(json.get<int>());
  if (json.is_number()) return Value(json.get<double>());
  if (json.is_string()) return Value(json.get<std::string>());
  if (json.is_array()) {
    Value::Array items;
    for (const Json& item : json) items.push_back(to_value(item));
    return Value(std::move(items));
  }
  Value::Object members;
  for (const auto& [key, member] : json.items()) {
    if (!member.empty()) members[key] = to_value(member);
  }
  return Value(std::move(members));
}

std::size_t bytes_of(const WeldedMesh& mesh) {
  return sizeof(Float3) * mesh.positions.size() + 4 * mesh.indices.size();
}

std::size_t bytes_of(const Model& model, std::span<const SurfaceMaps> maps, const Target& target) {
  std::size_t bytes = target.import_hints ? bytes_of(model.collision) + bytes_of(model.navigation) : 0;
  for (const std::vector<Mesh>* meshes : {&model.chunks, &model.props}) {
    for (const Mesh& mesh : *meshes) {
      for (const Primitive& primitive : mesh.primitives)
        bytes += sizeof(Vertex) * primitive.vertices.size() + sizeof(Float3) * primitive.colours.size() +
                 4 * primitive.indices.size();
    }
  }
  for (const SurfaceMaps& each : maps) {
    for (const auto& [usage, file] : each.files) bytes += file.size() + 4;
  }
  return bytes;
}

int add_sampler(GltfDocument& document, Wrap wrap, bool nearest) {
  tinygltf::Sampler sampler;
  sampler.magFilter = nearest ? TINYGLTF_TEXTURE_FILTER_NEAREST : TINYGLTF_TEXTURE_FILTER_LINEAR;
  sampler.minFilter =
      nearest ? TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR : TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR;
  sampler.wrapS = sampler.wrapT = wrap == Wrap::Mirror  ? TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT
                                  : wrap == Wrap::Clamp ? TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE
                                                        : TINYGLTF_TEXTURE_WRAP_REPEAT;
  std::vector<tinygltf::Sampler>& samplers = document.model.samplers;
  const auto index = std::ranges::find(samplers, sampler) - samplers.begin();
  if (index == std::ssize(samplers)) samplers.push_back(sampler);
  return static_cast<int>(index);
}

void add_material(GltfDocument& document, const Surface& surface, const SurfaceMaps& maps, bool nearest) {
  const auto texture = [&](Usage usage) {
    const auto found = maps.files.find(usage);
    if (found == maps.files.end()) return -1;
    return document.add_texture(found->second, surface.name + "_" + std::string(name_of(usage)),
                                add_sampler(document, maps.unfolded ? Wrap::Repeat : surface.wrap, nearest));
  };
  tinygltf::Material material;
  material.name = surface.name;
  material.doubleSided = surface.is_double_sided;
  tinygltf::PbrMetallicRoughness& pbr = material.pbrMetallicRoughness;
  pbr.baseColorFactor.assign(surface.colour.begin(), surface.colour.end());
  pbr.baseColorTexture.index = texture(Usage::BaseColor);
  material.normalTexture.index = texture(Usage::Normal);
  pbr.metallicRoughnessTexture.index = material.occlusionTexture.index = texture(Usage::Orm);
  pbr.metallicFactor = surface.metallic_factor(maps.files.contains(Usage::Orm));
  pbr.roughnessFactor = surface.roughness;
  material.emissiveTexture.index = texture(Usage::Emissive);
  const Vector3 glow = surface.emission_factor(maps.files.contains(Usage::Emissive));
  const double strength = std::max(1.0, std::ranges::max(glow));  // the factor itself ends at 1
  material.emissiveFactor = {glow[0] / strength, glow[1] / strength, glow[2] / strength};
  if (strength > 1) {
    material.extensions[document.use_extension("KHR_materials_emissive_strength")] =
        Value(Value::Object{{"emissiveStrength", Value(strength)}});
  }
  material.alphaMode = maps.alpha == Alpha::Blend || surface.colour[3] < 1 ? "BLEND"
                       : maps.alpha == Alpha::Cutout                       ? "MASK"
                                                                           : "OPAQUE";
  document.model.materials.push_back(std::move(material));
}

template <class Effect>
tinygltf::Node& add_effect(GltfDocument& document, const Effect& effect, const char* kind) {
  tinygltf::Node& node = document.add_node(effect.name);
  node.translation.assign(effect.position.begin(), effect.position.end());
  Json extras = describe(effect);
  extras.erase("position");
  extras["tilewright"] = kind;
  node.extras = to_value(extras);
  return node;
}

/// Each light's index in the document, so that its placements share one.
using KnownLights = std::map<std::tuple<std::string, std::vector<double>, double, double>, int>;

/// Later versions of TinyGLTF keep a node's light in a member, and drop the extension if that is not set.
template <class GltfNode>
void attach_light(GltfNode& node, int light) {
  node.extensions["KHR_lights_punctual"] = Value(Value::Object{{"light", Value(light)}});
  if constexpr (requires { node.light; }) node.light = light;
}

void add_light(GltfDocument& document, const Light& light, const Target& target, KnownLights& known) {
  tinygltf::Light punctual;
  punctual.name = light.name;
  punctual.type = "point";
  for (const std::uint8_t channel : std::span(light.colour).first(3)) {
    punctual.color.push_back(std::round(srgb_to_linear(channel / 255.0) * 1e6) / 1e6);
  }
  // glTF has no range of 0: without one a light reaches everywhere.
  punctual.intensity = light.range > 0 ? light.intensity * target.light_scale : 0;
  punctual.range = light.range;
  const auto [entry, added] =
      known.try_emplace({punctual.name, punctual.color, punctual.intensity, punctual.range}, known.size());
  if (added) document.model.lights.push_back(punctual);
  attach_light(add_effect(document, light, "light"), entry->second);
}

void add_props(GltfDocument& document, const Model& model, std::span<const SurfaceMaps> maps) {
  const auto first = static_cast<int>(document.model.meshes.size());
  for (const Mesh& prop : model.props) document.add_mesh(prop, maps);
  for (const PropInstance& instance : model.instances) {
    tinygltf::Node& node =
        document.add_node(instance.name.empty() ? model.props[instance.prop].name : instance.name);
    node.mesh = first + instance.prop;
    node.translation.assign(instance.position.begin(), instance.position.end());
    node.rotation.assign(instance.rotation.begin(), instance.rotation.end());
    node.scale.assign(instance.scale.begin(), instance.scale.end());
  }
}

void add_plain(GltfDocument& document, const WeldedMesh& mesh, std::string_view name, std::string_view hint) {
  const int index = document.add_mesh(mesh);
  document.add_node(name, index < 0 ? "" : hint).mesh = index;
}

}  // namespace

void write_glb(std::ostream& out, const Model& model, std::span<const SurfaceMaps> maps,
               const GlbOptions& options) {
  std::vector<SurfaceMaps> with_props;
  if (std::ranges::any_of(model.surfaces, [](const Surface& surface) { return !surface.images.empty(); })) {
    for (std::size_t i = 0; i < maps.size(); ++i) {
      const Surface& surface = model.surfaces[i];
      with_props.push_back(
          surface.images.empty() ? maps[i] : encode_own_maps(surface, MeshFormat::Glb, options.target));
    }
    maps = with_props;
  }
  GltfDocument document(bytes_of(model, maps, options.target));
  for (std::size_t i = 0; i < model.surfaces.size(); ++i)
    add_material(document, model.surfaces[i], maps[i], options.nearest);
  for (const Mesh& chunk : model.chunks) {
    const int index = document.add_mesh(chunk, maps);
    document.add_node(!model.is_level() ? model.name : chunk.name).mesh = index;
  }
  add_props(document, model, maps);
  KnownLights lights;
  for (const Light& light : model.effects.lights) add_light(document, light, options.target, lights);
  for (const Emitter& emitter : model.effects.emitters) add_effect(document, emitter, "particles");
  for (const Attachment& attachment : model.effects.attachments)
    add_effect(document, attachment, "attachment");
  for (const Marker& marker : model.markers) add_effect(document, marker, "marker");
  if (options.target.import_hints && model.is_level()) {
    add_plain(document, model.collision, "Collision", "-colonly");
    add_plain(document, model.navigation, "Navigation", "-navmesh");
  }
  if (document.model.nodes.empty()) document.add_node(model.name);
  document.write(out);
}

void write_glb(std::ostream& out, const WeldedMesh& mesh, std::string_view name) {
  GltfDocument document(bytes_of(mesh));
  add_plain(document, mesh, name, "");
  document.write(out);
}

}  // namespace tilewright
