#include "pipeline/sources/sources.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/document/block.hpp"
#include "compiler/export/export.hpp"
#include "compiler/graph/definition.hpp"
#include "compiler/project/configure.hpp"
#include "compiler/world/map_spec.hpp"
#include "grammar/text.hpp"
#include "pipeline/sources/folder_walk.hpp"
#include "runtime/codec/decode.hpp"
#include "runtime/image/palette_image.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

/// A graph that cannot be baked alone, or a Map with no cells, is left to the inputs that use it: those here,
/// or with `used_elsewhere` those of other commands.
void drop_parts_of_others(std::vector<Input>& inputs, bool used_elsewhere) {
  const auto is_part = [](const Input& input) { return needs_caller(input.asset) || is_legend(input.asset); };
  if (std::ranges::none_of(inputs, is_part)) return;
  const bool has_subgraph =
      std::ranges::any_of(inputs, [](const Input& input) { return needs_caller(input.asset); });
  std::map<const Baker*, std::set<std::string>> used;
  for (const Input& input : inputs) {
    const std::set<std::string>& bases = input.asset.document->dependencies;
    if (input.asset.kind() == AssetKind::Map) {
      used[input.baker].insert(bases.begin(), bases.end());
    } else if (has_subgraph && !is_part(input)) {
      used[input.baker].merge(input.baker->compile(input.asset, {}).dependencies);
    }
  }
  std::erase_if(inputs, [&](const Input& input) {
    return is_part(input) && (used_elsewhere || used[input.baker].contains(input.asset.document->path));
  });
}

}  // namespace

fs::path Sources::root_of(const fs::path& file, const fs::path& given) const {
  if (!options_.root.empty()) return options_.root;
  return default_root(file, options_.part_of.empty() ? given : fs::path(options_.part_of));
}

std::vector<fs::path> Sources::files_in(const fs::path& folder) {
  FolderWalk walk = walk_folder(folder, root_of(folder / "", folder));
  // A build must not depend on the folders that it writes into.
  const fs::path output = real_path(output_.empty() ? folder : output_);
  const bool holds_output = !lies_in(real_path(folder), output);
  for (const fs::path& each : walk.folders) {
    if (!holds_output || !lies_in(real_path(each), output)) depend_on(each);
  }
  for (const fs::path& link : walk.links_out)
    report(Code::IgnoredField, link.string(),
           "this linked folder is left out, since it lies outside the root; choose a root that holds both");
  return std::move(walk.files);
}

std::vector<Sources::Found> Sources::set_aside(bool (*matches)(std::string_view), bool in_folders) {
  std::vector<Found> others;
  std::vector<Found>& sources = sources_.emplace();
  for (const fs::path& given : options_.inputs) {
    depend_on(given);
    const bool is_folder = fs::is_directory(given);
    const std::size_t before = others.size() + sources.size();
    for (const fs::path& file : is_folder ? files_in(given) : std::vector{given}) {
      const std::string name = file.filename().string();
      if ((in_folders || !is_folder) && matches(name)) {
        others.push_back({file, given});
      } else if (!is_folder || Project::is_source(name)) {
        sources.push_back({file, given});
      }
    }
    if (others.size() + sources.size() == before)
      report(Code::Io, given.string(), "the folder holds no recipe");
  }
  return others;
}

const std::vector<Sources::Found>& Sources::files() {
  if (!sources_) set_aside([](std::string_view) { return false; });
  return *sources_;
}

Palette Sources::read_palette(const fs::path& file) {
  const std::string path = file.string();
  depend_on(file);
  try {
    if (lower_case(path).starts_with("lospec:"))
      throw Error("palettes are local files and are never downloaded; save it as .hex and give its path");
    std::string bytes = read_file(path, kMaxSourceBytes + 3);

    return is_png(bytes) ? palette_of(decode_image(bytes))
                         : parse_palette(Source(path, std::move(bytes)), own_);
  } catch (const Error& error) {
    report(Code::Io, path, fmt::format("cannot read the palette: {}", error.what()));
    return {};
  }
}

std::shared_ptr<const Export> Sources::read_export(const fs::path& file) {
  const bool is_in_root = !options_.root.empty() && lies_in(real_path(file), real_path(options_.root));
  const fs::path root = is_in_root ? options_.root : default_root(file, file);
  const fs::path path = (real_path(file.parent_path() / ".") / file.filename())
                            .lexically_normal()
                            .lexically_relative(real_path(root));
  Report report;
  std::shared_ptr<const Export> read =
      tilewright::read_export(folder_reader(root), path.generic_string(), report);
  own_.add(report.diagnostics);
  for (const std::string& used : report.dependencies) depend_on(root / used);
  return read;
}

Workspace& Sources::workspace_of(const Input& input) {
  return std::ranges::find(workspaces_, input.baker, [](auto& entry) { return &entry.second.baker; })->second;
}

