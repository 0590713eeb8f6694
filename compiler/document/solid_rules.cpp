// What must hold between the members of a Geometry, whatever their numbers come to.
#include <fmt/format.h>

#include "compiler/document/check.hpp"

namespace tilewright {
namespace {

bool has_field(const Block& block, schema::AnyKey key) { return block.spec->field(key.name) != nullptr; }

const Term* own_index_in(const Term& term) {
  if (term.kind == Term::Kind::Index && term.target == nullptr) return &term;
  for (const Term& operand : term.operands) {
    if (const Term* found = own_index_in(operand)) return found;
  }
  return nullptr;
}

/// `counted` is the nearest Group round the block that has a `count`.
void check_index(const Block& solid, const Block* counted, Diagnostics& diagnostics) {
  if (solid.mentions(key::solid::kCount) || counted == nullptr) return;
  for (const Field& field : solid.fields) {
    for (const Term& formula : field.formulas) {
      if (const Term* index = own_index_in(formula)) {
        diagnostics.report(
            Code::IgnoredField, index->span,
            fmt::format("'{}' has no 'count', so its Index is 0; that of its Group is {}.index", solid.name,
                        counted->name));
      }
    }
  }
}

void check_members(const Block& group, bool has_surface, const Block* counted, Diagnostics& diagnostics) {
  bool has_add = false;
  for (const auto& member : group.children) {
    const Block& solid = *member;
    if (!solid.is_solid()) continue;
    check_index(solid, counted, diagnostics);
    if (solid.is(SolidKind::Box) || solid.is(SolidKind::Wedge) || solid.is(SolidKind::Stairs)) {
      if (const Field& smooth = solid[key::solid::kSmooth]; smooth.given)
        diagnostics.report(Code::IgnoredField, smooth.key,
                           "'smooth' has no effect on a shape with no curved side");
    }
    // A prop has materials of its own.
    const bool wears = (has_surface && !solid.is(SolidKind::Mesh)) ||
                       (has_field(solid, key::solid::kSurface) && solid.mentions(key::solid::kSurface));
    if (!wears && !solid.damaged && solid.kind<SolidKind>() < SolidKind::Group)
      diagnostics.report(Code::Missing, solid.span, fmt::format("{} needs 'surface'", solid.spec->word()));
    if (const Block* set = solid.child(BlockKind::Set);
        set != nullptr && !solid.is(SolidKind::Use) && !wears && !solid.damaged)
      diagnostics.report(Code::Missing, set->span,
                         "a Set gives the parameters of a 'surface', and there is none");
    if (solid.is(SolidKind::Part) && solid.get(key::part::kNav) == NavRole::Gate &&
        solid.get(key::solid::kCollide) == Collision::None)
      diagnostics.report(Code::IgnoredField, solid.where(key::part::kNav),
                         "a Gate that does not collide blocks nothing when it is shut");
    if (solid.holds_solids())
      check_members(solid, wears, solid.mentions(key::solid::kCount) ? &solid : counted, diagnostics);

    if (!has_field(solid, key::solid::kOperation)) continue;
    const SolidOperation operation = solid.get(key::solid::kOperation);
    if (group.is(BlockKind::Geometry) && operation == SolidOperation::Intersect) {
      diagnostics.report(Code::BadValue, solid.where(key::solid::kOperation),
                         "Intersect is for the members of a Group");
    } else if (group.holds_solids() && operation != SolidOperation::Add && !has_add && !group.damaged) {
      diagnostics.report(
          Code::IgnoredField, solid.where(key::solid::kOperation),
          "this has no effect, since it works on the members of its Group that come before it");
    }
    has_add = has_add || operation == SolidOperation::Add;
  }
}

}  // namespace

void check_solid_rules(const Block& geometry, Diagnostics& diagnostics) {
  check_members(geometry, false, nullptr, diagnostics);
}

}  // namespace tilewright
