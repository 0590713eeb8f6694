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

/// The pixel's column or row.
constexpr OpSpec kPixelX{.name = "x", .results = "f", .attributes = takes<Extent>()};
constexpr OpSpec kPixelY{.name = "y", .results = "f", .attributes = takes<Extent>()};
/// The frame's number.
constexpr OpSpec kFrame{.name = "frame", .results = "f", .attributes = takes<Extent>()};
/// An F32 or 8-bit image at a fixed offset from the pixel.
constexpr OpSpec kLoad{.name = "load", .operands = "i", .results = "f", .attributes = takes<Load>()};
/// An F32 image at (u, v), where 0..1 spans it.
constexpr OpSpec kSample{.name = "sample", .operands = "iff", .results = "f", .attributes = takes<Sampler>()};
/// The sine of the steepest rise from the pixel to any of some taps, at least 0.
constexpr OpSpec kHorizon{.name = "horizon", .operands = "i", .results = "f", .attributes = takes<Horizon>()};
/// One octave at (x, y) in 0..1 with a seed.
constexpr OpSpec kValueNoise{.name = "value_noise",
                             .operands = "ffu",
                             .results = "f",
                             .attributes = takes<Lattice>(),
                             .is_seeded = true};
constexpr OpSpec kGradientNoise{.name = "gradient_noise",
                                .operands = "ffu",
                                .results = "f",
                                .attributes = takes<Lattice>(),
                                .is_seeded = true};
/// The sites round (x, y) in 0..1, given a jitter and a seed: the two least distances, the nearest site's
/// column and row, and the offset from it.
constexpr OpSpec kSites{.name = "sites",
                        .operands = "fffu",
                        .results = "ffffff",
                        .attributes = takes<Sites>(),
                        .is_seeded = true};
/// The distance to the edge of that nearest site's polygon.
constexpr OpSpec kSiteBorder{.name = "site_border",
                             .operands = "fffu",
                             .results = "f",
                             .attributes = takes<SiteBorder>(),
                             .is_seeded = true};
/// Fractal value noise on the pixel grid, with a constant seed.
constexpr OpSpec kGridNoise{.name = "grid_noise",
                            .operands = "u",
                            .results = "f",
                            .attributes = takes<GridNoise>(),
                            .is_seeded = true,
                            .prefers_columns = true};
/// The share of 4 x 4 samples inside a rounded box.
constexpr OpSpec kBoxCoverage{.name = "box_coverage", .results = "f", .attributes = takes<BoxCoverage>()};
/// The mean of 4 x 4 samples of coloured bands.
constexpr OpSpec kStripes{.name = "stripes", .results = "ffff", .attributes = takes<Stripes>()};
/// Part of an Rgba8 image, filtered into a rectangle.
constexpr OpSpec kPlace{.name = "place", .operands = "i", .results = "ffff", .attributes = takes<Place>()};
/// The distance from (x, y) to the nearest of some segments, negative inside them if they are filled.
constexpr OpSpec kOutline{
    .name = "outline", .operands = "ff", .results = "f", .attributes = takes<Outline>()};
/// An image of its operands, one for each channel; NaN becomes 0.
constexpr OpSpec kStore{.name = "store", .operands = "ffff", .results = "i", .attributes = takes<Store>()};

// Only `runtime/tape/per_unit.hpp` makes these three, in a program that is about to run.

/// From (i, j) and a seed with its units: each pixel's place in a list of those that differ, and that list.
constexpr OpSpec kUnits{.name = "units", .operands = "ffuf", .results = "fffu"};
/// For each pixel, the entry of a list at its place.
constexpr OpSpec kSpread{.name = "spread", .operands = "ff", .results = "f"};
constexpr OpSpec kSpreadIds{.name = "spread", .operands = "uf", .results = "u"};

// Image operations.

/// Gaussian blur.
constexpr OpSpec kBlur{.name = "blur", .operands = "i", .results = "i", .attributes = takes<Blur>()};
/// The mean over a box.
constexpr OpSpec kBoxBlur{
    .name = "box_blur", .operands = "i", .results = "i", .attributes = takes<BoxBlur>()};
/// Pixels to the nearest texel above 0.
constexpr OpSpec kDistance{
    .name = "distance", .operands = "i", .results = "i", .attributes = takes<Distance>()};
/// Of an image of 0 and 1, each island's number, share of the area, u and v.
constexpr OpSpec kIslands{
    .name = "islands", .operands = "i", .results = "iiii", .attributes = takes<Islands>()};
/// A 2 x 1 image of the least and the greatest texel.
constexpr OpSpec kExtrema{.name = "extrema", .operands = "i", .results = "i"};

/// An RGBA image as four F32 ones.
constexpr OpSpec kUnpack{.name = "unpack", .operands = "i", .results = "iiii", .attributes = takes<Unpack>()};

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
std::uint64_t fold_lane(std::span<const std::uint64_t> operands, const Attributes* attributes,
                        std::index_sequence<kIndex...> /*indices*/) {
  const auto result =
      hn::GetLane(ops::apply<O>(hn::CappedTag<float, 1>(), attributes,
                                lane_from<ops::Lane<O::kSpec.operands[kIndex]>>(operands[kIndex])...));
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
  return std::array{"repeat",        "clamp",         "mirror",       "repeat,clamp", "clamp,mirror",
                    "mirror,repeat", "repeat,mirror", "clamp,repeat", "mirror,clamp"}
      .at(static_cast<std::size_t>(wrap));
}

std::uint64_t fold(Op op, std::span<const std::uint64_t> operands, const Attributes* attributes) {
#define TILEWRIGHT_FOLD(name)                         \
  case Op::name:                                      \
    return fold_lane<ops::name>(operands, attributes, \
                                std::make_index_sequence<ops::name::kSpec.operands.size()>());
  switch (op) {
    TILEWRIGHT_LANE_OPS(TILEWRIGHT_FOLD)
    default: assert(false && "only lane operations fold"); return 0;
  }
}

}  // namespace tilewright::ir
