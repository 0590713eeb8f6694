#include <numbers>

#include "compiler/recipe/patterns/generator.hpp"

namespace tilewright {

using ir::Value;

Cell bricks(const Site& site) {
  Fields& fields = site.fields;
  const double columns = site["columns"].number();
  const double rows = site["rows"].number();
  const Value y = site.position.y * rows;
  const Value row = floor(y);
  const Value x = site.position.x * columns + modulo(row, 2) * site["stagger"].number();
  const Value column = floor(x);
  const Value id = cell_hash(modulo(column, columns), modulo(row, rows), site.seed);

  const ir::Point upright{x - column, y - row};
  const Context in_brick = fields.memo().with_id(site.context, id);
  const Value rotation = fields.scalar(site["rotation"], site.placement_only ? fields.memo().bound(in_brick, &site.pattern, {id, upright}) : in_brick);
  const ir::Point p = turned({upright.x - 0.5, upright.y - 0.5}, -rotation);
  Cell cell{.unit = {id, {p.x + 0.5, p.y + 0.5}}};
  if (site.placement_only) return cell;

  const Value full = max(0.5 - fields.scalar(site["gap"], in_brick) * 0.5, 0.001);
  const auto half_size = [&](std::uint64_t salt, std::size_t axis) {
    return clamp(full * (1 + (2 * unit(hash(id ^ salt)) - 1) * site["size_variation"].numbers.at(axis)), 0.02, 0.5);
  };
  const ir::Point half{half_size(0x73697a65, 0), half_size(0x76617279, 1)};
  cell.reach = min(half.x, half.y);
  cell.depth = -box_distance(p, half.x, half.y, min(fields.scalar(site["rounding"], in_brick), cell.reach));
  cell.falloff = fields.scalar(site["falloff"], in_brick);
  cell.center = sat(1 - length(sat(abs(p.x) / half.x), sat(abs(p.y) / half.y)) / std::numbers::sqrt2);
  return cell;
}

}  // namespace tilewright
