// The generators that scatter one site in each cell of a grid.
#include <numbers>

#include "compiler/ir/attributes.hpp"
#include "compiler/recipe/patterns/generator.hpp"

namespace tilewright {
namespace {

using ir::Value;

struct Search {
  Unit unit;
  Value nearest, second;
  Value border;  // metres to the edge of the nearest site's polygon
  double side;
};

Search search(const GeneratorInput& input, Value jitter, int salt, double rounding) {
  ir::Builder& builder = input.lowerer.job().builder;
  const auto& cells = input.get(key::generator::kCells);
  const std::vector<Value> operands{input.position.x, input.position.y, jitter, input.seed};
  const ir::Sites sites{{static_cast<int>(cells[0]), static_cast<int>(cells[1])}, salt};
  const Value found = builder.make(ir::Op::Sites, operands, sites);
  const ir::Point index{found.result(2), found.result(3)};
  const ir::Point inner{found.result(4) + 0.5, found.result(5) + 0.5};
  const Value id =
      input.varied(cell_hash(index.x, index.y, input.seed),
                   {(index.x + 0.5) / cells[0], (index.y + 0.5) / cells[1]}, 1.1 / cells[0], 1.1 / cells[1]);
  const std::array size{input.metres[0] / cells[0], input.metres[1] / cells[1]};
  const double side = std::min(size[0], size[1]);
  return {
      {id, {fract(inner.x), fract(inner.y)}, inner, index},
      found.result(0),
      found.result(1),
      input.unbent(builder.make(ir::Op::SiteBorder, operands, ir::SiteBorder{sites, size, rounding * side})),
      side};
}

}  // namespace

Cell voronoi(const GeneratorInput& input) {
  const Search found = search(input, input.lowerer.number(input.get(key::voronoi::kJitter)), 1,
                              input.get(key::generator::kRounding));
  if (input.placement_only) return {.unit = found.unit};
  Cell cell = metric_cell(input, found.unit, found.border, found.side);
  cell.center = sat(1 - found.nearest / std::numbers::sqrt2);
  if (input[key::generator::kJoint].given || input[key::generator::kRounding].given) return cell;
  cell.distance = found.border;
  cell.depth = (found.second - found.nearest) * 0.5;
  cell.reach = found.second * 0.5;
  return cell;
}

Cell discs(const GeneratorInput& input) {
  const Search found = search(input, input.lowerer.scalar(input[key::discs::kJitter], input.context), 2, 0);
  if (input.placement_only) return {.unit = found.unit};
  const Value radius = input.lowerer.scalar(input[key::discs::kRadius], input.context) * 0.5;
  Cell cell{.unit = found.unit,
            .depth = radius - found.nearest,
            .reach = radius,
            .falloff = input.lowerer.scalar(input[key::discs::kFalloff], input.context),
            .side = found.side};
  if (input[key::generator::kJoint].given)
    cell.depth = min(cell.depth, (found.border - input.half_joint()) / found.side);
  if (input.is_bent) cell.distance = input.unbent(cell.depth * found.side);
  return cell;
}

}  // namespace tilewright
