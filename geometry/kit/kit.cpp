#include "geometry/kit/kit.hpp"

#include "compiler/footprint.hpp"
#include "compiler/project/configure.hpp"
#include "compiler/world/read_geometry.hpp"
#include "geometry/kit/add_geometry.hpp"
#include "geometry/kit/prop.hpp"

namespace tilewright {
struct Kit::LoadedTile {
  struct OnHost {
    bool reads_id = false;
    std::map<std::uint64_t, TileModel> by_id;
  };

  Asset asset;
  std::optional<double> degrees;  // if it is for a Place
  std::unique_ptr<NamedAssets> named;
  TileModel bare;  // with no geometry
  TileModel model;
  std::map<Vector3, OnHost> by_host;
};

Kit::Kit(Project& project, Report& report, std::uint64_t seed)
    : project_(project), report_(report), seed_(seed) {}
Kit::~Kit() = default;

Eigen::Affine3d Kit::Source::turn_on(const Vector3& host) const {
  const Eigen::Translation3d middle(host[0] / 2, 0, host[2] / 2);
  const Eigen::Affine3d turn(rotation_of({0, degrees.value_or(0), 0}));
  return middle * turn * middle.inverse();
}

int Kit::add_surface(Surface surface) {
  surface.index = static_cast<int>(surfaces_.size());
  surfaces_.push_back(std::move(surface));
  return static_cast<int>(surfaces_.size()) - 1;
}

int Kit::surface(const Asset& asset) {
  const auto [entry, added] = surface_by_id_.try_emplace(asset.id());
  if (!added) return entry->second;
  const Footprint footprint = footprint_of(asset);
  Surface surface{
      .name = asset.alias, .asset = asset, .coverage = footprint.coverage, .wrap = footprint.wrap};
  for (int index = 1; index < variant_count(asset); ++index)
    surface.variants.push_back(this->surface(variant_of(asset, index)));
  return entry->second = add_surface(std::move(surface));
}

std::optional<int> Kit::prop(const std::string& path, Span where, std::optional<int> worn) {
  const auto [entry, added] = prop_by_source_.try_emplace({path, worn.value_or(-1)});
  if (!added) return entry->second;
  if (std::optional<Mesh> loaded = load_prop({path, where}, worn, *this)) {
    entry->second = static_cast<int>(props_.size());
    props_.push_back(std::move(*loaded));
  }
  return entry->second;
}

const TileModel& Kit::tile(const Asset& asset) { return load(asset, std::nullopt); }

const TileModel& Kit::placed(const Asset& tile, double degrees) { return load(tile, degrees); }

const TileModel& Kit::load(const Asset& asset, std::optional<double> degrees) {
  const auto [entry, added] = tiles_.try_emplace({asset.id(), degrees});
  if (!added) return entry->second->model;
  const TileSpec spec = tile_spec(asset);
  entry->second = std::make_unique<LoadedTile>(LoadedTile{asset,
                                                          degrees,
                                                          std::make_unique<NamedAssets>(project_),
                                                          {.alias = asset.alias,
                                                           .surface = degrees ? 0 : surface(asset),
                                                           .blocking = spec.blocking,
                                                           .fixture = spec.fixture,
                                                           .host = spec.host}});
  LoadedTile& tile = *entry->second;
  tile.model = tile.bare;
  sources_[&tile.model] = {&tile.asset, degrees};

  if (degrees.value_or(0) != 0) {
    tile.model.fit = std::bind_front(&Kit::fit, this, std::ref(tile));
    return tile.model;
  }
  // Reading it on a usual host shows what it depends on. If that is the host, what is wrong there may not
  // matter.
  Report trial;
  const GeometrySpec geometry = read_geometry(asset, {.seed = seed_, .is_configured = degrees.has_value()},
                                              *tile.named, project_, trial);
  copies_read_ += geometry.copies;
  if (geometry.reads_host) {
    tile.named = std::make_unique<NamedAssets>(project_);
    tile.model.effects = geometry.root.effects;
  } else {
    report_.add(trial);
    add_geometry(tile.model, geometry.root, *tile.named, *this);
    reads_seed_ = reads_seed_ || geometry.reads_seed;
  }
  if (geometry.reads_host || geometry.reads_id)
    tile.model.fit = std::bind_front(&Kit::fit, this, std::ref(tile));
  return tile.model;
}

const TileModel& Kit::fit(LoadedTile& tile, const Vector3& host, std::uint64_t id) {
  const std::scoped_lock lock(fitting_);
  const auto read = [&](TileModel& model) {
    const GeometrySpec geometry = read_geometry(tile.asset, {host, id, seed_, tile.degrees.has_value()},
                                                *tile.named, project_, report_);
    copies_read_ += geometry.copies;
    model = tile.bare;
    add_geometry(model, geometry.root, *tile.named, *this, source_of(tile.model).turn_on(host));
    // A model of its own takes as much memory as several instances do.
    constexpr std::int64_t kCostOfModel = 8;
    if (geometry.reads_id || tile.degrees.value_or(0) != 0) model.instances += kCostOfModel;
    reads_seed_ = reads_seed_ || geometry.reads_seed;
    return geometry.reads_id;
  };
  const auto [entry, is_new_host] = tile.by_host.try_emplace(host);
  LoadedTile::OnHost& on_host = entry->second;
  if (!is_new_host && !on_host.reads_id) return on_host.by_id.begin()->second;
  const auto [placed, is_new_id] = on_host.by_id.try_emplace(id);
  if (is_new_id) on_host.reads_id = read(placed->second);
  return placed->second;
}

const TileModel* Kit::tile(std::string_view alias, Span where) {
  const std::optional<Asset> asset = project_.resolve(alias, where, Wanted::Surface, report_);
  return asset ? &tile(*asset) : nullptr;
}

}  // namespace tilewright
