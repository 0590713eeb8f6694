#pragma once
#include "compiler/ir/builder.hpp"

/// Writes IR as arithmetic, so that a front end reads like the formulas that it implements.
namespace tilewright::ir {

/// An F32 operand: a value, or a number that becomes a constant beside one.
class Scalar {
 public:
  Scalar(Value value) : value_(value) {}
  Scalar(double number) : number_(static_cast<float>(number)) {}
  [[nodiscard]] Builder* builder() const { return value_.builder; }
  [[nodiscard]] Value in(Builder& builder) const {
    return value_.builder != nullptr ? value_ : builder.f32(number_);
  }

 private:
  Value value_;
  float number_ = 0;
};

/// Applies `op`. At least one operand must be a value.
Value apply(Op op, std::initializer_list<Scalar> operands);

inline Value operator+(Scalar a, Scalar b) { return apply(Op::Add, {a, b}); }
inline Value operator-(Scalar a, Scalar b) { return apply(Op::Subtract, {a, b}); }
inline Value operator-(Value a) { return 0.0 - a; }
inline Value operator*(Scalar a, Scalar b) { return apply(Op::Multiply, {a, b}); }
/// IEEE division; `divide` is the language's.
inline Value operator/(Scalar a, Scalar b) { return apply(Op::Quotient, {a, b}); }
inline Value operator<(Scalar a, Scalar b) { return apply(Op::Less, {a, b}); }
inline Value operator>(Scalar a, Scalar b) { return b < a; }
inline Value operator<=(Scalar a, Scalar b) { return apply(Op::LessEqual, {a, b}); }
inline Value operator>=(Scalar a, Scalar b) { return b <= a; }
inline Value operator^(Value a, Value b) { return apply(Op::Xor, {a, b}); }
inline Value operator^(Value a, std::uint64_t b) { return a ^ a.builder->u64(b); }

inline Value equal(Scalar a, Scalar b) { return apply(Op::Equal, {a, b}); }
inline Value select(Value mask, Scalar yes, Scalar no) { return apply(Op::Select, {mask, yes, no}); }
inline Value divide(Scalar a, Scalar b) { return apply(Op::Divide, {a, b}); }
/// `min`, `max` and `clamp` turn a NaN in their first operand into the bound.
inline Value min(Scalar a, Scalar b) { return apply(Op::Min, {a, b}); }
inline Value max(Scalar a, Scalar b) { return apply(Op::Max, {a, b}); }
inline Value clamp(Value x, Scalar low, Scalar high) { return min(max(x, low), high); }
inline Value abs(Value x) { return apply(Op::Abs, {x}); }
inline Value floor(Value x) { return apply(Op::Floor, {x}); }
inline Value round(Value x) { return apply(Op::Round, {x}); }
inline Value fract(Value x) { return apply(Op::Fract, {x}); }
inline Value sqrt(Value x) { return apply(Op::Sqrt, {x}); }
inline Value sat(Value x) { return apply(Op::Saturate, {x}); }
inline Value ease(Value t) { return apply(Op::Ease, {t}); }
inline Value lerp(Scalar a, Scalar b, Scalar t) { return apply(Op::Lerp, {a, b, t}); }
inline Value sin_turns(Value x) { return apply(Op::Sin, {x}); }
inline Value cos_turns(Value x) { return apply(Op::Cos, {x}); }
inline Value atan2_turns(Value y, Value x) { return apply(Op::Atan2, {y, x}); }
inline Value length(Value x, Value y) { return sqrt(x * x + y * y); }
/// Never negative for a positive `period`.
inline Value modulo(Value x, Scalar period) { return x - floor(x / period) * period; }
/// max(base, 0) ^ exponent.
Value pow(Value base, Scalar exponent);
/// `x`, moved out to `least` on its own side if it is closer to zero than that.
Value away_from_zero(Value x, float least);
Value smoothstep(Scalar from, Scalar to, Value x);
/// lerp(under, over, mask) for a mask in 0..1, where a block that shows only one side skips the other.
Value blend(Value under, Value over, Value mask);
/// `x` brought into 0..1, by a way that holds for both axes.
Value wrapped(Value x, Wrap wrap);

inline Value hash(Value x) { return apply(Op::Hash, {x}); }
Value rotate_left(Value x, int bits);
inline Value unit(Value hash) { return apply(Op::Unit, {hash}); }
inline Value cell_hash(Value i, Value j, Value seed) { return apply(Op::CellHash, {i, j, seed}); }
Value lookup(Value index, std::vector<double> table);

struct Point {
  Value x, y;
  bool operator==(const Point&) const = default;
};

inline Point wrapped(Point point, Wrap wrap) {
  return {wrapped(point.x, across(wrap)), wrapped(point.y, down(wrap))};
}

/// `point` turned about the origin: clockwise on an image, whose y points down.
Point turned(Point point, Value degrees);
/// The signed distance from a rectangle centred on the origin, with rounded corners.
Value box_distance(Point point, Scalar half_width, Scalar half_height, Scalar radius);

}  // namespace tilewright::ir
