#include "geometry/export/glb.hpp"

#include "geometry/export/gameplay_meshes.hpp"
#include "geometry/export/gltf_nodes.hpp"

namespace tilewright {
namespace {

using tinygltf::Value;

int add_sampler(GltfDocument& document, Wrap wrap, bool nearest) {
  tinygltf::Sampler sampler;
  sampler.magFilter = nearest ? TINYGLTF_TEXTURE_FILTER_NEAREST : TINYGLTF_TEXTURE_FILTER_LINEAR;
  sampler.minFilter =
      nearest ? TINYGLTF_TEXTURE_FILTER_NEAREST_MIPMAP_LINEAR : TINYGLTF_TEXTURE_FILTER_LINEAR_MIPMAP_LINEAR;
  constexpr std::array kWraps{TINYGLTF_TEXTURE_WRAP_REPEAT, TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE,
                              TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT};
  sampler.wrapS = kWraps.at(static_cast<std::size_t>(across(wrap)));
  sampler.wrapT = kWraps.at(static_cast<std::size_t>(down(wrap)));
  std::vector<tinygltf::Sampler>& samplers = document.model.samplers;
  const auto index = std::ranges::find(samplers, sampler) - samplers.begin();
  if (index == std::ssize(samplers)) samplers.push_back(sampler);
  return static_cast<int>(index);
}

void add_material(GltfDocument& document, const Surface& surface, const SurfaceMaps& maps,
                  const GlbOptions& options) {
  const auto texture = [&](Usage usage) {
    const auto found = maps.files.find(usage);
    if (found == maps.files.end()) return -1;
    const std::string name = surface.name + "_" + std::string(name_of(usage));
    const int sampler = add_sampler(document, maps.unfolded ? Wrap::Repeat : surface.wrap, options.nearest);
    return options.links_images ? document.add_linked_texture(found->second, name, sampler)
                                : document.add_texture(found->second, name, sampler);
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

}  // namespace

void write_glb(std::ostream& out, const Model& model, std::span<const SurfaceMaps> maps,
               const GlbOptions& options) {
  std::vector<SurfaceMaps> with_props;
  const auto is_prop = [](const Surface& surface) { return !surface.images.empty(); };
  if (!options.links_images && std::ranges::any_of(model.surfaces, is_prop)) {
    for (std::size_t i = 0; i < maps.size(); ++i) {
      const Surface& surface = model.surfaces[i];
      with_props.push_back(is_prop(surface)
                               ? encode_own_maps(surface, MeshFormat::Glb, options.target, options.images)
                               : maps[i]);
    }
    maps = with_props;
  }
  GltfDocument document;
  for (std::size_t i = 0; i < model.surfaces.size(); ++i)
    add_material(document, model.surfaces[i], maps[i], options);
  if (model.lightmaps)
    document.model.asset.extras = Value(Value::Object{{"light", Value(model.lightmaps->digest)}});
  add_chunks(document, model, maps);
  add_instances(document, model, maps, options.target);
  add_effects(document, model, options.target);
  if (options.target.import_hints && model.is_level()) {
    add_plain(document, model.collision, "Collision", "-colonly");
    add_plain(document, model.navigation, "Navigation", "-navmesh");
  }
  if (document.model.scenes[0].nodes.empty()) document.add_node(model.name);
  document.write(out);
}

void write_glb(std::ostream& out, const WeldedMesh& mesh, std::string_view name) {
  GltfDocument document;
  add_plain(document, mesh, name);
  document.write(out);
}

void write_collision_glb(std::ostream& out, const Model& level) {
  GltfDocument document;
  add_plain(document, level.collision, "Collision");
  add_part_colliders(document, level);
  document.write(out);
}

void write_navigation_glb(std::ostream& out, const Model& level) {
  const std::vector<NavigationPiece> pieces = navigation_pieces(level);
  GltfDocument document;
  for (const auto& [gate, mesh] : pieces)
    add_plain(document, mesh, gate != nullptr ? gate->name : "Navigation", "", gate);
  document.write(out);
}

}  // namespace tilewright
