#pragma once
#include "compiler/document/block.hpp"
#include "grammar/recipe/syntax.hpp"

namespace tilewright {

/// The roots of a parsed file, each with the member blocks that stand at column 0 after it moved inside.
/// Reports an empty file, and roots that do not belong together.
std::vector<syntax::Block> split_roots(syntax::Block file, Diagnostics& diagnostics);

/// Checks a root, which must outlive the result, against the schema. `values` replace its parameters'
/// defaults.
std::unique_ptr<Block> check_root(const syntax::Block& root, Diagnostics& diagnostics,
                                  std::span<const Parameter> values = {}, const Block* outer = nullptr,
                                  const Libraries* libraries = nullptr);

/// The rules that span several fields or blocks, and the warnings about valid but surprising recipes.
void check_rules(const Block& root, Diagnostics& diagnostics);

/// Those of a Tile's Geometry.
void check_solid_rules(const Block& geometry, Diagnostics& diagnostics);

/// Those of a root's Layers and its Surface.
void check_layer_rules(const Block& root, Diagnostics& diagnostics);
/// Those of its Shapes, and of the fields that name them.
void check_shape_rules(const Block& root, Diagnostics& diagnostics);
/// Those of a Map.
void check_map_rules(const Block& map, Diagnostics& diagnostics);

/// Those of an Export.
void check_export_rules(const Block& root, Diagnostics& diagnostics);

/// Why `name` cannot be declared in `space`, or "" if it can.
std::string_view declared_name_problem(schema::Namespace space, std::string_view name);

/// For syntax that a recipe implies. Requires: `Library`, `Value`, `source` or `0.5`.
Span unwritten(std::string_view word);

const schema::BlockSpec* root_spec(std::string_view kind);

}  // namespace tilewright
