#pragma once
#include <string>
#include <vector>

#include "compiler/document/block.hpp"

/// Fields that are set and do nothing. The schema says when that is so, in `FieldSpec::only_with` and
/// `BlockSpec::overruled_by`, and this is the one place that applies it, for recipes and graph nodes alike.
/// A field that only spells out its default loses nothing, and is left alone.
namespace tilewright {

struct IdleField {
  const Field* field;
  Span cause;  ///< What makes it idle. It has no source if that is a default.
  std::string message;
};

/// Those of one block, which belongs to `root`.
std::vector<IdleField> idle_fields(const Block& block, const Block& root);

/// Warns of those of a whole recipe. A field is spared if a parameter may wake it, or if it is inherited and
/// was put to rest by the Tile that extends it.
void warn_of_idle_fields(const Block& root, Diagnostics& diagnostics);

}  // namespace tilewright
