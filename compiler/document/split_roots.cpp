#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "compiler/document/check.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

std::vector<std::string_view> root_kinds() {
  std::vector<std::string_view> kinds;
  for (const schema::BlockSpec* spec : schema::roots()) kinds.push_back(spec->word());
  return kinds;
}

}  // namespace

Span unwritten(std::string_view word) {
  static const Source kWords("<implied>", "Library Value source 0.5");
  return Span::of(kWords, kWords.text().substr(kWords.text().find(word), word.size()));
}

const schema::BlockSpec* root_spec(std::string_view kind) {
  const auto found = std::ranges::find_if(schema::roots(),
                                          [kind](const auto* spec) { return same_word(spec->word(), kind); });
  return found == schema::roots().end() ? nullptr : *found;
}

std::vector<syntax::Block> split_roots(syntax::Block file, Diagnostics& diagnostics) {
  if (!file.blocks.empty() && same_word(file.blocks[0].kind.text(), word_for(BlockKind::Function))) {
    const Span kind = unwritten(word_for(BlockKind::Library));
    file.blocks.insert(file.blocks.begin(), {.kind = kind, .name = {kind.source, kind.end, kind.end}});
  }
  const std::string wanted = fmt::format("a recipe starts with one of {}", fmt::join(root_kinds(), ", "));
  for (const syntax::Field& field : file.fields) {
    diagnostics.report(file.blocks.empty() ? Code::Root : Code::Syntax, field.key,
                       "a field must be indented under a block");
  }
  for (const Span row : file.rows)
    diagnostics.report(Code::Syntax, row, "a row must be indented under a Grid");
  if (file.blocks.empty() && file.fields.empty() && !file.damaged)
    diagnostics.report(Code::Root, file.kind, "the file is empty; " + wanted);

  std::vector<syntax::Block> roots;
  std::set<std::string> ids;
  const schema::BlockSpec* first = nullptr;
  bool skipping = false;
  for (syntax::Block& block : file.blocks) {
    const std::string_view kind = block.kind.text();
    const schema::BlockSpec* spec = root_spec(kind);
    if (first != nullptr && spec == nullptr) {
      if (!skipping) roots.back().blocks.push_back(std::move(block));
      continue;
    }
    const bool follows_bad_root = std::exchange(skipping, true);
    if (spec == nullptr) {
      if (!follows_bad_root && !file.damaged)
        diagnostics.report(Code::Root, block.kind, wanted + did_you_mean(kind, root_kinds()));
    } else if (first != nullptr && (spec != first || spec->names == schema::Namespace::None)) {
      diagnostics.report(
          Code::Root, block.kind,
          fmt::format("this {} cannot share a file with the {} above", spec->word(), first->word()));
    } else if (!ids.insert(lower_case(block.name.text())).second) {
      diagnostics.report(Code::Duplicate, block.name,
                         fmt::format("the file already has a {} '{}'", spec->word(), block.name.text()));
    } else {
      first = spec;
      skipping = false;
      block.damaged = block.damaged || file.damaged || !file.fields.empty();
      roots.push_back(std::move(block));
    }
  }
  return roots;
}

}  // namespace tilewright
