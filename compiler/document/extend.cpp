#include <algorithm>

#include "compiler/document/check.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

void merge_fields(std::vector<syntax::Field>& own, const std::vector<syntax::Field>& inherited) {
  const std::vector<syntax::Field> written = own;
  for (const syntax::Field& field : inherited) {
    if (std::ranges::none_of(
            written, [&](const syntax::Field& f) { return same_word(f.key.text(), field.key.text()); }))
      own.push_back(field);
  }
}

/// Layers are a list, so they add up. Every other block is one of its kind and name.
std::string identity(const syntax::Block& block) {
  const schema::BlockSpec* spec = schema::tile().child(block.kind.text());
  if (spec == nullptr || spec->kind == "Layer") return "";
  return spec->names == schema::Namespace::None
             ? std::string(spec->kind)
             : std::to_string(static_cast<int>(spec->names)) + lower_case(block.name.text());
}

}  // namespace

syntax::Block extend(const syntax::Block& base, syntax::Block tile) {
  tile.damaged = tile.damaged || base.damaged;
  merge_fields(tile.fields, base.fields);
  std::vector<syntax::Block> blocks = base.blocks;
  std::map<std::string, std::size_t> inherited;
  for (std::size_t i = 0; i < blocks.size(); ++i) inherited[identity(blocks[i])] = i;
  inherited.erase("");
  for (syntax::Block& block : tile.blocks) {
    const auto replaced = inherited.extract(identity(block));
    if (!replaced) {
      blocks.push_back(std::move(block));
      continue;
    }
    syntax::Block& old = blocks[replaced.mapped()];
    if (block.name.text().empty() || same_word(block.kind.text(), "Parameter"))
      merge_fields(block.fields, old.fields);
    old = std::move(block);
  }
  tile.blocks = std::move(blocks);
  return tile;
}

}  // namespace tilewright
