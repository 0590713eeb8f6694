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

std::span<const Rgba8> texels_of(const Image& image) {
  return {image.row<Rgba8>(0), image.bytes().size() / 4};
}
std::span<Rgba8> texels_of(Image& image) { return {image.row<Rgba8>(0), image.bytes().size() / 4}; }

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
  MaterialMaker(const obj::Material& material, const std::string& path, PropFiles& files)
      : material_(material), files_(files) {
    for (const auto& [slot, picture] : material.pictures) load(slot, picture, path);
    for (const Span keyword : material.unused) warn(keyword, "a PBR material has no place for this picture");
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
    files_.diagnostics().report(Code::IgnoredField, where, std::move(message));
  }

  void load(Slot slot, const obj::Picture& picture, const std::string& mtl) {
    const std::string name = printable(picture.path.text());
    try {
      std::optional<PropFiles::File> file = files_.find(mtl, picture.path.text());
      if (!file)
        return warn(
            picture.path,
            fmt::format("there is no picture '{}' inside the root or beside the OBJ, so it is left out",
                        name));
      auto image = std::make_shared<const Image>(decode_image(file->bytes).to_rgba8());
      loaded_[slot] = {picture, file->path, std::make_shared<const std::string>(std::move(file->bytes)),
                       image};
    } catch (const Error& error) {
      // A prop is of no use without its colour, but can do without its other pictures.
      files_.diagnostics().report(slot == Slot::Colour ? Code::Unresolved : Code::IgnoredField, picture.path,
                                  fmt::format("cannot use '{}': {}", name, error.what()));
    }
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
      const std::span<Rgba8> texels = texels_of(image);
      for (std::size_t i = 0; i < texels.size(); ++i) texels[i].at(to) = texels_of(numbers)[i].at(from);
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
    if (find(Slot::Roughness) == nullptr && find(Slot::Metalness) == nullptr) return;
    surface_.images[Usage::Orm] =
        std::make_shared<const Image>(packed(Usage::Orm, {{Slot::Roughness, 1}, {Slot::Metalness, 2}}));
  }

  void add_normal() {
    const Loaded* normal = find(Slot::Normal);
    if (normal == nullptr) return;
    if (std::ranges::all_of(texels_of(*normal->image), [](Rgba8 t) { return t[0] == t[1] && t[1] == t[2]; }))
      return warn(normal->picture.path,
                  "this is a grey bump map, which is left out; bake it to a normal map");
    const double strength = normal->picture.strength;
    if (strength == 1) return keep(Usage::Normal, *normal);
    Image image = normal->image->copy();
    for (Rgba8& texel : texels_of(image)) {
      const Vector3 v{(texel[0] / 127.5 - 1) * strength, (texel[1] / 127.5 - 1) * strength,
                      texel[2] / 127.5 - 1};
      const double length = std::max(1e-6, std::hypot(v[0], v[1], v[2]));
      for (std::size_t c = 0; c < 3; ++c) texel[c] = to_byte(v[c] / length / 2 + 0.5);
    }
    surface_.images[Usage::Normal] = std::make_shared<const Image>(std::move(image));
  }

  const obj::Material& material_;
  PropFiles& files_;
  std::map<Slot, Loaded> loaded_;
  Surface surface_;
};

}  // namespace

PropMaterial prop_material(const obj::Material& material, const std::string& path, bool vertex_colours,
                           PropFiles& files) {
  return MaterialMaker(material, path, files).run(vertex_colours);
}

}  // namespace tilewright
