// What all generators share: position, seed, perturbation and the bevelled profile.
#include <algorithm>
#include <numbers>

#include "compiler/recipe/patterns/generator.hpp"

namespace tilewright {
namespace {

using ir::Value;

/// FNV-1a with the multiplier that the language fixes, which is not the usual prime.
std::uint64_t name_hash(std::string_view name) {
  std::uint64_t result = 0xcbf29ce484222325;
  for (const char c : name) result = (result ^ static_cast<unsigned char>(c)) * 0x1000000001b3;
  return result;
}

Cell find_cell(Fields& fields, const Block& pattern, const Context& context, bool placement_only) {
  const Block& generator = *pattern.children.front();
  const Unit domain = fields.domain(generator["space"], context);
  const Value key = fields.id(generator["key"].term, context, true);
  const Value mixed =
      hash(fields.seed() ^ name_hash(pattern.name) ^ hash(domain.id) ^ hash(rotate_left(key, 13)));
  const ir::Point at = warped(fields, generator, context, domain.local);
  return generator_of(generator).find({fields,
                                       pattern,
                                       generator,
                                       context,
                                       {fract(at.x), fract(at.y)},
                                       hash(mixed ^ generator["seed"].seed),
                                       fields.metres(generator["space"]),
                                       placement_only});
}

using Counts = std::array<double, 2>;

Counts count_rows(const Block& generator, Counts /*metres*/) {
  return {generator["columns"].number(), generator["rows"].number()};
}
Counts count_cells(const Block& generator, Counts /*metres*/) {
  return {generator["cells"].numbers[0], generator["cells"].numbers[1]};
}

Counts count_boards(const Block& generator, Counts /*metres*/) {
  const double lengths =
      2 * generator["repeats"].number() * (generator["diagonal"].flag() ? std::numbers::sqrt2 : 1);
  return {lengths, lengths * generator["length"].number()};
}

Counts count_stamps(const Block& generator, Counts metres) {
  const double count = generator["count"].number();
  const double columns =
      std::clamp(std::round(std::sqrt(count * metres[0] / metres[1])), 1.0, std::min(count, 256.0));
  return {columns, std::ceil(count / columns)};
}

Value profile(Value depth, Value width, Value falloff) {
  const Value ramp = sat(depth / width);
  // Most blocks lie wholly on a unit's flat top, and skip the power.
  const Value slope = falloff.constant() == 1.0F ? ramp : select(ramp < 1, pow(ramp, falloff), 1);
  return select(depth < 0, 0, select(width <= 0x1p-23, 1, slope));
}

}  // namespace

const Generator& generator_of(const Block& generator) {
  static const std::map<std::string_view, Generator> kGenerators{{"Bricks", {bricks, count_rows}},
                                                                 {"Voronoi", {voronoi, count_cells}},
                                                                 {"Discs", {discs, count_cells}},
                                                                 {"Hexagons", {hexagons, count_rows}},
                                                                 {"Herringbone", {herringbone, count_boards}},
                                                                 {"Planks", {planks, count_rows}},
                                                                 {"Ashlar", {ashlar, count_rows}},
                                                                 {"Scatter", {scatter, count_stamps}}};
  return kGenerators.at(generator.spec->kind);
}

Value Site::varied(Value id, ir::Point centre, ir::Scalar half_width, ir::Scalar half_height) const {
  const auto& variation = fields.job().variation;
  if (!variation || generator["space"].term.target != nullptr || context.uv != fields.canvas().uv())
    return id;
  const double room =
      0.5 - variation->margin - (generator["warp"].given ? generator["warp_amount"].number() : 0);
  const Value clear = max(abs(centre.x - 0.5) + half_width, abs(centre.y - 0.5) + half_height) < room;
  return id ^ apply(ir::Op::Bits, {select(clear, variation->index, 0)});
}

Cell metric_cell(const Site& site, const Unit& unit, Value metres_inside, double side) {
  return {.unit = unit,
          .depth = (metres_inside - site.half_joint()) / side,
          .reach = site.fields.number(0.5),
          .falloff = site.fields.number(site["falloff"].number()),
          .side = side};
}

Unit lower_placement(Fields& fields, const Block& pattern, const Context& context) {
  return pattern.children.empty() ? Unit{fields.no_id(), context.uv, context.uv, context.uv}
                                  : find_cell(fields, pattern, context, true).unit;
}

std::vector<Value> lower_pattern(Fields& fields, const Block& pattern, const Context& context) {
  if (pattern.children.empty()) return std::vector(4, fields.number(0));
  const Block& generator = *pattern.children.front();
  const Cell cell = find_cell(fields, pattern, context, false);
  const Context inside =
      fields.memo().bound(fields.memo().with_id(context, cell.unit.id), &pattern, cell.unit);
  Value shift = fields.number(0);
  if (const Field& perturb = generator["perturb"]; perturb.given) {
    const Value amount = fields.scalar(generator["perturb_amount"], inside);
    shift = 2 * amount * (fields.scalar(perturb, inside.at(cell.unit.local)) - 0.5);
  }
  const Value height =
      profile(cell.depth - shift, cell.reach * fields.scalar(generator["bevel"], inside), cell.falloff);
  return {height, 1 - height, cell.center.value_or(height),
          cell.distance.value_or(cell.depth * cell.side) - shift * cell.side};
}

}  // namespace tilewright
