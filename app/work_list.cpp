#include "app/work_list.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "grammar/path.hpp"
#include "grammar/text.hpp"

namespace tilewright::app {
namespace {

std::vector<std::string> files_of(const Work& work) {
  std::vector<std::string> files{".json"};
  for (const Output& output : work.compilation.outputs)
    files.push_back(fmt::format("{}.png", suffix_of(output.usage, work.compilation)));
  if (work.blueprint) files.emplace_back(".glb");
  if (work.asset().kind == AssetKind::Map) files.insert(files.end(), {"_collision.glb", "_nav.glb"});
  for (std::string& file : files) file.insert(0, work.asset().alias);
  return files;
}

/// Letter case is ignored, since the output may be copied to a file system that ignores it.
void check_clashes(Session& session, const std::deque<Work>& list) {
  std::map<std::string, const Work*> writers;
  for (const Work& work : list) {
    for (const std::string& file : files_of(work)) {
      const Work* first = writers.try_emplace(lower_case(file), &work).first->second;
      if (first == &work) continue;
      session.report(
          Code::Duplicate, work.asset().document->source.name(),
          fmt::format("this and {} would both write {}", first->asset().document->source.name(), file));
      break;
    }
  }
}

}  // namespace

bool is_fixture(const Asset& asset) {
  return asset.kind == AssetKind::Tile && (*asset.root)["placement"].text == "Fixture";
}

std::string_view suffix_of(Usage usage, const Compilation& compilation) {
  return usage == Usage::Mask && !compilation.image_for(Usage::BaseColor) ? "" : suffix_of(usage);
}

void require_files(Compilation& compilation, const Asset& asset) {
  Bindings none;
  for (const External& external : compilation.externals) {
    if (scheme_of(external.reference).empty()) continue;
    compilation.diagnostics.report_file(Code::Unresolved, asset.document->source.name(),
                                        fill({&external, 1}, {}, none).at(0));
  }
}

std::deque<Work> plan_work(Session& session, const std::vector<Input>& inputs, const Options& options) {
  std::deque<Work> list;
  std::set<std::pair<const Document*, std::string>> seen;
  const auto add = [&](const Input& input) {
    if (seen.emplace(input.asset.document, input.asset.alias).second) list.push_back({input, {}, nullptr});
  };
  std::set<const Document*> given;
  for (const Input& input : inputs) {
    add(input);
    given.insert(input.asset.document);
  }
  for (std::size_t next = 0; next < list.size(); ++next) {  // NOLINT(modernize-loop-convert): the list grows
    Work& work = list[next];
    Workspace& workspace = *work.input.workspace;
    work.is_input = given.contains(work.asset().document);
    if (work.asset().kind != AssetKind::Map)
      work.compilation = workspace.baker.compile(work.asset(), options);
    require_files(work.compilation, work.asset());
    if (Blueprint::has_mesh(work.asset())) {
      work.blueprint = std::make_unique<Blueprint>(workspace.baker.project(), work.asset(), work.compilation,
                                                   target_of(session.arguments()).limits_lights);
      for (const Asset& surface : work.blueprint->surfaces()) add({&workspace, surface});
    }
    workspace.report.add(work.compilation);
  }
  check_clashes(session, list);
  return list;
}

const Target& target_of(const Arguments& arguments) {
  return *std::ranges::find(kTargets, arguments.target, &Target::name);
}

MeshOptions mesh_options(const Arguments& arguments) {
  MeshOptions options{
      .piece = {.height = arguments.height},
      .level = {.chunk_side = arguments.chunk,
                .agent = {arguments.agent_radius, arguments.agent_height, arguments.agent_climb},
                .divide_lit = target_of(arguments).limits_lights}};
  if (!arguments.place.empty())
    options.piece.host = arguments.place == "wall"    ? Host::Wall
                         : arguments.place == "floor" ? Host::Floor
                                                      : Host::Ceiling;
  return options;
}

}  // namespace tilewright::app
