#include <algorithm>

#include "compiler/ir/attributes.hpp"
#include "compiler/recipe/lowerer.hpp"

namespace tilewright {

namespace {

using ir::Value;

Value shaped_octave(Fractal fractal, Value plain) {
  const Value centred = plain * 2 - 1;
  switch (fractal) {
    case Fractal::FBm: break;
    case Fractal::Ridged: return 1 - abs(centred);
    case Fractal::Billow: return abs(centred);
    case Fractal::Turbulence: return centred;
  }
  return plain;
}

/// One tapering line about the middle of each cell. None reaches a whole cell from there, so four cells
/// suffice.
Value scratches(ir::Point at, Value seed, ir::Lattice cells, double width) {
  const ir::Point position{at.x * cells.columns, at.y * cells.rows};
  Value deepest = seed.builder->f32(0);
  for (const auto& [dx, dy] : {std::pair(0, 0), {1, 0}, {0, 1}, {1, 1}}) {
    const ir::Point cell{floor(position.x - 0.5) + dx, floor(position.y - 0.5) + dy};
    const Value id = cell_hash(modulo(cell.x, cells.columns), modulo(cell.y, cells.rows), seed);
    const std::array draws{unit(id), unit(rotate_left(id, 24))};
    const ir::Point shift{fract(draws[0] * 256) * 0.8 - 0.4, fract(draws[0] * 16384) * 0.8 - 0.4};
    const ir::Point p =
        turned({position.x - cell.x - 0.5 - shift.x, position.y - cell.y - 0.5 - shift.y}, draws[0] * 180);
    const Value along = p.x / ((1 - width - max(abs(shift.x), abs(shift.y))) * (0.4 + 0.6 * draws[1]));
    const Value strength = fract(draws[1] * 256);
    deepest = max(deepest, (1 - along * along - abs(p.y) * (2 / width)) * strength);
  }
  return deepest;
}

Value plain_octave(const Block& noise, ir::Point at, Value seed, ir::Lattice cells) {
  ir::Builder& builder = *seed.builder;
  switch (noise.get(key::noise::kType)) {
    case NoiseType::Value: return builder.make(ir::Op::ValueNoise, {at.x, at.y, seed}, cells);
    case NoiseType::Gradient: return builder.make(ir::Op::GradientNoise, {at.x, at.y, seed}, cells);
    case NoiseType::Cellular:
      return sat(builder.make(ir::Op::Sites, {at.x, at.y, builder.f32(1), seed}, ir::Sites{cells, 1}));
    case NoiseType::Scratches: break;
  }
  return scratches(at, seed, cells, noise.get(key::noise::kWidth));
}

Value fractal_sum(RecipeLowerer& lowerer, const Block& noise, ir::Point at, Value seed) {
  const bool keeps_deepest = noise.get(key::noise::kType) == NoiseType::Scratches;
  const Fractal fractal = noise.get(key::noise::kFractal);

  Value sum = lowerer.number(0);
  float weight = 1;
  float total = 0;
  for (int octave = 0; octave < noise.get(key::noise::kOctaves); ++octave) {
    const auto cells = [&](std::size_t axis) {
      const auto scale = static_cast<float>(noise.get(key::noise::kScale).at(axis));
      return static_cast<int>(std::max(1.0F, std::round(std::ldexp(scale, octave))));
    };
    const Value plain =
        plain_octave(noise, at, hash(seed ^ static_cast<std::uint64_t>(octave)), {cells(0), cells(1)});
    const Value shaped = shaped_octave(fractal, plain);
    sum = keeps_deepest ? max(sum, shaped * weight) : sum + shaped * weight;
    total = keeps_deepest ? 1 : total + weight;
    weight *= static_cast<float>(noise.get(key::noise::kPersistence));
  }
  return sat(fractal == Fractal::Turbulence ? abs(sum / total) : sum / total);
}

}  // namespace

Value lower_noise(RecipeLowerer& lowerer, const Block& noise, const Context& context) {
  const Unit domain = lowerer.domain(noise[key::kSpace], context);
  const Value key = lowerer.id(noise[key::kKey].term, context, false);
  const Value seed =
      hash(lowerer.seed() ^ noise.get(key::kSeed) ^ hash(domain.id) ^ hash(rotate_left(key, 11)));
  const auto& drift = noise.get(key::noise::kDrift);
  const ir::Point at{fract(domain.local.x - lowerer.time() * drift[0]),
                     fract(domain.local.y - lowerer.time() * drift[1])};
  const Value value = fractal_sum(lowerer, noise, at, seed);
  // A noise that follows a unit's id changes with that id.
  if (!lowerer.environment().variation || domain.id != lowerer.no_id() || key != lowerer.no_id())
    return value;
  return blend(value,
               fractal_sum(lowerer, noise, at,
                           hash(seed ^ std::rotl<std::uint64_t>(lowerer.environment().variation->index, 32))),
               lowerer.environment().variation->interior);
}

}  // namespace tilewright
