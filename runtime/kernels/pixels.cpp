// Kernels that know where a block lies: coordinates, and reading and writing images.
#include <algorithm>
#include <cstring>

#include "runtime/kernels/kernel.hpp"
#include "runtime/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/kernels/pixels.cpp"
#include <hwy/foreach_target.h>

#include "runtime/kernels/block-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilewright::HWY_NAMESPACE {
namespace {

constexpr Floats d;
constexpr Ints di;
constexpr int kLastColumn = kBlockWidth - 1;

// Lanes past the image's edge repeat its last pixel, so they stay within every range that the compiler
// proved.
void pixel_x(const Instruction& instruction, const PixelBlock& block) {
  Register& out = block.registers[instruction.out[0]];
  out.varies = kVariesAcross;
  const auto last = hn::Set(d, static_cast<float>(ir::attributes_of<ir::Extent>(instruction).count - 1));
  for (std::uint32_t x = 0; x < kBlockWidth; x += kLanes) {
    hn::Store(lesser(counting(d, block.x + x), last), d, out.group(0) + x);
  }
}

void pixel_y(const Instruction& instruction, const PixelBlock& block) {
  Register& out = block.registers[instruction.out[0]];
  out.varies = kVariesDown;
  const auto last = static_cast<std::uint32_t>(ir::attributes_of<ir::Extent>(instruction).count - 1);
  for_each_vector<kLanes>(kVariesDown, [&](std::uint32_t group, std::uint32_t lane) HWY_ATTR {
    const std::uint32_t y = std::min(block.y + group / kBlockWidth, last);
    hn::Store(hn::Set(d, static_cast<float>(y)), d, out.group(group) + lane);
  });
}

void frame(const Instruction& instruction, const PixelBlock& block) {
  fill(block.registers[instruction.out[0]], static_cast<float>(block.frame));
}

/// Calls `body(index, texels)` for each vector of the block, with one channel of an image read at an offset.
template <class Body>
HWY_INLINE void read_shifted(const Image& image, int left, int top, Wrap wrap, Body body, int channel = 0) {
  const bool is_float = image.format() == Format::F32;
  const int first = wrap_index(left, image.width(), across(wrap));
  const bool direct =
      is_float && wrap_index(left + kLastColumn, image.width(), across(wrap)) == first + kLastColumn;
  HWY_ALIGN std::array<std::int32_t, kBlockWidth> columns;
  HWY_ALIGN std::array<float, kBlockWidth> gathered;
  if (!direct) {
    for (int x = 0; x < static_cast<int>(kBlockWidth); ++x)
      columns[x] = wrap_index(left + x, image.width(), across(wrap));
  }
  for (int y = 0; y < static_cast<int>(kBlockHeight); ++y) {
    const int row = wrap_index(top + y, image.height(), down(wrap));
    const float* texels = direct ? image.row<float>(row) + first : gathered.data();
    if (image.format() == Format::Gray16) {
      for (std::uint32_t x = 0; x < kBlockWidth; ++x)
        gathered[x] = static_cast<float>(image.row<std::uint16_t>(row)[columns[x]]) / 65535;
    } else if (!is_float) {
      const std::uint8_t* bytes = image.row(row) + channel;
      const std::ptrdiff_t step = texel_bytes(image.format());
      for (std::uint32_t x = 0; x < kBlockWidth; ++x)
        gathered[x] = static_cast<float>(bytes[columns[x] * step]) / 255;
    } else if (!direct) {
      for (std::uint32_t x = 0; x < kBlockWidth; ++x) gathered[x] = image.row<float>(row)[columns[x]];
    }
    for (std::uint32_t x = 0; x < kBlockWidth; x += kLanes)
      body(y * kBlockWidth + x, hn::LoadU(d, texels + x));
  }
}

void load(const Instruction& instruction, const PixelBlock& block) {
  Register& out = block.registers[instruction.out[0]];
  out.varies = kVaries;
  const auto& load = ir::attributes_of<ir::Load>(instruction);
  read_shifted(
      *block.inputs[instruction.in[0]], block.x + load.dx, block.y + load.dy, load.wrap,
      [to = out.group(0)](std::uint32_t i, FloatVector texels) HWY_ATTR { hn::Store(texels, d, to + i); },
      load.channel);
}

HWY_INLINE FloatVector sine_of_slope(FloatVector slope) {
  const auto rise = lesser(slope, hn::Set(d, 1e9F));
  return rise / hn::Sqrt(rise * rise + hn::Set(d, 1));
}

/// For a block that no tap takes past the border, a row stays in registers through all of them.
HWY_INLINE void horizon_inside(const Image& image, const ir::Horizon& looking, const PixelBlock& block,
                               float* out) {
  constexpr std::size_t kVectors = kBlockWidth / kLanes;
  const std::ptrdiff_t width = image.width();
  const float* row = image.row<float>(block.y) + block.x;
  for (std::uint32_t y = 0; y < kBlockHeight; ++y, row += width, out += kBlockWidth) {
    std::array<FloatVector, kVectors> steepest;
    steepest.fill(hn::Zero(d));
    for (const ir::Horizon::Tap& tap : looking.taps) {
      const auto per_length = hn::Set(d, static_cast<float>(tap.per_length));
      const float* seen = row + tap.dy * width + tap.dx;
      for (std::size_t i = 0; i < kVectors; ++i) {
        const auto rise = hn::LoadU(d, seen + i * kLanes) - hn::LoadU(d, row + i * kLanes);
        steepest[i] = greater(rise * per_length, steepest[i]);
      }
    }
    for (std::size_t i = 0; i < kVectors; ++i) hn::Store(sine_of_slope(steepest[i]), d, out + i * kLanes);
  }
}

void horizon(const Instruction& instruction, const PixelBlock& block) {
  const Image& image = *block.inputs[instruction.in[0]];
  const auto& looking = ir::attributes_of<ir::Horizon>(instruction);
  const Wrap wrap = looking.wrap;
  Register& out = block.registers[instruction.out[0]];
  out.varies = kVaries;
  float* steepest = out.group(0);
  const auto stays_inside = [&](const ir::Horizon::Tap& tap) {
    return block.x + std::min(tap.dx, 0) >= 0 &&
           block.x + std::max(tap.dx, 0) + kLastColumn < image.width() &&
           block.y + std::min(tap.dy, 0) >= 0 &&
           block.y + std::max(tap.dy, 0) + static_cast<int>(kBlockHeight) <= image.height();
  };
  if (image.format() == Format::F32 && !looking.taps.empty() &&
      std::ranges::all_of(looking.taps, stays_inside))
    return horizon_inside(image, looking, block, steepest);
  HWY_ALIGN std::array<float, kBlockPixels> centre;
  read_shifted(image, block.x, block.y, wrap, [&](std::uint32_t i, FloatVector texels) HWY_ATTR {
    hn::Store(texels, d, centre.data() + i);
    hn::Store(hn::Zero(d), d, steepest + i);
  });
  for (const ir::Horizon::Tap& tap : looking.taps) {
    const auto per_length = hn::Set(d, static_cast<float>(tap.per_length));
    read_shifted(image, block.x + tap.dx, block.y + tap.dy, wrap,
                 [&](std::uint32_t i, FloatVector texels) HWY_ATTR {
                   const auto slope = (texels - hn::Load(d, centre.data() + i)) * per_length;
                   hn::Store(greater(slope, hn::Load(d, steepest + i)), d, steepest + i);
                 });
  }
  for (std::uint32_t i = 0; i < kBlockPixels; i += kLanes)
    hn::Store(sine_of_slope(hn::Load(d, steepest + i)), d, steepest + i);
}

/// `wrap_index` for whole numbers held in floats.
HWY_INLINE hn::Vec<Ints> wrapped_index(FloatVector i, int size, Wrap wrap) {
  if (wrap != Wrap::Clamp) {
    const auto period = splat(i, wrap == Wrap::Mirror ? 2 * size : size);
    i = i - hn::Floor(i / period) * period;
    if (wrap == Wrap::Mirror) i = lesser(i, period - splat(i, 1) - i);
  }
  return integer_of(clamped(i, 0, size - 1));
}

void sample(const Instruction& instruction, const PixelBlock& block) {
  const Image& image = *block.inputs[instruction.in[0]];
  const Register u = block.registers[instruction.in[1]];
  const Register v = block.registers[instruction.in[2]];
  const Wrap wrap_x = across(ir::attributes_of<ir::Sampler>(instruction).wrap);
  const Wrap wrap_y = down(ir::attributes_of<ir::Sampler>(instruction).wrap);
  const bool bilinear = ir::attributes_of<ir::Sampler>(instruction).bilinear;
  Register& out = block.registers[instruction.out[0]];
  out.varies = u.varies | v.varies;
  const auto* texels = image.row<float>(0);
  const auto one = hn::Set(d, 1);
  const auto shift = hn::Set(d, bilinear ? 0.5F : 0.0F);
  const auto stride = hn::Set(di, image.width());
  for_each_vector<kLanes>(out.varies, [&](std::uint32_t group, std::uint32_t lane) HWY_ATTR {
    const auto x = hn::Load(d, u.group(group) + lane) * splat(one, image.width()) - shift;
    const auto y = hn::Load(d, v.group(group) + lane) * splat(one, image.height()) - shift;
    // Away from the border nothing wraps, and a texel lies beside its neighbour.
    const auto is_inside = hn::And(hn::And(hn::Ge(x, hn::Zero(d)), hn::Lt(x, splat(x, image.width() - 3))),
                                   hn::And(hn::Ge(y, hn::Zero(d)), hn::Lt(y, splat(y, image.height() - 1))));
    if (bilinear && hn::AllTrue(d, is_inside)) {
      HWY_ALIGN std::array<std::int32_t, kLanes> places;
      hn::Store(truncated(y) * stride + truncated(x), di, places.data());
      const auto along = [&](const float* from) HWY_ATTR {
        const std::array four = load_fours(d, from, places.data());
        return lerped(four[0], four[1], x - hn::Floor(x));
      };
      hn::Store(lerped(along(texels), along(texels + image.width()), y - hn::Floor(y)), d,
                out.group(group) + lane);
      return;
    }
    const auto left = wrapped_index(hn::Floor(x), image.width(), wrap_x);
    const auto top = wrapped_index(hn::Floor(y), image.height(), wrap_y) * stride;
    auto result = hn::GatherIndex(d, texels, top + left);
    if (bilinear) {
      const auto right = wrapped_index(hn::Floor(x) + one, image.width(), wrap_x);
      const auto bottom = wrapped_index(hn::Floor(y) + one, image.height(), wrap_y) * stride;
      const auto across = saturated(x - hn::Floor(x));
      const auto upper = lerped(result, hn::GatherIndex(d, texels, top + right), across);
      const auto lower = lerped(hn::GatherIndex(d, texels, bottom + left),
                                hn::GatherIndex(d, texels, bottom + right), across);
      result = lerped(upper, lower, saturated(y - hn::Floor(y)));
    }
    hn::Store(result, d, out.group(group) + lane);
  });
}

HWY_INLINE hn::Vec<Ints> quantised(const float* values, float most) {
  return truncated(saturated(hn::Load(d, values)) * hn::Set(d, most) + hn::Set(d, 0.5F));
}

/// Closes up the first three bytes of each lane.
HWY_INLINE hn::Vec<Ints> without_fourth_bytes(hn::Vec<Ints> words) {
#if HWY_TARGET == HWY_SCALAR
  return words;
#else
  alignas(16) static constexpr std::array<std::uint8_t, 16> kBytes{0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14};
  static constexpr std::array<std::int32_t, kGroup> kWords{0,          1,          2,  4 % kLanes, 5,  6,
                                                           8 % kLanes, 9 % kLanes, 10, 12,         13, 14};
  const hn::Repartition<std::uint8_t, Ints> bytes;
  const auto in_fours = hn::TableLookupBytes(hn::BitCast(bytes, words), hn::LoadDup128(bytes, kBytes.data()));
  return hn::TableLookupLanes(hn::BitCast(di, in_fours), hn::SetTableIndices(di, kWords.data()));
#endif
}

/// Writes one vector of texels. With three channels it writes a third more bytes than they take.
template <Format kFormat>
HWY_INLINE void pack(const std::array<const float*, 4>& channels, std::uint8_t* to) {
  constexpr hn::Rebind<std::uint8_t, Floats> d8;
  constexpr hn::Rebind<std::uint16_t, Floats> d16;
  if constexpr (kFormat == Format::F32) {
    // Filters add many texels up, so one infinity or NaN would spread over the whole image.
    const auto value = hn::Load(d, channels[0]);
    hn::StoreU(hn::IfThenElseZero(hn::Eq(value, value), clamped(value, -1e30, 1e30)), d,
               reinterpret_cast<float*>(to));
  } else if constexpr (kFormat == Format::Gray8) {
    hn::StoreU(hn::DemoteTo(d8, quantised(channels[0], 255)), d8, to);
  } else if constexpr (kFormat == Format::Gray16) {
    hn::StoreU(hn::DemoteTo(d16, quantised(channels[0], 65535)), d16, reinterpret_cast<std::uint16_t*>(to));
  } else if constexpr (kFormat == Format::Rgba16) {
    const auto wide = [&](std::size_t c)
                          HWY_ATTR { return hn::DemoteTo(d16, quantised(channels[c], 65535)); };
    hn::StoreInterleaved4(wide(0), wide(1), wide(2), wide(3), d16, reinterpret_cast<std::uint16_t*>(to));
  } else {
    const auto low = hn::Or(quantised(channels[0], 255), hn::ShiftLeft<8>(quantised(channels[1], 255)));
    auto texels = hn::Or(low, hn::ShiftLeft<16>(quantised(channels[2], 255)));
    if constexpr (kFormat == Format::Rgb8) {
      texels = without_fourth_bytes(texels);
    } else {
      texels = hn::Or(texels, hn::ShiftLeft<24>(quantised(channels[3], 255)));
    }
    hn::StoreU(texels, di, reinterpret_cast<std::int32_t*>(to));
  }
}

template <Format kFormat>
void store_as(const Instruction& instruction, const PixelBlock& block) {
  constexpr std::size_t kTexel = texel_bytes(kFormat);
  constexpr int kChannels = channels_of(kFormat);
  Image& image = block.outputs[instruction.out[0]];
  std::array<Register, 4> in{};
  for (int c = 0; c < kChannels; ++c) in[c] = block.registers[instruction.in[c]];
  const auto width = std::min<std::uint32_t>(kBlockWidth, image.width() - block.x);
  const int height = std::min<int>(kBlockHeight, block.top + image.height() - block.y);
  constexpr std::size_t kRowBytes = kBlockWidth * kTexel;
  HWY_ALIGN std::array<std::uint8_t, kBlockHeight * kRowBytes + kGroup> staged;
  const bool is_staged = kFormat == Format::Rgb8 || width < kBlockWidth;
  const std::size_t stride = image.row_bytes();
  std::uint8_t* corner = image.row(block.y - block.top) + block.x * kTexel;
  // The rows lie too far apart for the processor to fetch them of its own accord.
  for (int y = 0; y < height; ++y) {
    for (std::size_t at = 0; at < width * kTexel; at += 48)
      __builtin_prefetch(corner + y * stride + at, 1, 2);
  }
  for (int y = 0; y < height; ++y) {
    std::uint8_t* to = is_staged ? staged.data() + y * kRowBytes : corner + y * stride;
    for (std::uint32_t x = 0; x < kBlockWidth; x += kLanes) {
      std::array<const float*, 4> channels{};
      for (int c = 0; c < kChannels; ++c)
        channels[c] = in[c].group(y * kBlockWidth) + (x & kGroup & in[c].varies) + x % kGroup;
      pack<kFormat>(channels, to + x * kTexel);
    }
  }
  for (int y = 0; is_staged && y < height; ++y) {
    if (width == kBlockWidth) {
      std::memcpy(corner + y * stride, staged.data() + y * kRowBytes, kRowBytes);
    } else {
      std::memcpy(corner + y * stride, staged.data() + y * kRowBytes, width * kTexel);
    }
  }
}

void store(const Instruction& instruction, const PixelBlock& block) {
  constexpr std::array<Kernel, 6> kByFormat{store_as<Format::F32>,    store_as<Format::Gray8>,
                                            store_as<Format::Gray16>, store_as<Format::Rgb8>,
                                            store_as<Format::Rgba8>,  store_as<Format::Rgba16>};
  kByFormat.at(static_cast<std::size_t>(ir::attributes_of<ir::Store>(instruction).format))(instruction,
                                                                                           block);
}

Kernel find_pixel_kernel(ir::Op op) {
  switch (op) {
    case ir::Op::PixelX: return pixel_x;
    case ir::Op::PixelY: return pixel_y;
    case ir::Op::Frame: return frame;
    case ir::Op::Load: return load;
    case ir::Op::Sample: return sample;
    case ir::Op::Horizon: return horizon;
    case ir::Op::Store: return store;
    default: return nullptr;
  }
}

}  // namespace
}  // namespace tilewright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilewright {
Kernel pixel_kernel(ir::Op op) { return TILEWRIGHT_DISPATCH(find_pixel_kernel)(op); }
}  // namespace tilewright
#endif
