// Sdf blocks, and the shapes that they and Scatters name.
#include "compiler/recipe/inputs.hpp"
#include "compiler/project/configure.hpp"

namespace tilewright {

using ir::Value;

ir::Point tiled(RecipeLowerer& lowerer, const Block& block, const Context& context) {
  const ir::Point at = lowerer.domain(block[key::kSpace], context).local;
  return {at.x * block.get(key::kTiling)[0], at.y * block.get(key::kTiling)[1]};
}

std::array<double, 2> pixels_of(RecipeLowerer& lowerer, const Block& block) {
  const std::array metres = lowerer.metres(block[key::kSpace]);
  const std::array density = lowerer.pixels_per_metre();
  return {metres[0] * density[0] / block.get(key::kTiling)[0],
          metres[1] * density[1] / block.get(key::kTiling)[1]};
}

std::vector<SdfRoot> shapes_named_by(RecipeLowerer& lowerer, const Block& block) {
  Job& job = lowerer.job();
  const auto borrowed = [](const Block* sdf) { return SdfRoot(SdfRoot(), sdf); };
  const Field& names = block[key::sdf_field::kShape];
  const Block* set = block.child(BlockKind::Set);
  std::vector<SdfRoot> shapes;
  bool has_file = false;
  if (has_own_shape(block)) shapes.push_back(borrowed(&block));
  for (std::size_t i = 0; names.given && i < names.words.size(); ++i) {
    if (const Block* own = names.term.operands[i].target) {
      shapes.push_back(borrowed(own));
      continue;
    }
    has_file = true;
    if (const auto file =
            job.project.resolve(names.words[i], names.term.operands[i].span, Wanted::Sdf, job.result))
      shapes.push_back(
          (set != nullptr ? configured(*file, set->settings, job.diagnostics()) : *file).as<Block>());
  }
  if (set != nullptr && !has_file)
    job.diagnostics().report(Code::IgnoredField, set->span,
                             "a Set has no effect unless 'shape' names an Sdf file");
  return shapes;
}

Value picked_distance(std::span<const SdfRoot> shapes, Value pick, ir::Point at, Job& job, Measure measure) {
  Value distance = sdf_distance(*shapes[0], at, job, measure);
  for (std::size_t i = 1; i < shapes.size(); ++i) {
    const Value is_picked =
        equal(modulo(floor(pick), static_cast<double>(shapes.size())), static_cast<double>(i));
    distance = select(is_picked, sdf_distance(*shapes[i], at, job, measure), distance);
  }
  return distance;
}

std::vector<Value> lower_sdf_field(RecipeLowerer& lowerer, const Block& sdf, const Context& context) {
  Job& job = lowerer.job();
  const std::vector<SdfRoot> shapes = shapes_named_by(lowerer, sdf);
  const ir::Point at = tiled(lowerer, sdf, context);
  if (shapes.empty()) return {lowerer.number(0), lowerer.number(0)};
  const Value pick = sdf[key::kPick].given
                         ? lowerer.scalar(sdf[key::kPick], lowerer.enter(sdf[key::kSpace], context))
                         : lowerer.number(0);
  // A Space that says how it wraps places the shape itself.
  const Block* space = sdf[key::kSpace].term.target;
  const bool is_placed = space != nullptr && space->is(BlockKind::Space) && (*space)[key::kWrap].given &&
                         !sdf[key::kTiling].given;
  const auto distance = [&](Measure measure) {
    return picked_distance(shapes, pick, is_placed ? at : wrapped(at, lowerer.wrap()), job, measure);
  };
  const std::array pixels = pixels_of(lowerer, sdf);
  const Value exact = distance(Measure::Exact);
  if (!job.gradients.is_bent(at))
    return {exact, sat(0.5 - distance(Measure::Rough) * std::min(pixels[0], pixels[1]))};
  const Value texels = lowerer.unbent(exact, at, {1, 1}) * lowerer.pixels_per_metre()[0];
  return {texels / pixels[0], sat(0.5 - texels)};
}

}  // namespace tilewright
