#pragma once
#include "compiler/export/export.hpp"

namespace tilewright {

/// The maps that an asset has.
using MapFormats = std::map<Usage, ir::Format>;

/// How a File is made from those.
struct Packing {
  std::vector<Usage> reads;
  bool is_needless = false;  ///< It reads maps, and the asset has none of them.
  bool is_copy = false;      ///< Its channels are those of the one map that it reads.
  int channels = 1;          ///< 1 for grey, 3, or 4 with alpha.
  ir::Format format = ir::Format::Rgba8;
  std::optional<Plan> plan;  ///< Its inputs are `reads`, and its output is the image. Only with a size.
};

/// Thread-safe.
Packing lower_file(const ExportFile& file, const MapFormats& maps,
                   std::optional<std::array<int, 2>> size = std::nullopt);

Diagnostics problems_of(const ExportFile& file);

}  // namespace tilewright
