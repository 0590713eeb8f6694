#include "geometry/blueprint.hpp"

#include "compiler/world/generate_spec.hpp"
#include "geometry/forecast/forecast.hpp"
#include "geometry/level/build_surveyed.hpp"
#include "geometry/light/baked_light.hpp"
#include "geometry/map/map_level.hpp"

#include <fmt/format.h>
#include <Eigen/Geometry>
#include <algorithm>
#include <utility>

namespace tilewright {
namespace {

double floor_area(const LevelLayout& layout) {
  std::ptrdiff_t cells = 0;
  for (const Storey& storey : layout.storeys) {
    for (const std::string& row : storey.blocking) cells += std::ranges::count(row, '.');
  }
  return static_cast<double>(cells);
}

/// The cubic metres that get a probe, if no solid fills them. Under the sky they are at least 3 m high.
double probed_air(const LevelLayout& layout) {
  double air = 0;
  for (const Space& space : layout.spaces) {
    const auto length = [&](std::size_t axis) {
      return csg::metres(space.box.high[axis] - space.box.low[axis]);
    };
    const bool is_open = space.lining.surface[static_cast<std::size_t>(csg::Side::Down)] == Lining::kOpen;
    air += length(0) * length(2) * std::min(length(1), is_open ? 3 : kHighestProbe);
  }
  return air;
}

double area_of(const WeldedMesh& mesh) {
  const auto corner = [&mesh](std::size_t i) {
    return Eigen::Vector3f(mesh.positions[mesh.indices[i]].data());
  };
  double area = 0;
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
    area += (corner(i + 1) - corner(i)).cross(corner(i + 2) - corner(i)).norm() / 2;
  return area;
}

}  // namespace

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
  if (asset.kind() == AssetKind::Map) {
    const LightingSpec spec = lighting_spec(asset);
    lighting_ = spec.lighting;
    lighting_block_ = spec.block;
    light_ = options.light.value_or(spec.block ? LightQuality::Final : LightQuality::Off);
    limits_lights = limits_lights && light_ == LightQuality::Off;
  }
  const forecast::Wanted wanted{options.agent, baked_texels()};
  if (is_generated) {
    if (const Asset* map = generate(project, asset, seed)) {
      level_ = std::make_unique<MapLevel>(*map, kit_, limits_lights, wanted);
      blame_layout(report.diagnostics.sorted());
      check_start();
    }
  } else if (asset.kind() == AssetKind::Map) {
    level_ = std::make_unique<MapLevel>(asset, kit_, limits_lights, wanted);
  } else {
    tile_ = &kit_.tile(asset);
    fit_to_piece(*tile_, options.piece);
  }
  if (level() != nullptr) check_lit_area(floor_area(*level_->layout()));
  if (level() != nullptr && probed_air(*level_->layout()) > kMaxProbes)
    refuse_light(std::string(kTooMuchAir));
}

Blueprint::~Blueprint() = default;

const MapLevel* Blueprint::level() const {
  return level_ && level_->layout() != nullptr ? level_.get() : nullptr;
}

const Asset* Blueprint::generate(Project& project, const Asset& map, std::uint64_t seed) {
  Report& report = kit_.report();
  kit_.note_seed_read();
  generated_ = Generator(project, map, report).generate(seed);
  if (!generated_) return nullptr;
  generate_ = generate_spec(map).span;
  generated_map_ = project.read_text("<generated>", generated_->text);
  report.diagnostics.add(generated_map_->diagnostics);
  return &generated_map_->assets.at(0);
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

void Blueprint::check_lit_area(double square_metres) {
  if (square_metres * lighting_.texels * lighting_.texels > kMaxLightmapTexels)
    refuse_light(fmt::format(
        "at {} texels a metre, the lightmaps would have more than 16 million; lower the Lighting's 'texels'",
        lighting_.texels));
}

void Blueprint::refuse_light(std::string message) {
  if (light_ == LightQuality::Off) return;
  kit_.report().diagnostics.report(Code::Limit, lighting_block_.value_or(level_->span()), std::move(message));
  level_.reset();
}

void Blueprint::blame_layout(std::span<const Diagnostic> known) {
  Diagnostics& diagnostics = kit_.report().diagnostics;
  for (Diagnostic& each : std::exchange(diagnostics, {}).sorted()) {
    if (generated_map_ && each.file == generated_map_->source.name()) {
      each = diagnostic_at(each.code, generate_, "in the generated map, " + each.message + with_seed_);
    } else if (std::ranges::find(known, each) == known.end()) {
      each.message += with_seed_;
    }
    diagnostics.add(std::move(each));
  }
}

void Blueprint::find_survey() {
  const LevelLayout& layout = *level_->layout();
  const forecast::Forecast foreseen =
      forecast::check_level(kit_, layout, {surveyed_with_.agent, baked_texels()});
  Survey found = level_->survey(surveyed_with_);
  if (foreseen.may_pass_triangles)
    assemble_level(kit_, layout, found.is_left_out, true)
        .check_limits(surveyed_with_.chunk_side, layout.core());
  survey_ = std::make_unique<const Survey>(std::move(found));
  if (light_ != LightQuality::Off) check_lit_area(area_of(survey_->colliders.level));
}

void Blueprint::survey(const LevelOptions& options) {
  if (level() == nullptr) return;
  surveyed_with_ = {.chunk_side = options.chunk_side, .agent = options.agent};
  const std::vector<Diagnostic> known = kit_.report().diagnostics.sorted();
  try {
    find_survey();
  } catch (const Error& error) {
    kit_.report().diagnostics.report(Code::Limit, level_->span(), error.what());
  }
  if (!with_seed_.empty()) blame_layout(known);
}

std::vector<Asset> Blueprint::surfaces() const {
  std::vector<Asset> assets;
  for (const Surface& surface : kit_.surfaces()) {
    if (surface.asset) assets.push_back(*surface.asset);
  }
  return assets;
}

Model Blueprint::build(const MeshOptions& options) const {
  if (tile_ == nullptr && level() == nullptr) throw Error("the map has errors");
  const bool is_surveyed = survey_ && surveyed_with_.chunk_side == options.level.chunk_side &&
                           surveyed_with_.agent == options.level.agent;
  LevelOptions level = options.level;
  level.divide_lit = level.divide_lit && light_ == LightQuality::Off;
  Model model;
  if (!level_) {
    const Assembly piece = assemble_piece(kit_, *tile_, options.piece);
    forecast::check_piece(kit_, piece);
    model = piece.build().model;
  } else if (is_surveyed) {
    model = build_surveyed(kit_, *level_->layout(), level, *survey_);
  } else {
    forecast::check_level(kit_, *level_->layout(), {});
    model = build_level(kit_, *level_->layout(), level);
  }
  model.name = name_;
  model.lighting = lighting_;
  if (generated_) model.graph = generated_->graph;
  return model;
}

}  // namespace tilewright
