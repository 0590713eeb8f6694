#include "compiler/ir/arithmetic.hpp"
#include "compiler/ir/attributes.hpp"

#include <algorithm>
#include <cassert>

namespace tilewright::ir {

Value apply(Op op, std::initializer_list<Scalar> operands) {
  const auto* with_builder = std::ranges::find_if(operands, &Scalar::builder);
  assert(with_builder != operands.end());
  Builder& builder = *with_builder->builder();
  std::vector<Value> values;
  values.reserve(operands.size());
  for (const Scalar& operand : operands) values.push_back(operand.in(builder));
  return builder.make(op, values);
}

Value pow(Value base, Scalar exponent) {
  const std::optional<float> fixed = exponent.in(*base.builder).constant();
  if (fixed == 1.0F) return max(base, 0);
  if (fixed == 2.0F) return max(base, 0) * max(base, 0);
  if (fixed == 0.5F) return sqrt(base);
  return apply(Op::Pow, {base, exponent});
}

Value away_from_zero(Value x, float least) { return select(x < 0, min(x, -least), max(x, least)); }

Value smoothstep(Scalar from, Scalar to, Value x) {
  const Value start = from.in(*x.builder);
  return ease(sat((x - start) / away_from_zero(to - start, 1e-6F)));
}

Value blend(Value under, Value over, Value mask) {
  if (under == over) return under;
  const auto lazily = [](Value needed, Value side) {
    return side.constant() ? side : select(needed, side, 0);
  };
  return lerp(lazily(mask < 1, under), lazily(mask > 0, over), mask);
}

Value wrapped(Value x, Wrap wrap) {
  if (wrap == Wrap::Repeat) return fract(x);
  if (wrap == Wrap::Clamp) return sat(x);
  const Value folded = fract(x * 0.5) * 2;
  return min(folded, 2 - folded);
}

Point turned(Point point, Value degrees) {
  if (degrees.constant() == 0.0F) return point;
  const Value cosine = cos_turns(degrees / 360);
  const Value sine = sin_turns(degrees / 360);
  return {point.x * cosine - point.y * sine, point.x * sine + point.y * cosine};
}

Value box_distance(Point point, Scalar half_width, Scalar half_height, Scalar radius) {
  const Value x = abs(point.x) - half_width + radius;
  const Value y = abs(point.y) - half_height + radius;
  return length(max(x, 0), max(y, 0)) + min(max(x, y), 0) - radius;
}

Value rotate_left(Value x, int bits) { return x.builder->make(Op::RotateLeft, {x}, Rotation{bits}); }

Value lookup(Value index, std::vector<double> table) {
  return index.builder->make(Op::Lookup, {index}, Table{std::move(table)});
}

}  // namespace tilewright::ir
