#include "geometry/export/maps.hpp"

#include <algorithm>
#include <numeric>

#include "compiler/colour/colour.hpp"
#include "runtime/codec/decode.hpp"
#include "runtime/codec/png.hpp"
#include "runtime/codec/webp.hpp"
#include "runtime/maps/alpha.hpp"

namespace tilewright {
namespace {

template <class Texel>
std::shared_ptr<const Image> painted(Format format, int width, int height, const Texel& texel) {
  auto image = std::make_shared<Image>(format, width, height);
  const int channels = channels_of(format);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x)
      std::ranges::copy_n(texel(x, y).begin(), channels, image->row(y) + std::ptrdiff_t{x} * channels);
  }
  return image;
}

/// A slope turns round with the image.
std::shared_ptr<const Image> unfolded(const Image& image, Wrap wrap, bool is_normal) {
  const int width = image.width();
  const int height = image.height();
  return painted(channels_of(image.format()) == 4 ? Format::Rgba8 : Format::Rgb8, 2 * width, 2 * height,
                 [&](int x, int y) {
                   Rgba8 texel =
                       image.rgba(wrap_index(x, width, across(wrap)), wrap_index(y, height, down(wrap)));
                   if (is_normal && x >= width && across(wrap) == Wrap::Mirror) texel[0] = 255 - texel[0];
                   if (is_normal && y >= height && down(wrap) == Wrap::Mirror) texel[1] = 255 - texel[1];
                   return texel;
                 });
}

/// Gives one channel of the ORM map an image of its own, unless it is the same all over. Returns its mean.
double split_off(const Image& orm, std::size_t channel, Usage usage, Maps& images) {
  const auto grey = painted(Format::Gray8, orm.width(), orm.height(),
                            [&](int x, int y) { return Rgba8{orm.rgba(x, y).at(channel)}; });
  const std::span<const std::uint8_t> values = grey->bytes();
  if (std::ranges::count(values, values[0]) != std::ssize(values)) images[usage] = grey;
  return std::accumulate(values.begin(), values.end(), 0.0) / 255 / static_cast<double>(values.size());
}

void split_for_obj(MeshImages& mesh, MtlDialect dialect) {
  Maps& images = mesh.images;
  if (const auto orm = images.extract(Usage::Orm)) {
    mesh.maps.roughness = split_off(*orm.mapped(), 1, Usage::Roughness, images);
    mesh.maps.metallic = split_off(*orm.mapped(), 2, Usage::Metalness, images);
    if (dialect == MtlDialect::Three) images.erase(Usage::Roughness);
  }
  if (mesh.maps.alpha == Alpha::Opaque || dialect == MtlDialect::Godot) return;
  const std::shared_ptr<const Image> colour = images.at(Usage::BaseColor);
  // Blender takes the alpha of `map_d`, and three.js its green.
  images[Usage::Opacity] = painted(Format::Rgba8, colour->width(), colour->height(), [&](int x, int y) {
    const std::uint8_t alpha = colour->rgba(x, y)[3];
    return Rgba8{alpha, alpha, alpha, dialect == MtlDialect::Three ? std::uint8_t{255} : alpha};
  });
  if (dialect == MtlDialect::Three)
    images[Usage::BaseColor] = painted(Format::Rgb8, colour->width(), colour->height(),
                                       [&](int x, int y) { return colour->rgba(x, y); });
}

void encode_numbers_as_srgb(MeshImages& mesh) {
  std::array<std::uint8_t, 256> curve{};
  for (std::size_t i = 0; i < curve.size(); ++i)
    curve.at(i) = to_byte(linear_to_srgb(static_cast<double>(i) / 255));
  mesh.all_srgb = true;
  for (auto& [usage, image] : mesh.images) {
    if (is_srgb(usage) || usage == Usage::Opacity) continue;
    image = painted(usage == Usage::Normal ? Format::Rgb8 : Format::Gray8, image->width(), image->height(),
                    [&, &numbers = *image](int x, int y) {
                      const Rgba8 texel = numbers.rgba(x, y);
                      return Rgba8{curve.at(texel[0]), curve.at(texel[1]), curve.at(texel[2])};
                    });
  }
}

}  // namespace

std::string MeshImages::encoded(Usage usage, ImageFormat format) const {
  const Encoding encoding = all_srgb ? Encoding::Srgb : encoding_of(usage);
  return format == ImageFormat::Png ? encode_png(*images.at(usage), encoding)
                                    : encode_webp(*images.at(usage), encoding, format == ImageFormat::Webp);
}

MeshImages mesh_images(const Maps& images, Wrap wrap, MeshFormat format, const Target& target) {
  MeshImages mesh{images, {.has_orm = images.contains(Usage::Orm)}};
  if (const auto colour = mesh.images.find(Usage::BaseColor); colour != mesh.images.end()) {
    mesh.maps.alpha = alpha_of(*colour->second);
    if (Image bled = mesh.maps.alpha == Alpha::Opaque ? Image() : colour->second->to_rgba8();
        !bled.empty() && bleed(bled, wrap))
      colour->second = std::make_shared<const Image>(std::move(bled));
  }
  mesh.maps.unfolded = on_either_axis(wrap, Wrap::Mirror) && (format == MeshFormat::Obj || !target.mirrors);
  for (auto& [usage, image] : mesh.images) {
    if (mesh.maps.unfolded) image = unfolded(*image, wrap, usage == Usage::Normal);
  }
  if (format == MeshFormat::Obj) split_for_obj(mesh, target.mtl);
  if (format == MeshFormat::Obj && target.mtl_is_srgb) encode_numbers_as_srgb(mesh);
  return mesh;
}

Maps first_frame(const Bake& bake) {
  Maps frame;
  for (const auto& [usage, image] : bake.images) {
    if (std::ranges::count(kMeshUsages, usage) == 0) continue;
    frame[usage] = bake.columns * bake.rows == 1
                       ? image
                       : std::make_shared<const Image>(image->crop(bake.frame_area(0)));
  }
  return frame;
}

SurfaceMaps encode_maps(const Bake& bake, const Target& target) {
  MeshImages mesh = mesh_images(first_frame(bake), bake.info.wrap, MeshFormat::Glb, target);
  for (const auto& [usage, image] : mesh.images) mesh.maps.files[usage] = mesh.encoded(usage);
  return std::move(mesh.maps);
}

const std::string* original_file(const Surface& surface, const MeshImages& mesh, Usage usage,
                                 ImageFormat images) {
  if (!surface.originals.contains(usage) || mesh.images.at(usage) != surface.images.at(usage)) return nullptr;
  const std::string& file = *surface.originals.at(usage);
  return images == ImageFormat::Png || !is_png(file) ? &file : nullptr;
}

SurfaceMaps encode_own_maps(const Surface& surface, MeshFormat format, const Target& target,
                            ImageFormat images) {
  MeshImages mesh = mesh_images(surface.images, surface.wrap, format, target);
  for (const auto& [usage, image] : mesh.images) {
    const std::string* original = original_file(surface, mesh, usage, images);
    mesh.maps.files[usage] = original != nullptr ? *original : mesh.encoded(usage, images);
  }
  return std::move(mesh.maps);
}

}  // namespace tilewright
