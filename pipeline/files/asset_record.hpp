#pragma once
#include "geometry/export/maps.hpp"
#include "pipeline/output/digest.hpp"

namespace tilewright {

using Receipts = std::map<std::string, Receipt>;  ///< By path from the output folder.

/// What was made for one asset.
struct AssetRecord {
  Receipts files;
  SurfaceMaps maps;           ///< Those of the files that a mesh can wear.
  bool needs_baking = false;  ///< A GLB needs other images than those files hold.
  std::string light_key;      ///< Of a baked level: a digest of all that its light depends on.
};

using AssetRecords = std::map<std::string, AssetRecord>;  ///< By alias.

}  // namespace tilewright
