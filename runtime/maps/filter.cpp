#include "runtime/maps/filter.hpp"

#include <algorithm>
#include <cmath>

#include "runtime/image/mips.hpp"
#include "runtime/large.hpp"
#include "runtime/maps/alpha.hpp"
#include "runtime/parallel.hpp"

namespace tilewright {
namespace {

/// A texel in the form in which a mean is right: its four channels, then a normal, then the colour's weight.
using WeightedTexel = std::array<float, 8>;
constexpr std::size_t kNormal = 4;
constexpr std::size_t kWeight = 7;

struct Level {
  int width = 0;
  int height = 0;
  std::vector<WeightedTexel> texels;

  [[nodiscard]] const WeightedTexel& at(int x, int y) const {
    return texels[static_cast<std::size_t>(y) * width + x];
  }
  [[nodiscard]] const WeightedTexel* row(int y, std::span<WeightedTexel> /*room*/) const { return &at(0, y); }
};

/// The sRGB curve, by tables so that it is quick and the same on every machine.
class Srgb {
 public:
  Srgb() {
    for (std::size_t i = 0; i < linear_.size(); ++i)
      linear_[i] = static_cast<float>(srgb_to_linear(static_cast<double>(i) / 255));
    for (std::size_t i = 0; i < steps_.size(); ++i)
      steps_[i] = static_cast<float>(srgb_to_linear((static_cast<double>(i) + 0.5) / 255));
    steps_.back() = std::numeric_limits<float>::infinity();
    for (std::size_t i = 0; i < below_.size(); ++i)
      below_[i] = static_cast<std::uint8_t>(std::ranges::upper_bound(steps_, static_cast<float>(i) / kParts) -
                                            steps_.begin());
  }
  [[nodiscard]] float decode(std::uint8_t byte) const { return linear_[byte]; }
  [[nodiscard]] std::uint8_t encode(float light) const {
    const std::uint8_t byte = below_[static_cast<int>(std::min(light, 1.0F) * kParts)];
    return byte + (light >= steps_[byte] ? 1 : 0);
  }

 private:
  std::array<float, 256> linear_{};
  std::array<float, 256> steps_{};     // where each byte ends
  static constexpr int kParts = 4096;  // of 0..1, so small that none holds two steps
  std::array<std::uint8_t, kParts + 1> below_{};
};

/// Turns one map's texels into that form and back.
class Codec {
 public:
  /// `image` is that map as Rgba8, and must outlive this.
  Codec(const Image& image, const Maps& maps, Usage usage) : image_(image) {
    const bool is_grey = channels_of(maps.at(usage)->format()) == 1;
    is_light_ = is_srgb(usage) && !is_grey;
    is_colour_ = is_light_ && usage != Usage::Emissive;
    is_normal_ = usage == Usage::Normal || usage == Usage::NormalGreenDown;
    if (is_normal_) normals_ = &image_;
    if (usage == Usage::Orm && maps.contains(Usage::Normal)) normals_ = maps.at(Usage::Normal).get();
    if (is_colour_ && alpha_of(image_) == Alpha::Cutout) coverage_ = coverage_of(image_);
  }

  const WeightedTexel* row(int y, std::span<WeightedTexel> room) const {
    // Clear texels count only among themselves.
    constexpr float kLeastWeight = 1e-6F;
    const auto* bytes = image_.row<Rgba8>(y);
    for (std::size_t x = 0; x < room.size(); ++x) {
      WeightedTexel& texel = room[x];
      for (std::size_t c = 0; c < 4; ++c) texel[c] = static_cast<float>(bytes[x][c]) / 255;
      texel[kWeight] = is_colour_ ? texel[3] + kLeastWeight : 1;
      for (std::size_t c = 0; c < 3 && is_light_; ++c) texel[c] = srgb_.decode(bytes[x][c]) * texel[kWeight];
    }
    if (normals_ == nullptr) return room.data();
    const std::uint8_t* stored = normals_->row(y);
    const int step = texel_bytes(normals_->format());
    for (WeightedTexel& texel : room) {
      const auto part = [stored](int c) { return static_cast<float>(stored[c]) / 127.5F - 1; };
      const std::array normal{part(0), part(1), part(2)};
      const float length = std::sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]);
      for (std::size_t c = 0; c < 3; ++c) texel[kNormal + c] = normal[c] / length;
      stored += step;
    }
    return room.data();
  }

