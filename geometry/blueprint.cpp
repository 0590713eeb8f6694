#include "geometry/blueprint.hpp"
#include "geometry/level/read_map.hpp"

namespace tilewright {

Blueprint::Blueprint(Project& project, const Asset& asset, Report& report, bool limits_lights,
                     const BlueprintOptions& options)
    : name_(asset.alias), kit_(project, report, options.seed) {
  report.add(*asset.document);
  if (asset.kind() == AssetKind::Map) {
    level_ = read_map(map_spec(asset), kit_, limits_lights);
  } else {
    tile_ = &kit_.tile(asset);
    fit_to_piece(*tile_, options.piece);
  }
}

std::vector<Asset> Blueprint::surfaces() const {
  std::vector<Asset> assets;
  for (const Surface& surface : kit_.surfaces()) {
    if (surface.asset) assets.push_back(*surface.asset);
  }
  return assets;
}

Model Blueprint::build(const MeshOptions& options) const {
  if (tile_ == nullptr && !level_) throw Error("the map has errors");
  Model model = level_ ? build_level(kit_, *level_, options.level) : build_piece(kit_, *tile_, options.piece);
  model.name = name_;
  return model;
}

}  // namespace tilewright
