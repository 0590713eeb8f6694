#include "app/studio/scene.hpp"

#include <sstream>

#include "app/studio/walk_start.hpp"
#include "compiler/formats/graph.hpp"
#include "compiler/formats/stack.hpp"
#include "compiler/graph/definition.hpp"
#include "compiler/json/entry.hpp"
#include "compiler/recipe/lowerer.hpp"
#include "compiler/world/map_spec.hpp"
#include "compiler/world/tile_spec.hpp"
#include "geometry/export/effects_json.hpp"
#include "geometry/export/glb.hpp"
#include "pipeline/assets/compile_assets.hpp"
#include "pipeline/cache/keys.hpp"
#include "pipeline/output/digest.hpp"
#include "pipeline/pictures/preview.hpp"
#include "runtime/maps/alpha.hpp"
#include "runtime/parallel.hpp"

namespace tilewright::app::studio {
namespace {

/// Of one texture. A larger one is shown at a smaller scale, with the same look.
constexpr double kMostPixels = 2048.0 * 2048 * 2;

/// `--set NAME` reaches every asset of the file that declares it, so a name that two share needs an id.
std::string flag_name(const Asset& declared, const Parameter& parameter) {
  const auto has_it = [&parameter](const Asset& asset) {
    return find_parameter(asset.parameters, parameter.name) != nullptr;
  };
  const bool is_shared = std::ranges::count_if(declared.document->assets, has_it) > 1;
  return is_shared ? id_of(declared) + "." + parameter.name : parameter.name;
}

Json describe_parameter(const Asset& asset, const Parameter& declared) {
  return {{"name", declared.name},
          {"flagName", flag_name(asset, declared)},
          {"kind", name_of(declared.kind)},
          {"declared", declared.value_text()},
          {"range", declared.range ? Json(*declared.range) : Json()},
          {"choices", declared.choices},
          {"group", declared.group},
          {"summary", declared.summary}};
}

/// The number is text, since a page's numbers do not hold 64 bits.
Json describe_seed(const Subject& subject) {
  const Asset& asset = *subject.asset();
  Json written;
  if (subject.seed_is_written())
    written = std::to_string(asset.graph() ? asset.graph()->seed : asset.root()->get(key::kSeed));
  return {{"hasFlag", subject.seed_has_flag()}, {"written", std::move(written)}};
}

Json describe(const View& view, const Lighting& lighting) {
  Json json{{"eye", view.eye}, {"target", view.target}};
  if (lighting.sun) json["sun"] = describe(*lighting.sun);
  if (lighting.sky) json["sky"] = describe(*lighting.sky);
  return json;
}

/// A recipe's named fields and colours, or a graph's nodes.
std::vector<std::string> fields_of(const Asset& asset) {
  std::vector<std::string> names;
  if (asset.kind() == AssetKind::Tile || asset.kind() == AssetKind::Material) {
    for (const auto& block : asset.root()->children) {
      if (RecipeLowerer::is_scalar(*block) || block->is(BlockKind::Color)) names.push_back(block->name);
    }
  } else if (asset.graph()) {
    Diagnostics ignored;
    for (const Entry& node :
         Entry(*asset.document->json, ignored)["nodes"].items().value_or(std::vector<Entry>()))
      names.push_back(node["id"].text().value_or(""));
  }
  return names;
}

/// What `render --tick` shows. A `.vtex` that plays no clip stands still, and its frames can be stepped
/// through.
Json describe_clip(const Asset& asset, const TextureInfo& info) {
  Clip clip = Clip::of_all(info.frames, asset.stack() ? 0 : info.fps, info.looping);
  if (asset.stack() && !asset.stack()->play.empty()) clip = asset.stack()->clips.at(asset.stack()->play);
  return {{"frames", clip.frames},
          {"fps", clip.fps},
          {"loop", clip.loop},
          {"ticksPerSecond", asset.stack() ? Json(Clip::kTicksPerSecond) : Json()}};
}

/// Veduta's formats have no `wrap` to ask for, and a mesh repeats them.
Json describe_wrap(const Asset& asset, Wrap wrap) {
  if (asset.stack() || asset.terrain_map()) wrap = Wrap::Repeat;
  return Json::array({name_of(across(wrap)), name_of(down(wrap))});
}

class SceneMaker {
 public:
  SceneMaker(Subject& subject, const Json& request)
      : subject_(subject), draft_(subject.draft()), request_(request), options_(subject.options()) {}

