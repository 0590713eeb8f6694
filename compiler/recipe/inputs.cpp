// Image and Sdf blocks.
#include <fmt/format.h>

#include "compiler/channels/picture.hpp"
#include "compiler/recipe/fields.hpp"
#include "compiler/recipe/lower.hpp"

namespace tilewright {
namespace {

ir::Point tiled(Fields& fields, const Block& block, const Context& context) {
  const ir::Point at = fields.domain(block["space"], context).local;
  return {at.x * block["tiling"].numbers[0], at.y * block["tiling"].numbers[1]};
}

/// How many of the canvas's pixels one repeat spans.
std::array<double, 2> pixels_of(Fields& fields, const Block& block) {
  const std::array metres = fields.metres(block["space"]);
  const std::array density = fields.pixels_per_metre();
  return {metres[0] * density[0] / block["tiling"].numbers[0],
          metres[1] * density[1] / block["tiling"].numbers[1]};
}

}  // namespace

Colour lower_image(Fields& fields, const Block& image, const Context& context, bool as_colour) {
  Job& job = fields.job();
  const Field& path = image["path"];
  if (const std::string problem = path.given ? job.image_problem("", path.text) : ""; !problem.empty()) {
    job.diagnostics().report(Code::Unresolved, path.span,
                             fmt::format("cannot use '{}': {}", path.text, problem));
  }
  const Picture picture(
      job.external({.node = image.name, .reference = path.text}), as_colour, image["filter"].text == "Linear",
      image["wrap"].given ? wrap_of(image["wrap"]) : fields.wrap(), pixels_of(fields, image));
  return picture.at(tiled(fields, image, context));
}

std::vector<ir::Value> lower_sdf_field(Fields& fields, const Block& sdf, const Context& context) {
  Job& job = fields.job();
  const Field& shape = sdf["shape"];
  const auto asset =
      shape.given ? job.project.resolve(shape.text, shape.span, Wanted::Sdf, job.result) : std::nullopt;
  const ir::Point at = tiled(fields, sdf, context);
  const auto distance = [&](Measure measure) {
    if (!asset) return fields.number(0);
    return sdf_distance(*asset->root, {wrapped(at.x, fields.wrap()), wrapped(at.y, fields.wrap())}, job,
                        measure);
  };
  const std::array pixels = pixels_of(fields, sdf);
  return {distance(Measure::Exact), sat(0.5 - distance(Measure::Rough) * std::min(pixels[0], pixels[1]))};
}

}  // namespace tilewright
