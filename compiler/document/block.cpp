#include "compiler/document/block.hpp"

#include <algorithm>
#include <cassert>
#include <stdexcept>

#include "compiler/document/read_field.hpp"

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
