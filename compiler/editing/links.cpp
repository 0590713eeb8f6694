#include "compiler/editing/links.hpp"

#include <algorithm>

#include "compiler/document/block.hpp"
#include "compiler/editing/outline.hpp"
#include "compiler/formats/graph.hpp"
#include "compiler/project/configure.hpp"
#include "grammar/path.hpp"
#include "grammar/text.hpp"

namespace tilewright::editing {
namespace {

using schema::FieldType;

Span unquoted(Span span) {
  return span.text().starts_with('"') ? Span{span.source, span.begin + 1, span.end - 1} : span;
}

const json::Value* member(const json::Value& object, std::string_view key) {
  const auto found = std::ranges::find(object.items, key, &json::Value::key);
  return found == object.items.end() ? nullptr : &*found;
}

class Linker {
 public:
  explicit Linker(Project& project) : project_(project) {}

  std::vector<Link> run(const Document& document) && {
    if (document.library)
      add_block({.document = &document, .definition = document.library}, *document.library);
    for (const Asset& asset : document.assets) {
      if (asset.root()) add_block(asset, *asset.root());
      const json::Value* nodes = asset.graph() ? member(*document.json, "nodes") : nullptr;
      if (nodes == nullptr) continue;
      for (const json::Value& node : nodes->items) add_node(document, node);
    }
    return std::move(links_);
  }

 private:
  void add_name(Span from, const Block& target, Link::Kind kind = Link::Kind::Name) {
    links_.push_back({kind, from, target.name_span(), &target});
  }

  void add_parameter(Span name, const Asset& owner) {
    if (!owner.root()) return;
    const auto found = owner.root()->names.find({schema::Namespace::Field, lower_case(name.text())});
    if (found != owner.root()->names.end() && found->second->is(BlockKind::Parameter))
      add_name(name, *found->second);
  }

  /// `spells_id` says that the text ends in the asset's id, and not in its file's name.
  void add_asset(Span from, const Asset& target, bool spells_id) {
    const Block* root = target.root();
    links_.push_back({Link::Kind::File, from, root != nullptr ? root->span : Span{&target.document->source},
                      root, target.document->path});
    if (!spells_id || root == nullptr || !lower_case(from.text()).ends_with(lower_case(root->name))) return;
    add_name({from.source, from.end - static_cast<std::uint32_t>(root->name.size()), from.end}, *root);
  }

  void add_aliases(const Asset& asset, const Block& block, const Field& list) {
    if (!list.spec->takes_list && list.term.target == nullptr) add_alias(asset, block, list);
    for (std::size_t i = 0; i < list.words.size(); ++i) {
      const Term& item = list.term.operands[i];
      if (list.spec->referent == schema::Referent::Library) {
        links_.push_back(
            {.kind = Link::Kind::File, .from = unquoted(item.span), .path = list.words[i] + ".recipe"});
      } else if (item.target == nullptr) {
        add_alias(asset, block, {.spec = list.spec, .span = item.span, .text = list.words[i]});
      }
    }
  }

  void add_alias(const Asset& asset, const Block& block, const Field& alias) {
    const std::optional<Asset> target = asset_named(project_, asset, alias.text);
    if (!target) return;
    const std::string& path = target->document->path;
    add_asset(unquoted(alias.span), *target,
              inner_material(asset, alias.text) || !same_word(alias.text, without_extension(path)));
    if (const Block* set = block.child(BlockKind::Set);
        set != nullptr && !alias.spec->name.starts_with("surface_")) {
      for (const Override& setting : set->settings) add_parameter(setting.name_span, *target);
    }
    if (alias.spec->name != key::tile::kExtends.name || !target->root()) return;
    for (const auto& [key, own] : block.names) {
      const auto inherited = target->root()->names.find(key);
      if (inherited != target->root()->names.end() && key.first != schema::Namespace::None &&
          own->span.source == block.span.source)
        add_name(own->name_span(), *inherited->second, Link::Kind::Override);
    }
  }

