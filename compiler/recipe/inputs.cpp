// Image and Sdf blocks.
#include <fmt/format.h>

#include "compiler/channels/picture.hpp"
#include "compiler/recipe/lower.hpp"
#include "compiler/recipe/lowerer.hpp"

namespace tilewright {
namespace {

ir::Point tiled(RecipeLowerer& lowerer, const Block& block, const Context& context) {
  const ir::Point at = lowerer.domain(block[key::kSpace], context).local;
  return {at.x * block.get(key::kTiling)[0], at.y * block.get(key::kTiling)[1]};
}

/// How many of the canvas's pixels one repeat spans.
std::array<double, 2> pixels_of(RecipeLowerer& lowerer, const Block& block) {
  const std::array metres = lowerer.metres(block[key::kSpace]);
  const std::array density = lowerer.pixels_per_metre();
  return {metres[0] * density[0] / block.get(key::kTiling)[0],
          metres[1] * density[1] / block.get(key::kTiling)[1]};
}

}  // namespace

Colour lower_image(RecipeLowerer& lowerer, const Block& image, const Context& context, bool as_colour) {
  Job& job = lowerer.job();
  const Field& path = image[key::image::kPath];
  if (const std::string problem = path.given ? job.image_problem("", path.text) : ""; !problem.empty()) {
    job.diagnostics().report(Code::Unresolved, path.span,
                             fmt::format("cannot use '{}': {}", path.text, problem));
  }
  const Picture picture(job.external({.node = image.name, .reference = path.text}), as_colour,
                        image.get(key::image::kFilter) == ImageFilter::Linear,
                        image[key::kWrap].given ? image.get(key::kWrap) : lowerer.wrap(),
                        pixels_of(lowerer, image));
  return picture.at(tiled(lowerer, image, context));
}

std::vector<ir::Value> lower_sdf_field(RecipeLowerer& lowerer, const Block& sdf, const Context& context) {
  Job& job = lowerer.job();
  const Field& shape = sdf[key::sdf_field::kShape];
  const auto asset =
      shape.given ? job.project.resolve(shape.text, shape.span, Wanted::Sdf, job.result) : std::nullopt;
  const ir::Point at = tiled(lowerer, sdf, context);
  const auto distance = [&](Measure measure) {
    if (!asset) return lowerer.number(0);
    return sdf_distance(*asset->root(), {wrapped(at.x, lowerer.wrap()), wrapped(at.y, lowerer.wrap())}, job,
                        measure);
  };
  const std::array pixels = pixels_of(lowerer, sdf);
  return {distance(Measure::Exact), sat(0.5 - distance(Measure::Rough) * std::min(pixels[0], pixels[1]))};
}

}  // namespace tilewright
