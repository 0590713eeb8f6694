#pragma once
#include <optional>

#include "runtime/image/image.hpp"

/// Statistics of Rgba8 images, on their bytes.
namespace tilewright {

struct Luminance {
  double mean = 0;
  double deviation = 0;
  int range = 0;  ///< Without the darkest and the brightest 1%.
};
Luminance luminance_of(const Image& image);

/// The luminance deviation of mip level 2 over that of level 0; nothing if there is no such level or no
/// contrast.
std::optional<double> mip_contrast_ratio(const Image& image);

/// How a frame's opposite edges differ, against how neighbours inside it do. A delta is the largest
/// difference of two pixels over their channels.
struct Seam {
  double edge = 0;        ///< The mean delta across the seam.
  double inside = 0;      ///< The mean delta of neighbours along the same axis.
  double worst_line = 0;  ///< The largest mean delta of two neighbouring lines.
  int pairs = 0;
  int bad_pairs = 0;
  int worst_delta = 0;
  int worst_at = 0;

  [[nodiscard]] bool visible() const {
    return edge >= 8 && edge > 2 * inside + 4 && edge > 1.25 * worst_line;
  }
};
Seam seam_of(const Image& image, int frame_width, int frame_height, bool left_right);

/// The largest delta between two images of one size.
int largest_delta(const Image& a, const Image& b);

}  // namespace tilewright
