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

Value fractal_sum(RecipeLowerer& lowerer, const Block& noise, ir::Point at, Value seed) {
  const ir::Op op =
      noise.get(key::noise::kType) == NoiseType::Value ? ir::Op::ValueNoise : ir::Op::GradientNoise;
  const Fractal fractal = noise.get(key::noise::kFractal);

  Value sum = lowerer.number(0);
  float weight = 1;
  float total = 0;
  for (int octave = 0; octave < noise.get(key::noise::kOctaves); ++octave) {
    const auto cells = [&](std::size_t axis) {
      const auto scale = static_cast<float>(noise.get(key::noise::kScale).at(axis));
      return static_cast<int>(std::max(1.0F, std::round(std::ldexp(scale, octave))));
    };
    const Value plain = lowerer.job().builder.make(
        op, {at.x, at.y, hash(seed ^ static_cast<std::uint64_t>(octave))}, ir::Lattice{cells(0), cells(1)});
    const Value shaped = shaped_octave(fractal, plain);
    sum = sum + shaped * weight;
    total += weight;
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
