#include "geometry/kit/prop_material.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "grammar/text.hpp"
#include "runtime/codec/decode.hpp"
#include "runtime/maps/alpha.hpp"
#include "runtime/maps/filter.hpp"

namespace tilewright {
namespace {

using obj::Slot;

struct Loaded {
  obj::Picture picture;
  std::string path;
  std::shared_ptr<const std::string> file;
  std::shared_ptr<const Image> image;  // Rgba8

  [[nodiscard]] Image at_size(Usage usage, int width, int height) const {
    const bool fits = image->width() == width && image->height() == height;
    return fits ? image->copy() : resampled({{usage, image}}, usage, width, height);
  }
};

class MaterialMaker {
 public:
  MaterialMaker(const obj::Material& material, Diagnostics& diagnostics)
      : material_(material), diagnostics_(diagnostics) {
    for (const Span keyword : material.unused) warn(keyword, "a PBR material has no place for this picture");
  }

  /// `name` is for messages, and `find_file` may throw `Error`.
  void load(Slot slot, const obj::Picture& picture, std::string_view name,
            const std::function<std::optional<PropFiles::File>()>& find_file) {
    try {
      std::optional<PropFiles::File> file = find_file();
      if (!file)
        return warn(
            picture.path,
            fmt::format("there is no picture '{}' inside the root or beside the prop, so it is left out",
                        printable(name)));
      auto image = std::make_shared<const Image>(decode_image(file->bytes).to_rgba8());
      loaded_[slot] = {picture, file->path, std::make_shared<const std::string>(std::move(file->bytes)),
                       image};
    } catch (const Error& error) {
      // A prop is of no use without its colour, but can do without its other pictures.
      diagnostics_.report(slot == Slot::Colour ? Code::Unresolved : Code::IgnoredField, picture.path,
                          fmt::format("cannot use '{}': {}", printable(name), error.what()));
    }
  }

  PropMaterial run(bool vertex_colours) {
    const double plain = vertex_colours ? 1 : 0.6;
    const Vector3 colour = find(Slot::Colour) != nullptr
                               ? Vector3{1, 1, 1}
                               : material_.colour.value_or(Vector3{plain, plain, plain});
    surface_.colour = {std::min(1.0, colour[0]), std::min(1.0, colour[1]), std::min(1.0, colour[2]),
                       material_.opacity.value_or(1)};
    surface_.emission = material_.emission.value_or(Vector3{});
    surface_.roughness = find(Slot::Roughness) != nullptr ? 1 : material_.roughness.value_or(1);
    surface_.metallic = find(Slot::Metalness) != nullptr ? 1 : material_.metalness.value_or(0);
    add_colour();
    add_normal();
    add_orm();
    if (const Loaded* glow = find(Slot::Emission)) {
      keep(Usage::Emissive, *glow);
      if (surface_.emission == Vector3{}) surface_.emission = {1, 1, 1};
    }
    const obj::Placing placing = loaded_.empty() ? obj::Placing{} : loaded_.begin()->second.picture.placing;
    for (const auto& [slot, each] : loaded_) {
      if (each.picture.placing != placing)
        warn(each.picture.path,
             "a material's pictures share their UVs, so this takes the -s, -o and -clamp of the first");
    }
    if (placing.clamped) surface_.wrap = Wrap::Clamp;
    return {std::move(surface_), placing};
  }

 private:
  void warn(Span where, std::string message) {
    diagnostics_.report(Code::IgnoredField, where, std::move(message));
  }

  [[nodiscard]] const Loaded* find(Slot slot) const {
    const auto found = loaded_.find(slot);
    return found == loaded_.end() ? nullptr : &found->second;
  }

  void keep(Usage usage, const Loaded& loaded) {
    surface_.images[usage] = loaded.image;
    // Engines ignore a JPEG's EXIF turn and cannot read CMYK, and both of those come in an APP segment.
    const std::string_view start = std::string_view(*loaded.file).substr(0, 1 << 16);
    if (is_png(start) || (start.find("Exif") == start.npos && start.find("Adobe") == start.npos))
      surface_.originals[usage] = loaded.file;
  }

  /// A white image as large as the largest of these, with each slot's number in its channel.
  Image packed(Usage usage, std::initializer_list<std::pair<Slot, int>> channels) const {
    int width = 1;
    int height = 1;
    const Loaded* base = usage == Usage::BaseColor ? find(Slot::Colour) : nullptr;
    const auto cover = [&](const Loaded* each) {
      if (each != nullptr) width = std::max(width, each->image->width());
      if (each != nullptr) height = std::max(height, each->image->height());
    };
    cover(base);
    for (const auto& [slot, to] : channels) cover(find(slot));
    Image image = base != nullptr ? base->at_size(usage, width, height) : Image(Format::Rgba8, width, height);
    if (base == nullptr) std::ranges::fill(image.bytes(), 255);
    for (const auto& [slot, to] : channels) {
      const Loaded* each = find(slot);
      if (each == nullptr) continue;
      const bool in_alpha = slot == Slot::Opacity && alpha_of(*each->image) != Alpha::Opaque;
      const int from = each->picture.channel.value_or(in_alpha ? 3 : 1);
      const Image numbers = each->at_size(Usage::Roughness, width, height);
      const std::span<Rgba8> texels = image.texels();
      for (std::size_t i = 0; i < texels.size(); ++i) texels[i].at(to) = numbers.texels()[i].at(from);
    }
    return image;
  }

