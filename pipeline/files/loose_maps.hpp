#pragma once
#include "pipeline/files/asset_record.hpp"
#include "pipeline/files/plan.hpp"
#include "pipeline/output/sink.hpp"

namespace tilewright {

/// Bakes an asset at one size, and writes those Files; at its own size, its `.vda` too. Returns the maps of
/// its first frame. An animation is baked and written a few rows of frames at a time, so its sheets need not
/// fit in memory.
Maps write_loose_maps(const PlannedAsset& asset, const LooseMaps& loose, Sink& sink, Receipts& written);

}  // namespace tilewright