  [[nodiscard]] Image encode(const Level& level) const {
    Image result(Format::Rgba8, level.width, level.height);
    parallel_for(level.height, [&](std::size_t row) {
      const auto y = static_cast<int>(row);
      for (int x = 0; x < level.width; ++x) result.row<Rgba8>(y)[x] = encode(level.at(x, y));
    });
    if (coverage_) cut_out(level, result);
    return result;
  }

 private:
  static float normal_length(const WeightedTexel& t) {
    return std::sqrt(t[kNormal] * t[kNormal] + t[kNormal + 1] * t[kNormal + 1] +
                     t[kNormal + 2] * t[kNormal + 2]);
  }

  static double coverage_of(const Image& cutout) {
    const std::span texels = cutout.texels();
    const auto solid = std::ranges::count_if(texels, [](Rgba8 texel) { return texel[3] != 0; });
    return static_cast<double>(solid) / static_cast<double>(texels.size());
  }

  /// Unit normals whose mean has this length are taken for a von Mises-Fisher lobe, whose variance adds to
  /// that of the microfacets: the fourth power of the roughness.
  static float widened(float roughness, float length) {
    constexpr float kRoundingError = 1e-5F;
    const float spread = 1 - length * length - kRoundingError;
    if (spread <= 0) return roughness;
    const float variance = 2 * spread / std::max(length * (3 - length * length), kRoundingError);
    return std::sqrt(std::sqrt(std::min(1.0F, roughness * roughness * roughness * roughness + variance)));
  }

  [[nodiscard]] Rgba8 encode(WeightedTexel texel) const {
    if (normals_ != nullptr) {
      const float length = normal_length(texel);
      if (is_normal_) {
        // Normals that cancel out leave a flat surface.
        const std::array flat{0.0F, 0.0F, 1.0F};
        for (std::size_t c = 0; c < 3; ++c)
          texel[c] = (length > 1e-3F ? texel[kNormal + c] / length : flat[c]) / 2 + 0.5F;
      } else {
        texel[1] = widened(texel[1], length);
      }
    }
    Rgba8 bytes{};
    for (std::size_t c = 0; c < 4; ++c)
      bytes[c] = is_light_ && c < 3 ? srgb_.encode(texel[c] / texel[kWeight]) : to_byte(texel[c]);
    return bytes;
  }

  /// A texel's place in an ordered dither of any size.
  static std::uint32_t bayer_rank(unsigned x, unsigned y) {
    std::uint32_t rank = 0;
    for (unsigned bit = 0; bit < 16; ++bit) rank = rank << 2U | ((x ^ y) >> bit & 1U) << 1U | (y >> bit & 1U);
    return rank;
  }

  /// Keeps the most opaque texels, as many as make up the coverage. Among equals it spreads them evenly.
  void cut_out(const Level& level, Image& result) const {
    const auto key_at = [&level](int x, int y) {
      const auto opacity = static_cast<std::uint64_t>(std::lround(level.at(x, y)[3] * 4096));
      return opacity << 32U | bayer_rank(x, y);
    };
    std::vector<std::uint64_t> keys;
    keys.reserve(level.texels.size());
    for (int y = 0; y < level.height; ++y) {
      for (int x = 0; x < level.width; ++x) keys.push_back(key_at(x, y));
    }
    // Rounded up from a quarter of a texel, so that a sparse pattern is slow to vanish.
    const auto kept = static_cast<std::ptrdiff_t>(*coverage_ * static_cast<double>(keys.size()) + 0.75);
    std::uint64_t least = UINT64_MAX;
    if (kept > 0) {
      std::ranges::nth_element(keys, keys.end() - kept);
      least = *(keys.end() - kept);
    }
    for (int y = 0; y < level.height; ++y) {
      for (int x = 0; x < level.width; ++x) result.row<Rgba8>(y)[x][3] = key_at(x, y) >= least ? 255 : 0;
    }
  }

