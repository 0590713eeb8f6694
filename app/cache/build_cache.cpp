#include "app/cache/build_cache.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/output/digest.hpp"
#include "runtime/parallel.hpp"

namespace tilewright::app {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kRecordFile = "record";

template <class T>
std::string text_of(const std::optional<T>& value) {
  return value ? fmt::format("{}", *value) : "none";
}

/// Every option that shapes an asset's files, but for `--set`, which shows in the asset's own values.
std::string digest_options(const Arguments& a, const std::string& palette) {
  Digester all;
  all.add(palette).add(text_of(a.seed)).add(text_of(a.tick));
  for (const std::string* word : {&a.place, &a.mesh, &a.target, &a.filter, &a.normal_green, &a.format})
    all.add(*word);
  return all
      .add(fmt::format("{} {} {} {} {} {} {}", a.scale, a.height, a.relief, a.chunk, a.agent_radius,
                       a.agent_height, a.agent_climb))
      .digest();
}

template <class Visit>
void for_each_file(const AssetRecord& asset, const Visit& visit) {
  for (const auto& [path, receipt] : asset.files) visit(path, receipt);
  for (const auto& [formats, files] : asset.other_formats) {
    for (const auto& [path, receipt] : files) visit(path, receipt);
  }
}

/// What was made in other formats was asked for, and stays.
void inherit(AssetRecord& asset, AssetRecord old) {
  asset.owners = std::move(old.owners);
  asset.other_formats = std::move(old.other_formats);
  asset.other_formats[old.formats] = std::move(old.files);
  asset.other_formats.erase(asset.formats);
  for (auto& [formats, files] : asset.other_formats)
    std::erase_if(files, [&asset](const auto& file) { return asset.files.contains(file.first); });
}

}  // namespace

BuildCache::BuildCache(Session& session) : session_(session), folder_(real_path(session.arguments().output)) {
  const Arguments& arguments = session.arguments();
  if (arguments.no_cache) return;
  // Two builds of one version may differ, so the program's own file stands for its version.
  compiler_ = stamp_of("/proc/self/exe");
  options_ = digest_options(arguments, session.palette_digest());
  formats_ = Digester()
                 .add(arguments.mesh)
                 .add(arguments.format)
                 .add(arguments.target)
                 .add(arguments.normal_green)
                 .digest();
  if (!arguments.root.empty()) command_.root = locate(arguments.root);
  Digester run;
  for (const std::string& input : arguments.inputs)
    run.add(command_.inputs.emplace_back(locate(input)).from_output);
  owner_ = run.add(command_.root.from_output).digest();
  for (const GivenOption& option : arguments.given) run.add(option.name);
  run.add(compiler_)
      .add(options_)
      .add(fs::current_path().string())
      .add(arguments.root)
      .add(arguments.part_of);
  for (const std::string& setting : arguments.overrides) run.add(setting);
  for (const Session::Found& found : session.sources()) run.add(found.file.string());
  run_key_ = run.digest();
  old_ = BuildRecord::load(scratch() / kRecordFile);
  Staging::sweep(scratch());
}

fs::path BuildCache::scratch() const {
  return session_.arguments().no_cache ? "" : fs::path(session_.arguments().output) / kCacheFolder;
}

std::string BuildCache::from_output(const fs::path& path) const {
  return (path / "").lexically_normal().lexically_relative(folder_).generic_string();
}

Location BuildCache::locate(const fs::path& path) const {
  const fs::path real = (real_path(path) / "").lexically_normal().parent_path();
  return {real.lexically_relative(folder_).generic_string(), digest_of(real.string())};
}

/// Whether this build is that one again: it has each of its inputs, but for sources that were renamed or
/// deleted.
bool BuildCache::supersedes(const CommandRecord& earlier) const {
  std::set<std::string> names;
  std::set<fs::path> folders;
  for (const Location& input : command_.inputs) {
    names.insert({input.from_output, input.absolute});
    folders.insert(fs::path(input.from_output).parent_path());
  }
  return earlier.root.is(command_.root) && std::ranges::all_of(earlier.inputs, [&](const Location& input) {
           const fs::path path = input.from_output;
           return names.contains(input.from_output) || names.contains(input.absolute) ||
                  (Project::is_source(input.from_output) && folders.contains(path.parent_path()) &&
                   !fs::exists((folder_ / path).lexically_normal()));
         });
}

