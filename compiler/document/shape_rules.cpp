// What must hold between the fields of a Shape, and of the blocks that name Shapes.
#include <fmt/format.h>

#include "compiler/document/check.hpp"
#include "compiler/schema/keys.hpp"

namespace tilewright {
namespace {

void check_shapes_in(const Block& sdf, Diagnostics& diagnostics) {
  for (const Block* named : sdf.all(BlockKind::Shape)) {
    for (const auto& shape : named->children) {
      if (shape->spec->field(key::shape::kB.name) == nullptr || shape->damaged ||
          shape->mentions(key::shape::kB))
        continue;
      if (shape->is(ShapeKind::Subtract) || (*shape)[key::shape::kA].words.size() < 2)
        diagnostics.report(Code::Missing, shape->span, fmt::format("{} needs 'b'", shape->spec->word()));
    }
  }
}

void check_pick(const Block& block, bool is_required, Diagnostics& diagnostics) {
  const Field& shapes = block[key::sdf_field::kShape];
  if (shapes.words.size() > 1 && is_required && !block.mentions(key::kPick) && !block.damaged)
    diagnostics.report(Code::Missing, shapes.span, "several shapes need a 'pick'");
  if (shapes.words.size() == 1 && block[key::kPick].given)
    diagnostics.report(Code::IgnoredField, block[key::kPick].key,
                       "'pick' has no effect unless there are several shapes");
}

}  // namespace

void check_shape_rules(const Block& root, Diagnostics& diagnostics) {
  check_shapes_in(root, diagnostics);
  for (const Block* sdf : root.all(BlockKind::SdfField)) {
    check_shapes_in(*sdf, diagnostics);
    check_pick(*sdf, true, diagnostics);
    const bool has_own = has_own_shape(*sdf);
    for (const auto& child : sdf->children) {
      if (std::holds_alternative<ShapeKind>(child->spec->kind) && sdf->children.size() > 1)
        diagnostics.report(Code::Conflict, child->span,
                           "an Sdf that holds a primitive holds nothing else; put this in a Shape");
    }
    if (sdf->mentions(key::sdf_field::kShape) && (has_own || sdf->child(BlockKind::Output) != nullptr))
      diagnostics.report(Code::Conflict, sdf->where(key::sdf_field::kShape),
                         "an Sdf has a 'shape' or Shapes of its own, not both");
    if (!sdf->mentions(key::sdf_field::kShape) && !has_own && !sdf->damaged)
      diagnostics.report(Code::Missing, sdf->span, "Sdf needs 'shape', or a Shape of its own");
  }
  for (const Block* pattern : root.all(BlockKind::Pattern)) {
    if (const Block* scatter = pattern->child(GeneratorKind::Scatter))
      check_pick(*scatter, false, diagnostics);
  }
}

}  // namespace tilewright