  Srgb srgb_;

  const Image& image_;
  const Image* normals_ = nullptr;
  bool is_light_ = false;
  bool is_colour_ = false;
  bool is_normal_ = false;
  std::optional<double> coverage_;
};

struct Tap {
  int index;
  float weight;
};

/// For each of `to` texels along an axis, those of `from` that it covers.
std::vector<std::vector<Tap>> box_taps(std::int64_t from, std::int64_t to) {
  std::vector<std::vector<Tap>> taps(to);
  for (std::int64_t i = 0; i < to; ++i) {
    for (std::int64_t k = i * from / to; k * to < (i + 1) * from; ++k) {
      const std::int64_t overlap = std::min((k + 1) * to, (i + 1) * from) - std::max(k * to, i * from);
      taps[i].push_back({static_cast<int>(k), static_cast<float>(overlap) / static_cast<float>(from)});
    }
  }
  return taps;
}

template <class Texels>
Level filtered(const Texels& source, std::array<int, 2> from, std::array<int, 2> to) {
  const std::vector<std::vector<Tap>> across = box_taps(from[0], to[0]);
  const std::vector<std::vector<Tap>> down = box_taps(from[1], to[1]);
  Level level{to[0], to[1], large_vector<WeightedTexel>(across.size() * down.size())};
  parallel_blocks(down.size(), 8, [&](std::size_t first, std::size_t end) {
    std::vector<WeightedTexel> room(std::is_same_v<Texels, Level> ? 0 : from[0]);
    for (std::size_t y = first; y < end; ++y) {
      for (const Tap row : down[y]) {
        const WeightedTexel* texels = source.row(row.index, room);
        for (std::size_t x = 0; x < across.size(); ++x) {
          WeightedTexel sum = level.texels[y * across.size() + x];
          for (const Tap column : across[x]) {
            for (std::size_t c = 0; c < sum.size(); ++c)
              sum[c] += texels[column.index][c] * (row.weight * column.weight);
          }
          level.texels[y * across.size() + x] = sum;
        }
      }
    }
  });
  return level;
}

}  // namespace

Image resampled(const Maps& maps, Usage usage, int width, int height) {
  const Image image = maps.at(usage)->to_rgba8();
  const Codec codec(image, maps, usage);
  return codec.encode(filtered(codec, {image.width(), image.height()}, {width, height}));
}

std::vector<Image> mip_levels(const Bake& bake, Usage usage) {
  const Image& image = *bake.images.at(usage);
  if (bake.info.veduta_mips || !bake.info.mipmaps) return mip_chain(image, bake.info.mipmaps);

  std::vector<Image> levels;
  levels.reserve(std::bit_width<unsigned>(kMaxSide));  // so that the top one stays where it is
  Image& top = levels.emplace_back(image.to_rgba8());
  if ((usage == Usage::BaseColor || usage == Usage::Picture) && channels_of(image.format()) == 4)
    bleed(top, bake.info.wrap);

  const Codec codec(top, bake.images, usage);
  Level level;
  for (std::array size{image.width(), image.height()}; std::ranges::max(size) > 1;) {
    const std::array half{std::max(1, size[0] / 2), std::max(1, size[1] / 2)};
    level = levels.size() == 1 ? filtered(codec, size, half) : filtered(level, size, half);
    levels.push_back(codec.encode(level));
    size = half;
  }
  return levels;
}

}  // namespace tilewright