std::optional<std::size_t> BuildCache::replay_run() {
  const RunRecord& run = old_.run;
  if (run_key_.empty() || run.key != run_key_ || session_.failed()) return std::nullopt;
  std::atomic<bool> same = true;
  for (const auto& [root, observations] : run.roots) {
    const SourceReader reader =
        folder_reader((folder_ / root).lexically_normal(), session_.arguments().root.empty());
    parallel_for(observations.size(), [&, &all = observations](std::size_t i) {
      if (same && !all[i].holds(reader)) same = false;
    });
  }
  parallel_for(run.aliases.size(), [&](std::size_t i) {
    const auto asset = old_.assets.find(run.aliases[i]);
    if (same && (asset == old_.assets.end() || !asset->second.is_intact(folder_))) same = false;
  });
  if (!same) return std::nullopt;
  for (const Diagnostic& warning : run.warnings) session_.report(warning);
  for (const auto& [root, observations] : run.roots)
    session_.adopt((folder_ / root).lexically_normal(), observations);
  return run.aliases.size();
}

std::string BuildCache::key_of(const Work& work) const {
  Workspace& workspace = *work.input.workspace;
  const Asset& asset = work.asset();
  Digester key;
  key.add(compiler_)
      .add(options_)
      .add(asset.alias)
      .add(asset.document->assets_folder)
      .add(asset.document->path_in_assets);
  for (const Parameter& parameter : asset.values) key.add(parameter.name).add(parameter.value_text());
  for (const std::string& path : work.compilation.dependencies) {
    // Every file that shapes the result has been read by now.
    key.add(path).add(workspace.trace.content_of(path).value_or("unread"));
  }
  return key.digest();
}

std::map<std::string, AssetRecord> BuildCache::plan(const std::deque<Work>& list) {
  std::map<std::string, std::string> keys;
  for (const Work& work : list) keys[work.asset().alias] = key_of(work);
  std::map<std::string, AssetRecord> records;
  for (const Work& work : list) {
    const std::string& alias = work.asset().alias;
    Digester key;
    key.add(keys.at(alias));
    for (const Asset& surface : work.blueprint ? work.blueprint->surfaces() : std::vector<Asset>())
      key.add(keys.at(surface.alias));
    const auto old = old_.assets.find(alias);
    const bool fresh =
        old != old_.assets.end() && old->second.key == key.digest() && old->second.is_intact(folder_);
    records[alias] = fresh ? old->second : AssetRecord{formats_, key.digest()};
  }
  return records;
}

void BuildCache::save(std::map<std::string, AssetRecord> assets, Staging& staging) {
  if (session_.arguments().no_cache) return;
  BuildRecord next{.run = {.key = run_key_, .warnings = session_.diagnostics().sorted()},
                   .assets = std::move(assets)};
  for (const auto& [root, workspace] : session_.workspaces())
    next.run.roots[from_output(root)] = workspace.trace.observations();
  for (const auto& [alias, asset] : next.assets) next.run.aliases.push_back(alias);
  next.commands = std::move(old_.commands);
  std::erase_if(next.commands, [this](const auto& command) {
    return command.first == owner_ || supersedes(command.second);
  });
  Receipts earlier;
  for (auto& [alias, old] : old_.assets) {
    std::erase_if(old.owners, [&](const std::string& owner) { return !next.commands.contains(owner); });
    for_each_file(old,
                  [&](const std::string& path, const Receipt& receipt) { earlier.emplace(path, receipt); });
    if (const auto successor = next.assets.find(alias); successor != next.assets.end()) {
      inherit(successor->second, std::move(old));
    } else if (!old.owners.empty()) {
      next.assets[alias] = std::move(old);
    }
  }
  next.commands[owner_] = command_;
  for (const std::string& alias : next.run.aliases) next.assets[alias].owners.insert(owner_);
  const fs::path output = session_.arguments().output;
  for (const auto& [path, receipt] : earlier) staging.made_earlier(output / path, receipt);
  for (const auto& [alias, asset] : next.assets)
    for_each_file(asset, [&](const std::string& path, const Receipt&) { earlier.erase(path); });
  for (const auto& [path, receipt] : earlier) staging.remove(output, path, receipt);
  staging.write(scratch() / kRecordFile, next.bytes(), Name::Given);
}

}  // namespace tilewright::app