void Sources::add(const CompiledAssets& compiled) {
  for (const CompiledAsset& each : compiled) workspace_of(each).report.add(each.compilation);
}

Workspace& Sources::workspace_for(const fs::path& root) {
  const fs::path real = real_path(root);
  if (const auto found = workspaces_.find(real); found != workspaces_.end()) return found->second;
  const SourceReader reader = fenced(folder_reader(root, options_.root.empty()), real, options_.fence);
  return workspaces_.try_emplace(real, real, reader).first->second;
}

void Sources::add_file(const Found& found, std::vector<Input>& inputs) {
  const auto& [file, given] = found;
  const fs::path root = root_of(file, given);
  Workspace& workspace = workspace_for(root);
  // Under the folder that was given, a linked folder keeps its own name in the alias.
  const fs::path base = file == given ? file.parent_path() / "." : given;
  const fs::path below = file == given ? file.filename() : file.lexically_relative(given);
  const fs::path relative = (real_path(base) / below).lexically_normal().lexically_relative(workspace.root);
  if (relative.empty() || *relative.begin() == "..") {
    report(Code::Io, file.string(), fmt::format("the file is not inside the root, {}", root.string()));
  } else if (const Document* document =
                 workspace.baker.project().open(relative.generic_string(), workspace.report)) {
    if (!opened_.insert(document).second) return;
    if (document->library && document->library->is(BlockKind::Export) && !document->diagnostics.has_errors())
      check_export(workspace.baker.project(), *document->library, workspace.report.diagnostics);
    for (const Asset& asset : document->assets) inputs.push_back({&workspace.baker, asset});
  }
}

/// Each goes to every input that has the parameter, or as `ID.NAME` only to those with that id. One that none
/// has goes to the first, which refuses it.
void Sources::apply_overrides(std::vector<Input>& inputs) {
  for (const auto& [written, value] : options_.overrides) {
    const std::string_view key = written;
    const std::size_t dot = key.rfind('.');
    const std::string name(dot == key.npos ? key : key.substr(dot + 1));
    const auto is_meant = [&](const Input& input) {
      return dot == key.npos ||
             (input.asset.root() && same_word(input.asset.root()->name, key.substr(0, dot)));
    };
    const auto has_it = [&](const Input& input) {
      return is_meant(input) && find_parameter(input.asset.parameters, name) != nullptr;
    };
    const bool known = std::ranges::any_of(inputs, has_it);
    const auto first = std::ranges::find_if(inputs, is_meant);
    if (first == inputs.end() && !inputs.empty())
      throw UsageError(fmt::format("cannot set {}: no input has the id '{}'", key, key.substr(0, dot)));
    for (Input& input : inputs) {
      if (known ? !has_it(input) : &input != &*first) continue;
      const std::map<std::string, std::string> change{{name, value}};
      input.asset = configured(input.asset, change, workspace_of(input).report.diagnostics);
      input.baker->project().substitute(input.asset);
    }
  }
}

std::vector<Input> Sources::inputs() {
  std::vector<Input> found;
  for (const Found& source : files()) add_file(source, found);
  drop_parts_of_others(found, !options_.part_of.empty());
  apply_overrides(found);
  return found;
}

void Sources::require_some(std::span<const Input> inputs) {
  if (inputs.empty() && !failed())
    report(Code::Missing, options_.inputs.front().string(),
           "a Library or an Export holds no asset, so there is nothing to show");
}

std::vector<Input> Sources::inputs_of_file(const std::string& material) {
  const std::string file = options_.inputs.front().string();
  if (fs::is_directory(file))
    throw UsageError(fmt::format("'{}' is a folder, and this command takes a file", file));
  std::vector<Input> found = inputs();
  require_some(found);
  if (material.empty() || found.empty()) return found;
  std::vector<std::string_view> ids;
  for (const Input& input : found) {
    if (!input.asset.root()) continue;
    if (same_word(input.asset.root()->name, material)) return {input};
    ids.emplace_back(input.asset.root()->name);
  }
  report(Code::Unresolved, file,
         fmt::format("the file has no Material '{}'{}", material, did_you_mean(material, ids)));
  return {};
}

Diagnostics Sources::diagnostics() const {
  Diagnostics all = own_;
  for (const auto& [root, workspace] : workspaces_) all.add(workspace.report.diagnostics);
  return all;
}

void Sources::adopt(const fs::path& root, std::span<const Observation> observations) {
  for (const Observation& seen : observations) depend_on(root / seen.folder / seen.path);
}

std::set<fs::path> Sources::files_read() const {
  std::set<fs::path> files;

  for (const auto& [root, workspace] : workspaces_) {
    std::set<std::string> paths = workspace.report.dependencies;
    for (const Observation& seen : workspace.trace.observations())
      paths.insert(join_path(seen.folder, seen.path));
    for (const std::string& path : paths) files.insert(real_path(root / path));
  }
  for (const fs::path& path : other_inputs_) files.insert(real_path(path));
  return files;
}

}  // namespace tilewright
