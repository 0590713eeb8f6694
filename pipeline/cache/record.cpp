// The record is MessagePack after a checksum.
#include "pipeline/cache/record.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace tilewright {

// A record has thousands of these types. As arrays, with no member names, they are read much sooner.
// NOLINTBEGIN(bugprone-macro-parentheses): `Type` is a type.
#define TILEWRIGHT_STORE_AS_ARRAY(Type, ...)                                                                 \
  void to_json(nlohmann::json& json, const Type& value) {                                                    \
    json =                                                                                                   \
        std::apply([](const auto&... member) { return nlohmann::json::array({nlohmann::json(member)...}); }, \
                   std::tie(__VA_ARGS__));                                                                   \
  }                                                                                                          \
  void from_json(const nlohmann::json& json, Type& value) {                                                  \
    std::size_t next = 0;                                                                                    \
    std::apply([&](auto&... member) { (json.at(next++).get_to(member), ...); }, std::tie(__VA_ARGS__));      \
  }

// NOLINTEND(bugprone-macro-parentheses)
TILEWRIGHT_STORE_AS_ARRAY(Observation, value.kind, value.folder, value.path, value.argument, value.answer)
TILEWRIGHT_STORE_AS_ARRAY(SurfaceMaps, value.files, value.alpha, value.unfolded, value.roughness,
                          value.metallic, value.has_orm)
TILEWRIGHT_STORE_AS_ARRAY(Receipt, value.stamp, value.digest)
TILEWRIGHT_STORE_AS_ARRAY(AssetRecord, value.files, value.maps, value.needs_baking, value.light_key)
TILEWRIGHT_STORE_AS_ARRAY(CachedAsset, value.formats, value.key, value.made, value.other_formats,
                          value.owners)
#undef TILEWRIGHT_STORE_AS_ARRAY
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Diagnostic, code, message, file, line, column, excerpt, mark_offset,
                                   mark_length, one_line, path, node, port)

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Location, from_output, absolute)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CommandRecord, root, inputs)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunRecord, key, roots, aliases, warnings)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BuildRecord, run, assets, commands)

namespace {

constexpr std::size_t kChecksumBytes = 16;

/// The layout's name is part of it, so that a record of another layout reads as damaged.
std::string checksum_of(std::string_view body) {
  return Digester().add("tilewright build record 5").add(digest_of(body)).digest();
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
