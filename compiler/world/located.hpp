#pragma once
#include "compiler/document/block.hpp"
#include "compiler/world/tile_spec.hpp"

namespace tilewright {

/// Nothing if the field is not given.
template <class Key>
auto located(const Block& block, Key key) {
  using Result = Located<std::remove_cvref_t<decltype(block.get(key))>>;
  const Field& field = block[key];
  return field.given ? std::optional(Result{block.get(key), field.span, field.key}) : std::nullopt;
}

}  // namespace tilewright
