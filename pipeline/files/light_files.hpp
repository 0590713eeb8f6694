#pragma once
#include "pipeline/files/asset_record.hpp"
#include "pipeline/files/plan.hpp"
#include "pipeline/output/sink.hpp"

namespace tilewright {

/// Gives a level its lightmap UVs, bakes it, and adds the files to `record`. `images` has frame 0 of each
/// surface. If `earlier` was made from the same geometry, colours and lights, its files stand and nothing is
/// baked.
void make_light_files(const PlannedAsset& planned, Model& level, std::span<const Maps> images,
                      const AssetRecord* earlier, Sink& sink, AssetRecord& record);

}  // namespace tilewright