  Scene run() && {
    scene_.head["assets"] = Json::array();
    if (const Asset* declared = subject_.declared()) {
      for (const Asset& asset : declared->document->assets)
        scene_.head["assets"].push_back({{"id", id_of(asset)}, {"alias", asset.alias}});
      scene_.head["asset"] = id_of(*declared);
    }
    if (subject_.asset()) show(*subject_.asset());
    return std::move(scene_);
  }

 private:
  struct Texture {
    std::string key;  ///< It changes when the pixels may.
    const CompiledAsset* compiled;
  };

  /// A level's picture comes without the warnings that need its navigation mesh. The page asks again for
  /// those.
  [[nodiscard]] bool is_survey() const { return request_.value("survey", false); }

  /// An asset with all that it wears; or, given a field, just the picture of that.
  const CompiledAssets& compile(const Asset& asset, const std::string& field = "") {
    CompileSettings settings{.purpose = field.empty() ? Purpose::Show : Purpose::Textures,
                             .options = options_,
                             .survey = is_survey() ? std::optional(LevelOptions()) : std::nullopt,
                             .most_pixels = kMostPixels};
    settings.options.field = field;
    if (!field.empty()) settings.options.usages = {Usage::Picture};
    const CompiledAssets& compiled = compiled_.emplace_back(draft_.compile(asset, settings));
    const std::string options = key_of(BuildOptions{.seed = options_.seed, .palette = options_.palette});
    for (const CompiledAsset& each : compiled) {
      const std::string key = Digester().add(options).add(field).add(key_of(each, draft_.trace())).digest();
      textures_[{each.asset.alias, field}] = {hex_of(key), &each};
    }
    return compiled;
  }

  [[nodiscard]] const std::string& texture(const Asset& asset, const std::string& field = "") const {
    return textures_.at({asset.alias, field}).key;
  }

  void show(const Asset& asset) {
    if (needs_caller(asset) || is_legend(asset)) {
      scene_.head["note"] = is_legend(asset)
                                ? "This Map has no Grid. Add one, or open a Map that extends it."
                                : "This graph is a part of others. Open one that uses it to see it.";
      return;
    }
    Json shown{{"alias", subject_.declared()->alias},
               {"kind", name_of(asset.kind())},
               {"parameters", Json::array()},
               {"seed", describe_seed(subject_)}};
    Blueprint& blueprint = *compile(asset).front().blueprint;
    if (draft_.report().diagnostics.has_errors() || is_survey()) return;

    for (const Parameter& parameter : asset.parameters)
      shown["parameters"].push_back(describe_parameter(*subject_.declared(), parameter));
    if (asset.kind() != AssetKind::Map && !is_fixture(asset)) shown["picture"] = texture(asset);
    const std::vector<std::string> fields = fields_of(asset);
    shown["fields"] = fields;
    if (const std::string field = request_.value("field", ""); std::ranges::count(fields, field) != 0) {
      compile(asset, field);
      shown["field"] = texture(asset, field);
    }
    if (draft_.report().diagnostics.has_errors()) return;
    add_model(blueprint, shown);
    add_textures(shown);
    scene_.head["shown"] = std::move(shown);
  }

  void add_model(Blueprint& blueprint, Json& shown) {
    Model model;
    View view;
    if (blueprint.tile() != nullptr) {
      std::tie(model, view) = stage_piece(blueprint, {}, 1);
    } else {
      model = blueprint.build({.level = {.navigation = false}});
      view = view_from_marker(model, walk_start(model));
      shown["collision"] = add_glb([&](std::ostream& out) { write_glb(out, model.collision, "collision"); });
    }
    shown["view"] = describe(view, model.lighting);
    model.lighting.sun.reset();  // The page has its own, with shadows.
    shown["mesh"] = add_glb(
        [&](std::ostream& out) { write_glb(out, model, std::vector<SurfaceMaps>(model.surfaces.size())); });
    shown["worn"] = Json::array();
    for (const Surface& surface : model.surfaces)
      shown["worn"].push_back(surface.asset ? Json(texture(*surface.asset)) : Json());
  }

