#pragma once
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>

#include "compiler/parameters/parameter.hpp"
#include "grammar/recipe/syntax.hpp"

/// `extends`. A Tile or a Map is laid over its base as syntax, before it is checked, so the rest of the
/// compiler sees one Tile. A field given again wins. A named block replaces the base's of that name. Any
/// other block, and a Parameter, is laid over the base's in the same way as the Tile. Layers, Symbols and
/// nameless Places add up.
///
/// A parameter may choose the base, as in `extends = $From`. So each Tile keeps its own text beside every
/// base that it may have, and is put together again when a parameter is set.
namespace tilewright {

class Lineage {
 public:
  struct Base {
    std::shared_ptr<const Lineage> lineage;  ///< Null if the alias names no Tile.
    Diagnostics diagnostics;                 ///< They count only when this base is chosen.
  };
  using Finder = std::function<Base(const std::string& alias, Span where)>;

  Lineage(syntax::Block tile, const Finder& find, Diagnostics& diagnostics);

  /// With all that it inherits, by the parameters' defaults.
  [[nodiscard]] const syntax::Block& whole() const { return whole_; }
  /// Whether a parameter chooses one of its ancestors.
  [[nodiscard]] bool varies() const { return varies_; }
  /// With all that it inherits when the parameters have these values.
  [[nodiscard]] syntax::Block whole(std::span<const Parameter> values, Diagnostics& diagnostics) const;

 private:
  /// Parameters' values, by their names in lower case.
  using Choices = std::map<std::string, std::string>;

  [[nodiscard]] syntax::Block join(Choices choices, Diagnostics& diagnostics) const;

  syntax::Block own_;
  std::string parameter_;              // that chooses the base, if one does
  std::map<std::string, Base> bases_;  // by alias, in lower case
  bool varies_ = false;
  syntax::Block whole_;
};

}  // namespace tilewright
