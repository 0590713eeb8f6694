#include "compiler/document/block.hpp"
#include "compiler/project/project.hpp"
#include "grammar/json/json.hpp"

namespace tilewright {
namespace {

struct KindOf {
  AssetKind operator()(const std::shared_ptr<const Block>& root) const {
    if (root->is(BlockKind::Material)) return AssetKind::Material;
    if (root->is(BlockKind::Sdf)) return AssetKind::Sdf;
    return root->is(BlockKind::Map) ? AssetKind::Map : AssetKind::Tile;
  }
  AssetKind operator()(const std::shared_ptr<const Stack>& /*stack*/) const { return AssetKind::Texture; }
  AssetKind operator()(const std::shared_ptr<const TerrainMap>& /*map*/) const {
    return AssetKind::TerrainMap;
  }
  AssetKind operator()(const std::shared_ptr<const Graph>& /*graph*/) const { return AssetKind::Graph; }
};

}  // namespace

std::string_view name_of(AssetKind kind) {
  constexpr std::array kNames{"Tile", "Material", "Sdf", "Map", "Texture", "TerrainMap", "Graph"};
  return kNames.at(static_cast<std::size_t>(kind));
}

AssetKind Asset::kind() const { return std::visit(KindOf{}, definition); }

AssetId Asset::id() const {
  AssetId id{alias, {}};
  for (const Parameter& parameter : values) id.values.push_back(parameter.value_text());
  return id;
}

Document::Document(std::string file_path, std::string label, std::string text)
    : path(std::move(file_path)), source(std::move(label), std::move(text)) {}

Document::~Document() = default;

}  // namespace tilewright
