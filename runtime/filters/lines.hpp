#pragma once
#include <functional>
#include <span>

#include "runtime/image/image.hpp"

namespace tilewright {

/// Sixteen rows or columns side by side: sample n of line k is at `n * kPanelLines + k`. A filter that must
/// walk along a line then vectorises across lines.
inline constexpr int kPanelLines = 16;

enum class Axis : std::uint8_t { X, Y };

/// Gets a panel to read, one to write, and aligned scratch space of the size that was asked for.
using PanelFilter = std::function<void(const float* in, float* out, int length, void* scratch)>;

/// Filters every row (X) or column (Y) of an F32 image. `result` may be `source`.
void filter_lines(const Image& source, Image& result, Axis axis, std::size_t scratch_bytes,
                  const PanelFilter& filter);

}  // namespace tilewright
