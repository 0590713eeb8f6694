#include "pipeline/files/light_files.hpp"

#include "geometry/export/light_formats.hpp"
#include "geometry/light/bake_light.hpp"
#include "runtime/codec/png.hpp"
#include "runtime/parallel.hpp"
#include "runtime/platform.hpp"

namespace tilewright {
namespace {

template <class T>
std::string digest_of_all(std::span<const T> items) {
  return digest_of({reinterpret_cast<const char*>(items.data()), items.size_bytes()});
}

void add_meshes(const Model& level, Digester& key) {
  for (const std::vector<Mesh>* meshes : {&level.chunks, &level.props}) {
    key.add_values(meshes->size());
    for (const Mesh& mesh : *meshes) {
      key.add_values(mesh.primitives.size());
      for (const auto& [surface, vertices, indices, colours, uvs] : mesh.primitives) {
        key.add_values(surface)
            .add(digest_of_all(std::span(vertices)))
            .add(digest_of_all(std::span(indices)));
        key.add(digest_of_all(std::span(colours))).add(digest_of_all(std::span(uvs)));
      }
    }
  }
  for (const PropInstance& copy : level.instances)
    key.add_values(copy.prop, copy.position, copy.rotation, copy.scale, level.moves(copy));
}

void add_surface(const Surface& surface, const Maps& baked, Digester& key) {
  key.add_values(surface.asset.has_value(), surface.wrap, surface.colour, surface.emission,
                 surface.emission_strength, surface.metallic);
  for (const auto& [usage, image] : surface.asset ? baked : surface.images) {
    if (usage != Usage::Normal)
      key.add_values(usage, image->width(), image->format()).add(digest_of_all(image->bytes()));
  }
}

void add_lights(const Model& level, Digester& key) {
  for (const auto& [name, position, colour, intensity, range, flicker, lift, radius, direction, cone] :
       level.effects.lights)
    key.add_values(position, colour, intensity, range, flicker > 0, radius, direction, cone);
  const auto& [texels, bounces, ambient, exposure, given_sun, given_sky] = level.lighting;
  const Sun sun = given_sun.value_or(Sun());
  const Sky sky = given_sky.value_or(Sky());
  key.add_values(texels, bounces, ambient, sun.direction, sun.colour, sun.intensity, sun.width, sky.colour,
                 sky.intensity);
}

std::string light_key(const Model& level, std::span<const Maps> images, LightQuality quality) {
  Digester key;
  key.add(stamp_of(platform::program_path())).add_values(quality);
  add_meshes(level, key);
  for (std::size_t i = 0; i < images.size(); ++i) add_surface(level.surfaces[i], images[i], key);
  add_lights(level, key);
  return key.digest();
}

std::string bytes_of(const PlannedFile& file, const BakedLight& baked) {
  if (file.role == FileRole::Probes) return encode_probes(baked.probes);
  const Lightmap& page = baked.pages[file.surface];
  if (file.role == FileRole::Lightmap) return encode_hdr(page);
  return encode_png(file.role == FileRole::LightDirection ? page.direction : page.flicker, Encoding::Linear);
}

void write_files(std::span<const PlannedFile* const> files, const BakedLight& baked, Sink& sink,
                 Receipts& made) {
  std::vector<Receipt> receipts(files.size());
  parallel_for(files.size(), [&](std::size_t i) {
    const std::unique_ptr<OutputFile> file = sink.create(files[i]->path);
    file->append(bytes_of(*files[i], baked));
    receipts[i] = file->finish();
  });
  for (std::size_t i = 0; i < files.size(); ++i) made[files[i]->path] = receipts[i];
}

}  // namespace

void make_light_files(const PlannedAsset& planned, Model& level, std::span<const Maps> images,
                      const AssetRecord* earlier, Sink& sink, AssetRecord& record) {
  const LightQuality quality = planned.compiled->blueprint->light();
  std::optional<Portion> step(std::in_place, 0.02);
  const charts::ModelCharts charts = charts::unwrap_level(level);
  std::vector<const PlannedFile*> files{planned.find(FileRole::Probes)};
  for (int page = 0; page < std::ssize(level.lightmaps.value().pages); ++page) {
    for (const FileRole role : {FileRole::Lightmap, FileRole::LightDirection, FileRole::LightFlicker})
      files.push_back(planned.find(role, Usage::BaseColor, page));
  }
  record.light_key = light_key(level, images, quality);
  if (earlier != nullptr && earlier->light_key == record.light_key) {
    for (const PlannedFile* file : files) record.files[file->path] = earlier->files.at(file->path);
  } else {
    step.emplace(0.96);
    const BakedLight baked = bake_light(level, charts, images, quality);
    step.reset();
    write_files(files, baked, sink, record.files);
  }
  Digester all;
  for (const PlannedFile* file : files) all.add(record.files[file->path].digest);
  level.lightmaps.value().digest = hex_of(all.digest());
}

}  // namespace tilewright
