#include "runtime/filters/lines.hpp"

#include <algorithm>
#include <cstring>

#include "runtime/parallel.hpp"

namespace tilewright {
namespace {

constexpr std::size_t kLines = kPanelLines;

/// Lines past the image's edge repeat its last one.
void gather(const Image& image, Axis axis, int first, int count, float* panel) {
  if (axis == Axis::Y) {
    for (int y = 0; y < image.height(); ++y, panel += kLines) {
      const float* texels = image.row<float>(y) + first;
      if (count == kPanelLines) {
        std::memcpy(panel, texels, kLines * sizeof(float));
      } else {
        for (int k = 0; k < kPanelLines; ++k) panel[k] = texels[std::min(k, count - 1)];
      }
    }
    return;
  }
  for (int left = 0; left < image.width(); left += kPanelLines) {
    const int right = std::min(left + kPanelLines, image.width());
    for (int k = 0; k < kPanelLines; ++k) {
      const auto* texels = image.row<float>(first + std::min(k, count - 1));
      for (int x = left; x < right; ++x) panel[x * kLines + k] = texels[x];
    }
  }
}

void scatter(const float* panel, Axis axis, int first, int count, Image& image) {
  if (axis == Axis::Y) {
    for (int y = 0; y < image.height(); ++y)
      std::copy_n(panel + y * kLines, count, image.row<float>(y) + first);
    return;
  }
  for (int left = 0; left < image.width(); left += kPanelLines) {
    const int right = std::min(left + kPanelLines, image.width());
    for (int k = 0; k < count; ++k) {
      auto* texels = image.row<float>(first + k);
      for (int x = left; x < right; ++x) texels[x] = panel[x * kLines + k];
    }
  }
}

}  // namespace

void filter_lines(const Image& source, Image& result, Axis axis, std::size_t scratch_bytes,
                  const PanelFilter& filter) {
  const int length = axis == Axis::X ? source.width() : source.height();
  const int lines = axis == Axis::X ? source.height() : source.width();
  // Threads take several panels at a time, so that they do not write neighbouring cache lines.
  constexpr int kBatch = 4 * kPanelLines;
  parallel_workers((lines + kBatch - 1) / kBatch, [&](Tickets& tickets) {
    const Buffer in(length * kLines * sizeof(float));
    const Buffer out(length * kLines * sizeof(float));
    const Buffer scratch(scratch_bytes);
    while (const std::optional<std::size_t> batch = tickets.next()) {
      const int begin = static_cast<int>(*batch) * kBatch;
      for (int first = begin; first < std::min(begin + kBatch, lines); first += kPanelLines) {
        const int count = std::min(kPanelLines, lines - first);
        gather(source, axis, first, count, in.data<float>());
        filter(in.data<float>(), out.data<float>(), length, scratch.data());
        scatter(out.data<float>(), axis, first, count, result);
      }
    }
  });
}

}  // namespace tilewright
