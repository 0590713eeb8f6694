#include "app/studio/scene.hpp"

#include "app/studio/origins.hpp"
#include "app/studio/outline.hpp"
#include "app/studio/plan.hpp"
#include "app/studio/survey.hpp"
#include "compiler/formats/graph.hpp"
#include "compiler/graph/definition.hpp"
#include "compiler/json/entry.hpp"
#include "compiler/project/configure.hpp"
#include "compiler/recipe/lowerer.hpp"
#include "geometry/export/effects_json.hpp"
#include "geometry/map/map_level.hpp"
#include "grammar/path.hpp"
#include "pipeline/cache/keys.hpp"
#include "pipeline/output/digest.hpp"
#include "pipeline/pictures/preview.hpp"

namespace tilewright::app::studio {
namespace {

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

/// Changes when anything that a draft has read does, but for its own file.
std::string key_of_other_files(Draft& draft) {
  Digester key;
  for (const Observation& seen : draft.trace().observations()) {
    if (seen.kind == Observation::Kind::Read && join_path(seen.folder, seen.path) != draft.document()->path)
      key.add(seen.folder).add(seen.path).add(seen.answer);
  }
  return key.digest();
}

class SceneMaker {
 public:
  SceneMaker(Subject& subject, const Json& request, const Folder& folder, Memory& memory)
      : subject_(subject), draft_(subject.draft()), request_(request), folder_(folder), memory_(memory) {}

  Answer run() && {
    head_["assets"] = Json::array();
    if (const Asset* declared = subject_.declared()) {
      for (const Asset& asset : declared->document->assets)
        head_["assets"].push_back({{"id", id_of(asset)}, {"alias", asset.alias}});
      head_["asset"] = id_of(*declared);
      if (declared->kind() == AssetKind::Map) head_["legend"] = describe_legend(*declared);
    }
    if (subject_.asset()) make_stage(*subject_.asset());
    return std::move(answer_);
  }

 private:
  [[nodiscard]] bool failed() const { return draft_.report().diagnostics.has_errors(); }

  void make_stage(const Asset& asset) {
    if (needs_caller(asset) || is_legend(asset)) {
      head_["note"] = is_legend(asset) ? "This Map has no Grid. Add one, or open a Map that extends it."
                                       : "This graph is a part of others. Open one that uses it to see it.";
      return;
    }
    const std::string stage = request_.value("stage", "picture");
    if (stage == "picture") return add_picture(asset);
    if (stage == "survey") return add_level_survey(asset);
    if (stage == "light") return add_light(asset);

    // The rest need no textures.
    Blueprint blueprint(draft_.project(), asset, draft_.report(), false,
                        {subject_.options().seed.value_or(0)});
    if (failed()) return;
    if (stage == "origins") {
      add_origins(asset, blueprint);
    } else if (stage == "outline") {
      const Outline outline =
          outline_of(blueprint, asset.document->source, request_.at("lines").get<std::vector<int>>());
      head_["outline"] = {{"adds", add_glb(outline.adds, answer_)}, {"cuts", add_glb(outline.cuts, answer_)}};
    } else if (stage == "layout" && blueprint.generated() != nullptr) {
      head_["layout"] = {{"plan", describe_plan(*blueprint.level())}, {"text", blueprint.generated()->text}};
    }
  }

  void add_picture(const Asset& whole) {
    const int variants = variant_count(whole);
    const Asset asset = variant_of(whole, std::clamp(request_.value("variant", 0), 0, variants - 1));
    const CompiledAsset& compiled = wardrobe_.compile(asset);
    if (failed()) return;
    const std::vector<std::string> fields = fields_of(asset);
    Json shown{{"alias", subject_.declared()->alias},
               {"kind", name_of(asset.kind())},
               {"parameters", Json::array()},
               {"seed", describe_seed(subject_)},
               {"fields", fields},
               {"variants", variants}};
    for (const Parameter& parameter : asset.parameters)
      shown["parameters"].push_back(describe_parameter(*subject_.declared(), parameter));
    if (asset.kind() != AssetKind::Map && !is_fixture(asset)) shown["picture"] = wardrobe_.key(asset);
    if (const std::string field = request_.value("field", ""); std::ranges::count(fields, field) != 0) {
      wardrobe_.compile(asset, field);
      shown["field"] = wardrobe_.key(asset, field);
    }
    if (failed()) return;
    if (asset.kind() == AssetKind::Map) {
      add_sketch(compiled, shown);
    } else {
      auto [model, view] = stage_piece(*compiled.blueprint, {}, 1);
      shown["view"] = describe(view, model.lighting);
      model.lighting.sun.reset();  // The page has its own, with shadows.
      wardrobe_.add_model(model, shown, answer_);
    }
    add_textures(shown);
    head_["shown"] = std::move(shown);
  }

