#include <algorithm>
#include <vector>

#include "runtime/filters/filters.hpp"
#include "runtime/parallel.hpp"

namespace tilewright {

Image extrema(const Image& source) {
  std::vector<float> lows(source.height());
  std::vector<float> highs(source.height());
  parallel_for(source.height(), [&](std::size_t y) {
    const auto* texels = source.row<float>(static_cast<int>(y));
    float low = texels[0];
    float high = texels[0];
#pragma omp simd reduction(min : low) reduction(max : high)
    for (int x = 0; x < source.width(); ++x) {
      low = texels[x] < low ? texels[x] : low;
      high = texels[x] > high ? texels[x] : high;
    }
    lows[y] = low;
    highs[y] = high;
  });
  Image result(Format::F32, 2, 1);
  result.row<float>(0)[0] = std::ranges::min(lows);
  result.row<float>(0)[1] = std::ranges::max(highs);
  return result;
}

}  // namespace tilewright
