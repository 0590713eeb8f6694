#include "compiler/editing/defaults.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/document/block.hpp"
#include "compiler/editing/outline.hpp"
#include "compiler/formats/graph.hpp"
#include "grammar/text.hpp"

namespace tilewright::editing {
namespace {

/// Requires: the object has a member.
Edit set_member(const json::Value& object, std::string_view key, std::string value) {
  const auto found = std::ranges::find(object.items, key, &json::Value::key);
  if (found != object.items.end()) return {found->span, std::move(value)};
  const Span first = object.items.front().span;
  return insertion(*first.source, first.end, fmt::format(", \"{}\": {}", key, value));
}

Edit set_recipe_default(const syntax::Block& root, const Parameter& parameter) {
  const std::string value =
      parameter.kind == ParameterKind::Name ? json::quoted(parameter.text) : parameter.value_text();
  for (const syntax::Block& block : root.blocks) {
    if (block.kind.source == root.kind.source && same_word(block.kind.text(), "Parameter") &&
        same_word(block.name.text(), parameter.name))
      return set_field(block, "default", value);
  }
  Span last_field = root.kind;
  for (const syntax::Field& field : root.fields) {
    if (field.key.source == root.kind.source && field.whole_value.end > last_field.end)
      last_field = field.whole_value;
  }
  const std::string indentation = indentation_inside(root);
  return line_below(last_field, fmt::format("{}Parameter {}\n{}default = {}", indentation, parameter.name,
                                            one_level_deeper(indentation), value));
}

Edit set_graph_default(const json::Value& graph, std::size_t index, const Parameter& parameter) {
  const json::Value& list = *std::ranges::find(graph.items, "parameters", &json::Value::key);
  return set_member(list.items.at(index), "default",
                    parameter.is_numeric() ? parameter.value_text() : json::quoted(parameter.text));
}

Edit set_recipe_seed(const Block& root, std::uint32_t variant) {
  constexpr std::uint64_t kExactInFloat = 1U << 24U;
  const std::uint64_t before = root.get(key::kSeed);
  const std::uint64_t after = before ^ variant;
  // A seed that is worked out from parameters goes on following them.
  const syntax::Field* written = own_field(*root.syntax, "seed");
  if (written != nullptr && written->value.kind != syntax::Expr::Kind::Number &&
      std::max(before, after) < kExactInFloat) {
    return insertion(
        *written->key.source, written->whole_value.end,
        after > before ? fmt::format(" + {}", after - before) : fmt::format(" - {}", before - after));
  }
  return set_field(*root.syntax, "seed", std::to_string(after));
}

}  // namespace

std::vector<Edit> edits_for_values(const Asset& asset) {
  std::vector<Edit> edits;
  for (std::size_t i = 0; i < asset.values.size(); ++i) {
    const Parameter& value = asset.values[i];
    if (value == asset.parameters.at(i)) continue;
    edits.push_back(asset.root() ? set_recipe_default(*asset.root()->syntax, value)
                                 : set_graph_default(*asset.document->json, i, value));
  }
  return edits;
}

std::vector<Edit> edits_for_seed(const Asset& asset, std::uint32_t variant) {
  if (asset.graph())
    return {set_member(*asset.document->json, "seed", std::to_string(asset.graph()->seed ^ variant))};
  if (asset.kind() != AssetKind::Tile && asset.kind() != AssetKind::Material) return {};
  std::vector<Edit> edits{set_recipe_seed(*asset.root(), variant)};
  for (const Block* material : asset.root()->all(BlockKind::Material)) {
    if (material->span.source == &asset.document->source)
      edits.push_back(set_recipe_seed(*material, variant));
  }
  return edits;
}

}  // namespace tilewright::editing
