#include "compiler/document/idle_fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compiler/document/read_field.hpp"

namespace tilewright {
namespace {

bool is_default(const Field& field) {
  const Field& fallback = default_of(*field.spec);
  return field.numbers == fallback.numbers && field.text == fallback.text &&
         field.colours == fallback.colours && field.term.same_as(fallback.term);
}

/// Null where that cannot be told: a Material does not know whether the Tile that wears it is animated.
const Field* deciding_field(const schema::Condition& condition, const Block& own, const Block& root) {
  const schema::BlockSpec* spec = condition.block.empty() ? own.spec : root.spec->child(condition.block);
  if (spec == nullptr) return nullptr;
  const schema::FieldSpec& decider = *spec->field(condition.field);
  const Block* block = condition.block.empty() ? &own : root.child(spec->kind);
  if (block == nullptr) return root.damaged ? nullptr : &default_of(decider);
  const Field& field = (*block)[decider];
  const bool unreadable = block->damaged || (block->mentions(decider) && !field.given);
  return unreadable ? nullptr : &field;
}

bool holds(const schema::Condition& condition, const Field& field) {
  if (!condition.choices.empty()) return schema::match_choice(condition.choices, field.text).has_value();
  if (!field.formulas.empty()) return true;
  if (field.spec->type == schema::FieldType::Expression)
    return field.term.kind != Term::Kind::Number || std::abs(field.term.number) > condition.above;
  return std::ranges::any_of(field.numbers, [&](double x) { return std::abs(x) > condition.above; });
}

/// The member of `root` that takes the place of `block`, and its name.
std::optional<std::pair<Span, std::string_view>> overruler(const Block& block, const Block& root) {
  for (const std::string_view word : schema::words(block.spec->overruled_by)) {
    const schema::FieldSpec* field = root.spec->field(word);
    if (field != nullptr && root.mentions(*field)) return std::pair(root.where(*field), word);
    const Block* other = field == nullptr ? root.child(root.spec->child(word)->kind) : nullptr;
    if (other != nullptr) return std::pair(other->span, word);
  }
  return std::nullopt;
}

bool uses_parameter(const Block& root, Span value) {
  return std::ranges::any_of(root.uses, [value](const Use& use) {
    return use.name.source == value.source && use.name.begin >= value.begin && use.name.end <= value.end;
  });
}

void warn_within(const Block& block, const Block& root, Diagnostics& diagnostics) {
  for (IdleField& idle : idle_fields(block, root)) {
    const bool has_place = idle.cause.source != nullptr;
    if (has_place && idle.cause.source != idle.field->key.source) continue;
    if (has_place && !root.parameters.empty() && uses_parameter(root, idle.cause)) continue;
    diagnostics.report(Code::IgnoredField, idle.field->key, std::move(idle.message));
  }
  for (const auto& child : block.children) {
    const bool is_root = child->syntax != nullptr;
    if (!is_root) warn_within(*child, root, diagnostics);
  }
}

}  // namespace

std::vector<IdleField> idle_fields(const Block& block, const Block& root) {
  std::vector<IdleField> found;
  const auto overruled = overruler(block, root);
  for (const Field& field : block.fields) {
    const schema::FieldSpec& spec = *field.spec;
    const schema::Condition& condition = spec.only_with;
    const bool may_rest = overruled ? spec.fallback != schema::kRequired : !condition.field.empty();
    if (!may_rest || !field.given || is_default(field)) continue;
    if (overruled) {
      found.push_back({&field, overruled->first,
                       fmt::format("'{}' has no effect, since '{}' takes the place of this {}", spec.name,
                                   overruled->second, block.spec->word())});
    } else if (const Field* decider = deciding_field(condition, block, root);
               decider != nullptr && !holds(condition, *decider)) {
      found.push_back({&field, decider->given ? decider->span : Span{},
                       fmt::format("'{}' has no effect unless {}", spec.name, describe(condition))});
    }
  }
  return found;
}

void warn_of_idle_fields(const Block& root, Diagnostics& diagnostics) {
  warn_within(root, root, diagnostics);
}

}  // namespace tilewright
