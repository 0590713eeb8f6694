// Each position lies in one thread that runs down and in one that runs across. The higher of the two shows.
#include "compiler/recipe/patterns/generator.hpp"

namespace tilewright {

std::array<double, 2> count_threads(const Block& generator, std::array<double, 2> /*metres*/) {
  const double period = generator.get(key::weave::kOver) + generator.get(key::weave::kUnder);
  return {std::ceil(generator.get(key::generator::kColumns) / period) * period,
          std::ceil(generator.get(key::generator::kRows) / period) * period};
}

Cell weave(const GeneratorInput& input) {
  using ir::Point;
  using ir::Value;
  const std::array counts = count_threads(input.generator, input.metres);
  const std::array at{input.position.x * counts[0], input.position.y * counts[1]};
  const int over = input.get(key::weave::kOver);
  const auto down_is_over = [&](Value column, Value row) {
    return select(modulo(row - column * input.get(key::weave::kShift), over + input.get(key::weave::kUnder)) <
                      over - 0.5,
                  1, 0);
  };
  // `axis` is the one that counts the threads: 0 for those that run down.
  const auto thread = [&](std::size_t axis) {
    const Value number = floor(at.at(axis));
    const Value along = at.at(1 - axis);
    const auto lift_at = [&](Value crossing) {
      return axis == 0 ? down_is_over(number, crossing) : 1 - down_is_over(crossing, number);
    };
    const Value before = floor(along - 0.5);
    const Value lift = lerp(lift_at(before), lift_at(before + 1), ease(along - 0.5 - before));
    const Point index{modulo(number, counts.at(axis)), input.lowerer.number(static_cast<double>(axis))};
    const Point local{fract(along), at.at(axis) - number};
    const double width = input.metres.at(axis) / counts.at(axis);
    Cell cell = metric_cell(input, {cell_hash(index.x, index.y, input.seed), local, local, index},
                            input.unbent((0.5 - abs(local.y - 0.5)) * width), width);
    cell.distance = cell.depth * width;
    cell.center = 1 - 2 * abs(local.y - 0.5);
    const Value height = bevelled(input, cell) * (1 - input.get(key::weave::kDip) * (1 - lift));
    cell.height = height;
    return std::pair(cell, select(cell.depth < 0, cell.depth, height));
  };
  const auto [down, down_rank] = thread(0);
  const auto [across, across_rank] = thread(1);
  const Value is_across = across_rank > down_rank;
  const auto shown = [&](const std::optional<Value>& a, const std::optional<Value>& b) {
    return select(is_across, b.value_or(down.depth), a.value_or(down.depth));
  };
  const auto shown_point = [&](Point a, Point b) { return Point{shown(a.x, b.x), shown(a.y, b.y)}; };
  const Point index = shown_point(down.unit.index, across.unit.index);
  const Point local = shown_point(down.unit.local, across.unit.local);
  Cell cell = down;
  cell.unit = {cell_hash(index.x, index.y, input.seed), local, local, index};
  cell.distance = shown(down.distance, across.distance);
  cell.center = shown(down.center, across.center);
  cell.height = shown(down.height, across.height);
  return cell;
}

}  // namespace tilewright
