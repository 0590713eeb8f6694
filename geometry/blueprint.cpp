#include "geometry/blueprint.hpp"

#include "compiler/world/generate_spec.hpp"
#include "geometry/map/map_level.hpp"

#include <algorithm>
#include <utility>

namespace tilewright {

Blueprint::Blueprint(Project& project, const Asset& asset, Report& report, bool limits_lights,
                     const BlueprintOptions& options)
    : name_(asset.alias),
      kit_(project, report,
           asset.level_seed.value_or(options.seed) ^
               (asset.kind() == AssetKind::Map ? map_spec(asset).seed : 0)) {
  report.add(*asset.document);
  const std::uint64_t seed = asset.level_seed.value_or(options.seed);
  const bool is_generated = has_generate(asset);
  if (asset.level_seed || is_generated) with_seed_ = " (seed " + std::to_string(seed) + ")";
  if (is_generated) {
    read_generated(project, asset, seed, limits_lights);
  } else if (asset.kind() == AssetKind::Map) {
    level_ = std::make_unique<MapLevel>(asset, kit_, limits_lights);
  } else {
    tile_ = &kit_.tile(asset);
    fit_to_piece(*tile_, options.piece);
  }
}

Blueprint::~Blueprint() = default;

void Blueprint::read_generated(Project& project, const Asset& map, std::uint64_t seed, bool limits_lights) {
  Report& report = kit_.report();
  kit_.note_seed_read();
  generated_ = Generator(project, map, report).generate(seed);
  if (!generated_) return;
  generate_ = generate_spec(map).span;
  generated_map_ = project.read_text("<generated>", generated_->text);
  report.diagnostics.add(generated_map_->diagnostics);
  level_ = std::make_unique<MapLevel>(generated_map_->assets.at(0), kit_, limits_lights);
  blame_generate();
  check_start();
}

void Blueprint::check_start() {
  const LevelLayout* layout = level_->layout();
  if (!generated_ || layout == nullptr || layout->entities.empty()) return;
  const std::string& marker = layout->entities[0].marker.name;
  const std::string& room = generated_->graph.rooms[0].name;
  if (marker.starts_with(room + ".")) return;
  kit_.report().diagnostics.report(
      Code::Unreachable, generate_,
      "the player starts at the first marker, '" + marker + "', which is not in the first room, '" + room +
          "'; give that room's Map, and no other, a Marker with class = \"start\"");
}

void Blueprint::blame_generate() {
  if (!generated_map_) return;
  Diagnostics& diagnostics = kit_.report().diagnostics;
  for (Diagnostic& each : std::exchange(diagnostics, {}).sorted()) {
    const bool is_generated = each.file == generated_map_->source.name();
    diagnostics.add(is_generated ? diagnostic_at(each.code, generate_,
                                                 "in the generated map, " + each.message +
                                                     (each.message.ends_with(with_seed_) ? "" : with_seed_))
                                 : std::move(each));
  }
}

void Blueprint::survey(const LevelOptions& options) {
  if (!level_ || level_->layout() == nullptr) return;
  surveyed_with_ = {.chunk_side = options.chunk_side, .agent = options.agent};
  Diagnostics& diagnostics = kit_.report().diagnostics;
  const std::vector<Diagnostic> known = diagnostics.sorted();
  if (std::optional<Survey> found = level_->survey(surveyed_with_))
    survey_ = std::make_unique<const Survey>(std::move(*found));
  if (with_seed_.empty()) return;
  for (Diagnostic& each : std::exchange(diagnostics, {}).sorted()) {
    if (std::ranges::find(known, each) == known.end()) each.message += with_seed_;
    diagnostics.add(std::move(each));
  }
  blame_generate();
}

std::vector<Asset> Blueprint::surfaces() const {
  std::vector<Asset> assets;
  for (const Surface& surface : kit_.surfaces()) {
    if (surface.asset) assets.push_back(*surface.asset);
  }
  return assets;
}

Model Blueprint::build(const MeshOptions& options) const {
  if (tile_ == nullptr && (!level_ || level_->layout() == nullptr)) throw Error("the map has errors");
  const bool is_surveyed = survey_ && surveyed_with_.chunk_side == options.level.chunk_side &&
                           surveyed_with_.agent == options.level.agent;
  Model model = !level_       ? build_piece(kit_, *tile_, options.piece)
                : is_surveyed ? build_surveyed(kit_, *level_->layout(), options.level, *survey_)
                              : build_level(kit_, *level_->layout(), options.level);
  model.name = name_;
  if (generated_) model.graph = generated_->graph;
  return model;
}

}  // namespace tilewright