  void add_inputs(const Block& function) {
    const Field& inputs = function[key::function::kInputs];
    if (!inputs.given) return;
    const std::vector<Token> tokens =
        function.source != nullptr ? tokens_of(*function.source) : std::vector<Token>();
    for (const Term& item : inputs.term.operands) {
      const Span input = unquoted(item.span);
      links_.push_back({Link::Kind::Name, input, input, &function});
      for (const Token& token : tokens) {
        if (token.role == Token::Role::Name && same_word(token.span.text(), input.text()))
          links_.push_back({Link::Kind::Name, token.span, input, &function});
      }
    }
  }

  /// Its Rooms name Maps, and each other.
  void add_generate(const Asset& asset, const Block& generate) {
    const std::vector<const Block*> rooms = generate.all(BlockKind::Room);
    const auto add_room = [&](const Field& name) {
      for (const Block* room : rooms) {
        if (name.given && same_word(room->name, name.text) &&
            same_word(room->name, unquoted(name.span).text()))
          add_name(unquoted(name.span), *room);
      }
    };
    for (const Block* room : rooms) {
      add_room((*room)[key::generate::kFarthestFrom]);
      if (const Block* lock = room->child(BlockKind::Lock)) add_room((*lock)[key::lock::kKeyIn]);
      const Field& maps = (*room)[key::generate::kMaps];
      for (const Term& item : maps.term.operands)
        add_alias(asset, *room,
                  {.spec = maps.spec, .span = item.span, .text = std::string(unquoted(item.span).text())});
    }
  }

  void add_block(const Asset& asset, const Block& block) {
    if (block.is(BlockKind::Function)) add_inputs(block);
    if (block.is(BlockKind::Generate)) add_generate(asset, block);
    if (!block.name.empty()) add_name(block.name_span(), block);
    for (const Use& use : block.uses) add_name(use.name, *use.target);
    for (const Field& field : block.fields) {
      if (!field.given || field.is_choice) continue;
      if (field.spec->type == FieldType::Alias) add_aliases(asset, block, field);
      if (field.spec->type == FieldType::Path && scheme_of(field.text).empty())
        links_.push_back({.kind = Link::Kind::File, .from = unquoted(field.span), .path = field.text});
    }
    for (const auto& child : block.children) add_block(asset, *child);
  }

  /// A graph's node may name a source, as `file.recipe/id` for one of several, and set its parameters.
  void add_node(const Document& graph, const json::Value& node) {
    const json::Value* path = member(node, "path");
    if (path == nullptr || !path_problem(path->text).empty()) return;
    const auto [file, id] = split_node_path(path->text);
    Report ignored;
    const Document* document = project_.open(file, ignored, graph.assets_folder);
    if (document == nullptr) return;
    for (const Asset& asset : document->assets) {
      if (id && !(asset.root() && same_word(asset.root()->name, *id))) continue;
      add_asset(unquoted(path->span), asset, id.has_value());
      if (const json::Value* set = member(node, "set"); set != nullptr && set->kind == json::Kind::Object) {
        for (const json::Value& setting : set->items) add_parameter(unquoted(setting.key_span), asset);
      }
      return;
    }
  }

  Project& project_;
  std::vector<Link> links_;
};

}  // namespace

std::optional<Asset> asset_named(Project& project, const Asset& tile, std::string_view alias) {
  Report ignored;
  const std::optional<Asset> inner = inner_material(tile, alias);
  return inner ? inner : project.resolve(alias, {}, Wanted::Anything, ignored);
}

std::vector<Link> links_of(Project& project, const Document& document) {
  return Linker(project).run(document);
}

std::optional<Link> link_at(Project& project, const Document& document, std::uint32_t offset) {
  const auto rank = [](const Link& link) {
    return std::tuple(link.from.end - link.from.begin, link.kind != Link::Kind::Override, link.kind);
  };
  std::optional<Link> best;
  for (const Link& link : links_of(project, document)) {
    if (link.from.source == &document.source && touches(link.from, offset) &&
        (!best || rank(link) < rank(*best)))
      best = link;
  }
  return best;
}

}  // namespace tilewright::editing
