#include "runtime/image/mips.hpp"

#include <algorithm>

#include "runtime/parallel.hpp"

namespace tilewright {

Image halve(const Image& level) {
  Image result(Format::Rgba8, std::max(1, level.width() / 2), std::max(1, level.height() / 2));
  parallel_for(result.height(), [&](std::size_t row) {
    const int y = static_cast<int>(row);
    const auto* upper = level.row<Rgba8>(2 * y);
    const auto* lower = level.row<Rgba8>(std::min(2 * y + 1, level.height() - 1));
    for (int x = 0; x < result.width(); ++x) {
      const int left = 2 * x;
      const int right = std::min(left + 1, level.width() - 1);
      std::array<unsigned, 4> sum{};
      for (const Rgba8& texel : {upper[left], upper[right], lower[left], lower[right]}) {
        for (std::size_t c = 0; c < 3; ++c) sum[c] += texel[c] * texel[3];
        sum[3] += texel[3];
      }
      Rgba8& mean = result.row<Rgba8>(y)[x];
      for (std::size_t c = 0; c < 3; ++c) mean[c] = sum[3] == 0 ? 0 : (sum[c] + sum[3] / 2) / sum[3];
      mean[3] = (sum[3] + 2) / 4;
    }
  });
  return result;
}

std::vector<Image> mip_chain(const Image& image, bool mipmaps) {
  std::vector<Image> levels;
  levels.push_back(image.to_rgba8());
  while (mipmaps && std::max(levels.back().width(), levels.back().height()) > 1)
    levels.push_back(halve(levels.back()));
  return levels;
}

std::vector<std::uint8_t> to_bgra8(const Image& image) {
  std::vector<std::uint8_t> bytes(image.bytes().begin(), image.bytes().end());
  for (std::size_t i = 0; i < bytes.size(); i += 4) std::swap(bytes[i], bytes[i + 2]);
  return bytes;
}

}  // namespace tilewright
