// Image blocks. A photograph is cropped, then evened out, then made to tile.
#include <fmt/format.h>

#include "compiler/channels/neighbourhood.hpp"
#include "compiler/channels/picture.hpp"
#include "compiler/recipe/inputs.hpp"

namespace tilewright {
namespace {

using ir::Value;

/// A part of an image, in its 0..1.
struct Crop {
  std::array<double, 2> corner{0, 0};
  std::array<double, 2> size{1, 1};
  std::array<double, 2> margin{0, 0};  // half a texel, which keeps what is outside from bleeding in

  [[nodiscard]] ir::Point place(ir::Point at) const {
    const auto along = [&](Value x, std::size_t axis) {
      return corner.at(axis) + clamp(x * size.at(axis), margin.at(axis), size.at(axis) - margin.at(axis));
    };
    return {along(at.x, 0), along(at.y, 1)};
  }
};

Crop crop_of(const Block& image, Job& job) {
  const Field& crop = image[key::image::kCrop];
  if (!crop.given) return {};
  const std::variant<ImageInfo, std::string> found = job.probe("", image.get(key::image::kPath));
  const auto* info = std::get_if<ImageInfo>(&found);
  if (info == nullptr) {
    if (!job.diagnostics().has_errors())
      job.diagnostics().report(Code::Unresolved, crop.span,
                               "a crop needs the size of its image: " + std::get<std::string>(found));
    return {};
  }
  const std::vector<double>& at = crop.points;
  const double width = info->width;
  const double height = info->height;
  if (at[2] > width || at[3] > height)
    job.diagnostics().report(Code::BadValue, crop.span,
                             fmt::format("the image has only {} x {} pixels", width, height));
  return {{at[0] / width, at[1] / height},
          {(at[2] - at[0]) / width, (at[3] - at[1]) / height},
          {0.5 / width, 0.5 / height}};
}

/// A field that is a share, and may be written `true` for the usual one.
double share_of(const Field& field, double usual) {
  return field.is_choice ? field.choice * usual : field.number();
}

/// A plane of what to multiply the crop by, so that its broad brightness is everywhere its mean.
Value evening_gain(Value source, const Crop& crop, bool as_colour) {
  constexpr int kSide = 64;
  const ir::Canvas small(*source.builder, kSide, kSide, ir::Wrap::Mirror);
  const Picture shrunk(source, as_colour, true, ir::Wrap::Clamp,
                       {kSide / crop.size[0], kSide / crop.size[1]});
  const Value light = small.plane(luma(shrunk.at(crop.place(small.uv()))));
  // Blurring the blur once more, and taking the difference off, keeps a slope true up to the edges.
  const Value once = gaussian_blur(small, light, kSide / 4.0);
  const Value broad = 2 * small.load(once) - small.load(gaussian_blur(small, once, kSide / 4.0));
  const Value mean = small.load(gaussian_blur(small, light, 3.0 * kSide));
  return small.plane(mean / max(broad, mean / 16 + 1e-6));
}

/// `read` at `x`, where the last `overlap` of the image fades into its start.
template <class Read>
Colour overlapped(Value x, double overlap, const Read& read) {
  if (overlap == 0) return read(x);
  const Value at = fract(x) * (1 - overlap);
  return mix(read(at + (1 - overlap)), read(at), ease(sat(at / overlap)));
}

}  // namespace

Colour lower_image(RecipeLowerer& lowerer, const Block& image, const Context& context, bool as_colour) {
  Job& job = lowerer.job();
  const Field& path = image[key::image::kPath];
  if (const std::string problem = path.given ? job.image_problem("", path.text) : ""; !problem.empty()) {
    job.diagnostics().report(Code::Unresolved, path.span,
                             fmt::format("cannot use '{}': {}", path.text, problem));
  }
  const Value source = job.external({.node = image.name, .reference = path.text});
  const bool is_smooth = image.get(key::image::kFilter) == ImageFilter::Linear;
  const ir::Wrap wrap = image[key::kWrap].given ? image.get(key::kWrap) : lowerer.wrap();
  const std::array pixels = pixels_of(lowerer, image);
  const ir::Point position = tiled(lowerer, image, context);
  const double flatten = share_of(image[key::image::kFlatten], 1);
  const double overlap = share_of(image[key::image::kSeamless], 0.2);
  if (!image[key::image::kCrop].given && flatten == 0 && overlap == 0)
    return Picture(source, as_colour, is_smooth, wrap, pixels).at(position);

  const Crop crop = crop_of(image, job);
  const Picture picture(
      source, as_colour, is_smooth, ir::Wrap::Clamp,
      {pixels[0] / (crop.size[0] * (1 - overlap)), pixels[1] / (crop.size[1] * (1 - overlap))});
  const std::optional<Value> gains =
      flatten == 0 ? std::nullopt : std::optional(evening_gain(source, crop, as_colour));
  const auto evened = [&](ir::Point at) {
    const Colour colour = picture.at(crop.place(at));
    if (!gains) return colour;
    const Value gain = lerp(1, sample(*gains, at, ir::Wrap::Clamp), flatten);
    return colour.map([&](Value channel) { return sat(channel * gain); });
  };
  const ir::Point at = wrapped(position, wrap);
  return overlapped(at.y, overlap, [&](Value y) {
    return overlapped(at.x, overlap, [&](Value x) { return evened({x, y}); });
  });
}

}  // namespace tilewright
