#include "runtime/baker.hpp"

#include <fmt/format.h>

#include "compiler/formats/stack.hpp"
#include "runtime/codec/decode.hpp"
#include "runtime/terrain/draw_map.hpp"

namespace tilewright {

const Baker::Loaded& Baker::load(const std::string& folder, const std::string& path) {
  const std::scoped_lock lock(mutex_);
  const auto [entry, added] = loaded_.try_emplace({folder, path});
  Loaded& loaded = entry->second;
  if (!added) return loaded;
  try {
    const std::optional<std::string> file = project_.reader().read(folder, path, kMaxImageFileBytes);
    if (!file) throw Error("file not found in the assets directory");
    loaded = {std::make_shared<const Image>(decode_image(*file)), is_png(*file)};
  } catch (const Error& error) {
    loaded.image = error.what();
  }
  return loaded;
}

ImageResult Baker::read_image(const std::string& folder, const std::string& path) {
  return load(folder, path).image;
}

Compilation Baker::compile(const Asset& asset, Options options) {
  if (!options.image_info) {
    options.image_info = [this](const std::string& folder,
                                const std::string& path) -> std::variant<ImageInfo, std::string> {
      const ImageResult result = read_image(folder, path);
      if (const auto* reason = std::get_if<std::string>(&result)) return *reason;
      return ImageInfo{std::get<0>(result)->width(), std::get<0>(result)->height(),
                       load(folder, path).is_png};
    };
  }
  return Compiler(project_).compile(asset, options);
}

Compilation Baker::compile(std::string_view alias, const Options& options) {
  Compilation missing;
  const std::optional<Asset> asset = project_.resolve(alias, {}, Wanted::Anything, missing);
  return asset ? compile(*asset, options) : missing;
}

Bindings Baker::filled(const Compilation& compilation, Bindings bindings) {
  const std::vector<std::string> failures =
      fill(owed(compilation, bindings), std::bind_front(&Baker::read_image, this), bindings);
  if (!failures.empty()) throw Error(fmt::format("{}", fmt::join(failures, " ")));
  return bindings;
}

Bake Baker::draw(const Compilation& compilation) {
  const TerrainSet& set = *compilation.terrains;
  std::vector<Image> frames;
  for (std::size_t i = 0; i < set.textures.size(); ++i) {
    const Compilation& texture = set.textures[i];
    frames.push_back(tilewright::bake_frame(texture, set.stacks[i]->frame_at(set.tick), filled(texture, {}))
                         .find(Usage::Picture)
                         ->to_rgba8());
  }
  Bake result{.info = compilation.info};
  const auto picture = std::make_shared<const Image>(draw_map(set, frames));
  for (const Output& output : compilation.outputs) result.images[output.usage] = picture;
  return result;
}

Bake Baker::bake(const Compilation& compilation, Bindings supplied) {
  return compilation.terrains ? draw(compilation)
                              : tilewright::bake(compilation, filled(compilation, std::move(supplied)));
}

void Baker::stream(const Compilation& compilation, const BandSink& sink) {
  Evaluator(compilation.plan.value()).stream(filled(compilation, {}), 0, sink);
}

Bake Baker::bake_rows(const Compilation& compilation, int first, int count, Bindings supplied) {
  return tilewright::bake_rows(compilation, first, count, filled(compilation, std::move(supplied)));
}

Bake Baker::bake_frame(const Compilation& compilation, int frame, Bindings supplied) {
  return compilation.terrains
             ? draw(compilation)
             : tilewright::bake_frame(compilation, frame, filled(compilation, std::move(supplied)));
}

}  // namespace tilewright
