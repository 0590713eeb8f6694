#include "compiler/document/block.hpp"

#include <algorithm>
#include <cassert>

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

const Field& Block::operator[](std::string_view key) const {
  if (const Field* field = written(*this, key); field != nullptr && field->given) return *field;
  const schema::FieldSpec* field_spec = spec->field(key);
  assert(field_spec != nullptr);
  return default_of(*field_spec);
}

bool Block::mentions(std::string_view key) const { return written(*this, key) != nullptr; }

Span Block::where(std::string_view key) const {
  const Field* field = written(*this, key);
  return field != nullptr ? field->span : span;
}

std::vector<const Block*> layers_of(const Block& tile) {
  const Block* map = tile.child("MaterialMap");
  std::vector<const Block*> layers = map != nullptr ? map->all("Layer") : std::vector<const Block*>();
  std::ranges::copy(tile.all("Layer"), std::back_inserter(layers));
  return layers;
}

const Block* Block::child(std::string_view kind) const {
  const auto found = std::ranges::find_if(children, [kind](const auto& block) { return block->is(kind); });
  return found == children.end() ? nullptr : found->get();
}

std::vector<const Block*> Block::all(std::string_view kind) const {
  std::vector<const Block*> found;
  for (const auto& block : children) {
    if (block->is(kind)) found.push_back(block.get());
  }
  return found;
}

}  // namespace tilewright
