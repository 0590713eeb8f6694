#include "compiler/ir/op.hpp"

#include <array>
#include <cassert>
#include <cstring>
#include <utility>

#define HWY_COMPILE_ONLY_SCALAR
#include "compiler/ir/lane_ops-inl.hpp"

namespace tilewright::ir {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
namespace ops = tilewright::HWY_NAMESPACE::ops;

// Block operations.

/// The pixel's column or row. Argument: the image's width or height.
constexpr OpSpec kPixelX{.name = "x", .results = "f", .args = 1};
constexpr OpSpec kPixelY{.name = "y", .results = "f", .args = 1};
/// The frame's number. Argument: how many there are.
constexpr OpSpec kFrame{.name = "frame", .results = "f", .args = 1};
/// An F32 or 8-bit image at a fixed offset from the pixel. Arguments: dx, dy, Wrap, channel.
constexpr OpSpec kLoad{.name = "load", .operands = "i", .results = "f", .args = 4};
/// An F32 image at (u, v), where 0..1 spans it. Arguments: Wrap, 1 for bilinear or 0 for nearest.
constexpr OpSpec kSample{.name = "sample", .operands = "iff", .results = "f", .args = 2};
/// The steepest rise from the pixel to any of some taps, at least 0. Arguments: Wrap, then dx, dy and
/// 1 / distance for each tap.
constexpr OpSpec kHorizon{.name = "horizon", .operands = "i", .results = "f", .args = kAnyCount};
/// One octave at (x, y) in 0..1 with a seed. Arguments: cells across, cells down.
constexpr OpSpec kValueNoise{.name = "value_noise", .operands = "ffu", .results = "f", .args = 2};
constexpr OpSpec kGradientNoise{.name = "gradient_noise", .operands = "ffu", .results = "f", .args = 2};
/// The sites round (x, y) in 0..1, given a jitter and a seed: the two least distances, the nearest site's
/// column and row, and the offset from it. Arguments: cells across, cells down, the salt of a site's y.
constexpr OpSpec kSites{.name = "sites", .operands = "fffu", .results = "ffffff", .args = 3};
/// The distance to the edge of that nearest site's polygon. Arguments: the same three, then a cell's width
/// and height, and the radius of the corners.
constexpr OpSpec kSiteBorder{.name = "site_border", .operands = "fffu", .results = "f", .args = 6};
/// Fractal value noise on the pixel grid, with a constant seed. Arguments: cells across, cells down, octaves,
/// 1 if it tiles, the width and the height that the cells span.
constexpr OpSpec kGridNoise{.name = "grid_noise", .operands = "u", .results = "f", .args = 6};
/// The share of 4 x 4 samples inside a rounded box. Arguments: a pixel's width and height, the centre, the
/// half sizes, the corner radius, and the outline's width or 0.
constexpr OpSpec kBoxCoverage{.name = "box_coverage", .results = "f", .args = 8};
/// The mean of 4 x 4 samples of coloured bands. Arguments: a pixel's width and height, the direction, a
/// band's width, then four channels for each colour.
constexpr OpSpec kStripes{.name = "stripes", .results = "ffff", .args = kAnyCount};
/// Part of an Rgba8 image, filtered into a rectangle. Arguments: the part, the rectangle, the canvas's size.
constexpr OpSpec kPlace{.name = "place", .operands = "i", .results = "ffff", .args = 10};
/// An image of its operands, one for each channel; NaN becomes 0. Arguments: Format, width, height.
constexpr OpSpec kStore{.name = "store", .operands = "ffff", .results = "i", .args = 3};

// Image operations.

/// Gaussian blur. Arguments: sigma across and down in pixels, Wrap.
constexpr OpSpec kBlur{.name = "blur", .operands = "i", .results = "i", .args = 3};
/// The mean over a box. Arguments: its width and height in pixels, Wrap.
constexpr OpSpec kBoxBlur{.name = "box_blur", .operands = "i", .results = "i", .args = 3};
/// Pixels to the nearest texel above 0. Argument: Wrap.
constexpr OpSpec kDistance{.name = "distance", .operands = "i", .results = "i", .args = 1};
/// Of an image of 0 and 1, each island's number, share of the area, u and v. Arguments: 1 if diagonals
/// connect, Wrap.
constexpr OpSpec kIslands{.name = "islands", .operands = "i", .results = "iiii", .args = 2};
/// A 2 x 1 image of the least and the greatest texel.
constexpr OpSpec kExtrema{.name = "extrema", .operands = "i", .results = "i"};

/// An RGBA image as four F32 ones. Arguments: 1 to decode sRGB and premultiply, the greatest width and
/// height.
constexpr OpSpec kUnpack{.name = "unpack", .operands = "i", .results = "iiii", .args = 3};

#define TILEWRIGHT_LANE_SPEC(name) std::pair{ops::name::kSpec, OpClass::Lane},
#define TILEWRIGHT_BLOCK_SPEC(name) std::pair{k##name, OpClass::Block},
#define TILEWRIGHT_IMAGE_SPEC(name) std::pair{k##name, OpClass::Image},
constexpr std::array kOps{std::pair{OpSpec{.name = "const"}, OpClass::Structure},
                          std::pair{OpSpec{.name = "result"}, OpClass::Structure},
                          std::pair{OpSpec{.name = "input", .results = "i"}, OpClass::Structure},
                          std::pair{OpSpec{.name = "external", .results = "i"}, OpClass::Structure},
                          TILEWRIGHT_LANE_OPS(TILEWRIGHT_LANE_SPEC)
                              TILEWRIGHT_BLOCK_OPS(TILEWRIGHT_BLOCK_SPEC)
                                  TILEWRIGHT_IMAGE_OPS(TILEWRIGHT_IMAGE_SPEC)};

template <class T>
auto lane_from(std::uint64_t bits) {
  T value;
  std::memcpy(&value, &bits, sizeof value);
  return hn::Set(hn::CappedTag<T, 1>(), value);
}

template <class O, std::size_t... kIndex>
std::uint64_t fold_lane(std::span<const std::uint64_t> operands, std::span<const double> args,
                        std::index_sequence<kIndex...> /*indices*/) {
  const auto result = hn::GetLane(ops::apply<O>(
      hn::CappedTag<float, 1>(), args, lane_from<ops::Lane<O::kSpec.operands[kIndex]>>(operands[kIndex])...));
  std::uint64_t bits = 0;
  std::memcpy(&bits, &result, sizeof result);
  return bits;
}

}  // namespace

const OpSpec& spec_of(Op op) { return kOps.at(static_cast<std::size_t>(op)).first; }
OpClass class_of(Op op) { return kOps.at(static_cast<std::size_t>(op)).second; }

std::string_view name_of(Type type) {
  return std::array{"f32", "f64", "u64", "mask", "image"}.at(static_cast<std::size_t>(type));
}
std::string_view name_of(Format format) {
  return std::array{"f32", "gray8", "gray16", "rgb8", "rgba8", "rgba16"}.at(static_cast<std::size_t>(format));
}
std::string_view name_of(Wrap wrap) {
  return std::array{"repeat", "clamp", "mirror"}.at(static_cast<std::size_t>(wrap));
}

std::uint64_t fold(Op op, std::span<const std::uint64_t> operands, std::span<const double> args) {
#define TILEWRIGHT_FOLD(name) \
  case Op::name:              \
    return fold_lane<ops::name>(operands, args, std::make_index_sequence<ops::name::kSpec.operands.size()>());
  switch (op) {
    TILEWRIGHT_LANE_OPS(TILEWRIGHT_FOLD)
    default: assert(false && "only lane operations fold"); return 0;
  }
}

}  // namespace tilewright::ir
