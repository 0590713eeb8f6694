#pragma once
#include "pipeline/files/plan.hpp"
#include "pipeline/sources/sources.hpp"

namespace tilewright {

/// Lets a caller add warnings of its own to the sources, which a build with nothing to do then repeats.
struct PlanReview {
  std::function<void(const PlannedBuild&)> review;
  std::string signature;  ///< Of all else that those warnings depend on.
};

/// Plans the assets of the sources, and adds the plan's problems to them.
PlannedBuild plan_sources(Sources& sources, std::span<const Input> inputs, const BuildOptions& options);

/// Brings a folder up to date with the sources, unless they have errors.
BuildSummary update_folder(Sources& sources, const FolderOptions& output, const BuildOptions& options,
                           const PlanReview& review);

}  // namespace tilewright
