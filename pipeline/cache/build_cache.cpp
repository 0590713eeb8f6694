#include "pipeline/cache/build_cache.hpp"

#include <algorithm>

#include "pipeline/cache/keys.hpp"
#include "pipeline/output/digest.hpp"
#include "runtime/parallel.hpp"
#include "runtime/platform.hpp"

namespace tilewright {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kRecordFile = "record";

template <class Visit>
void for_each_file(const CachedAsset& asset, const Visit& visit) {
  for (const auto& [path, receipt] : asset.made.files) visit(path, receipt);
  for (const auto& [formats, files] : asset.other_formats) {
    for (const auto& [path, receipt] : files) visit(path, receipt);
  }
}

/// What was made in other formats was asked for, and stays.
void inherit(CachedAsset& asset, CachedAsset old) {
  asset.owners = std::move(old.owners);
  asset.other_formats = std::move(old.other_formats);
  asset.other_formats[old.formats] = std::move(old.made.files);
  asset.other_formats.erase(asset.formats);
  for (auto& [formats, files] : asset.other_formats)
    std::erase_if(files, [&asset](const auto& file) { return asset.made.files.contains(file.first); });
}

}  // namespace

BuildCache::BuildCache(Sources& sources, const fs::path& output, const BuildOptions& options,
                       std::string_view signature)
    : sources_(sources), output_(output), folder_(real_path(output)), formats_(key_of_formats(options)) {
  // Two builds of one version may differ, so the program's own file stands for its version.
  settings_ = Digester().add(stamp_of(platform::program_path())).add(key_of(options)).digest();
  const SourceOptions& given = sources.options();
  if (!given.root.empty()) command_.root = locate(given.root);
  Digester run;
  for (const fs::path& input : given.inputs) run.add(command_.inputs.emplace_back(locate(input)).from_output);
  owner_ = run.add(command_.root.from_output).digest();

  run.add(settings_).add_values(options.with_surfaces).add(signature);
  if (options.seeds) run.add_values((*options.seeds)[0], (*options.seeds)[1]);
  run.add(fs::current_path().string()).add(given.root.string()).add(given.part_of.string());
  for (const auto& [name, value] : given.overrides) run.add(name).add(value);
  for (const Sources::Found& found : sources.files()) run.add(found.file.string());
  run_key_ = run.digest();
  old_ = BuildRecord::load(scratch() / kRecordFile);
  Staging::sweep(scratch());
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
  if (run.key != run_key_ || sources_.failed()) return std::nullopt;
  std::atomic<bool> same = true;
  for (const auto& [root, observations] : run.roots) {
    const SourceReader reader =
        folder_reader((folder_ / root).lexically_normal(), sources_.options().root.empty());
    parallel_for(observations.size(), [&, &all = observations](std::size_t i) {
      if (same && !all[i].holds(reader)) same = false;
    });
  }
  parallel_for(run.aliases.size(), [&](std::size_t i) {
    const auto asset = old_.assets.find(run.aliases[i]);
    if (same && (asset == old_.assets.end() || !asset->second.is_intact(folder_))) same = false;
  });
  if (!same) return std::nullopt;
  for (const Diagnostic& warning : run.warnings) sources_.report(warning);
  for (const auto& [root, observations] : run.roots)
    sources_.adopt((folder_ / root).lexically_normal(), observations);
  return run.aliases.size();
}

AssetRecords BuildCache::up_to_date(const PlannedBuild& plan) {
  std::vector<std::string> own_keys;
  own_keys.reserve(plan.compiled.size());
  for (const CompiledAsset& compiled : plan.compiled)
    own_keys.push_back(key_of(compiled, sources_.workspace_of(compiled).trace));
  AssetRecords records;
  for (std::size_t i = 0; i < plan.compiled.size(); ++i) {
    const std::string& alias = plan.compiled[i].asset.alias;
    Digester key;
    key.add(settings_).add(own_keys[i]);
    for (const std::size_t surface : plan.compiled[i].surfaces) key.add(own_keys[surface]);
    keys_[alias] = key.digest();
    const auto old = old_.assets.find(alias);
    if (plan.assets[i].is_wanted && old != old_.assets.end() && old->second.key == keys_[alias] &&
        old->second.is_intact(folder_))
      records[alias] = old->second.made;
  }
  return records;
}

AssetRecords BuildCache::earlier_bakes() const {
  AssetRecords records;
  for (const auto& [alias, asset] : old_.assets) {
    if (!asset.made.light_key.empty() && asset.is_intact(folder_)) records[alias] = asset.made;
  }
  return records;
}

void BuildCache::save(AssetRecords made, Staging& staging) {
  BuildRecord next{.run = {.key = run_key_, .warnings = sources_.diagnostics().sorted()}};
  for (const auto& [root, workspace] : sources_.workspaces())
    next.run.roots[locate(root).from_output] = workspace.trace.observations();
  for (auto& [alias, record] : made) {
    next.assets[alias] = {formats_, keys_.at(alias), std::move(record)};
    next.run.aliases.push_back(alias);
  }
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

  for (const auto& [path, receipt] : earlier) staging.made_earlier(output_ / path, receipt);
  for (const auto& [alias, asset] : next.assets)
    for_each_file(asset, [&](const std::string& path, const Receipt&) { earlier.erase(path); });
  for (const auto& [path, receipt] : earlier) staging.remove(output_, path, receipt);
  staging.write(scratch() / kRecordFile, next.bytes(), Name::Given);
}

}  // namespace tilewright
