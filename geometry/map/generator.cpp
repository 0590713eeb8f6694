#include "geometry/map/generator.hpp"

#include <fmt/format.h>

#include "geometry/map/print_dungeon.hpp"
#include "geometry/map/read_brief.hpp"
#include "grammar/path.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

/// A rule that can have several numbers its rooms.
RoomGraph graph_of(const dungeon::Dungeon& dungeon, const GenerateSpec& spec) {
  RoomGraph graph{.joins = dungeon.joins};
  std::set<std::string> taken;
  for (const RoomRuleSpec& rule : spec.rooms) taken.insert(lower_case(rule.name));
  std::vector<int> numbers(spec.rooms.size());
  const std::vector<int> depths = dungeon.depths();
  for (const dungeon::Dungeon::Room& room : dungeon.rooms) {
    std::string name = spec.rooms[room.rule].name;
    while (spec.rooms[room.rule].count[1] > 1 && !taken.insert(lower_case(name)).second)
      name = spec.rooms[room.rule].name + std::to_string(++numbers[room.rule]);
    graph.rooms.push_back({name, room.shape->map,
                           spec.storey_height.value < 0 ? spec.storeys - 1 - room.storey : room.storey,
                           depths[graph.rooms.size()]});
  }
  for (const auto [room, key_room] : dungeon.locks) {
    const LockSpec& lock = *spec.rooms[dungeon.rooms[room].rule].lock;
    graph.locks.push_back({room, key_room, lock.gate->value, lock.key->value});
  }
  return graph;
}

void report_misfit(dungeon::Misfit misfit, const GenerateSpec& spec, int stair_length, std::uint64_t seed,
                   Diagnostics& diagnostics) {
  const RoomRuleSpec& rule = spec.rooms[misfit.rule];
  const std::string size = fmt::format("{} x {} cells (seed {})", spec.size[0], spec.size[1], seed);
  switch (misfit.kind) {
    case dungeon::Misfit::Kind::Room:
      return diagnostics.report(Code::Limit, rule.span,
                                fmt::format("the Room '{}' does not fit in {}; enlarge 'size', lower a "
                                            "'count', or give the rooms more exits",
                                            rule.name, size));
    case dungeon::Misfit::Kind::Stairs:
      return diagnostics.report(Code::Limit, spec.stairs->span,
                                fmt::format("stairs of {} cells, with a room at each end, do not fit in {}; "
                                            "enlarge 'size', or lower 'storeys'",
                                            stair_length, size));
    case dungeon::Misfit::Kind::Key:
      return diagnostics.report(
          Code::Limit, rule.lock->key->span,
          fmt::format(
              "no room has a free floor for the key of '{}'; give one a cell with no Fixture or Marker",
              rule.name));
  }
}

}  // namespace

struct Generator::State {
  Asset asset;
  MapSpec map;
  GenerateSpec spec;
  dungeon::Brief brief;
};

Generator::Generator(Project& project, const Asset& map, Report& report) : report_(report) {
  report.add(*map.document);
  if (!has_generate(map)) {
    report.diagnostics.report_file(Code::Missing, map.document->source.name(),
                                   "this is not a Map that has a Generate");
    return;
  }
  if (!is_alias(map.document->assets[0].alias)) {
    report.diagnostics.report(
        Code::BadValue, generate_spec(map).span,
        "a layout extends this Map, so no part of its path may start with a dot or have a space at an end");
    return;
  }
  MapSpec own = map_spec(map);
  GenerateSpec spec = generate_spec(map);
  if (std::optional<dungeon::Brief> brief = read_brief(own, spec, project, report))
    state_ = std::make_unique<State>(State{map, std::move(own), std::move(spec), std::move(*brief)});
}

Generator::~Generator() = default;

std::optional<Generated> Generator::generate(std::uint64_t seed) const {
  if (!state_) return std::nullopt;
  const auto& [asset, map, spec, brief] = *state_;
  const std::variant<dungeon::Dungeon, dungeon::Misfit> result = dungeon::lay_out(brief, seed ^ map.seed);
  if (const auto* misfit = std::get_if<dungeon::Misfit>(&result)) {
    report_misfit(*misfit, spec, brief.stair_length, seed, report_.diagnostics);
    return std::nullopt;
  }
  Generated generated{.graph = graph_of(std::get<dungeon::Dungeon>(result), spec)};
  generated.text = print_header(asset, map, seed) +
                   print_storeys(std::get<dungeon::Dungeon>(result), generated.graph, brief, map, spec);
  return generated;
}

}  // namespace tilewright
