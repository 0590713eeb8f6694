#include "geometry/map/site_reader.hpp"

namespace tilewright {

Step direction_of(int quarters, Orientation orientation) {
  const auto [x, z] = (orientation * Orientation::turned(quarters)).turn(0, 1);
  return {x, z};
}

SiteValues SiteReader::values_of(const SitedSpec& spec, const Placement& placement, std::uint64_t seed,
                                 int storey, CellArea area) {
  if (spec.varying != nullptr) kit_.note_seed_read();
  // The kit's seed has that of the outermost Map, which `seed` has too, so the two must not cancel.
  return spec.values_at(
      {placement.extent, placement.id(), kit_.seed() + 3 * seed},
      [&](CellMeasure measure) { return measures_.of(measure, storey, area); }, kit_.report().diagnostics);
}

double SiteReader::found_degrees(const SitedSpec& spec, int storey, CellArea area, Orientation orientation,
                                 Span where) {
  std::array<double, 4> open{};  // how much of each side can be walked through
  for (int quarter = 0; quarter < 4; ++quarter) {
    const CellArea side = beside(area, direction_of(quarter, orientation));
    side.for_each([&](Step cell) {
      const CellType& type = storeys_.at(storey, cell);
      open.at(quarter) += type.solid || type.is_hole ? 0 : 1;
    });
    open.at(quarter) /= side.size.x * side.size.z;
  }
  if (spec.found_facing == Facing::Passage) {
    if (open[0] + open[2] != open[1] + open[3]) return open[0] + open[2] > open[1] + open[3] ? 0 : 90;
    report(spec, Code::IgnoredField, where, "'facing = Passage' finds no corridor here, so this faces South");
    return 0;
  }
  const auto score = [&open](int quarter) { return 2 * (1 - open.at((quarter + 2) % 4)) + open.at(quarter); };
  int best = 0;
  for (int quarter = 1; quarter < 4; ++quarter) best = score(quarter) > score(best) ? quarter : best;
  if (open.at((best + 2) % 4) == 1)
    report(spec, Code::IgnoredField, where, "'facing = Room' finds no wall here, so this faces South");
  return 90 * best;
}

void SiteReader::report(const SitedSpec& spec, Code code, Span where, const std::string& message) {
  if (said_.emplace(&spec, message).second) kit_.report().diagnostics.report(code, where, message);
}

}  // namespace tilewright
