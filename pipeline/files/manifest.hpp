#pragma once
#include "pipeline/files/asset_record.hpp"
#include "pipeline/files/plan.hpp"

namespace tilewright {

/// The `asset/1` description. `made` are the files that were written, and `worn` the assets that the model
/// wears.
std::string manifest(const PlannedAsset& planned, const Receipts& made, const std::optional<Model>& model,
                     std::span<const PlannedAsset* const> worn);

}  // namespace tilewright
