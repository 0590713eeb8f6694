#include "compiler/ir/range.hpp"
#include "compiler/ir/attributes.hpp"

#include <algorithm>
#include <array>

namespace tilewright::ir {
namespace {

Range hull(std::initializer_list<float> values) { return {std::min(values), std::max(values)}; }
Range product(Range a, Range b) {
  return hull({a.low * b.low, a.low * b.high, a.high * b.low, a.high * b.high});
}
Range magnitude(Range a) { return {std::max({a.low, -a.high, 0.0F}), std::max(-a.low, a.high)}; }

/// Rounding is monotonic, so bounds worked out in floats hold exactly for results worked out in floats.
Range of_bounded(const Node& node, Range a, Range b, Range c) {
  constexpr float kSlack = 1e-6F;  // room for the rounding of a formula that is not monotonic step by step
  switch (node.op) {
    case Op::Add: return {a.low + b.low, a.high + b.high};
    case Op::Subtract: return {a.low - b.high, a.high - b.low};
    case Op::Multiply:
      return node.operands[0] == node.operands[1] ? product(magnitude(a), magnitude(a)) : product(a, b);
    case Op::Divide:
    case Op::Quotient:
      if (magnitude(b).low <= 1e-6F) return {};
      return hull({a.low / b.low, a.low / b.high, a.high / b.low, a.high / b.high});
    case Op::Min: return {std::min(a.low, b.low), std::min(a.high, b.high)};
    case Op::Max: return {std::max(a.low, b.low), std::max(a.high, b.high)};
    case Op::Abs: return magnitude(a);
    case Op::Floor: return {std::floor(a.low), std::floor(a.high)};
    case Op::Round: return {std::round(a.low), std::round(a.high)};
    case Op::Fract: return {0, a.low >= 0 ? std::nextafter(1.0F, 0.0F) : 1};  // just below 0 it rounds to 1
    case Op::Sqrt: return {std::sqrt(std::max(a.low, 0.0F)), std::sqrt(std::max(a.high, 0.0F))};
    case Op::Lerp: {
      const float slack = kSlack * std::max(magnitude(a).high, magnitude(b).high);
      if (!c.within(0, 1) || slack > 1e30F) return {};
      const float low = std::min(a.low, b.low);
      return {low >= 0 ? std::max(low - slack, 0.0F) : low - slack, std::max(a.high, b.high) + slack};
    }
    case Op::Ease: return a.within(0, 1) ? Range{0, 1 + kSlack} : Range{};
    case Op::Sin:
    case Op::Cos: return {-1, 1};
    case Op::Pow:
      return a.high <= 1 && b.low >= 0 ? Range{0, 1} : Range{0, std::numeric_limits<float>::max()};
    default: return {};
  }
}

Range of_any(const Node& node, std::span<const Range> earlier) {
  std::array<Range, kMaxOperands> in{};
  bool bounded = true;
  for (std::size_t i = 0; i < node.operands.size(); ++i) {
    in.at(i) = earlier[node.operands[i]];
    bounded = bounded && in.at(i).bounded();
  }
  switch (node.op) {
    case Op::Constant: return {node.as_float(), node.as_float()};
    case Op::PixelX:
    case Op::PixelY:
    case Op::Frame: return {0, static_cast<float>(attributes_of<Extent>(node).count - 1)};
    case Op::Saturate: return {std::clamp(in[0].low, 0.0F, 1.0F), std::clamp(in[0].high, 0.0F, 1.0F)};
    case Op::Unit:
    case Op::BoxCoverage:
    case Op::GradientNoise: return {0, 1};
    case Op::GridNoise:
    case Op::ValueNoise:
    case Op::SrgbEncode: return {-1e-5F, 1.00001F};
    case Op::Atan2: return {-0.5F, 0.5F};
    case Op::Select: return hull({in[1].low, in[1].high, in[2].low, in[2].high});
    case Op::Lookup: {
      const auto [least, most] = std::ranges::minmax(attributes_of<Table>(node).values);
      return {static_cast<float>(least), static_cast<float>(most)};
    }
    default: return bounded ? of_bounded(node, in[0], in[1], in[2]) : Range{};
  }
}

}  // namespace

Range range_of(const Node& node, std::span<const Range> earlier) {
  const Range range = node.type == Type::F32 ? of_any(node, earlier) : Range{};
  return range.bounded() ? range : Range{};
}

}  // namespace tilewright::ir
