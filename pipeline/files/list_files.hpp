#pragma once
#include "pipeline/files/plan.hpp"

namespace tilewright {

/// An asset at a size that an Export asks for.
struct SizedCompilation {
  int size;
  const Compilation* compilation;
};

/// Names all the files of an asset. `sizes` are those of the first of the plan's Exports.
void list_files(PlannedAsset& asset, const PlannedBuild& plan, std::span<const SizedCompilation> sizes);

}  // namespace tilewright
