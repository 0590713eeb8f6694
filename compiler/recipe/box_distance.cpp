#include <fmt/format.h>

#include <algorithm>

#include "compiler/recipe/lowerer.hpp"

namespace tilewright {

using ir::Value;

Value lower_box_distance(RecipeLowerer& lowerer, const Block& box, const Context& context, Span use,
                         bool footprint) {
  const auto [across, up] = lowerer.coverage();
  const auto& position = box.get(key::solid::kPosition);
  const auto& size = box.get(key::box::kSize);
  const auto& repeat = box.get(key::solid::kRepeat);
  const auto& spacing = box.get(key::solid::kSpacing);
  if (const double top = position[1] + size[1] + std::max(0.0, spacing[1] * (repeat[1] - 1));
      !footprint && !lowerer.root().damaged && top > up + 1e-6) {
    lowerer.job().diagnostics().report(
        Code::AboveCoverage, use,
        fmt::format("'{}' reaches {:g} m, but the image spans only {} m; raise 'coverage'", box.name, top,
                    up));
  }
  // Copies form a grid, so the nearest is the nearest on each axis.
  const auto from_nearest_copy = [&](Value at, std::size_t axis) {
    const Value offset = at - (position.at(axis) + size.at(axis) / 2);
    if (spacing.at(axis) == 0 || repeat.at(axis) == 1) return offset;
    return offset - clamp(round(offset / spacing.at(axis)), 0, repeat.at(axis) - 1) * spacing.at(axis);
  };
  const ir::Point point{from_nearest_copy(fract(context.uv.x * across), 0),
                        footprint ? from_nearest_copy(fract(context.uv.y * up), 2)
                                  : from_nearest_copy((1 - context.uv.y) * up, 1)};
  return box_distance(point, size[0] / 2, size.at(footprint ? 2 : 1) / 2, 0);
}

}  // namespace tilewright
