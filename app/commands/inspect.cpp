#include <fmt/format.h>

#include "app/commands/commands.hpp"
#include "app/console.hpp"
#include "app/reach.hpp"
#include "compiler/world/tile_spec.hpp"
#include "geometry/export/effects_json.hpp"
#include "grammar/text.hpp"
#include "pipeline/folder_build.hpp"
#include "runtime/inspect/subject.hpp"

namespace tilewright::app {
namespace {

using OrderedJson = nlohmann::ordered_json;

OrderedJson describe_model(const Model& model) {
  std::int64_t triangles = 0;
  for (const Mesh& chunk : model.chunks) triangles += chunk.triangle_count();
  OrderedJson json{{"chunks", model.chunks.size()},
                   {"triangles", triangles},
                   {"props", model.instances.size()},
                   {"lights", model.effects.lights.size()}};
  if (model.is_level()) json["cells"] = {model.blocking[0].size(), model.blocking.size()};
  return json;
}

OrderedJson describe(const Parameter& parameter) {
  OrderedJson json{
      {"name", parameter.name}, {"kind", name_of(parameter.kind)}, {"value", parameter.value_text()}};
  if (parameter.range) json["range"] = *parameter.range;
  if (!parameter.choices.empty()) json["choices"] = parameter.choices;
  if (!parameter.group.empty()) json["group"] = parameter.group;
  if (!parameter.summary.empty()) json["summary"] = parameter.summary;
  return json;
}

void add_inspection(OrderedJson& json, const Inspection& inspection) {
  json["metrics"] = inspection.metrics;
  for (const Finding& finding : inspection.findings) {
    json["findings"].push_back({{"severity", finding.warning ? "warning" : "info"},
                                {"code", finding.code},
                                {"count", finding.count},
                                {"where", finding.where},
                                {"hint", finding.hint}});
  }
}

OrderedJson describe(const CompiledAsset& work, const std::filesystem::path& root, const Options& options) {
  const Asset& asset = work.asset;
  OrderedJson json{{"alias", asset.alias}, {"kind", lower_case(name_of(asset.kind()))}};
  if (const TextureInfo& info = work.compilation.info; work.compilation.has_images()) {
    json.update({{"name", info.name},
                 {"size", {info.width, info.height}},
                 {"coverage", describe_coverage(info.coverage)},
                 {"wrap", name_of(info.wrap)},
                 {"frames", info.frames},
                 {"layers", info.layers}});
    for (const Output& output : work.compilation.outputs) json["maps"].push_back(name_of(output.usage));
  }
  json["parameters"] = json["dependencies"] = json["findings"] = OrderedJson::array();
  for (const Parameter& parameter : asset.values) json["parameters"].push_back(describe(parameter));
  for (const std::string& path : work.compilation.dependencies) {
    if (path != asset.document->path && std::filesystem::exists(root / path))
      json["dependencies"].push_back(path);
  }
  if (work.blueprint) json["mesh"] = describe_model(work.blueprint->build({.level = {.gameplay = false}}));
  if (!is_fixture(asset) && work.compilation.plan &&
      (work.compilation.image_for(Usage::BaseColor) || work.compilation.image_for(Usage::Mask)))
    add_inspection(json, inspect(subject_of(*work.baker, asset, options)));
  if (asset.terrain_map()) add_inspection(json, inspect(*asset.terrain_map()));
  return json;
}

std::string plain(const OrderedJson& value) {
  if (value.is_string()) return printable(value.get<std::string>());
  if (!value.is_structured()) return value.dump();
  std::vector<std::string> parts;
  for (const auto& [key, member] : value.items())
    parts.push_back((value.is_object() ? key + " " : "") + plain(member));
  const bool is_size = value.is_array() && value.size() == 2 && value[0].is_number_integer();
  const bool is_range = value.is_array() && value.size() == 2 && value[0].is_number_float();
  return parts.empty() ? "none"
                       : fmt::format("{}", fmt::join(parts, is_size    ? " x "
                                                            : is_range ? " to "
                                                                       : ", "));
}

std::string as_text(const OrderedJson& json) {
  std::string text;
  for (const auto& [key, value] : json.items()) {
    if (key == "metrics" || (key == "findings" && !value.empty())) continue;
    if (key != "parameters" || value.empty()) text += fmt::format("{:<13} {}\n", key, plain(value));
  }
  for (const OrderedJson& parameter : json["parameters"])
    text += fmt::format("{:<13} {}\n", "parameter", plain(parameter));
  for (const OrderedJson& finding : json["findings"])
    text += fmt::format("{:<13} {}: {}\n", plain(finding["severity"]), plain(finding["code"]),
                        plain(finding["hint"]));
  return text;
}

}  // namespace

void inspect(Session& session) {
  const BuildOptions options = session.build_options();
  const std::vector<Input> inputs = session.inputs_of_file(session.arguments().material);
  const PlannedBuild build = plan_sources(session, inputs, options);
  const CompiledAssets& list = build.compiled;
  if (session.failed()) return;
  report_idle_options(session, {session.arguments(), list});
  OrderedJson all = OrderedJson::array();
  std::vector<std::string> texts;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const std::optional<Plan>& plan = list[i].compilation.plan;
    all.push_back(describe(list[i], session.workspace_of(list[i]).root, options.texture_options()));
    texts.push_back(as_text(all.back()));
    if (!session.arguments().ir || !plan) continue;
    all.back()["ir"] = print(*plan);
    texts.back() += "\n" + print(*plan);
  }
  const OrderedJson& shown = all.size() == 1 ? all[0] : all;
  print_out(session.arguments().json ? shown.dump(2) + "\n" : fmt::format("{}", fmt::join(texts, "\n")));
}

}  // namespace tilewright::app
