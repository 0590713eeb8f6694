#pragma once
#include "pipeline/files/asset_record.hpp"
#include "pipeline/files/plan.hpp"
#include "pipeline/output/sink.hpp"

namespace tilewright {

/// Makes the files of each wanted asset that has no record yet, and adds its record. The files of the others
/// must be in the sink already. Returns how many assets it made.
/// A level keeps the light files that `earlier` has for it, if nothing that they depend on has changed.
std::size_t make_files(const PlannedBuild& plan, AssetRecords& records, Sink& sink,
                       const AssetRecords& earlier = {});

}  // namespace tilewright
