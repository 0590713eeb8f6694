#include "geometry/map/lookahead.hpp"

#include "geometry/estimate.hpp"
#include "geometry/map/places.hpp"

namespace tilewright {
namespace {

/// The instances and the facets of a whole level, from the tiles of some of its sites.
class LoadSample {
 public:
  explicit LoadSample(std::size_t sites) : sites_(static_cast<double>(sites)) {}

  void add(std::span<const PlacedTile> tiles) {
    std::array<std::int64_t, 2> own{};
    std::set<const TileModel*> bodies;
    for (const PlacedTile& placed : tiles) {
      seen_.add(placed);
      const TileModel& tile = placed.placement.fitted(*placed.tile);
      own = {own[0] + tile.instances, own[1] + tile.facets};
      for (const PartCopy& part : tile.parts) bodies.insert(part.body.get());
    }
    note(own, without_bodies_);
    for (const TileModel* body : bodies) {
      own = {own[0] + body->instances, own[1] + body->facets};
      shares_bodies_ = shares_bodies_ || !bodies_.insert(body).second;
    }
    note(own, with_bodies_);
    ++draws_;
    draws_with_bodies_ += bodies.empty() ? 0 : 1;
  }

  /// Throws if they are sure to pass a limit.
  void check() {
    // Equal Parts count once. If the sites had fewer kinds than this allows for, two draws would be alike.
    const bool has_own_bodies = !shares_bodies_ && draws_with_bodies_ * draws_ > 6 * sites_;
    const auto& [instances, facets] = has_own_bodies ? with_bodies_ : without_bodies_;
    seen_.instances = static_cast<std::int64_t>(instances.least());
    seen_.facets = static_cast<std::int64_t>(facets.least());
    if (seen_.is_past_limit()) throw Error(seen_.excess());
  }

  [[nodiscard]] bool may_pass_limit() const {
    const auto& [instances, facets] = shares_bodies_ ? without_bodies_ : with_bodies_;
    return instances.most() > kMaxInstances || facets.most() > kMaxFacets;
  }

  [[nodiscard]] double faces() const { return 6 * without_bodies_[0].likely() + without_bodies_[1].likely(); }

 private:
  using Totals = std::array<Estimate, 2>;  // of instances and facets

  void note(std::array<std::int64_t, 2> counts, Totals& totals) const {
    for (std::size_t i = 0; i < 2; ++i) totals[i].add(static_cast<double>(counts[i]) * sites_);
  }

  double sites_;
  LevelLoad seen_;  // which knows the Tile that brings the most
  Totals without_bodies_;
  Totals with_bodies_;
  std::set<const TileModel*> bodies_;
  bool shares_bodies_ = false;
  double draws_ = 0;
  double draws_with_bodies_ = 0;
};

constexpr std::size_t kFewestDraws = 16;

}  // namespace

std::vector<Lookahead::Site> Lookahead::all_sites() const {
  std::vector<Site> sites;
  for (int storey = 0; storey < storeys_.count(); ++storey) {
    storeys_.for_each_with_tiles(storey, [&](Step cell) { sites.push_back({storey, cell}); });
    for (const Sited<PlaceSpec>& place : canvases_[storey]->places) {
      if (has_distances_ || !place.spec->reads_distance) sites.push_back({storey, {}, &place});
    }
  }
  return sites;
}

std::vector<PlacedTile> Lookahead::tiles_of(const Site& site) const {
  LevelLayout layout;
  LevelLoad load;
  if (site.place == nullptr) {
    storeys_.add_tiles(site.storey, site.cell, layout, load);
  } else {
    PlaceResolver(storeys_, kit_, reader_, layout, load)
        .add(*site.place, site.storey, open_type_of(*canvases_[site.storey]));
  }
  return std::move(layout.tiles);
}

csg::Box Lookahead::box_of(const Site& site) const {
  const StoreyCanvas& storey = *canvases_[site.storey];
  const auto [low, size] = site.place != nullptr ? site.place->area : CellArea{site.cell, {1, 1}};
  return {
      csg::snap({1.0 * low.x, storey.elevation + storey.open.floor_height, 1.0 * low.z}),
      csg::snap({1.0 * low.x + size.x, storey.elevation + storey.open.ceiling_height, 1.0 * low.z + size.z})};
}

double Lookahead::check_load(std::span<const Site> sites) const {
  const auto count = static_cast<double>(sites.size());
  for (std::size_t draws = kFewestDraws;; draws *= 4) {
    LoadSample sample(sites.size());
    for (const double draw : spread_draws(draws))
      sample.add(tiles_of(sites[static_cast<std::size_t>(draw * count)]));
    sample.check();
    const bool is_last = 8 * draws > sites.size() || draws >= 16'384;
    if (is_last || (draws >= 256 && !sample.may_pass_limit())) return sample.faces() / count;
  }
}

void Lookahead::look() {
  if (kit_.copies_read() < next_look_) return;
  next_look_ = std::numeric_limits<std::int64_t>::max();
  const std::vector<Site> sites = all_sites();
  if (sites.size() < 2 * kFewestDraws) return;
  const auto faces = static_cast<float>(1 + check_load(sites));
  forecast::Bringers bringers{.place = [&](std::size_t site, Assembly& assembly) {
    for (const PlacedTile& placed : tiles_of(sites[site])) assembly.place(*placed.tile, placed.placement);
  }};
  for (const Site& site : sites) bringers.items.push_back({box_of(site), faces});
  forecast::check_level(kit_, storeys_.lay_out_spaces(), std::move(bringers), wanted_);
}

}  // namespace tilewright
