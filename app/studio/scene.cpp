#include "app/studio/scene.hpp"

#include <sstream>

#include "app/output/digest.hpp"
#include "app/studio/walk_start.hpp"
#include "app/work_list.hpp"
#include "compiler/graph/graph.hpp"
#include "compiler/json/entry.hpp"
#include "compiler/recipe/fields.hpp"
#include "compiler/stack/stack.hpp"
#include "geometry/export/glb.hpp"
#include "geometry/preview/asset_preview.hpp"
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
    written = std::to_string(asset.graph ? asset.graph->seed : (*asset.root)["seed"].seed);
  return {{"hasFlag", subject.seed_has_flag()}, {"written", std::move(written)}};
}

Json describe(const View& view) {
  return {{"eye", view.eye},
          {"target", view.target},
          {"sunDirection", view.sun_direction},
          {"sun", view.sun},
          {"sky", view.sky}};
}

/// A recipe's named fields and colours, or a graph's nodes.
std::vector<std::string> fields_of(const Asset& asset) {
  std::vector<std::string> names;
  if (asset.kind == AssetKind::Tile || asset.kind == AssetKind::Material) {
    for (const auto& block : asset.root->children) {
      if (Fields::is_scalar(*block) || block->is("Color")) names.push_back(block->name);
    }
  } else if (asset.graph) {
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
  Clip clip = Clip::of_all(info.frames, asset.stack ? 0 : info.fps, info.looping);
  if (asset.stack && !asset.stack->play.empty()) clip = asset.stack->clips.at(asset.stack->play);
  return {{"frames", clip.frames},
          {"fps", clip.fps},
          {"loop", clip.loop},
          {"ticksPerSecond", asset.stack ? Json(Clip::kTicksPerSecond) : Json()}};
}

/// Veduta's formats have no `wrap` to ask for, and a mesh repeats them.
std::string_view wrap_name(const Asset& asset, Wrap wrap) {
  if (asset.stack || asset.terrain_map || wrap == Wrap::Repeat) return "repeat";
  return wrap == Wrap::Mirror ? "mirror" : "clamp";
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
    std::string key;
    Asset asset;
    Compilation compilation;
  };

  /// Compiles an asset's maps, or one of its fields, and returns a key that changes when their pixels may.
  const std::string& texture(const Asset& asset, const std::string& field = "") {
    const auto [entry, added] = textures_.try_emplace({asset.alias, field});
    Texture& texture = entry->second;
    if (!added) return texture.key;
    Options options = options_;
    options.field = field;
    if (!field.empty() || asset.kind == AssetKind::Sdf) options.usages = {Usage::Picture};
    texture.asset = asset;
    texture.compilation = compile_within(draft_, asset, options, kMostPixels);
    Digester key;
    key.add(asset.alias).add(field).add(options.seed ? std::to_string(*options.seed) : "");
    if (asset.document == draft_.document()) key.add(request_.value("overrides", Json()).dump());
    for (const std::string& path : texture.compilation.dependencies)
      key.add(path).add(draft_.trace().content_of(path).value_or(""));
    return texture.key = hex_of(key.digest());
  }

  void show(const Asset& asset) {
    if (needs_caller(asset)) {
      scene_.head["note"] = "This graph is a part of others. Open one that uses it to see it.";
      return;
    }
    Json shown{{"alias", subject_.declared()->alias},
               {"kind", name_of(asset.kind)},
               {"parameters", Json::array()},
               {"seed", describe_seed(subject_)}};
    Blueprint blueprint(draft_.project(), asset, draft_.report());
    for (const Asset& surface : blueprint.surfaces()) texture(surface.alias == asset.alias ? asset : surface);
    if (draft_.report().diagnostics.has_errors()) return;

    for (const Parameter& parameter : asset.parameters)
      shown["parameters"].push_back(describe_parameter(*subject_.declared(), parameter));
    if (asset.kind != AssetKind::Map && !is_fixture(asset)) shown["picture"] = texture(asset);
    const std::vector<std::string> fields = fields_of(asset);
    shown["fields"] = fields;
    if (const std::string field = request_.value("field", ""); std::ranges::count(fields, field) != 0)
      shown["field"] = texture(asset, field);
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
      model = blueprint.build();
      view = view_from_marker(model, walk_start(model));
      shown["collision"] = add_glb([&](std::ostream& out) { write_glb(out, model.collision, "collision"); });
    }
    shown["view"] = describe(view);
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
                 [&](std::size_t i) { bakes[i] = draft_.baker().bake(wanted[i]->compilation); });
    shown["textures"] = Json::object();
    for (std::size_t i = 0; i < wanted.size(); ++i)
      shown["textures"][wanted[i]->key] = add_bake(bakes[i], *wanted[i]);
  }

  Json add_bake(const Bake& bake, const Texture& texture) {
    const std::optional<Plan>& plan = texture.compilation.plan;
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
            {"clip", describe_clip(texture.asset, info)},
            {"wrap", wrap_name(texture.asset, info.wrap)},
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
  std::size_t blob_bytes_ = 0;
  std::map<std::pair<std::string, std::string>, Texture> textures_;  // by alias and field
};

}  // namespace

Compilation compile_within(Draft& draft, const Asset& asset, Options options, double pixels) {
  Compilation compilation = draft.compile(asset, options);
  const TextureInfo& info = compilation.info;
  const double excess = 1.0 * info.width * info.height * info.frames / pixels;
  if (!compilation.has_images() || excess <= 1) return compilation;
  options.bake_level_offset = static_cast<int>(std::ceil(std::log2(excess) / 2));
  // A format may not allow every scale, and that is no problem of the user's.
  Compilation smaller = draft.baker().compile(asset, options);
  return smaller.has_images() ? std::move(smaller) : std::move(compilation);
}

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
