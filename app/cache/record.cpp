#include "app/cache/record.hpp"

#include <algorithm>

#include "app/output/digest.hpp"
#include "runtime/codec/bytes.hpp"

namespace tilewright::app {
namespace {

/// Part of the checksum, so that a record of another layout reads as damaged.
constexpr std::string_view kLayout = "tilewright build record 2";
constexpr std::size_t kChecksumBytes = 16;

auto members(Observation& o) { return std::tie(o.kind, o.folder, o.path, o.argument, o.answer); }
auto members(Diagnostic& d) {
  return std::tie(d.code, d.message, d.file, d.line, d.column, d.excerpt, d.mark_offset, d.mark_length,
                  d.one_line, d.path, d.node, d.port);
}
auto members(SurfaceMaps& m) {
  return std::tie(m.files, m.alpha, m.unfolded, m.roughness, m.metallic, m.has_orm);
}
auto members(Receipt& r) { return std::tie(r.stamp, r.digest); }
auto members(AssetRecord& a) {
  return std::tie(a.formats, a.key, a.files, a.maps, a.needs_baking, a.other_formats, a.owners);
}
auto members(Location& l) { return std::tie(l.from_output, l.absolute); }
auto members(CommandRecord& c) { return std::tie(c.root, c.inputs); }
auto members(RunRecord& r) { return std::tie(r.key, r.roots, r.aliases, r.warnings); }
auto members(BuildRecord& b) { return std::tie(b.run, b.assets, b.commands); }
template <class A, class B>
auto members(std::pair<A, B>& pair) {
  return std::tie(pair.first, pair.second);
}

template <class T>
struct ItemOf {
  using Type = typename T::value_type;
};
template <class K, class V>
struct ItemOf<std::map<K, V>> {
  using Type = std::pair<K, V>;
};

/// Moves out of `value`.
template <class T>
void put(Bytes& out, T& value) {
  if constexpr (std::is_scalar_v<T>) {
    out.put(value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    out.text(value);
  } else if constexpr (std::ranges::range<T>) {
    out.u32(value.size());
    for (auto& each : value) {
      typename ItemOf<T>::Type item = std::move(each);
      put(out, item);
    }
  } else {
    std::apply([&out](auto&... member) { (put(out, member), ...); }, members(value));
  }
}

std::string_view take(std::string_view& in, std::size_t count) {
  if (count > in.size()) throw Error("the record is cut short");
  const std::string_view taken = in.substr(0, count);
  in.remove_prefix(count);
  return taken;
}

template <class T>
T get(std::string_view& in) {
  T value{};
  if constexpr (std::is_same_v<T, bool>) {
    value = get<std::uint8_t>(in) != 0;
  } else if constexpr (std::is_scalar_v<T>) {
    take(in, sizeof value).copy(reinterpret_cast<char*>(&value), sizeof value);
  } else if constexpr (std::is_same_v<T, std::string>) {
    value = take(in, get<std::uint32_t>(in));
  } else if constexpr (std::ranges::range<T>) {
    for (auto count = get<std::uint32_t>(in); count > 0; --count)
      value.insert(value.end(), get<typename ItemOf<T>::Type>(in));
  } else {
    std::apply([&in](auto&... member) { ((member = get<std::remove_cvref_t<decltype(member)>>(in)), ...); },
               members(value));
  }
  return value;
}

std::string checksum_of(std::string_view body) {
  return Digester().add(kLayout).add(digest_of(body)).digest();
}

}  // namespace

bool AssetRecord::is_intact(const std::filesystem::path& folder) const {
  return std::ranges::all_of(
      files, [&](const auto& file) { return stamp_of(folder / file.first) == file.second.stamp; });
}

BuildRecord BuildRecord::load(const std::filesystem::path& file) try {
  const std::string bytes = read_file(file, std::size_t{1} << 30);
  std::string_view rest = bytes;
  const std::string_view checksum = take(rest, kChecksumBytes);
  return checksum == checksum_of(rest) ? from_body(rest) : BuildRecord{};
} catch (const Error&) {
  return {};
}

BuildRecord BuildRecord::from_body(std::string_view body) {
  auto record = get<BuildRecord>(body);
  // A build deletes files that are listed here, so none may lie outside the folder.
  const auto leads_out = [](const auto& file) {
    return file.first.starts_with('/') || ("/" + file.first).find("/../") != std::string::npos;
  };
  for (auto& [alias, asset] : record.assets) {
    for (auto& [formats, files] : asset.other_formats) std::erase_if(files, leads_out);
  }
  std::erase_if(record.assets,
                [&](const auto& asset) { return std::ranges::any_of(asset.second.files, leads_out); });
  return record;
}

std::string BuildRecord::bytes() const {
  Bytes body;
  BuildRecord spent = *this;
  put(body, spent);
  return checksum_of(body.data) + body.data;
}

}  // namespace tilewright::app
