// What must hold between the blocks of a Map, whatever its cells come to.
#include <fmt/format.h>

#include "compiler/document/check.hpp"
#include "grammar/path.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

void check_local_names(const Block& parent, Diagnostics& diagnostics) {
  std::map<std::pair<const schema::BlockSpec*, std::string>, Span> seen;
  for (const auto& child : parent.children) {
    if (child->spec->names != schema::Namespace::Local ||
        (child->name.empty() && !child->is(BlockKind::Grid)))
      continue;
    const auto [entry, added] = seen.try_emplace({child->spec, lower_case(child->name)}, child->span);
    if (added) continue;
    const int line = entry->second.source->line_of(entry->second.begin);
    diagnostics.report(
        Code::Duplicate, child->span,
        child->name.empty()
            ? fmt::format("there is already a Grid with no name, on line {}; name this one", line)
            : fmt::format("'{}' is already declared on line {}", child->name, line));
  }
}

void check_sides(const Field& sides, Diagnostics& diagnostics) {
  for (const std::string& word : sides.words) {
    if (schema::match_choice(sides.spec->choices, word)) continue;
    diagnostics.report(Code::BadValue, sides.span,
                       fmt::format("'{}' is not South, East, North or West{}", word,
                                   did_you_mean(word, schema::words(sides.spec->choices))));
  }
}

/// A Place or a Marker has its cells from a Symbol's keys, or else from `at`.
void check_cells_of(const Block& block, bool is_in_symbol, Diagnostics& diagnostics) {
  const bool has_at = block.mentions(key::place::kAt);
  if (is_in_symbol && has_at) {
    diagnostics.report(
        Code::Conflict, block.where(key::place::kAt),
        fmt::format("in a Symbol, a {} stands wherever its keys do, and has no 'at'", block.spec->word()));
  } else if (!is_in_symbol && !has_at && !block.damaged) {
    diagnostics.report(Code::Missing, block.span,
                       fmt::format("outside a Symbol, a {} needs 'at'", block.spec->word()));
  }
  for (const Field& field : block.fields) {
    const bool chooses_site = field.spec->type == schema::FieldType::Int2 ||
                              (field.spec->type == schema::FieldType::Flag && field.spec->name != "when");
    if (chooses_site && !field.formulas.empty())
      diagnostics.report(
          Code::BadValue, field.span,
          fmt::format("'{}' may read parameters, but not the Host or an Id", field.spec->name));
  }
  if (!block.is(BlockKind::Place)) return;
  check_sides(block[key::place::kSides], diagnostics);
  if (const Field& over = block[key::place::kOver]; over.given && !is_in_symbol)
    diagnostics.report(Code::IgnoredField, over.key,
                       "'over' is for a Symbol; this Place covers its 'size' once");
}

void check_contents(const Block& parent, Diagnostics& diagnostics) {
  check_local_names(parent, diagnostics);
  const bool is_symbol = parent.is(BlockKind::Symbol);
  for (const auto& child : parent.children) {
    if (child->is(BlockKind::Place) || child->is(BlockKind::Marker))
      check_cells_of(*child, is_symbol, diagnostics);
    if (child->is(BlockKind::Symbol) || child->is(BlockKind::Storey)) check_contents(*child, diagnostics);
    if (child->is(BlockKind::Grid) && child->name.empty() && parent.mentions(key::map::kLayout)) {
      diagnostics.report(
          Code::Conflict, parent.where(key::map::kLayout),
          "a 'layout' takes the place of the first Grid; give a name to one that lies over it");
    }
  }
  if (parent.is(BlockKind::Storey) && !parent.damaged && !parent.mentions(key::map::kLayout) &&
      parent.child(BlockKind::Grid) == nullptr && parent.child(BlockKind::Room) == nullptr)
    diagnostics.report(Code::Missing, parent.span, "Storey needs a Grid, a 'layout' or a Room");
}

void check_generate(const Block& map, const Block& generate, Diagnostics& diagnostics) {
  check_local_names(generate, diagnostics);
  for (const auto& child : map.children) {
    if (child->spec->names != schema::Namespace::Local) continue;
    diagnostics.report(Code::Conflict, child->span,
                       fmt::format("a Map that has a Generate has no {} of its own", child->spec->word()));
  }
  if (map.mentions(key::map::kLayout))
    diagnostics.report(Code::Conflict, map.where(key::map::kLayout),
                       "a Map has a Generate or a 'layout', not both");
  if (generate.get(key::generate::kStoreys) > 1 && !generate.mentions(key::generate::kStairs) &&
      !generate.damaged)
    diagnostics.report(Code::Missing, generate.where(key::generate::kStoreys),
                       "several storeys need 'stairs'");
  for (const Block* room : generate.all(BlockKind::Room)) {
    const Field& maps = (*room)[key::generate::kMaps];
    for (const std::string& alias : maps.words) {
      if (!is_alias(alias))
        diagnostics.report(Code::BadValue, maps.span,
                           fmt::format("'{}' is no alias, such as rooms/hall", printable(alias)));
    }
  }
}

void check_daylight(const Block& map, Diagnostics& diagnostics) {
  const Block* sun = map.child(BlockKind::Sun);
  if (sun != nullptr && sun->get(key::light::kDirection) == Vector3{}) {
    diagnostics.report(Code::BadValue, sun->where(key::light::kDirection), "'direction' must not be zero");
    return;
  }
  if (sun != nullptr && sun->get(key::light::kDirection)[1] > 0)
    diagnostics.report(
        Code::IgnoredField, sun->where(key::light::kDirection),
        "this sun shines upwards, from under the level; 'direction' is the way that its light travels");
  const Block* daylight = sun != nullptr ? sun : map.child(BlockKind::Sky);
  if (daylight != nullptr && map.child(BlockKind::Lighting) == nullptr && !map.damaged)
    diagnostics.report(Code::IgnoredField, daylight->span,
                       "a build bakes this only with --light, or if the Map has a Lighting block");
}

}  // namespace

void check_map_rules(const Block& map, Diagnostics& diagnostics) {
  check_contents(map, diagnostics);
  check_daylight(map, diagnostics);
  if (const Block* generate = map.child(BlockKind::Generate)) check_generate(map, *generate, diagnostics);
}

}  // namespace tilewright
