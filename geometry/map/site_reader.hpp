#pragma once

#include "geometry/map/cell_measures.hpp"

namespace tilewright {

/// Works out a Place's or a Marker's numbers for its sites, and says each kind of problem once for each
/// block.
class SiteReader {
 public:
  SiteReader(const Storeys& storeys, Kit& kit) : storeys_(storeys), kit_(kit), measures_(storeys) {}

  [[nodiscard]] CellMeasures& measures() { return measures_; }

  /// On a host that stands as `placement` does.
  SiteValues values_of(const SitedSpec& spec, const Placement& placement, std::uint64_t seed, int storey,
                       CellArea area);

  /// Degrees for `Passage` or `Room`, before `orientation` turns them. Where the cells round the area do not
  /// say, it warns and gives 0.
  double found_degrees(const SitedSpec& spec, int storey, CellArea area, Orientation orientation, Span where);

  void report(const SitedSpec& spec, Code code, Span where, const std::string& message);

 private:
  const Storeys& storeys_;
  Kit& kit_;
  CellMeasures measures_;
  std::set<std::pair<const SitedSpec*, std::string>> said_;
};

/// Where a quarter turn points, once `orientation` has turned it.
Step direction_of(int quarters, Orientation orientation);

}  // namespace tilewright
