#include "geometry/map/read_brief.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "compiler/project/configure.hpp"
#include "geometry/map/map_level.hpp"
#include "geometry/map/room_outline.hpp"
#include "grammar/path.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

/// Rock that must be left between the air of two storeys.
constexpr double kThinnestSlab = 0.05;

class BriefReader {
 public:
  BriefReader(const MapSpec& map, const GenerateSpec& spec, Project& project, Report& report)
      : map_(map),
        spec_(spec),
        project_(project),
        report_(report),
        kit_(project, trial_),
        legend_(map, kit_) {}

  std::optional<dungeon::Brief> run() {
    legend_.check_unused();
    report_.add(trial_);
    const double height = std::abs(spec_.storey_height.value);
    brief_ = {.size = {spec_.size[0], spec_.size[1]},
              .storeys = spec_.storeys,
              .descends = spec_.storey_height.value < 0,
              .stair_length = std::max(1, static_cast<int>(std::ceil(1.8 * height / map_.defaults.cell))),
              .loops = spec_.loops,
              .has_rewards = spec_.reward.has_value()};
    for (const auto& key : {spec_.door, spec_.reward}) check_key(key);
    if (spec_.storeys > 1) check_stairs(height);
    for (const RoomRuleSpec& rule : spec_.rooms) brief_.rules.push_back(read_rule(rule));
    // A room by itself lacks its corridors, so only its errors count.
    report_.dependencies.merge(trial_.dependencies);
    for (const Diagnostic& diagnostic : trial_.diagnostics.sorted()) {
      if (diagnostic.is_error()) report_.diagnostics.add(diagnostic);
    }
    if (report_.diagnostics.has_errors() || brief_.rules.empty()) return std::nullopt;
    check_rules();
    check_size();
    if (spec_.storeys > 1) reserve_storeys(height);
    return report_.diagnostics.has_errors() ? std::nullopt : std::optional(std::move(brief_));
  }

 private:
  void refuse(Code code, Span where, std::string message) {
    report_.diagnostics.report(code, where, std::move(message));
  }

  void check_key(const std::optional<Located<std::string>>& key) {
    if (!key) return;
    if (key->value == ".")
      return refuse(Code::BadValue, key->span, "'.' is for corridors; give this a Symbol of its own");
    const SymbolSpec* symbol = legend_.find(key->value);
    if (symbol == nullptr)
      return refuse(Code::Unresolved, key->span,
                    fmt::format("no Symbol defines '{}'", printable(key->value)));
    StoreyCanvas& storey = storeys_.emplace_back(legend_.blank(map_.defaults));
    const std::uint32_t type = legend_.painted(storey, std::nullopt, symbol->cell);
    if (storey.types[type].solid || storey.types[type].is_hole)
      refuse(Code::BadValue, key->span,
             fmt::format("the Symbol '{}' must leave its cell a floor", printable(key->value)));
  }

  void check_stairs(double height) {
    const CellType open = legend_.blank(map_.defaults).open;
    if (open.ceiling == nullptr) {
      refuse(Code::Conflict, map_.defaults.open.ceiling ? map_.defaults.open.ceiling->span : spec_.span,
             "the corridors of several storeys need a ceiling");
    }
    if (open.ceiling_height - open.floor_height + kThinnestSlab > height) {
      refuse(Code::BadValue, spec_.storey_height.span,
             fmt::format("'storey_height' must be more than the corridors' own {} m",
                         open.ceiling_height - open.floor_height));
    }
    corridor_ = {open.floor_height, open.ceiling_height};
    std::optional<Asset> stairs =
        spec_.stairs ? project_.resolve(spec_.stairs->value, spec_.stairs->span, Wanted::Tile, report_)
                     : std::nullopt;
    if (!stairs) return;
    if (find_parameter(stairs->parameters, "Rise") == nullptr)
      return refuse(Code::BadValue, spec_.stairs->span,
                    "'stairs' must be a Tile with a parameter 'Rise', such as castle/flight");
    const Override rise{"Rise", fmt::format("{}", height), spec_.stairs->span, spec_.storey_height.span};
    configured(*stairs, {&rise, 1}, report_.diagnostics);
    if (tile_spec(*stairs).host.value_or(Host::Floor) != Host::Floor)
      refuse(Code::BadValue, spec_.stairs->span, "'stairs' must be a Tile for a floor");
  }

  std::optional<int> rule_named(const std::optional<Located<std::string>>& name) {
    if (!name) return std::nullopt;
    std::vector<std::string_view> names;
    for (const RoomRuleSpec& rule : spec_.rooms) {
      if (same_word(rule.name, name->value)) return static_cast<int>(names.size());
      names.emplace_back(rule.name);
    }
    refuse(Code::Unresolved, name->span,
           fmt::format("there is no Room '{}'{}", printable(name->value), did_you_mean(name->value, names)));
    return std::nullopt;
  }

  dungeon::Rule read_rule(const RoomRuleSpec& spec) {
    dungeon::Rule rule{.least = spec.count[0],
                       .most = spec.count[1],
                       .farthest_from = rule_named(spec.farthest_from),
                       .is_locked = spec.lock.has_value()};
    if (spec.lock) {
      check_key(spec.lock->gate);
      check_key(spec.lock->key);
      rule.key_in = rule_named(spec.lock->key_in);
    }
    for (const std::string& alias : spec.maps.value) {
      std::optional<Asset> asset =
          is_alias(alias) ? project_.resolve(alias, spec.maps.span, Wanted::Map, report_) : std::nullopt;
      if (!asset) continue;
      if (is_legend(*asset) || has_generate(*asset)) {
        refuse(Code::BadValue, spec.maps.span, fmt::format("'{}' has no Grid to make a room of", alias));
        continue;
      }
      const MapLevel level(configured(std::move(*asset), spec.settings, report_.diagnostics), kit_, false);
      if (level.layout() == nullptr) continue;
      if (const std::optional<RoomOutline> room =
              outline_of(level, map_.defaults.cell, alias, spec.maps.span, report_.diagnostics)) {
        rule.shapes.push_back({alias, room->outline.poses()});
        heights_.push_back(room->heights);
      }
    }
    return rule;
  }

