#include <algorithm>

#include "compiler/recipe/fields.hpp"

namespace tilewright {

namespace {

using ir::Value;

Value fractal_sum(Fields& fields, const Block& noise, ir::Point at, Value seed) {
  const ir::Op op = noise["type"].text == "Value" ? ir::Op::ValueNoise : ir::Op::GradientNoise;
  const std::string& fractal = noise["fractal"].text;

  Value sum = fields.number(0);
  float weight = 1;
  float total = 0;
  for (int octave = 0; octave < noise["octaves"].integer(); ++octave) {
    const auto cells = [&](std::size_t axis) {
      return std::max(1.0F,
                      std::round(std::ldexp(static_cast<float>(noise["scale"].numbers.at(axis)), octave)));
    };
    const Value plain = fields.job().builder.make(
        op, {at.x, at.y, hash(seed ^ static_cast<std::uint64_t>(octave))}, {cells(0), cells(1)});
    const Value centred = plain * 2 - 1;
    const Value shaped = fractal == "FBm"      ? plain
                         : fractal == "Ridged" ? 1 - abs(centred)
                         : fractal == "Billow" ? abs(centred)
                                               : centred;
    sum = sum + shaped * weight;
    total += weight;
    weight *= static_cast<float>(noise["persistence"].number());
  }
  return sat(fractal == "Turbulence" ? abs(sum / total) : sum / total);
}

}  // namespace

Value lower_noise(Fields& fields, const Block& noise, const Context& context) {
  Job& job = fields.job();
  const Unit domain = fields.domain(noise["space"], context);
  const Value key = fields.id(noise["key"].term, context, false);
  const Value seed = hash(fields.seed() ^ noise["seed"].seed ^ hash(domain.id) ^ hash(rotate_left(key, 11)));
  const auto& drift = noise["drift"].numbers;
  const ir::Point at{fract(domain.local.x - job.time() * drift[0]),
                     fract(domain.local.y - job.time() * drift[1])};
  const Value value = fractal_sum(fields, noise, at, seed);
  // A noise that follows a unit's id changes with that id.
  if (!job.variation || domain.id != fields.no_id() || key != fields.no_id()) return value;
  return blend(
      value, fractal_sum(fields, noise, at, hash(seed ^ std::rotl<std::uint64_t>(job.variation->index, 32))),
      job.variation->interior);
}

}  // namespace tilewright
