// The generators that scatter one site in each cell of a grid.
#include <numbers>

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

Search search(const Site& site, Value jitter, double salt, double rounding) {
  ir::Builder& builder = site.fields.job().builder;
  const auto& cells = site["cells"].numbers;
  const std::vector<Value> operands{site.position.x, site.position.y, jitter, site.seed};
  const Value found = builder.make(ir::Op::Sites, operands, {cells[0], cells[1], salt});
  const ir::Point index{found.result(2), found.result(3)};
  const ir::Point inner{found.result(4) + 0.5, found.result(5) + 0.5};
  const Value id =
      site.varied(cell_hash(index.x, index.y, site.seed),
                  {(index.x + 0.5) / cells[0], (index.y + 0.5) / cells[1]}, 1.1 / cells[0], 1.1 / cells[1]);
  const std::array size{site.metres[0] / cells[0], site.metres[1] / cells[1]};
  const double side = std::min(size[0], size[1]);
  return {{id, {fract(inner.x), fract(inner.y)}, inner, index},
          found.result(0),
          found.result(1),
          builder.make(ir::Op::SiteBorder, operands,
                       {cells[0], cells[1], salt, size[0], size[1], rounding * side}),
          side};
}

}  // namespace

Cell voronoi(const Site& site) {
  const Search found =
      search(site, site.fields.number(site["jitter"].number()), 1, site["rounding"].number());
  if (site.placement_only) return {.unit = found.unit};
  Cell cell = metric_cell(site, found.unit, found.border, found.side);
  cell.center = sat(1 - found.nearest / std::numbers::sqrt2);
  if (site["joint"].given || site["rounding"].given) return cell;
  cell.distance = found.border;
  cell.depth = (found.second - found.nearest) * 0.5;
  cell.reach = found.second * 0.5;
  return cell;
}

Cell discs(const Site& site) {
  const Search found = search(site, site.fields.scalar(site["jitter"], site.context), 2, 0);
  if (site.placement_only) return {.unit = found.unit};
  const Value radius = site.fields.scalar(site["radius"], site.context) * 0.5;
  Cell cell{.unit = found.unit,
            .depth = radius - found.nearest,
            .reach = radius,
            .falloff = site.fields.scalar(site["falloff"], site.context),
            .side = found.side};
  if (site["joint"].given) cell.depth = min(cell.depth, (found.border - site.half_joint()) / found.side);
  return cell;
}

}  // namespace tilewright
