#include "app/cache/build_cache.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/cache/digest.hpp"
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

}  // namespace

BuildCache::BuildCache(Session& session) : session_(session), folder_(real_path(session.arguments().output)) {
  const Arguments& arguments = session.arguments();
  if (arguments.no_cache) return;
  // Two builds of one version may differ, so the program's own file stands for its version.
  compiler_ = stamp_of("/proc/self/exe");
  options_ = digest_options(arguments, session.palette_digest());
  Digester run;
  for (const std::string& input : arguments.inputs) run.add(from_output(real_path(input)));
  owner_ = run.add(arguments.root.empty() ? "" : from_output(real_path(arguments.root))).digest();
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
    records[alias] = fresh ? old->second : AssetRecord{options_, key.digest()};
  }
  return records;
}

void BuildCache::save(std::map<std::string, AssetRecord> assets, Staging& staging) {
  if (session_.arguments().no_cache) return;
  BuildRecord next{.run = {.key = run_key_, .warnings = session_.diagnostics().sorted()},
                   .assets = std::move(assets)};
  for (const auto& [root, workspace] : session_.workspaces())
    next.run.roots[from_output(root)] = workspace.trace.observations();
  for (auto& [alias, asset] : next.assets) {
    next.run.aliases.push_back(alias);
    asset.owners.insert(owner_);
  }
  std::map<std::string, std::string> leftovers;
  for (auto& [alias, old] : old_.assets) {
    old.owners.erase(owner_);
    const auto successor = next.assets.find(alias);
    if (successor == next.assets.end() && !old.owners.empty()) {
      next.assets[alias] = old;
      continue;
    }
    if (successor != next.assets.end()) successor->second.owners.merge(old.owners);
    // What other options made, such as an OBJ beside a GLB, was asked for and stays.
    if (old.options == options_) leftovers.merge(old.files);
  }
  for (const auto& [alias, asset] : next.assets) {
    for (const auto& [path, stamp] : asset.files) leftovers.erase(path);
  }
  for (const auto& [path, stamp] : leftovers) {
    if (stamp_of(folder_ / path) == stamp) staging.remove(folder_, path);
  }
  staging.write(scratch() / kRecordFile, next.bytes());
}

}  // namespace tilewright::app
