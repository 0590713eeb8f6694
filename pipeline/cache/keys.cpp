#include "pipeline/cache/keys.hpp"

#include "compiler/export/export.hpp"
#include "pipeline/output/digest.hpp"

namespace tilewright {

std::string key_of(const BuildOptions& options) {
  const auto& [level, seed, palette, tick, extra, mesh, engine, green, nearest, host, height, relief, chunk,
               agent, light, lightmap_uvs, seeds, with_surfaces, file_set, shared_textures, webp] = options;
  const auto& [agent_radius, agent_height, agent_climb] = agent;
  Digester key;
  key.add_values(level, seed.has_value(), seed.value_or(0), tick, extra, mesh, engine, green, nearest);
  key.add_values(host.has_value(), host.value_or(Host::Wall), height, relief, chunk, agent_radius,
                 agent_height, agent_climb);
  key.add_values(light.has_value(), light.value_or(LightQuality::Off), lightmap_uvs);
  key.add(file_set ? file_set->text : "").add_values(shared_textures, webp);
  for (const Rgba8 colour : palette) key.add_values(colour);
  // These decide which assets are written, and not what their files hold.
  static_cast<void>(seeds);
  static_cast<void>(with_surfaces);
  return key.digest();
}

std::string key_of_formats(const BuildOptions& options) {
  return Digester()
      .add_values(options.extra_format, options.mesh_format, options.engine, options.green)
      .add(options.file_set ? options.file_set->path : "")
      .digest();
}

std::string key_of(const CompiledAsset& compiled, const Trace& trace) {
  const Asset& asset = compiled.asset;
  Digester key;
  key.add(asset.alias).add(asset.document->assets_folder).add(asset.document->path_in_assets);
  key.add_values(asset.level_seed.has_value(), asset.level_seed.value_or(0));
  for (const std::string& value : asset.id().values) key.add(value);
  // Every file that shapes the result has been read by now.
  for (const std::string& path : compiled.compilation.dependencies)
    key.add(path).add(trace.content_of(path).value_or("unread"));
  return key.digest();
}

}  // namespace tilewright
