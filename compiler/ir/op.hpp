#pragma once
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace tilewright::ir {

enum class Type : std::uint8_t { F32, F64, U64, Mask, Image };

/// How reads past an image's edge are answered. The first three hold for both axes, and the others name the
/// way across and then the way down.
enum class Wrap : std::uint8_t {
  Repeat,
  Clamp,
  Mirror,
  RepeatClamp,
  ClampMirror,
  MirrorRepeat,
  RepeatMirror,
  ClampRepeat,
  MirrorClamp
};

/// Each gives one of the first three.
constexpr Wrap across(Wrap wrap) { return static_cast<Wrap>(static_cast<int>(wrap) % 3); }
constexpr Wrap down(Wrap wrap) {
  return static_cast<Wrap>((static_cast<int>(wrap) + static_cast<int>(wrap) / 3) % 3);
}
constexpr bool on_either_axis(Wrap wrap, Wrap way) { return across(wrap) == way || down(wrap) == way; }

/// Texel layouts. Integer channels stand for 0..1, and 16-bit ones are in the machine's byte order.
enum class Format : std::uint8_t { F32, Gray8, Gray16, Rgb8, Rgba8, Rgba16 };

constexpr int channels_of(Format format) {
  return format == Format::Rgb8 ? 3 : format == Format::Rgba8 || format == Format::Rgba16 ? 4 : 1;
}
constexpr int texel_bytes(Format format) {
  const bool wide = format == Format::Gray16 || format == Format::Rgba16;
  return channels_of(format) * (format == Format::F32 ? 4 : wide ? 2 : 1);
}

// The formatter never settles on a layout for these lists.
// clang-format off

// Operations on one lane at a time. `lane_ops-inl.hpp` defines each once, for folding and for rendering.
#define TILEWRIGHT_LANE_OPS(X)                                                                              \
  X(Add) X(Subtract) X(Multiply) X(Divide) X(Quotient) X(Min) X(Max) X(Abs) X(Floor) X(Round) X(Fract)      \
  X(Sqrt) X(Saturate) X(Lerp) X(Ease) X(Sin) X(Cos) X(Atan2) X(Pow) X(SrgbEncode) X(Less) X(LessEqual)      \
  X(Equal) X(Select) X(Xor) X(Hash) X(RotateLeft) X(Unit) X(CellHash) X(Bits) X(Nearest) X(Lookup) X(Widen) \
  X(Narrow) X(Add64) X(Multiply64) X(Quotient64) X(Floor64)

// Operations on a block of pixels, each with a kernel in `runtime/kernels`. `op.cpp` gives their operands.
#define TILEWRIGHT_BLOCK_OPS(X)                                                                             \
  X(PixelX) X(PixelY) X(Frame) X(Load) X(Sample) X(Horizon) X(ValueNoise) X(GradientNoise) X(Sites)         \
  X(SiteBorder) X(GridNoise) X(BoxCoverage) X(Stripes) X(Place) X(Outline) X(Store) X(Units) X(Spread)      \
  X(SpreadIds)

// clang-format on

// Operations on whole images. Each ends a stage.
#define TILEWRIGHT_IMAGE_OPS(X) X(Blur) X(BoxBlur) X(Distance) X(Islands) X(Extrema) X(Unpack)

#define TILEWRIGHT_ENUMERATOR(name) name,
enum class Op : std::uint8_t {
  Constant,  ///< The value in `Node::bits`.
  Result,    ///< Result `bits` of the node before it that has several.
  Input,     ///< In a plan's program: image `bits` of the plan.
  External,  ///< Image `bits` of those that the host supplies.
  TILEWRIGHT_LANE_OPS(TILEWRIGHT_ENUMERATOR) TILEWRIGHT_BLOCK_OPS(TILEWRIGHT_ENUMERATOR)
      TILEWRIGHT_IMAGE_OPS(TILEWRIGHT_ENUMERATOR)
};
#undef TILEWRIGHT_ENUMERATOR

enum class OpClass : std::uint8_t { Structure, Lane, Block, Image };

inline constexpr std::size_t kMaxOperands = 4;
inline constexpr std::size_t kMaxResults = 6;

/// Types are spelt one letter each: f F32, d F64, u U64, m Mask, i Image.
struct OpSpec {
  std::string_view name;
  std::string_view operands;
  std::string_view results;
  std::size_t attributes = 0;  ///< `takes<T>()` if it takes attributes of type T.
  bool settles = false;  ///< Often one value over a whole block, which the evaluator then computes with once.
  bool commutes = false;
  bool makes_ids = false;  ///< From numbers that mostly change only from one unit of a pattern to the next.
  bool is_seeded = false;  ///< Its last operand is a seed, and its kernel keeps what it has drawn from that.
  bool prefers_columns = false;  ///< Its kernel goes on from the block above.
};

constexpr Type type_of(char letter) { return static_cast<Type>(std::string_view("fdumi").find(letter)); }

const OpSpec& spec_of(Op op);
OpClass class_of(Op op);
std::string_view name_of(Type type);
std::string_view name_of(Format format);
std::string_view name_of(Wrap wrap);

struct Attributes;

/// Runs a lane operation's own body on one lane. Values are bit patterns, as in `Node::bits`.
std::uint64_t fold(Op op, std::span<const std::uint64_t> operands, const Attributes* attributes);

}  // namespace tilewright::ir
