// The generators that scatter one site in each cell of a grid.
#include <numbers>

#include "compiler/recipe/patterns/generator.hpp"

namespace tilewright {
namespace {

using ir::Value;

struct Search {
  Unit unit;
  Value nearest, second;
};

Search search(const Site& site, Value jitter, double salt) {
  const auto& cells = site["cells"].numbers;
  const Value found = site.fields.job().builder.make(ir::Op::Sites, {site.position.x, site.position.y, jitter, site.seed}, {cells[0], cells[1], salt});
  const Unit unit{cell_hash(found.result(2), found.result(3), site.seed), {fract(found.result(4) + 0.5), fract(found.result(5) + 0.5)}};
  return {unit, found.result(0), found.result(1)};
}

}  // namespace

Cell voronoi(const Site& site) {
  const Search found = search(site, site.fields.number(site["jitter"].number()), 1);
  return {.unit = found.unit,
          .depth = (found.second - found.nearest) * 0.5,
          .reach = found.second * 0.5,
          .falloff = site.fields.number(site["falloff"].number()),
          .center = sat(1 - found.nearest / std::numbers::sqrt2)};
}

Cell discs(const Site& site) {
  const Search found = search(site, site.fields.scalar(site["jitter"], site.context), 2);
  if (site.placement_only) return {.unit = found.unit};
  const Value radius = site.fields.scalar(site["radius"], site.context) * 0.5;
  return {.unit = found.unit, .depth = radius - found.nearest, .reach = radius, .falloff = site.fields.scalar(site["falloff"], site.context)};
}

}  // namespace tilewright
