#include "geometry/map/markers.hpp"

#include <algorithm>

#include "grammar/text.hpp"

namespace tilewright {
namespace {

Entity::Storey heights_for(const Storeys& storeys, int storey, Step cell, const CellType& type) {
  constexpr double kFar = 4 * kMaxReach;
  constexpr double kSlack = 0.01;
  Entity::Storey heights{-kFar, type.ceiling_height, kFar};
  if (const std::optional<int> lower = storeys.below(storey, cell))
    heights.lowest = std::min(type.floor_height, storeys.at(*lower, cell).ceiling_height) - kSlack;
  for (int upper = storeys.count() - 1; storeys[upper].elevation > storeys[storey].elevation; --upper)
    heights.highest = std::max(type.ceiling_height, storeys[upper].elevation - kSlack);
  return heights;
}

}  // namespace

std::optional<Entity> entity_at(const Sited<MarkerSpec>& site, int storey, const CellType& open,
                                const Storeys& storeys, SiteReader& reader) {
  const MarkerSpec& spec = *site.spec;
  const Step cell = site.area.low + Step{site.area.size.x / 2, site.area.size.z / 2};
  const CellType& type = storeys.at(storey, cell).solid ? open : storeys.at(storey, cell);
  Placement host = Placement::on_floor(
      {site.area.low.x * csg::kMetre, csg::snap(type.floor_height), site.area.low.z * csg::kMetre}, {},
      {site.area.size.x, site.area.size.z});
  host.extent[1] = type.ceiling_height - type.floor_height;
  SiteValues values = reader.values_of(spec, host, site.seed, storey, site.area);
  if (!values.exists) return std::nullopt;
  if (spec.found_facing)
    values.degrees = reader.found_degrees(spec, storey, site.area, site.orientation, site.where);

  Entity entity{.marker = {site.prefix + spec.name,
                           {site.area.low.x + site.area.size.x / 2.0 + site.nudge[0], type.floor_height,
                            site.area.low.z + site.area.size.z / 2.0 + site.nudge[1]},
                           spec.class_name,
                           std::nullopt,
                           values.size,
                           std::move(values.properties)},
                .must_be_reachable = spec.is_reachable,
                .where = site.where};
  if (site.is_plain) return entity;
  entity.storey = heights_for(storeys, storey, cell, type);
  const Eigen::Matrix3d frame = Placement::on_floor({}, site.orientation).basis.cast<double>();
  entity.offset =
      rounded(frame * rotation_of({0, values.degrees, 0}) * Eigen::Vector3d(values.offset.data()));
  if (spec.facing_key || site.orientation.bits != 0) {
    int quarters = 0;
    while (direction_of(quarters, {}) != direction_of(0, site.orientation)) ++quarters;
    const double degrees =
        90 * quarters + (site.orientation.is_mirrored() ? -values.degrees : values.degrees);
    entity.marker.facing = degrees - 360 * std::floor(degrees / 360);
  }
  return entity;
}

std::vector<MarkerSite> markers_in_order(const MapSpec& map, std::span<const StoreyCanvas* const> storeys) {
  std::map<const Source*, int> files;  // the bases come first
  for (const SymbolSpec& symbol : map.symbols) {
    for (const MarkerSpec& marker : symbol.markers) files.try_emplace(marker.span.source, files.size() + 1);
  }
  for (const StoreySpec& storey : map.storeys) {
    for (const MarkerSpec& marker : storey.markers) files.try_emplace(marker.span.source, files.size() + 1);
  }
  using Rank = std::pair<int, std::uint32_t>;
  std::vector<std::pair<Rank, MarkerSite>> ranked;
  for (int storey = 0; storey < std::ssize(storeys); ++storey) {
    for (const Sited<MarkerSpec>& site : storeys[storey]->markers) {
      const auto file = files.find(site.spec->span.source);
      Rank rank{INT_MAX, 0};
      if (site.prefix.empty() && site.is_plain) rank = {0, 0};
      if (site.prefix.empty() && !site.is_plain && file != files.end())
        rank = {file->second, site.spec->span.begin};
      if (same_word(site.spec->class_name, "start")) rank.first = -1;
      ranked.emplace_back(rank, MarkerSite{storey, &site});
    }
  }
  std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
  std::vector<MarkerSite> sites(ranked.size());
  std::ranges::transform(ranked, sites.begin(), [](const auto& entry) { return entry.second; });
  return sites;
}

}  // namespace tilewright
