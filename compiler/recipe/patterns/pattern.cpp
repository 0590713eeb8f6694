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

GeneratorInput input_of(RecipeLowerer& lowerer, const Block& pattern, const Context& context,
                        bool placement_only) {
  const Block& generator = *pattern.children.front();
  const Unit domain = lowerer.domain(generator[key::kSpace], context);
  const Value key = lowerer.id(generator[key::kKey].term, context, true);
  const std::string name = pattern[key::kSeedName].given ? pattern.get(key::kSeedName) : pattern.name;
  const Value mixed = hash(lowerer.seed() ^ name_hash(name) ^ hash(domain.id) ^ hash(rotate_left(key, 13)));
  const ir::Point at = warped(lowerer, generator, context, domain.local);
  return {lowerer,
          pattern,
          generator,
          context,
          {fract(at.x), fract(at.y)},
          hash(mixed ^ generator.get(key::kSeed)),
          lowerer.metres(generator[key::kSpace]),
          placement_only,
          lowerer.job().gradients.is_bent(domain.local)};
}

using Counts = std::array<double, 2>;

Counts count_rows(const Block& generator, Counts /*metres*/) {
  return {generator[key::generator::kColumns].number(), generator[key::generator::kRows].number()};
}
Counts count_cells(const Block& generator, Counts /*metres*/) {
  return {generator.get(key::generator::kCells)[0], generator.get(key::generator::kCells)[1]};
}

Counts count_boards(const Block& generator, Counts /*metres*/) {
  const double lengths = 2 * generator[key::herringbone::kRepeats].number() *
                         (generator.get(key::herringbone::kDiagonal) ? std::numbers::sqrt2 : 1);
  return {lengths, lengths * generator[key::herringbone::kLength].number()};
}

Counts count_stamps(const Block& generator, Counts metres) {
  if (generator[key::generator::kCells].given) return count_cells(generator, metres);
  const double count = generator[key::scatter::kCount].number();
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

/// How far `perturb` moves a unit's outline inwards, in cells.
Value perturbation(const GeneratorInput& input, const Unit& unit) {
  const Field& perturb = input[key::generator::kPerturb];
  if (!perturb.given) return input.lowerer.number(0);
  const Context inside = input.within(unit);
  const Value amount = input.lowerer.scalar(input[key::generator::kPerturbAmount], inside);
  return 2 * amount * (input.lowerer.scalar(perturb, inside.at(unit.local)) - 0.5);
}

Value bevelled_after(const GeneratorInput& input, const Cell& cell, Value shift) {
  const Value depth = cell.depth - shift;
  return profile(depth,
                 cell.reach * input.lowerer.scalar(input[key::generator::kBevel], input.within(cell.unit)),
                 cell.falloff);
}

}  // namespace

Value bevelled(const GeneratorInput& input, const Cell& cell) {
  return bevelled_after(input, cell, perturbation(input, cell.unit));
}

PatternGenerator generator_of(const Block& generator) {
  switch (generator.kind<GeneratorKind>()) {
    case GeneratorKind::Bricks: return {bricks, count_rows};
    case GeneratorKind::Voronoi: return {voronoi, count_cells};
    case GeneratorKind::Discs: return {discs, count_cells};
    case GeneratorKind::Hexagons: return {hexagons, count_rows};
    case GeneratorKind::Herringbone: return {herringbone, count_boards};
    case GeneratorKind::Planks: return {planks, count_rows};
    case GeneratorKind::Ashlar: return {ashlar, count_rows};
    case GeneratorKind::Rings: return {rings, count_in_rings};
    case GeneratorKind::Weave: return {weave, count_threads};
    case GeneratorKind::Scatter: break;
  }
  return {scatter, count_stamps};
}

Value GeneratorInput::varied(Value id, ir::Point centre, ir::Scalar half_width,
                             ir::Scalar half_height) const {
  const auto& variation = lowerer.environment().variation;
  if (!variation || generator[key::kSpace].term.target != nullptr || !lowerer.is_in_pixel(context.uv))
    return id;
  const double room =
      0.5 - variation->margin - (generator[key::kWarp].given ? generator.get(key::kWarpAmount) : 0);
  const Value clear = max(abs(centre.x - 0.5) + half_width, abs(centre.y - 0.5) + half_height) < room;
  return id ^ apply(ir::Op::Bits, {select(clear, variation->index, 0)});
}

Cell metric_cell(const GeneratorInput& input, const Unit& unit, Value metres_inside, double side) {
  return {.unit = unit,
          .depth = (metres_inside - input.half_joint()) / side,
          .reach = input.lowerer.number(0.5),
          .falloff = input.lowerer.number(input.get(key::generator::kFalloff)),
          .side = side};
}

Unit lower_placement(RecipeLowerer& lowerer, const Block& pattern, const Context& context) {
  if (pattern.children.empty()) return {lowerer.no_id(), context.uv, context.uv, context.uv};
  const GeneratorInput input = input_of(lowerer, pattern, context, true);
  return generator_of(input.generator).find(input).unit;
}

std::vector<Value> lower_pattern(RecipeLowerer& lowerer, const Block& pattern, const Context& context) {
  if (pattern.children.empty()) return std::vector(4, lowerer.number(0));
  const GeneratorInput input = input_of(lowerer, pattern, context, false);
  const Cell cell = generator_of(input.generator).find(input);
  const Value shift = perturbation(input, cell.unit);
  const Value height = cell.height ? *cell.height : bevelled_after(input, cell, shift);
  return {height, 1 - height, cell.center.value_or(height),
          cell.distance.value_or(cell.depth * cell.side) - shift * cell.side};
}

}  // namespace tilewright
