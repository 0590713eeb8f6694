// What all generators share: position, seed, perturbation and the bevelled profile.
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
  const Value mixed = hash(fields.seed() ^ name_hash(pattern.name) ^ hash(domain.id) ^ hash(rotate_left(key, 13)));
  ir::Point at = domain.local;
  if (const Field& warp = generator["warp"]; warp.given) {
    const ir::Point elsewhere{wrapped(context.uv.x + 0.173, fields.wrap()), wrapped(context.uv.y + 0.317, fields.wrap())};
    const double strength = 2 * generator["warp_amount"].number();
    at.x = at.x + (fields.scalar(warp, context) - 0.5) * strength;
    at.y = at.y + (fields.scalar(warp, context.at(elsewhere)) - 0.5) * strength;
  }
  const Site site{fields, pattern, generator, context, {fract(at.x), fract(at.y)}, hash(mixed ^ generator["seed"].seed), placement_only};
  static const std::map<std::string_view, Cell (*)(const Site&)> kGenerators{{"Bricks", bricks}, {"Voronoi", voronoi}, {"Discs", discs}};
  return kGenerators.at(generator.spec->kind)(site);
}

Value profile(Value depth, Value width, Value falloff) {
  const Value ramp = sat(depth / width);
  // Most blocks lie wholly on a unit's flat top, and skip the power.
  const Value slope = falloff.constant() == 1.0F ? ramp : select(ramp < 1, pow(ramp, falloff), 1);
  return select(depth < 0, 0, select(width <= 0x1p-23, 1, slope));
}

}  // namespace

Unit lower_placement(Fields& fields, const Block& pattern, const Context& context) {
  return pattern.children.empty() ? Unit{fields.no_id(), context.uv} : find_cell(fields, pattern, context, true).unit;
}

std::vector<Value> lower_pattern(Fields& fields, const Block& pattern, const Context& context) {
  if (pattern.children.empty()) return {schema::channels().size(), fields.number(0)};
  const Block& generator = *pattern.children.front();
  const Cell cell = find_cell(fields, pattern, context, false);
  const Context inside = fields.memo().bound(fields.memo().with_id(context, cell.unit.id), &pattern, cell.unit);
  Value depth = cell.depth;
  if (const Field& perturb = generator["perturb"]; perturb.given) {
    const Value amount = fields.scalar(generator["perturb_amount"], inside);
    depth = depth - 2 * amount * (fields.scalar(perturb, inside.at(cell.unit.local)) - 0.5);
  }
  const Value height = profile(depth, cell.reach * fields.scalar(generator["bevel"], inside), cell.falloff);
  return {height, 1 - height, cell.center.value_or(height)};
}

}  // namespace tilewright
