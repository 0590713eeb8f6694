#include "geometry/blueprint.hpp"

#include "geometry/map/map_level.hpp"

namespace tilewright {

Blueprint::Blueprint(Project& project, const Asset& asset, Report& report, bool limits_lights,
                     const BlueprintOptions& options)
    : name_(asset.alias),
      kit_(project, report, options.seed ^ (asset.kind() == AssetKind::Map ? map_spec(asset).seed : 0)) {
  report.add(*asset.document);
  if (asset.kind() == AssetKind::Map) {
    level_ = std::make_unique<MapLevel>(asset, kit_, limits_lights);
  } else {
    tile_ = &kit_.tile(asset);
    fit_to_piece(*tile_, options.piece);
  }
}

Blueprint::~Blueprint() = default;

void Blueprint::survey(const LevelOptions& options) {
  if (!level_ || level_->layout() == nullptr) return;
  surveyed_with_ = {.chunk_side = options.chunk_side, .agent = options.agent};
  if (std::optional<Survey> found = level_->survey(surveyed_with_))
    survey_ = std::make_unique<const Survey>(std::move(*found));
}

std::vector<Asset> Blueprint::surfaces() const {
  std::vector<Asset> assets;
  for (const Surface& surface : kit_.surfaces()) {
    if (surface.asset) assets.push_back(*surface.asset);
  }
  return assets;
}

Model Blueprint::build(const MeshOptions& options) const {
  if (level_ && level_->layout() == nullptr) throw Error("the map has errors");
  const bool is_surveyed = survey_ && surveyed_with_.chunk_side == options.level.chunk_side &&
                           surveyed_with_.agent == options.level.agent;
  Model model = !level_       ? build_piece(kit_, *tile_, options.piece)
                : is_surveyed ? build_surveyed(kit_, *level_->layout(), options.level, *survey_)
                              : build_level(kit_, *level_->layout(), options.level);
  model.name = name_;
  return model;
}

}  // namespace tilewright
