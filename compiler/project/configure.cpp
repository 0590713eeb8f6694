#include "compiler/project/configure.hpp"

#include <algorithm>
#include <deque>

#include "compiler/document/check.hpp"
#include "compiler/document/extend.hpp"
#include "grammar/text.hpp"

namespace tilewright {

namespace {

/// `root`, which points into `owner`.
std::shared_ptr<const Block> keeping_alive(std::unique_ptr<Block> root, std::shared_ptr<const void> owner) {
  return {root.release(),
          [kept = std::move(owner)](const Block* block) { std::default_delete<const Block>()(block); }};
}

/// A Tile whose base a parameter chooses. Another base brings other parameters and defaults, so only the
/// values that were set carry over.
Asset rebased(Asset tile, std::span<const Override> overrides, Diagnostics& diagnostics) {
  std::vector<Parameter> set = tile.values;
  std::erase_if(set, [&](const Parameter& value) {
    return value == *find_parameter(tile.parameters, value.name) &&
           std::ranges::none_of(overrides, [&](const Override& o) { return same_word(o.name, value.name); });
  });
  const auto syntax = std::make_shared<const syntax::Block>(tile.document->lineage->whole(set, diagnostics));
  Diagnostics repeated;
  tile.parameters = check_root(*syntax, repeated, {}, nullptr, &tile.document->used)->parameters;
  tile.definition =
      keeping_alive(check_root(*syntax, diagnostics, set, nullptr, &tile.document->used), syntax);
  tile.values = tile.root()->parameters;
  return tile;
}

}  // namespace

Asset configured(Asset asset, std::span<const Override> overrides, Diagnostics& diagnostics) {
  if (overrides.empty()) return asset;
  asset.values = overridden(asset.values, overrides, diagnostics);
  if (!asset.root()) return asset;
  if ((asset.kind() == AssetKind::Tile || asset.kind() == AssetKind::Map) &&
      asset.document->lineage->varies())
    return rebased(std::move(asset), overrides, diagnostics);
  // The new tree refers to the Tile that encloses it, if one does, so it keeps the old one alive.
  const std::shared_ptr<const Block> old = asset.as<Block>();
  asset.definition =
      keeping_alive(check_root(*old->syntax, diagnostics, asset.values, old->outer, old->libraries), old);
  return asset;
}

Asset configured(Asset asset, const std::map<std::string, std::string>& overrides, Diagnostics& diagnostics) {
  std::deque<Source> lines;
  std::vector<Override> located;
  for (const auto& [name, text] : overrides) {
    const Source& line = lines.emplace_back("--set", std::string(name).append("=").append(text));
    const std::size_t equals = line.text().find('=');
    located.push_back({name, text, Span::of(line, line.text().substr(0, equals)),
                       Span::of(line, line.text().substr(equals + 1))});
  }
  return configured(std::move(asset), located, diagnostics);
}

std::optional<Asset> inner_material(const Asset& tile, std::string_view id) {
  if (tile.kind() != AssetKind::Tile) return std::nullopt;
  const auto found = tile.root()->names.find({schema::Namespace::Asset, lower_case(id)});
  if (found == tile.root()->names.end()) return std::nullopt;
  const Block* material = found->second;
  return Asset{.alias = tile.alias + "/" + material->name,
               .document = tile.document,
               .definition = std::shared_ptr<const Block>(tile.as<Block>(), material),
               .parameters = material->parameters,
               .values = material->parameters};
}

Asset variant_of(Asset tile, int index) {
  if (index > 0) tile.alias += "_v" + std::to_string(index);
  tile.variant = index;
  return tile;
}

}  // namespace tilewright
