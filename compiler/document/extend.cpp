#include "compiler/document/extend.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

#include "compiler/document/check.hpp"
#include "compiler/document/read_field.hpp"
#include "grammar/path.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

using schema::BlockSpec;

const syntax::Field* field_of(const syntax::Block& block, std::string_view key) {
  const auto found = std::ranges::find_if(
      block.fields, [key](const syntax::Field& field) { return same_word(field.key.text(), key); });
  return found == block.fields.end() ? nullptr : &*found;
}

bool is_kind(const syntax::Block& block, std::string_view kind) { return same_word(block.kind.text(), kind); }

bool is_drawn_in_map(const syntax::Block& block) {
  return schema::match_choice("Grid Storey Room Place Marker", block.kind.text()).has_value();
}

/// One spelling for a key and its synonym.
std::string key_of(const syntax::Field& field, const BlockSpec& spec) {
  const schema::FieldSpec* known = spec.field(field.key.text());
  return lower_case(known != nullptr ? known->name : field.key.text());
}

/// Layers, Symbols and nameless Places are lists, so they have none. Every other block is one of its kind and
/// name.
std::string identity(const syntax::Block& block, const BlockSpec& parent) {
  const BlockSpec* spec = parent.child(block.kind.text());
  const auto is = [spec](BlockKind kind) { return spec->kind == AnyKind(kind); };
  if (spec == nullptr || is(BlockKind::Layer) || is(BlockKind::Symbol) ||
      (is(BlockKind::Place) && block.name.text().empty()))
    return "";
  if (spec->names == schema::Namespace::Local)
    return std::string(spec->word()) + " " + lower_case(block.name.text());
  return spec->names == schema::Namespace::None
             ? std::string(spec->word())
             : std::to_string(static_cast<int>(spec->names)) + lower_case(block.name.text());
}

void find_base_reads(const syntax::Expr& expr, std::map<std::string, Span>& names) {
  if (expr.kind == syntax::Expr::Kind::Member && same_word(expr.operands[0].text(), "Base"))
    names.try_emplace(lower_case(expr.operands[1].text()), expr.operands[1].span);
  for (const syntax::Expr& operand : expr.operands) find_base_reads(operand, names);
}

void find_base_reads(const syntax::Block& block, std::map<std::string, Span>& names) {
  for (const syntax::Field& field : block.fields) find_base_reads(field.value, names);
  for (const syntax::Block& child : block.blocks) find_base_reads(child, names);
}

/// A block whose value is a Tile's height.
syntax::Block height_of(const syntax::Block& tile) {
  const auto value_of = [](Span name, const syntax::Expr& source) {
    return syntax::Block{
        .kind = unwritten("Value"), .name = name, .fields = {{unwritten("source"), source, source.span}}};
  };
  for (const syntax::Block& block : tile.blocks) {
    const syntax::Field* height = field_of(block, "height");
    if (!is_kind(block, "Output") || height == nullptr) continue;
    syntax::Block value = value_of(height->key, height->value);
    if (const syntax::Field* space = field_of(block, "space")) value.fields.push_back(*space);
    return value;
  }
  for (const syntax::Block& block : std::views::reverse(tile.blocks)) {
    if (const syntax::Field* source = field_of(block, "source");
        source != nullptr && is_kind(block, "Colorize"))
      return value_of(source->key, source->value);
    if (schema::match_choice("Noise Pattern Height", block.kind.text())) return block;
  }
  return value_of(unwritten("source"), {.kind = syntax::Expr::Kind::Number, .span = unwritten("0.5")});
}

/// Keeps a copy of each block of the base that `own` reads as `Base.Name`, since it may be about to be
/// replaced.
void keep_inherited(syntax::Block& base, syntax::Block& own) {
  own.inherited = std::move(base.inherited);
  const auto is_called_base = [](const syntax::Block& block) {
    return is_kind(block, "Pattern") && same_word(block.name.text(), "Base");
  };
  if (std::ranges::any_of(base.blocks, is_called_base) || std::ranges::any_of(own.blocks, is_called_base))
    return;
  std::map<std::string, Span> names;
  find_base_reads(own, names);
  if (const auto height = names.extract("height"))
    own.inherited.emplace_back(height_of(base)).alias = height.mapped();
  for (const syntax::Block& block : base.blocks) {
    const auto read = names.find(lower_case(block.name.text()));
    if (read != names.end() &&
        schema::match_choice("Noise Pattern Value Height Image Color", block.kind.text()))
      own.inherited.emplace_back(block).alias = read->second;
  }
}

/// The base's fields still need the Functions that it uses.
void join_uses(const syntax::Block& base, syntax::Block& own) {
  const syntax::Field* inherited = field_of(base, "use");
  for (syntax::Field& field : own.fields) {
    if (inherited == nullptr || !same_word(field.key.text(), "use")) continue;
    syntax::Expr list{.kind = syntax::Expr::Kind::List, .span = field.value.span};
    for (const syntax::Expr* part : {&std::as_const(field.value), &inherited->value}) {
      const std::span items = part->items();
      list.operands.insert(list.operands.end(), items.begin(), items.end());
    }
    field.value = std::move(list);
  }
}

