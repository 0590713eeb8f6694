#include "compiler/world/named_assets.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <algorithm>

#include "compiler/document/block.hpp"
#include "compiler/project/configure.hpp"

namespace tilewright {
namespace {

std::string spelt_out(std::string text, std::span<const Override> settings) {
  for (const Override& setting : settings) text += fmt::format("\n{}={}", setting.name, setting.text);
  return text;
}

/// Eight hexadecimal digits of FNV-1a.
std::string suffix_for(std::string_view values) {
  std::uint64_t hash = 0xcbf29ce484222325;
  for (const char letter : values) hash = (hash ^ static_cast<std::uint8_t>(letter)) * 0x100000001b3;
  return fmt::format("_{:08x}", static_cast<std::uint32_t>(hash ^ (hash >> 32U)));
}

/// Those of a used Tile's values that were set, and that a Material inside it reads.
std::string values_read_by(const Asset& material, const Asset& tile) {
  std::string text;
  for (const Parameter& value : tile.values) {
    const auto is_read = [&](const Use& use) {
      return use.target->is(BlockKind::Parameter) && use.target->name == value.name;
    };
    if (value != *find_parameter(tile.parameters, value.name) &&
        std::ranges::any_of(material.root()->uses, is_read))
      text += fmt::format("{}={}\n", value.name, value.value_text());
  }
  return text;
}

}  // namespace

std::size_t NamedAssets::number_of(Asset surface) {
  const auto [entry, added] = by_id_.try_emplace(surface.id(), surfaces_.size());
  if (added) surfaces_.push_back(std::move(surface));
  return entry->second;
}

std::optional<std::size_t> NamedAssets::surface(const Asset& tile, bool is_used, const std::string& alias,
                                                Span where, Report& report) {
  if (std::optional<Asset> inner = inner_material(tile, alias)) {
    if (const std::string values = is_used ? values_read_by(*inner, tile) : ""; !values.empty()) {
      inner->alias += suffix_for(values);
      inner->is_only_worn = true;
    }
    return number_of(std::move(*inner));
  }
  const Request request{nullptr, 0, alias};
  if (const auto known = by_request_.find(request); known != by_request_.end()) return known->second;
  std::optional<Asset> asset = project_.resolve(alias, where, Wanted::Surface, report);
  if (!asset) return std::nullopt;
  return by_request_[request] = number_of(std::move(*asset));
}

std::size_t NamedAssets::with_settings(std::size_t surface, std::span<const Override> settings, Span where,
                                       Report& report) {
  const Request request{where.source, where.begin, spelt_out(std::to_string(surface), settings)};
  if (const auto known = by_request_.find(request); known != by_request_.end()) return known->second;
  if (sets_ >= kMostSets) {
    report.diagnostics.report(Code::Limit, where,
                              "the surfaces have more than 256 different Sets, and each would be baked");
    return surface;
  }
  Diagnostics problems;
  Asset asset = configured(surfaces_[surface], settings, problems);
  report.diagnostics.add(problems);
  if (problems.has_errors()) return surface;
  if (asset.values == surfaces_[surface].values) return by_request_[request] = surface;
  asset.alias += suffix_for(fmt::format("{}", fmt::join(asset.id().values, "\n")));
  asset.is_only_worn = true;
  const std::size_t before = surfaces_.size();
  const std::size_t number = by_request_[request] = number_of(std::move(asset));
  sets_ += surfaces_.size() - before;
  return number;
}

std::optional<Asset> NamedAssets::tile(const std::string& alias, Span where,
                                       std::span<const Override> settings, Report& report) {
  constexpr std::size_t kMostKept = 1024;
  const Request request{where.source, where.begin, spelt_out(alias, settings)};
  if (const auto known = tiles_.find(request); known != tiles_.end()) return known->second;
  std::optional<Asset> asset = project_.resolve(alias, where, Wanted::Tile, report);
  if (!asset) return std::nullopt;
  Diagnostics problems;
  asset = configured(std::move(*asset), settings, problems);
  report.diagnostics.add(problems);
  if (problems.has_errors()) return std::nullopt;
  if (tiles_.size() >= kMostKept) tiles_.clear();
  return tiles_[request] = std::move(*asset);
}

}  // namespace tilewright
