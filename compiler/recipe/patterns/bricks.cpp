#include <numbers>

#include "compiler/recipe/patterns/generator.hpp"

namespace tilewright {

using ir::Value;

Cell bricks(const GeneratorInput& input) {
  RecipeLowerer& lowerer = input.lowerer;
  const double columns = input[key::generator::kColumns].number();
  const double rows = input[key::generator::kRows].number();
  const Value y = input.position.y * rows;
  const Value row = floor(y);
  const Value shift = modulo(row, 2) * input.get(key::bricks::kStagger);
  const Value x = input.position.x * columns + shift;
  const Value column = floor(x);
  const ir::Point index{modulo(column, columns), modulo(row, rows)};
  const Value id =
      input.varied(cell_hash(index.x, index.y, input.seed),
                   {(column + 0.5 - shift) / columns, (row + 0.5) / rows}, 0.5 / columns, 0.5 / rows);

  const ir::Point upright{x - column, y - row};
  const Context in_brick = lowerer.memo().with_id(input.context, id);
  const Value rotation = lowerer.scalar(
      input[key::bricks::kRotation],
      input.placement_only ? lowerer.memo().bound(in_brick, &input.pattern, {id, upright, upright, index})
                           : in_brick);
  const ir::Point p = turned({upright.x - 0.5, upright.y - 0.5}, -rotation);
  const ir::Point local{p.x + 0.5, p.y + 0.5};
  const std::array nominal{input.metres[0] / columns, input.metres[1] / rows};
  Cell cell{.unit = {id, local, local, index}, .side = std::min(nominal[0], nominal[1])};
  if (input.placement_only) return cell;
  const std::array size = input.is_bent ? std::array{lowerer.metres_per(p.x), lowerer.metres_per(p.y)}
                                        : std::array{lowerer.number(nominal[0]), lowerer.number(nominal[1])};

  const bool metric = input[key::generator::kJoint].given;
  const auto half_size = [&](std::uint64_t salt, std::size_t axis) {
    const Value full = max(0.5 - (metric ? input.half_joint() / size.at(axis)
                                         : lowerer.scalar(input[key::bricks::kGap], in_brick) * 0.5),
                           0.001);
    const double variation = input.get(key::bricks::kSizeVariation).at(axis);
    const Value varied = clamp(full * (1 + (2 * unit(hash(id ^ salt)) - 1) * variation), 0.02, 0.5);
    return metric ? min(varied, full) : varied;
  };
  const ir::Point half{half_size(0x73697a65, 0), half_size(0x76617279, 1)};
  const Value rounding = lowerer.scalar(input[key::bricks::kRounding], in_brick);
  const Value least_metres = min(half.x * size[0], half.y * size[1]);
  cell.distance = -box_distance({p.x * size[0], p.y * size[1]}, half.x * size[0], half.y * size[1],
                                min(rounding * cell.side, least_metres));
  cell.reach = metric ? least_metres / cell.side : min(half.x, half.y);
  cell.depth =
      metric ? *cell.distance / cell.side : -box_distance(p, half.x, half.y, min(rounding, cell.reach));
  cell.falloff = lowerer.scalar(input[key::bricks::kFalloff], in_brick);
  cell.center = sat(1 - length(sat(abs(p.x) / half.x), sat(abs(p.y) / half.y)) / std::numbers::sqrt2);
  return cell;
}

}  // namespace tilewright
