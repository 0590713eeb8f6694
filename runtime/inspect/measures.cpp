#include "runtime/inspect/measures.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "runtime/image/mips.hpp"

namespace tilewright {
namespace {

int delta(const Rgba8& a, const Rgba8& b) {
  return std::max(
      {std::abs(a[0] - b[0]), std::abs(a[1] - b[1]), std::abs(a[2] - b[2]), std::abs(a[3] - b[3])});
}

}  // namespace

Luminance luminance_of(const Image& image) {
  const auto thousandths = [](const Rgba8& texel) {
    return 299 * texel[0] + 587 * texel[1] + 114 * texel[2];
  };
  const std::span<const Rgba8> texels = image.texels();
  const auto count = static_cast<double>(texels.size());
  std::array<std::size_t, 256> histogram{};
  std::int64_t sum = 0;
  for (const Rgba8& texel : texels) {
    sum += thousandths(texel);
    ++histogram.at((thousandths(texel) + 500) / 1000);
  }
  const double mean = static_cast<double>(sum) / count;
  double squares = 0;
  for (const Rgba8& texel : texels) squares += (thousandths(texel) - mean) * (thousandths(texel) - mean);
  std::partial_sum(histogram.begin(), histogram.end(), histogram.begin());
  const auto ranked = [&](std::size_t rank) {
    return static_cast<int>(std::ranges::upper_bound(histogram, rank) - histogram.begin());
  };
  const std::size_t dropped = texels.size() / 100;
  return {mean / 1000, std::sqrt(squares / count) / 1000,
          ranked(texels.size() - 1 - dropped) - ranked(dropped)};
}

std::optional<double> mip_contrast_ratio(const Image& image) {
  const double deviation = luminance_of(image).deviation;
  if (std::max(image.width(), image.height()) < 4 || deviation == 0) return std::nullopt;
  return luminance_of(halve(halve(image))).deviation / deviation;
}

Seam seam_of(const Image& image, int frame_width, int frame_height, bool left_right) {
  const int length = left_right ? frame_width : frame_height;
  Seam seam{.pairs = left_right ? frame_height : frame_width};
  if (length < 2) return seam;
  // Entry i sums the deltas between line i and the next; the last entry is the seam itself.
  std::vector<std::int64_t> sums(length);
  std::vector<int> across(seam.pairs);
  for (int y = 0; y < frame_height; ++y) {
    const auto* row = image.row<Rgba8>(y);
    const auto* below = image.row<Rgba8>((y + 1) % frame_height);
    for (int x = 0; x < frame_width; ++x) {
      const int difference = delta(row[x], left_right ? row[x + 1 < frame_width ? x + 1 : 0] : below[x]);
      sums[left_right ? x : y] += difference;
      across[left_right ? y : x] = difference;
    }
  }
  const std::span<const std::int64_t> inner = std::span(sums).first(length - 1);
  seam.edge = static_cast<double>(sums.back()) / seam.pairs;
  seam.inside = std::accumulate(inner.begin(), inner.end(), 0.0) / seam.pairs / (length - 1);
  seam.worst_line = static_cast<double>(std::ranges::max(inner)) / seam.pairs;
  seam.bad_pairs = static_cast<int>(
      std::ranges::count_if(across, [&](int difference) { return difference > 2 * seam.inside + 4; }));
  seam.worst_at = static_cast<int>(std::ranges::max_element(across) - across.begin());
  seam.worst_delta = across[seam.worst_at];
  return seam;
}

int largest_delta(const Image& a, const Image& b) {
  const std::span<const Rgba8> first = a.texels();
  return std::inner_product(
      first.begin(), first.end(), b.texels().begin(), 0, [](int x, int y) { return std::max(x, y); }, delta);
}

}  // namespace tilewright