  void add_sketch(const CompiledAsset& map, Json& shown) {
    Blueprint& blueprint = *map.blueprint;
    const std::string salt =
        key_of_other_files(draft_) + key_of(BuildOptions{.seed = subject_.options().seed});
    const SketchOptions options{std::hash<std::string>{}(salt),
                                request_.value("held", std::set<std::string>()),
                                request_.value("leftOut", std::set<std::string>())};
    const Sketch sketch =
        sketch_level(blueprint.kit(), *blueprint.level()->layout(), options, memory_.shapes);
    wardrobe_.add_model(sketch.model, shown, answer_);
    Json made = Json::array();
    for (const Mesh& chunk : sketch.model.chunks) made.push_back(chunk.name);
    shown["level"] = {{"made", std::move(made)},
                      {"key", hex_of(digest_of(salt + wardrobe_.key(map.asset)))},
                      {"chunks", sketch.chunks},
                      {"plan", describe_plan(*blueprint.level())},
                      {"isGenerated", blueprint.generated() != nullptr}};
  }

  void add_level_survey(const Asset& map) {
    Blueprint& blueprint = *wardrobe_.compile(map, "", LevelOptions()).blueprint;
    if (!failed() && blueprint.surveyed() != nullptr) head_["survey"] = add_survey(blueprint, answer_);
  }

  void add_light(const Asset& map) {
    const CompiledAsset& compiled = wardrobe_.compile(map);
    if (failed() || compiled.blueprint->level() == nullptr) return;
    Json& lit = head_["light"] = memory_.light.add(compiled, wardrobe_, answer_);
    if (lit.is_object()) add_textures(lit);
  }

  void add_origins(const Asset& asset, Blueprint& blueprint) {
    const Json& given = request_.at("hit");
    Hit hit{given.at("point").get<Vector3>(), given.at("normal").get<Vector3>()};
    if (given.contains("prop")) hit.prop = given["prop"].get<Vector3>();
    if (std::ranges::any_of(hit.point, [](double at) { return std::abs(at) > 4 * kMaxReach; }))
      throw Error("that point lies outside any level");
    head_["origins"] = Json::array();
    for (const auto& [label, span] : origins_of(hit, asset, blueprint)) {
      head_["origins"].push_back({{"label", label},
                                  {"path", folder_.relative(span.source->name())},
                                  {"range", language::range_of(span)}});
    }
  }

  /// Those that it names and the page does not hold.
  void add_textures(Json& shown) {
    std::set<std::string> keys{shown.value("picture", ""), shown.value("field", "")};
    for (const Json& key : shown["worn"]) {
      if (key.is_string()) keys.insert(key.get<std::string>());
    }
    for (const std::string& held : request_.value("held", std::set<std::string>())) keys.erase(held);
    shown["textures"] = wardrobe_.add_textures(keys, answer_);
  }

  Subject& subject_;
  Draft& draft_;
  const Json& request_;
  const Folder& folder_;
  Memory& memory_;
  Wardrobe wardrobe_{subject_};
  Answer answer_;
  Json& head_ = answer_.head;
};

}  // namespace

Answer make_scene(Subject& subject, const Json& request, const Folder& folder, Memory& memory) {
  Answer scene = SceneMaker(subject, request, folder, memory).run();
  subject.gather_problems();
  scene.head["diagnostics"] = Json::object();
  for (auto& [file, list] :
       language::diagnostics(subject.typed(), folder.locate(request.at("path").get<std::string>())))
    scene.head["diagnostics"][folder.relative(file)] = std::move(list);
  return scene;
}

}  // namespace tilewright::app::studio
