#include "geometry/rays/material.hpp"

#include "runtime/maps/alpha.hpp"

namespace tilewright {
namespace {

using ByteTable = std::array<float, 256>;

ByteTable table_for(Encoding encoding) {
  ByteTable table{};
  for (std::size_t i = 0; i < table.size(); ++i) {
    const double unit = static_cast<double>(i) / 255;
    table[i] = static_cast<float>(encoding == Encoding::Srgb ? srgb_to_linear(unit) : unit);
  }
  return table;
}

const ByteTable kFromSrgb = table_for(Encoding::Srgb);
const ByteTable kFromLinear = table_for(Encoding::Linear);

int floor_of(float x) {
  const int whole = static_cast<int>(x);
  return whole - (static_cast<float>(whole) > x ? 1 : 0);
}

/// The two texels that a coordinate lies between, and how far it is from the first.
struct Taps {
  int first, second;
  float share;

  Taps(float coordinate, int size, Wrap wrap, bool nearest) {
    const float bounded =
        wrap == Wrap::Clamp ? std::clamp(coordinate, 0.0F, 1.0F) : std::clamp(coordinate, -1e9F, 1e9F);
    const float period = wrap == Wrap::Repeat ? 1 : 2;
    const float within = bounded - static_cast<float>(floor_of(bounded / period)) * period;
    const float at = within * static_cast<float>(size) - (nearest ? 0.0F : 0.5F);
    const int whole = floor_of(at);
    first = wrap_index(whole, size, wrap);
    second = wrap_index(whole + 1, size, wrap);
    share = at - static_cast<float>(whole);
  }
};

Eigen::Array4f sample(const Image* image, const Eigen::Vector2f& uv, Wrap wrap, const ByteTable& table,
                      bool nearest) {
  if (image == nullptr) return Eigen::Array4f::Ones();
  const bool has_alpha = image->format() == Format::Rgba8;
  const bool is_plain = has_alpha || image->format() == Format::Rgb8;
  const std::ptrdiff_t channels = has_alpha ? 4 : 3;
  const std::uint8_t* bytes = image->row(0);
  const auto texel = [&](int x, int y) -> Eigen::Array4f {
    const std::uint8_t* at = bytes + (std::ptrdiff_t{y} * image->width() + x) * channels;
    const Rgba8 c =
        is_plain ? Rgba8{at[0], at[1], at[2], has_alpha ? at[3] : std::uint8_t{255}} : image->rgba(x, y);
    return {table[c[0]], table[c[1]], table[c[2]], kFromLinear[c[3]]};
  };
  const Taps x(uv.x(), image->width(), across(wrap), nearest);
  const Taps y(uv.y(), image->height(), down(wrap), nearest);
  if (nearest) return texel(x.first, y.first);
  return (texel(x.first, y.first) * (1 - x.share) + texel(x.second, y.first) * x.share) * (1 - y.share) +
         (texel(x.first, y.second) * (1 - x.share) + texel(x.second, y.second) * x.share) * y.share;
}

std::shared_ptr<const Image> image_for(const Surface& surface, const Maps& baked, Usage usage) {
  const Maps& images = surface.asset ? baked : surface.images;
  return images.contains(usage) ? images.at(usage) : nullptr;
}

}  // namespace

SurfaceMaterial::SurfaceMaterial(const Surface& surface, const Maps& images)
    : surface_(&surface),
      colour_(image_for(surface, images, Usage::BaseColor)),
      normal_(image_for(surface, images, Usage::Normal)),
      orm_(image_for(surface, images, Usage::Orm)),
      emissive_(image_for(surface, images, Usage::Emissive)),
      tint_(Eigen::Array4d(surface.colour.data()).cast<float>()),
      emission_(vec_of(surface.emission_factor(emissive_ != nullptr))),
      is_opaque_(surface.colour[3] >= 1 && (!colour_ || alpha_of(*colour_) == Alpha::Opaque)) {}

MaterialSample SurfaceMaterial::read(const Eigen::Vector2f& uv, bool nearest) const {
  const Wrap wrap = surface_->wrap;
  const Eigen::Array4f colour = sample(colour_.get(), uv, wrap, kFromSrgb, nearest) * tint_;
  const Eigen::Array4f orm = sample(orm_.get(), uv, wrap, kFromLinear, nearest);
  return {.albedo = colour.head<3>(),
          .emission = sample(emissive_.get(), uv, wrap, kFromSrgb, nearest).head<3>() * emission_,
          .alpha = is_opaque_ ? 1 : colour[3],
          .occlusion = orm[0],
          .roughness = orm[1] * static_cast<float>(surface_->roughness),
          .metallic = orm[2] * static_cast<float>(surface_->metallic_factor(orm_ != nullptr))};
}

std::optional<Vec> SurfaceMaterial::normal(const Eigen::Vector2f& uv, bool nearest) const {
  if (!normal_) return std::nullopt;
  return Vec(sample(normal_.get(), uv, surface_->wrap, kFromLinear, nearest).head<3>() * 2 - 1);
}

Rgb SurfaceMaterial::transmittance(const Eigen::Vector2f& uv) const {
  const Eigen::Array4f colour = sample(colour_.get(), uv, surface_->wrap, kFromSrgb, true) * tint_;
  const Rgb hue = (colour.head<3>() + 1e-4F) / (colour.head<3>().maxCoeff() + 1e-4F);
  // What is all but clear tints nothing, and what is all but opaque passes nothing.
  return (1 - colour[3]) * (1 + (hue - 1) * std::min(1.0F, 2 * colour[3]));
}

std::vector<SurfaceMaterial> materials_of(const Model& model, std::span<const Maps> images) {
  std::vector<SurfaceMaterial> materials;
  materials.reserve(images.size());
  for (std::size_t i = 0; i < images.size(); ++i) materials.emplace_back(model.surfaces[i], images[i]);
  return materials;
}

}  // namespace tilewright