  void add_textures(Json& shown) {
    const auto held = request_.value("held", std::set<std::string>());
    std::vector<const Texture*> wanted;
    for (const auto& [name, texture] : textures_) {
      const bool used =
          shown.value("picture", "") == texture.key || shown.value("field", "") == texture.key ||
          std::find(shown["worn"].begin(), shown["worn"].end(), texture.key) != shown["worn"].end();
      if (used && !held.contains(texture.key)) wanted.push_back(&texture);
    }
    std::vector<Bake> bakes(wanted.size());
    parallel_for(wanted.size(),
                 [&](std::size_t i) { bakes[i] = draft_.baker().bake(wanted[i]->compiled->compilation); });
    shown["textures"] = Json::object();
    for (std::size_t i = 0; i < wanted.size(); ++i)
      shown["textures"][wanted[i]->key] = add_bake(bakes[i], *wanted[i]);
  }

  Json add_bake(const Bake& bake, const Texture& texture) {
    const std::optional<Plan>& plan = texture.compiled->compilation.plan;
    const Asset& asset = texture.compiled->asset;
    const TextureInfo& info = bake.info;
    Json maps = Json::object();
    Alpha alpha = Alpha::Opaque;
    for (const auto& [usage, image] : bake.images) {
      const bool is_colour = usage == Usage::BaseColor || usage == Usage::Picture;
      if (is_colour) alpha = alpha_of(*image);
      Json& map = maps[std::string(name_of(is_colour ? Usage::BaseColor : usage))];
      map = {{"channels", channels_of(image->format())}, {"texelBytes", texel_bytes(image->format())}};
      for (int frame = 0; frame < info.frames; ++frame) {
        const auto pixels =
            info.frames == 1 ? image : std::make_shared<const Image>(image->crop(bake.frame_area(frame)));
        map["frames"].push_back(
            add({pixels, {reinterpret_cast<const char*>(pixels->bytes().data()), pixels->bytes().size()}}));
      }
    }
    return {{"width", info.width},
            {"height", info.height},
            {"reduction", plan ? 1 << plan->bake_level_offset : 1},
            {"clip", describe_clip(asset, info)},
            {"wrap", describe_wrap(asset, info.wrap)},
            {"emissionStrength", info.emission_strength},
            {"alpha", alpha == Alpha::Opaque   ? "opaque"
                      : alpha == Alpha::Cutout ? "cutout"
                                               : "blend"},
            {"maps", std::move(maps)}};
  }

  Json add_glb(const std::function<void(std::ostream&)>& write) {
    std::ostringstream out;
    write(out);
    const auto bytes = std::make_shared<const std::string>(std::move(out).str());
    return add({bytes, *bytes});
  }

  /// Returns its offset and length.
  Json add(Scene::Blob blob) {
    const std::size_t length = scene_.blobs.emplace_back(std::move(blob)).bytes.size();
    blob_bytes_ += length;
    return {blob_bytes_ - length, length};
  }

  Subject& subject_;
  Draft& draft_;
  const Json& request_;
  Options options_;
  Scene scene_;
  std::list<CompiledAssets> compiled_;
  std::size_t blob_bytes_ = 0;
  std::map<std::pair<std::string, std::string>, Texture> textures_;  // by alias and field
};

}  // namespace

Scene make_scene(Subject& subject, const Json& request, const Folder& folder) {
  Scene scene = SceneMaker(subject, request).run();
  subject.gather_problems();
  scene.head["diagnostics"] = Json::object();
  for (auto& [file, list] :
       language::diagnostics(subject.typed(), folder.locate(request.at("path").get<std::string>())))
    scene.head["diagnostics"][folder.relative(file)] = std::move(list);
  return scene;
}

}  // namespace tilewright::app::studio
