#include <numbers>

#include "compiler/recipe/patterns/generator.hpp"

namespace tilewright {
namespace {

/// Where rings lie, in metres.
struct Bands {
  double count, inner, width;

  Bands(const Block& generator, std::array<double, 2> metres) : count(generator.get(key::generator::kRows)) {
    const auto& radius = generator.get(key::rings::kRadius);
    const double side = std::min(metres[0], metres[1]);
    inner = radius[0] * side;
    width = std::max((radius[1] - radius[0]) * side / count, 1e-6);
  }
};

constexpr double kFullTurn = 2 * std::numbers::pi;

}  // namespace

std::array<double, 2> count_in_rings(const Block& generator, std::array<double, 2> metres) {
  const Bands bands(generator, metres);
  const Field& columns = generator[key::generator::kColumns];
  const double length = columns.given
                            ? kFullTurn * (bands.inner + bands.width * bands.count / 2) / columns.number()
                            : generator.get(key::rings::kLength);
  return {metres[0] / length, metres[1] / bands.width};
}

Cell rings(const GeneratorInput& input) {
  using ir::Point;
  using ir::Value;
  const Bands bands(input.generator, input.metres);
  const Point p{(input.position.x - 0.5) * input.metres[0], (input.position.y - 0.5) * input.metres[1]};
  const Value radius = length(p.x, p.y);
  const Value band = floor((radius - bands.inner) / bands.width);
  const Value row = clamp(band, 0, bands.count - 1);
  const Value middle = (row + 0.5) * bands.width + bands.inner;
  const Field& columns = input[key::generator::kColumns];
  const Value count = columns.given ? input.lowerer.number(columns.number())
                                    : max(round(middle * (kFullTurn / input.get(key::rings::kLength))), 1);
  // Unit 0 of an even ring lies straight above the middle, and the others follow clockwise.
  const Value shift = modulo(row, 2) * input.get(key::rings::kStagger);
  const Value along = atan2_turns(p.x, -p.y) * count - shift;
  const Value column = floor(along + 0.5);
  const Point upright = turned(p, (column + shift) / count * -360);
  const Value unit_length = middle * kFullTurn / count;
  const Point local{upright.x / unit_length + 0.5, (upright.y + middle) / bands.width + 0.5};
  // All that lies outside the rings is one unit, so that it tiles.
  const Value is_in = equal(band, row);
  const Point index{select(is_in, modulo(column, count), -1), select(is_in, row, -1)};
  const double reach = bands.inner + bands.count * bands.width;
  const Point centre{input.lowerer.number(0.5), input.lowerer.number(0.5)};
  const Value extent = select(is_in, middle + bands.width / 2, reach + input.metres[0]);
  const Unit unit{input.varied(cell_hash(index.x, index.y, input.seed), centre, extent / input.metres[0],
                               extent / input.metres[1]),
                  local, local, index};
  if (input.placement_only) return {.unit = unit};

  const double side =
      std::min(bands.width, input.metres[0] / count_in_rings(input.generator, input.metres)[0]);
  const Value outwards = radius - middle;
  const Value to_arc =
      bands.width / 2 - (bands.inner > 0 ? abs(outwards) : select(row > 0, abs(outwards), outwards));
  const Value to_end =
      select(count > 1, radius * sin_turns(min((0.5 - abs(along - column)) / count, 0.25)), 1e3);
  const Value corner = input.get(key::generator::kRounding) * side + input.half_joint();
  const Value inside = corner - length(max(corner - to_arc, 0), max(corner - to_end, 0)) +
                       max(min(to_arc, to_end) - corner, 0);
  Cell cell = metric_cell(input, unit, input.unbent(select(is_in, inside, to_arc)), side);
  cell.center =
      select(is_in, sat(1 - length(along - column, outwards / bands.width) * std::numbers::sqrt2), 0);
  return cell;
}

}  // namespace tilewright
