// The record is MessagePack after a checksum.
#include "pipeline/cache/record.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace tilewright {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Observation, kind, folder, path, argument, answer)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Diagnostic, code, message, file, line, column, excerpt, mark_offset,
                                   mark_length, one_line, path, node, port)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SurfaceMaps, files, alpha, unfolded, roughness, metallic, has_orm)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Receipt, stamp, digest)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(AssetRecord, files, maps, needs_baking)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CachedAsset, formats, key, made, other_formats, owners)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Location, from_output, absolute)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CommandRecord, root, inputs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunRecord, key, roots, aliases, warnings)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BuildRecord, run, assets, commands)

namespace {

constexpr std::size_t kChecksumBytes = 16;

/// The layout's name is part of it, so that a record of another layout reads as damaged.
std::string checksum_of(std::string_view body) {
  return Digester().add("tilewright build record 3").add(digest_of(body)).digest();
}

/// A build deletes files that the record lists, so none may lie outside the folder.
bool leads_out(const Receipts::value_type& file) {
  return file.first.starts_with('/') || ("/" + file.first).find("/../") != std::string::npos;
}

}  // namespace

bool CachedAsset::is_intact(const std::filesystem::path& folder) const {
  return std::ranges::all_of(
      made.files, [&](const auto& file) { return stamp_of(folder / file.first) == file.second.stamp; });
}

BuildRecord BuildRecord::load(const std::filesystem::path& file) try {
  const std::string bytes = read_file(file, std::size_t{1} << 30);
  const std::string_view body = std::string_view(bytes).substr(std::min(kChecksumBytes, bytes.size()));
  if (!bytes.starts_with(checksum_of(body))) return {};
  auto record = nlohmann::json::from_msgpack(body).get<BuildRecord>();
  for (auto& [alias, asset] : record.assets) {
    for (auto& [formats, files] : asset.other_formats) std::erase_if(files, leads_out);
  }
  std::erase_if(record.assets,
                [](const auto& asset) { return std::ranges::any_of(asset.second.made.files, leads_out); });
  return record;
} catch (const Error&) {
  return {};
} catch (const nlohmann::json::exception&) {
  return {};
}

std::string BuildRecord::bytes() const {
  std::string body;
  nlohmann::json::to_msgpack(nlohmann::json(*this), body);
  return checksum_of(body) + body;
}

}  // namespace tilewright
