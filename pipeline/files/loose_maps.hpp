#pragma once
#include "pipeline/files/asset_record.hpp"
#include "pipeline/files/map_file.hpp"
#include "pipeline/files/plan.hpp"
#include "pipeline/output/sink.hpp"

namespace tilewright {

inline constexpr double kBakingShare = 0.7;  ///< Of the time for loose maps; encoding takes the rest.

/// An asset's part of what was baked for its whole family.
struct FamilyBake {
  const Bake& bake;
  FamilyPngs& pngs;
};

/// Bakes an asset at one size, unless that is `ready`, and writes those Files; at its own size, its `.vda`
/// too. Returns the maps of its first frame. An animation is baked and written a few rows of frames at a
/// time, so its sheets need not fit in memory.
Maps write_loose_maps(const PlannedAsset& asset, const LooseMaps& loose, Sink& sink, Receipts& written,
                      const FamilyBake* ready);

}  // namespace tilewright
