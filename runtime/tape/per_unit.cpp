#include "runtime/tape/per_unit.hpp"

#include <algorithm>
#include <optional>

namespace tilewright {
namespace {

using ir::Id;
using ir::Node;
using ir::Op;
using ir::Type;

class UnitPass {
 public:
  std::vector<Node> run(std::span<const Node> program) {
    for (const Node& node : program) places_.push_back(rewrite(node));
    return std::move(nodes_);
  }

 private:
  /// What became of a node.
  struct Place {
    Id id = 0;
    bool is_fixed = false;     // one value for the whole frame
    std::optional<Id> units;   // whose list it is
    std::optional<Id> spread;  // to the pixels, once one needs that
  };

  Id append(Node node) {
    nodes_.push_back(std::move(node));
    return static_cast<Id>(nodes_.size() - 1);
  }

  Id per_pixel(Id old) {
    Place& place = places_[old];
    if (!place.units) return place.id;
    if (!place.spread) {
      const Type type = nodes_[place.id].type;
      place.spread = append({.op = type == Type::U64 || type == Type::F64 ? Op::SpreadIds : Op::Spread,
                             .type = type,
                             .operands = {place.id, *place.units}});
    }
    return *place.spread;
  }

  /// A seed as a kernel takes it. The second is read only if the first is a list.
  std::array<Id, 2> seeds_of(Id old) { return {places_[old].id, places_[old].units.value_or(zero_)}; }

  /// `node` makes ids from a cell's column, row and seed, or else from one number.
  Place start_units(Node node) {
    const bool is_cell = node.operands.size() == 3;
    const auto [seeds, unit] = is_cell ? seeds_of(node.operands[2]) : std::array{no_seed_, zero_};
    const Id first = per_pixel(node.operands[0]);
    const Id second = is_cell ? per_pixel(node.operands[1]) : zero_;
    const Id units = append({.op = Op::Units, .operands = {first, second, seeds, unit}});
    for (Id result = 1; result <= 3; ++result) {
      append({.op = Op::Result,
              .type = result == 3 ? Type::U64 : Type::F32,
              .bits = result,
              .operands = {units}});
    }
    for (Id i = 0; i < node.operands.size(); ++i) node.operands[i] = units + 1 + i;
    return {.id = append(std::move(node)), .units = units};
  }

  Place rewrite_lane(Node node) {
    const auto varying =
        std::ranges::find_if(node.operands, [this](Id old) { return !places_[old].is_fixed; });
    const bool is_fixed = varying == node.operands.end();
    const std::optional<Id> units = is_fixed ? std::nullopt : places_[*varying].units;
    const bool stays_in_list = units && std::ranges::all_of(node.operands, [&](Id old) {
                                 return places_[old].is_fixed || places_[old].units == units;
                               });
    if (!is_fixed && !stays_in_list && spec_of(node.op).makes_ids) return start_units(std::move(node));
    for (Id& operand : node.operands) operand = stays_in_list ? places_[operand].id : per_pixel(operand);
    return {
        .id = append(std::move(node)), .is_fixed = is_fixed, .units = stays_in_list ? units : std::nullopt};
  }

  Place rewrite(const Node& old) {
    if (class_of(old.op) == ir::OpClass::Lane) return rewrite_lane(old);
    const bool is_seeded = spec_of(old.op).is_seeded;
    Node node = old;
    for (std::size_t i = 0; i < old.operands.size() - (is_seeded ? 1 : 0); ++i)
      node.operands[i] = per_pixel(old.operands[i]);
    if (is_seeded) {
      const auto [seeds, unit] = seeds_of(old.operands.back());
      node.operands.back() = seeds;
      node.operands.push_back(unit);
    }
    return {.id = append(std::move(node)), .is_fixed = old.op == Op::Constant || old.op == Op::Frame};
  }

  std::vector<Node> nodes_;
  std::vector<Place> places_;  // one for each node of the program
  Id zero_ = append({.type = Type::F32});
  Id no_seed_ = append({.type = Type::U64});
};

}  // namespace

std::vector<Node> per_unit(std::span<const Node> program) { return UnitPass().run(program); }

}  // namespace tilewright
