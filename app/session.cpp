#include "app/session.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/folder_walk.hpp"
#include "app/output/digest.hpp"
#include "compiler/graph/graph.hpp"
#include "compiler/project/configure.hpp"
#include "grammar/text.hpp"
#include "runtime/codec/decode.hpp"
#include "runtime/image/palette_image.hpp"

namespace tilewright::app {
namespace {

namespace fs = std::filesystem;

/// A graph that cannot be baked alone is left to the inputs that use it: those here, or with `used_elsewhere`
/// those of other commands.
void drop_subgraphs(std::vector<Input>& inputs, bool used_elsewhere) {
  const auto is_part = [](const Input& input) { return needs_caller(input.asset); };
  if (std::ranges::none_of(inputs, is_part)) return;
  std::map<const Workspace*, std::set<std::string>> used;
  for (const Input& input : inputs) {
    if (input.asset.kind != AssetKind::Map && !is_part(input))
      used[input.workspace].merge(input.workspace->baker.compile(input.asset, {}).dependencies);
  }
  std::erase_if(inputs, [&](const Input& input) {
    return is_part(input) && (used_elsewhere || used[input.workspace].contains(input.asset.document->path));
  });
}

}  // namespace

bool needs_caller(const Asset& asset) {
  return asset.graph && asset.graph->readable && definition(asset).needs_caller;
}

fs::path real_path(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(fs::absolute(path), error);
  return error ? fs::absolute(path) : real;
}

void require_extension(const std::string& output, std::initializer_list<std::string_view> wanted) {
  const std::string extension = lower_case(fs::path(output).extension().string());
  if (!extension.empty() && std::ranges::count(wanted, extension) == 0)
    throw UsageError(
        fmt::format("{} would not hold what its name says; end it in {}", output, fmt::join(wanted, " or ")));
}

fs::path Session::root_of(const fs::path& file, const fs::path& given) const {
  if (!arguments_.root.empty()) return arguments_.root;
  return default_root(file, arguments_.part_of.empty() ? given : fs::path(arguments_.part_of));
}

std::vector<fs::path> Session::files_in(const fs::path& folder) {
  FolderWalk walk = walk_folder(folder, root_of(folder / "", folder));
  // A build must not depend on the folders that it writes into.
  const fs::path output = real_path(arguments_.output.empty() ? folder : fs::path(arguments_.output));
  const bool holds_output = !lies_in(real_path(folder), output);
  for (const fs::path& each : walk.folders) {
    if (!holds_output || !lies_in(real_path(each), output)) depend_on(each);
  }
  for (const fs::path& link : walk.links_out)
    report(Code::IgnoredField, link.string(),
           "this linked folder is left out, since it lies outside the root; give a --root that holds both");
  return std::move(walk.files);
}

std::vector<Session::Found> Session::set_aside(bool (*matches)(std::string_view), bool in_folders) {
  std::vector<Found> others;
  std::vector<Found>& sources = sources_.emplace();
  for (const fs::path given : arguments_.inputs) {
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

const std::vector<Session::Found>& Session::sources() {
  if (!sources_) set_aside([](std::string_view) { return false; });
  return *sources_;
}

Palette Session::read_palette() {
  const std::string& path = arguments_.palette;
  try {
    if (lower_case(path).starts_with("lospec:"))
      throw Error("palettes are local files and are never downloaded; save it as .hex and give its path");
    std::string bytes = read_file(path, kMaxSourceBytes + 3);
    palette_digest_ = digest_of(bytes);
    return is_png(bytes) ? palette_of(decode_image(bytes))
                         : parse_palette(Source(path, std::move(bytes)), own_);
  } catch (const Error& error) {
    report(Code::Io, path, fmt::format("cannot read the palette: {}", error.what()));
    return {};
  }
}

Options Session::options() {
  Options options{
      .bake_level_offset = -std::ilogb(arguments_.scale), .seed = arguments_.seed, .field = arguments_.field};
  options.tick = arguments_.tick.value_or(0);
  if (!arguments_.palette.empty()) options.palette = read_palette();
  return options;
}

Workspace& Session::workspace_for(const fs::path& root) {
  const fs::path real = real_path(root);
  const auto found = workspaces_.find(real);
  return found != workspaces_.end()
             ? found->second
             : workspaces_.try_emplace(real, real, folder_reader(root, arguments_.root.empty()))
                   .first->second;
}

void Session::add_file(const Found& found, std::vector<Input>& inputs) {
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
    for (const Asset& asset : document->assets) inputs.push_back({&workspace, asset});
  }
}

/// Each goes to every input that has the parameter, or as `ID.NAME` only to those with that id. One that none
/// has goes to the first, which refuses it.
void Session::apply_overrides(std::vector<Input>& inputs) const {
  for (const std::string& text : arguments_.overrides) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) throw UsageError(fmt::format("--set wants NAME=VALUE, not '{}'", text));
    const std::string_view key = trim(std::string_view(text).substr(0, equals));
    const std::size_t dot = key.rfind('.');
    const std::string name(dot == key.npos ? key : key.substr(dot + 1));
    const auto is_meant = [&](const Input& input) {
      return dot == key.npos || (input.asset.root && same_word(input.asset.root->name, key.substr(0, dot)));
    };
    const auto has_it = [&](const Input& input) {
      return is_meant(input) && find_parameter(input.asset.parameters, name) != nullptr;
    };
    const bool known = std::ranges::any_of(inputs, has_it);
    const auto first = std::ranges::find_if(inputs, is_meant);
    if (first == inputs.end() && !inputs.empty())
      throw UsageError(fmt::format("--set {}: no input has the id '{}'", text, key.substr(0, dot)));
    for (Input& input : inputs) {
      if (known ? !has_it(input) : &input != &*first) continue;
      const std::map<std::string, std::string> change{
          {name, std::string(trim(std::string_view(text).substr(equals + 1)))}};
      input.asset = configured(input.asset, change, input.workspace->report.diagnostics);
      input.workspace->baker.project().substitute(input.asset);
    }
  }
}

