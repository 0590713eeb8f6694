#include "compiler/document/block.hpp"

#include <algorithm>
#include <set>
#include <stdexcept>

#include "compiler/document/read_field.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

const Field* written(const Block& block, std::string_view key) {
  const auto found =
      std::ranges::find(block.fields, key, [](const Field& field) { return field.spec->name; });
  return found == block.fields.end() ? nullptr : &*found;
}

}  // namespace

bool Term::same_as(const Term& other) const {
  const auto parts = [](const Term& t) {
    return std::tie(t.kind, t.op, t.colour, t.number, t.integer, t.target, t.channel, t.function);
  };
  return parts(*this) == parts(other) && std::ranges::equal(operands, other.operands, &Term::same_as);
}

int depth_of(const Term& term) {
  int deepest = 0;
  for (const Term& operand : term.operands) deepest = std::max(deepest, depth_of(operand));
  return deepest + 1 + (term.body != nullptr ? term.body->depth : 0);
}

const Field& Block::operator[](schema::AnyKey key) const {
  const Field* field = written(*this, key.name);
  const schema::FieldSpec* declared = field != nullptr ? field->spec : spec->field(key.name);
  if (declared == nullptr || declared->type != key.type ||
      (key.type == schema::FieldType::Choice && declared->choices != key.choices))
    throw std::logic_error(std::string(spec->word()) + " has no such field as " + std::string(key.name));
  return field != nullptr && field->given ? *field : default_of(*declared);
}

bool Block::mentions(schema::AnyKey key) const { return written(*this, key.name) != nullptr; }

Span Block::where(schema::AnyKey key) const {
  const Field* field = written(*this, key.name);
  return field != nullptr ? field->span : span;
}

std::vector<const Block*> layers_of(const Block& tile) {
  const Block* map = tile.child(BlockKind::MaterialMap);
  std::vector<const Block*> layers =
      map != nullptr ? map->all(BlockKind::Layer) : std::vector<const Block*>();
  std::ranges::copy(tile.all(BlockKind::Layer), std::back_inserter(layers));
  return layers;
}

bool has_own_shape(const Block& sdf) {
  return std::ranges::any_of(sdf.children, [](const auto& child) {
    return child->is(BlockKind::Shape) || std::holds_alternative<ShapeKind>(child->spec->kind);
  });
}

Term shown_shape(const Block& sdf) {
  if (!sdf.children.empty() && std::holds_alternative<ShapeKind>(sdf.children[0]->spec->kind))
    return {.target = &sdf, .span = sdf.span};
  if (const Block* output = sdf.child(BlockKind::Output)) return (*output)[key::output::kCoverage].term;
  const std::vector<const Block*> shapes = sdf.all(BlockKind::Shape);
  return {.target = shapes.empty() ? nullptr : shapes.back(), .span = sdf.span};
}

const Block* own_sdf(const Block& root, std::string_view name) {
  const auto found = root.names.find({schema::Namespace::Field, lower_case(name)});
  const bool is_sdf = found != root.names.end() && found->second->is(BlockKind::SdfField);
  return is_sdf && has_own_shape(*found->second) ? found->second : nullptr;
}

bool has_coating_height(const Block& tile) {
  std::vector<const Block*> blocks;
  std::vector<const Term*> terms;
  std::set<const void*> seen;
  if (const Block* output = tile.child(BlockKind::Output)) blocks.push_back(output);
  while (!blocks.empty() || !terms.empty()) {
    if (terms.empty()) {
      const Block& block = *blocks.back();
      blocks.pop_back();
      for (const Field& field : block.fields) terms.push_back(&field.term);
      for (const auto& child : block.children) blocks.push_back(child.get());
      continue;
    }
    const Term& term = *terms.back();
    terms.pop_back();
    if (term.kind == Term::Kind::Input) return true;
    if (term.target != nullptr && seen.insert(term.target).second) blocks.push_back(term.target);
    if (term.body != nullptr && seen.insert(term.body).second) terms.push_back(&term.body->term);
    for (const Term& operand : term.operands) terms.push_back(&operand);
  }
  return false;
}

const Block* Block::child(const AnyKind& kind) const {
  const auto found = std::ranges::find_if(children, [kind](const auto& block) { return block->is(kind); });
  return found == children.end() ? nullptr : found->get();
}

std::vector<const Block*> Block::all(const AnyKind& kind) const {
  std::vector<const Block*> found;
  for (const auto& block : children) {
    if (block->is(kind)) found.push_back(block.get());
  }
  return found;
}

}  // namespace tilewright
