#include "pipeline/assets/compile_assets.hpp"

#include <cmath>

#include "compiler/world/tile_spec.hpp"
#include "grammar/path.hpp"

namespace tilewright {
namespace {

void require_files(Compilation& compilation, const Asset& asset) {
  Bindings none;
  for (const External& external : compilation.externals) {
    if (scheme_of(external.reference).empty()) continue;
    compilation.diagnostics.report_file(Code::Unresolved, asset.document->source.name(),
                                        fill({&external, 1}, {}, none).at(0));
  }
}

/// Its problems and its name stay.
void drop_images(Compilation& compilation) {
  compilation.plan.reset();
  compilation.outputs.clear();
}

Compilation compile_textures(const Input& input, const CompileSettings& settings) {
  Options options = settings.options;
  if (settings.purpose == Purpose::Show && input.asset.kind() == AssetKind::Sdf)
    options.usages = {Usage::Picture};
  Compilation compilation = input.baker->compile(input.asset, options);
  require_files(compilation, input.asset);
  const TextureInfo& info = compilation.info;
  const double pixels = 1.0 * info.width * info.height * info.frames;
  if (settings.most_pixels == 0 || pixels <= settings.most_pixels || compilation.diagnostics.has_errors())
    return compilation;
  options.bake_level_offset += static_cast<int>(std::ceil(std::log2(pixels / settings.most_pixels) / 2));
  // A format may not allow every scale, and that is no problem of the user's.
  Compilation smaller = input.baker->compile(input.asset, options);
  if (!smaller.has_images()) return compilation;
  smaller.diagnostics = std::move(compilation.diagnostics);
  return smaller;
}

}  // namespace

std::vector<Input> for_each_seed(std::span<const Input> inputs,
                                 const std::optional<std::array<std::uint64_t, 2>>& seeds) {
  std::vector<Input> all;
  for (const Input& input : inputs) {
    if (!seeds || input.asset.kind() != AssetKind::Map) {
      all.push_back(input);
      continue;
    }
    for (std::uint64_t step = 0; step <= (*seeds)[1] - (*seeds)[0]; ++step) {
      Asset& map = all.emplace_back(input).asset;
      map.level_seed = (*seeds)[0] + step;
      map.alias += "_" + std::to_string(*map.level_seed);
    }
  }
  return all;
}

CompiledAssets compile_assets(std::span<const Input> inputs, const CompileSettings& settings) {
  CompiledAssets list;
  std::map<std::pair<const Document*, AssetId>, std::size_t> places;
  const auto place_of = [&](const Input& input) {
    const auto [entry, added] = places.try_emplace({input.asset.document, input.asset.id()}, list.size());
    if (added) list.push_back({input});
    return entry->second;
  };
  std::set<const Document*> given;
  for (const Input& input : inputs) {
    place_of(input);
    given.insert(input.asset.document);
  }
  const std::size_t input_count = list.size();
  for (std::size_t next = 0; next < list.size(); ++next) {  // The list grows meanwhile.
    CompiledAsset& each = list[next];
    each.is_input = given.contains(each.asset.document);
    const bool is_level = each.asset.kind() == AssetKind::Map && settings.purpose != Purpose::Textures;
    if (!is_level) each.compilation = compile_textures(each, settings);
    if (settings.purpose == Purpose::Build && is_bare_fixture(each.asset)) drop_images(each.compilation);
    const bool has_blueprint = settings.purpose == Purpose::Build
                                   ? Blueprint::has_mesh(each.asset)
                                   : settings.purpose == Purpose::Show && next < input_count;
    if (!has_blueprint) continue;
    each.blueprint = std::make_unique<Blueprint>(
        each.baker->project(), each.asset, each.compilation, settings.limits_lights,
        BlueprintOptions{settings.options.seed.value_or(0), settings.piece, settings.light,
                         settings.survey ? std::optional(settings.survey->agent) : std::nullopt});
    if (settings.survey) each.blueprint->survey(*settings.survey);
    each.compilation.reads_seed = each.compilation.reads_seed || each.blueprint->kit().reads_seed();
    for (const Asset& surface : each.blueprint->surfaces())
      each.surfaces.push_back(place_of({each.baker, surface}));
  }
  return list;
}

CompiledAssets compile_asset(const Input& input, const CompileSettings& settings, Report& report) {
  CompiledAssets list = compile_assets({&input, 1}, settings);
  for (const CompiledAsset& each : list) report.add(each.compilation);
  return list;
}

}  // namespace tilewright