std::vector<Input> Session::inputs() {
  std::vector<Input> found;
  for (const Found& source : sources()) add_file(source, found);
  drop_subgraphs(found, !arguments_.part_of.empty());
  apply_overrides(found);
  return found;
}

std::vector<Input> Session::inputs_of_file() {
  const std::string& file = arguments_.inputs.front();
  if (fs::is_directory(file))
    throw UsageError(fmt::format("'{}' is a folder, and this command takes a file", file));
  std::vector<Input> found = inputs();
  if (arguments_.material.empty() || found.empty()) return found;
  std::vector<std::string_view> ids;
  for (const Input& input : found) {
    if (!input.asset.root) continue;
    if (same_word(input.asset.root->name, arguments_.material)) return {input};
    ids.emplace_back(input.asset.root->name);
  }
  report(Code::Unresolved, file,
         fmt::format("the file has no Material '{}'{}", arguments_.material,
                     did_you_mean(arguments_.material, ids)));
  return {};
}

Diagnostics Session::diagnostics() const {
  Diagnostics all = own_;
  for (const auto& [root, workspace] : workspaces_) all.add(workspace.report.diagnostics);
  return all;
}

void Session::adopt(const fs::path& root, std::span<const Observation> observations) {
  for (const Observation& seen : observations) depend_on(root / seen.folder / seen.path);
}

std::set<fs::path> Session::files_read() const {
  std::set<fs::path> files;
  if (!arguments_.palette.empty()) files.insert(real_path(arguments_.palette));
  for (const auto& [root, workspace] : workspaces_) {
    std::set<std::string> paths = workspace.report.dependencies;
    for (const Observation& seen : workspace.trace.observations())
      paths.insert(join_path(seen.folder, seen.path));
    for (const std::string& path : paths) files.insert(real_path(root / path));
  }
  for (const fs::path& path : other_inputs_) files.insert(real_path(path));
  return files;
}

}  // namespace tilewright::app
