#pragma once
#include <set>
#include <span>
#include <vector>

#include "compiler/ir/node.hpp"

/// Orders of stages that hold few planes at once, for plans that would otherwise not fit in memory.
///
/// The usual plan runs each stage as early as it can and fuses all that are ready together. A sum of a
/// hundred blurs then has a hundred planes waiting for one last program. Here nothing is fused, and a program
/// that reads many images is cut: a partial result is spilled to a plane of its own, and the images behind it
/// are freed. A spill keeps all 32 bits, so the pixels are the same.
namespace tilewright {

struct FrugalStages {
  std::vector<ir::Node> nodes;  ///< Those given, and then a Store for each spill.
  std::set<ir::Id> spills;
  /// Each lists every stage after those that it needs. Depth first suits trees; as late as possible suits
  /// chains that share their inputs, such as the channels of a colour.
  std::vector<std::vector<ir::Id>> orders;
};

FrugalStages frugal_stages(std::span<const ir::Node> nodes, const std::vector<bool>& live,
                           std::span<const ir::Id> roots);

}  // namespace tilewright