  void check_rules() {
    if (brief_.rules[0].is_leaf() || brief_.rules[0].least < 1) {
      refuse(Code::Conflict, spec_.rooms[0].span,
             "the first Room is where the player starts, so it has no Lock, no 'farthest_from' and a 'count' "
             "of at least 1");
    }
    std::int64_t most = 0;
    std::int64_t ordinary = 0;
    bool has_leaf = false;
    for (const dungeon::Rule& rule : brief_.rules) {
      most += rule.most;
      ordinary += rule.is_leaf() ? 0 : rule.most;
      has_leaf = has_leaf || (rule.is_leaf() && rule.most > 0);
    }
    if (most > 10'000) refuse(Code::Limit, spec_.span, "a Generate has at most 10,000 rooms");
    if (ordinary + (has_leaf ? 1 : 0) < spec_.storeys)
      refuse(Code::Conflict, spec_.span,
             "there are more storeys than rooms to fill them; raise a 'count', or lower 'storeys'");
    for (std::size_t i = 0; i < brief_.rules.size(); ++i) check_rule(i, most);
  }

  void check_rule(std::size_t index, std::int64_t rooms) {
    const dungeon::Rule& rule = brief_.rules[index];
    const RoomRuleSpec& spec = spec_.rooms[index];
    for (const dungeon::Shape& shape : rule.shapes) {
      if (shape.poses[0].exits.empty() && rooms > 1)
        refuse(Code::Missing, spec.maps.span,
               fmt::format("'{}' has no exit; give a cell of its outer wall a Symbol with 'exit = true'",
                           shape.map));
    }
    if (rule.farthest_from && std::cmp_equal(*rule.farthest_from, index))
      refuse(Code::Conflict, spec.farthest_from->span, "a Room cannot be farthest from itself");
    else if (rule.farthest_from &&
             (brief_.rules[*rule.farthest_from].farthest_from || brief_.rules[*rule.farthest_from].least < 1))
      refuse(Code::Conflict, spec.farthest_from->span,
             "that Room must have a 'count' of at least 1, and no 'farthest_from' of its own");
    if (rule.key_in && brief_.rules[*rule.key_in].least < 1)
      refuse(Code::Conflict, spec.lock->key_in->span, "that Room must have a 'count' of at least 1");
    std::optional<int> holder = rule.key_in;
    for (std::size_t step = 0; holder && std::cmp_not_equal(*holder, index) && step < brief_.rules.size();
         ++step)
      holder = brief_.rules[*holder].key_in;
    if (holder && std::cmp_equal(*holder, index))
      refuse(Code::Cycle, spec.lock->key_in->span,
             fmt::format("the key of '{}' would lie behind its own gate", spec.name));
  }

  void check_size() {
    const std::int64_t cell = map_.defaults.cell;
    const std::int64_t area = std::int64_t{spec_.size[0]} * spec_.size[1] * spec_.storeys;
    if (std::ranges::max(spec_.size) * cell > kMaxMapSide || area * cell * cell > kMaxLevelCells)
      return refuse(
          Code::Limit, spec_.span,
          "a map has at most 1,024 m a side, and 8,388,608 for its width times its depth times its storeys");
    std::int64_t needed = 0;
    const RoomRuleSpec* too_much = nullptr;
    for (std::size_t i = 0; i < brief_.rules.size(); ++i) {
      const dungeon::Rule& rule = brief_.rules[i];
      const auto cells_of = [](const dungeon::Shape& shape) { return std::ssize(shape.poses[0].cells); };
      needed += rule.least * cells_of(std::ranges::min(rule.shapes, {}, cells_of));
      if (needed > area && too_much == nullptr) too_much = &spec_.rooms[i];
    }
    if (too_much == nullptr) return;
    refuse(Code::Limit, too_much->span,
           fmt::format("with '{}' the rooms need at least {} cells, and there are {}; enlarge 'size', or "
                       "lower a 'count'",
                       too_much->name, needed, area));
  }

  /// A room that is too tall or too deep for its storey keeps the same cells of the next.
  void reserve_storeys(double height) {
    double highest = corridor_[1];
    for (const auto [low, high] : heights_)
      highest = high + kThinnestSlab <= height + corridor_[0] ? std::max(highest, high) : highest;
    const auto storeys_for = [height](double metres) {
      return static_cast<int>(std::max(0.0, std::ceil((metres + kThinnestSlab) / height - 1)));
    };
    auto heights = heights_.begin();
    for (dungeon::Rule& rule : brief_.rules) {
      for (dungeon::Shape& shape : rule.shapes) {
        const auto [low, high] = *heights++;
        shape.above = storeys_for(high - corridor_[0]);
        shape.below = storeys_for(highest - low);
      }
    }
  }

  const MapSpec& map_;
  const GenerateSpec& spec_;
  Project& project_;
  Report& report_;
  Report trial_;
  Kit kit_;  // only for measuring
  Legend legend_;
  std::deque<StoreyCanvas> storeys_;
  dungeon::Brief brief_;
  std::array<double, 2> corridor_{};
  std::vector<std::array<double, 2>> heights_;  // of each shape, in order
};

}  // namespace

std::optional<dungeon::Brief> read_brief(const MapSpec& map, const GenerateSpec& spec, Project& project,
                                         Report& report) {
  return BriefReader(map, spec, project, report).run();
}

}  // namespace tilewright
