#include <algorithm>
#include <vector>

#include "compiler/colour/colour.hpp"
#include "runtime/filters/filters.hpp"
#include "runtime/parallel.hpp"

namespace tilewright {
namespace {

using Texel = std::array<double, 4>;

std::vector<float> decoding_table(std::size_t levels, bool srgb) {
  std::vector<float> table(levels);
  for (std::size_t i = 0; i < levels; ++i) {
    const double stored = static_cast<double>(i) / static_cast<double>(levels - 1);
    table[i] = static_cast<float>(srgb ? srgb_to_linear(stored) : stored);
  }
  return table;
}

/// Calls `add(source index, weight)` for the texels that one of `count` results covers among `size`.
template <class Add>
void for_each_covered(std::int64_t index, std::int64_t count, std::int64_t size, Add add) {
  for (std::int64_t i = index * size / count; i * count < (index + 1) * size; ++i) {
    const std::int64_t overlap =
        std::min((i + 1) * count, (index + 1) * size) - std::max(i * count, index * size);
    add(static_cast<int>(i), static_cast<double>(overlap) / static_cast<double>(size));
  }
}

}  // namespace

std::array<Image, 4> unpack(const Image& source, bool colour, int most_width, int most_height) {
  const bool wide = source.format() == Format::Rgba16;
  const std::vector<float> plain = decoding_table(wide ? 65536 : 256, false);
  const std::vector<float> curve = colour ? decoding_table(plain.size(), true) : plain;
  const auto read = [&](int x, int y) -> Texel {
    const auto level = [&](int c) {
      return wide ? source.row<std::uint16_t>(y)[4 * x + c] : source.row(y)[4 * x + c];
    };
    const float alpha = plain[level(3)];
    const float weight = colour ? alpha : 1;
    return {curve[level(0)] * weight, curve[level(1)] * weight, curve[level(2)] * weight, alpha};
  };
  const int width = std::min(source.width(), most_width);
  const int height = std::min(source.height(), most_height);
  std::array<Image, 4> planes;
  for (Image& plane : planes) plane = Image(Format::F32, width, height);
  parallel_for(height, [&](std::size_t row) {
    const auto y = static_cast<int>(row);
    for (int x = 0; x < width; ++x) {
      Texel sum{};
      for_each_covered(y, height, source.height(), [&](int j, double down) {
        for_each_covered(x, width, source.width(), [&](int i, double across) {
          const Texel texel = read(i, j);
          for (std::size_t c = 0; c < 4; ++c) sum[c] += texel[c] * across * down;
        });
      });
      for (std::size_t c = 0; c < 4; ++c) planes[c].row<float>(y)[x] = static_cast<float>(sum[c]);
    }
  });
  return planes;
}

}  // namespace tilewright