  void add_colour() {
    const Loaded* colour = find(Slot::Colour);
    const Loaded* opacity = find(Slot::Opacity);
    // Naming the colour's picture again means its alpha.
    if (opacity != nullptr &&
        (colour == nullptr || opacity->path != colour->path || opacity->picture.channel)) {
      surface_.images[Usage::BaseColor] =
          std::make_shared<const Image>(packed(Usage::BaseColor, {{Slot::Opacity, 3}}));
    } else if (colour != nullptr) {
      keep(Usage::BaseColor, *colour);
    }
  }

  void add_orm() {
    if (find(Slot::Occlusion) == nullptr && find(Slot::Roughness) == nullptr &&
        find(Slot::Metalness) == nullptr)
      return;
    surface_.images[Usage::Orm] = std::make_shared<const Image>(
        packed(Usage::Orm, {{Slot::Occlusion, 0}, {Slot::Roughness, 1}, {Slot::Metalness, 2}}));
  }

  void add_normal() {
    const Loaded* normal = find(Slot::Normal);
    if (normal == nullptr) return;
    if (std::ranges::all_of(normal->image->texels(), [](Rgba8 t) { return t[0] == t[1] && t[1] == t[2]; }))
      return warn(normal->picture.path,
                  "this is a grey bump map, which is left out; bake it to a normal map");
    const double strength = normal->picture.strength;
    if (strength == 1) return keep(Usage::Normal, *normal);
    Image image = normal->image->copy();
    for (Rgba8& texel : image.texels()) {
      const Vector3 v{(texel[0] / 127.5 - 1) * strength, (texel[1] / 127.5 - 1) * strength,
                      texel[2] / 127.5 - 1};
      const double length = std::max(1e-6, std::hypot(v[0], v[1], v[2]));
      for (std::size_t c = 0; c < 3; ++c) texel[c] = to_byte(v[c] / length / 2 + 0.5);
    }
    surface_.images[Usage::Normal] = std::make_shared<const Image>(std::move(image));
  }

  const obj::Material& material_;
  Diagnostics& diagnostics_;
  std::map<Slot, Loaded> loaded_;
  Surface surface_;
};

/// Here the pixels say how a surface is blended, so glTF's mode is worked into them.
void apply_alpha_mode(const gltf::Material& material, Surface& surface) {
  using Mode = gltf::Material::Alpha;
  if (material.alpha == Mode::Blend) return;
  surface.colour[3] = 1;
  const auto colour = surface.images.find(Usage::BaseColor);
  if (colour == surface.images.end() || alpha_of(*colour->second) == Alpha::Opaque) return;
  Image image = colour->second->copy();
  for (Rgba8& texel : image.texels())
    texel[3] =
        material.alpha == Mode::Opaque || texel[3] / 255.0 * material.colour[3] >= material.cutoff ? 255 : 0;
  colour->second = std::make_shared<const Image>(std::move(image));
  surface.originals.erase(Usage::BaseColor);
}

}  // namespace

PropMaterial prop_material(const obj::Material& material, const std::string& path, bool vertex_colours,
                           PropFiles& files) {
  MaterialMaker maker(material, files.diagnostics());
  for (const auto& [slot, picture] : material.pictures) {
    const std::string_view name = picture.path.text();
    maker.load(slot, picture, name, [&] { return files.find(path, name); });
  }
  return maker.run(vertex_colours);
}

Surface prop_material(const gltf::Material& material, Span where, Diagnostics& diagnostics) {
  const obj::Material plain;
  MaterialMaker maker(plain, diagnostics);
  for (const auto& entry : material.pictures) {
    const gltf::Picture& picture = entry.second;
    const int channel = entry.first == Slot::Occlusion ? 0 : entry.first == Slot::Metalness ? 2 : 1;
    maker.load(entry.first, {.path = where, .channel = channel, .strength = picture.strength}, picture.name,
               [&picture] {
                 return picture.bytes.empty() ? std::nullopt
                                              : std::optional(PropFiles::File{picture.name, picture.bytes});
               });
  }
  for (const std::string& part : material.left_out) {
    diagnostics.report(Code::IgnoredField, where,
                       fmt::format("the material '{}' has {}, which is left out", printable(material.name),
                                   printable(part)));
  }
  Surface surface = maker.run(false).surface;
  surface.wrap = material.wrap;
  surface.colour = material.colour;
  surface.emission = material.emission;
  surface.roughness = material.roughness;
  surface.metallic = material.metallic;
  surface.is_double_sided = material.is_double_sided;
  apply_alpha_mode(material, surface);
  return surface;
}

}  // namespace tilewright
