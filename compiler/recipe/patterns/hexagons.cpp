#include "compiler/recipe/patterns/generator.hpp"

namespace tilewright {

using ir::Point;
using ir::Value;

Cell hexagons(const GeneratorInput& input) {
  const double columns = input[key::generator::kColumns].number();
  const double rows = 2 * std::ceil(input[key::generator::kRows].number() / 2);
  const Point at{input.position.x * columns, input.position.y * rows};
  const auto centre_in = [&](Value row) {
    const Value shift = modulo(row, 2) * 0.5;
    return Point{floor(at.x - shift) + shift + 0.5, row + 0.5};
  };
  // Rows of regular hexagons lie sqrt(3) / 2 widths apart.
  const auto remoteness = [&](Point c) {
    return (at.x - c.x) * (at.x - c.x) + 0.75 * (at.y - c.y) * (at.y - c.y);
  };
  const Point upper = centre_in(floor(at.y - 0.5));
  const Point lower = centre_in(floor(at.y - 0.5) + 1);
  const Value is_upper = remoteness(upper) <= remoteness(lower);
  const Point centre{select(is_upper, upper.x, lower.x), select(is_upper, upper.y, lower.y)};
  const Point index{modulo(floor(centre.x - 0.5), columns), modulo(floor(centre.y), rows)};
  const Point offset{at.x - centre.x, at.y - centre.y};
  const Point local{offset.x + 0.5, offset.y * 0.75 + 0.5};
  const Value id = input.varied(cell_hash(index.x, index.y, input.seed),
                                {centre.x / columns, centre.y / rows}, 0.5 / columns, 0.67 / rows);
  const Unit unit{id, local, local, index};
  if (input.placement_only) return {.unit = unit};

  const double width = input.metres[0] / columns;
  const double height = input.metres[1] / rows;
  const double side = std::min(width, height * 4 / 3);
  const Value radius = input.lowerer.number(input.get(key::generator::kRounding) * side);
  Value nearest = input.lowerer.number(1e9);
  Value corner = input.lowerer.number(0);
  for (const auto& [a, b] : {std::pair(1.0, 0.0), {0.5, 0.75}, {-0.5, 0.75}}) {
    const Value to_edge = (0.5 - abs(offset.x) * a - abs(offset.y) * b) / std::hypot(a / width, b / height);
    nearest = min(nearest, to_edge);
    corner = corner + pow(radius - to_edge, 2);
  }
  Cell cell =
      metric_cell(input, unit, input.unbent(select(nearest < radius, radius - sqrt(corner), nearest)), side);
  cell.center = sat(1 - sqrt(remoteness(centre) * 3));
  return cell;
}

}  // namespace tilewright
