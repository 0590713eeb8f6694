#include "app/studio/builder.hpp"

#include "app/library.hpp"
#include "pipeline/folder_build.hpp"

namespace tilewright::app::studio {

Json Builder::build(const Json& request) {
  const std::scoped_lock lock(mutex_);
  const std::filesystem::path& project = surroundings_.folder;
  const auto path = request.at("path").get<std::string>();
  const std::filesystem::path output = folder_.locate_output(request.at("folder").get<std::string>());
  const auto* target = std::ranges::find(kTargets, request.at("target").get<std::string>(), &Target::name);
  if (target == kTargets.end()) throw Error("there is no such target");

  Sources sources({.inputs = {path.empty() ? project : folder_.locate(path)},
                   .part_of = path.empty() ? "" : project,
                   .fence = project},
                  output);
  const BuildOptions options{.palette = surroundings_.options.palette,
                             .engine = static_cast<Engine>(target - kTargets.begin())};
  const BuildSummary summary = update_folder(sources, {.folder = output}, options, {});
  Json problems = Json::array();
  for (const Diagnostic& each : summary.diagnostics.sorted()) {
    problems.push_back({{"path", folder_.relative(each.file)},
                        {"line", each.line},
                        {"isError", each.is_error()},
                        {"message", each.message}});
  }
  return {{"built", summary.built},
          {"upToDate", summary.up_to_date},
          {"files", summary.files},
          {"problems", std::move(problems)}};
}

Json Builder::add_library() {
  const std::scoped_lock lock(mutex_);
  folder_.require_no_way_out(surroundings_.folder);
  return write_library(surroundings_.folder);
}

}  // namespace tilewright::app::studio