syntax::Block laid_over(syntax::Block base, syntax::Block own, const BlockSpec& spec) {
  own.damaged = own.damaged || base.damaged;
  if (spec.kind == AnyKind(BlockKind::Tile)) {
    keep_inherited(base, own);
    join_uses(base, own);
  }
  // A Set speaks to one Material, so it goes when a MaterialMap names another.
  if (field_of(own, "base") != nullptr)
    std::erase_if(base.blocks, [](const syntax::Block& block) { return is_kind(block, "Set"); });

  // A Map's cells are either drawn or generated, and the later way wins.
  const auto generates = [](const syntax::Block& block) { return is_kind(block, "Generate"); };
  if (spec.kind == AnyKind(BlockKind::Map) && std::ranges::any_of(own.blocks, generates)) {
    std::erase_if(base.blocks, is_drawn_in_map);
    std::erase_if(base.fields,
                  [](const syntax::Field& field) { return same_word(field.key.text(), "layout"); });
  } else if (spec.kind == AnyKind(BlockKind::Map) &&
             (field_of(own, "layout") != nullptr || std::ranges::any_of(own.blocks, is_drawn_in_map))) {
    std::erase_if(base.blocks, generates);
  }
  std::set<std::string> written;
  for (const syntax::Field& field : own.fields) written.insert(key_of(field, spec));
  for (syntax::Field& field : base.fields) {
    if (!written.contains(key_of(field, spec))) own.fields.push_back(std::move(field));
  }

  std::map<std::string, std::size_t> inherited;
  for (std::size_t i = 0; i < base.blocks.size(); ++i) inherited[identity(base.blocks[i], spec)] = i;
  inherited.erase("");
  for (syntax::Block& block : own.blocks) {
    const auto replaced = inherited.extract(identity(block, spec));
    if (!replaced) {
      base.blocks.push_back(std::move(block));
      continue;
    }
    syntax::Block& old = base.blocks[replaced.mapped()];
    const BlockSpec& inner = *spec.child(block.kind.text());
    const bool merges =
        block.name.text().empty() || (is_kind(block, "Parameter") && is_kind(old, "Parameter"));
    old = merges ? laid_over(std::move(old), std::move(block), inner) : std::move(block);
  }
  own.blocks = std::move(base.blocks);
  return own;
}

/// The `choices` of the Parameter called `name`.
std::vector<std::string> choices_of(const syntax::Block& tile, std::string_view name) {
  std::vector<std::string> words;
  for (const syntax::Block& block : tile.blocks) {
    const syntax::Field* choices = field_of(block, "choices");
    if (!is_kind(block, "Parameter") || !same_word(block.name.text(), name) || choices == nullptr) continue;
    for (const syntax::Expr& word : choices->value.items()) words.push_back(word.unquoted());
  }
  return words;
}

}  // namespace

Lineage::Lineage(syntax::Block tile, const Finder& find, Diagnostics& diagnostics) : own_(std::move(tile)) {
  if (const syntax::Field* extends = field_of(own_, "extends")) {
    const syntax::Expr& value = extends->value;
    if (value.kind == syntax::Expr::Kind::Setting) {
      parameter_ = lower_case(value.text().substr(1));
      for (const std::string& alias : choices_of(own_, parameter_)) {
        if (is_alias(alias)) bases_[lower_case(alias)] = find(alias, value.span);
      }
    } else if (const std::optional<std::string> alias = alias_in(value)) {
      bases_[lower_case(*alias)] = find(*alias, value.span);
    }
    varies_ = !parameter_.empty() || std::ranges::any_of(bases_, [](const auto& entry) {
      return entry.second.lineage && entry.second.lineage->varies();
    });
  }
  whole_ = join({}, diagnostics);
}

syntax::Block Lineage::whole(std::span<const Parameter> values, Diagnostics& diagnostics) const {
  Choices choices;
  for (const Parameter& parameter : values) choices[lower_case(parameter.name)] = parameter.text;
  return join(std::move(choices), diagnostics);
}

syntax::Block Lineage::join(Choices choices, Diagnostics& diagnostics) const {
  syntax::Block tile = own_;
  const syntax::Field* extends = field_of(own_, "extends");
  if (extends == nullptr) return tile;

  // The defaults of the Tiles that extend this one are already there, and win.
  for (const syntax::Block& block : own_.blocks) {
    if (const syntax::Field* value = field_of(block, "default");
        value != nullptr && is_kind(block, "Parameter"))
      choices.try_emplace(lower_case(block.name.text()), value->value.unquoted());
  }
  const auto base = parameter_.empty() ? bases_.begin() : bases_.find(lower_case(choices[parameter_]));
  if (base != bases_.end()) {
    diagnostics.add(base->second.diagnostics);
  } else if (!bases_.empty()) {
    diagnostics.report(
        Code::Unresolved, extends->value.span,
        fmt::format("'{}' is not one of the bases that this file offers", choices[parameter_]));
  }
  // The checker reports a value that is no alias. Without its base a Tile only seems to lack things.
  if (base == bases_.end() || !base->second.lineage) {
    tile.damaged = true;
    return tile;
  }
  const Lineage& parent = *base->second.lineage;
  return laid_over(parent.varies() ? parent.join(std::move(choices), diagnostics) : parent.whole(),
                   std::move(tile), *root_spec(own_.kind.text()));
}

}  // namespace tilewright
