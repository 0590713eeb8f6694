#pragma once
#include "compiler/recipe/lowerer.hpp"

namespace tilewright {

/// What a generator is given.
struct GeneratorInput {
  RecipeLowerer& lowerer;
  const Block& pattern;
  const Block& generator;
  const Context& context;
  ir::Point position;  ///< Warped, in 0..1.
  ir::Value seed;
  std::array<double, 2> metres;  ///< What 0..1 spans.
  bool placement_only;  ///< Only the unit is wanted, so no field that it does not need may be evaluated.
  bool is_bent;         ///< `metres` is only nominal.

  [[nodiscard]] const Field& operator[](schema::AnyKey field) const { return generator[field]; }
  [[nodiscard]] decltype(auto) get(auto field) const { return generator.get(field); }
  /// Half of the `joint`, in metres.
  [[nodiscard]] ir::Value half_joint() const {
    return lowerer.scalar(generator[key::generator::kJoint], context) * 0.5;
  }
  /// The true metres of a distance that was worked out from `metres`.
  [[nodiscard]] ir::Value unbent(ir::Value distance) const {
    return is_bent ? lowerer.unbent(distance, position, metres) : distance;
  }
  /// The context of the fields that are read once a unit is known.
  [[nodiscard]] Context within(const Unit& unit) const {
    return lowerer.memo().bound(lowerer.memo().with_id(context, unit.id), &pattern, unit);
  }
  /// In a variant of the tile, another id for a unit that lies clear of the tile's border. Lengths are in
  /// 0..1.
  [[nodiscard]] ir::Value varied(ir::Value id, ir::Point centre, ir::Scalar half_width,
                                 ir::Scalar half_height) const;
};

/// A unit and its outline. Lengths are in cells.
struct Cell {
  Unit unit;
  ir::Value depth;  ///< How far inside the outline the position lies.
  ir::Value reach;  ///< The depth at which a bevel of 1 levels off.
  ir::Value falloff;
  std::optional<ir::Value> center;    ///< Without one, the height stands in.
  double side = 1;                    ///< Metres in a cell's shorter side.
  std::optional<ir::Value> distance;  ///< The depth in metres, where that is not depth * side.
  std::optional<ir::Value> height;    ///< Where that is not the bevelled profile alone.
};

/// 0 at a cell's outline, after its `perturb`, and 1 on its flat top.
ir::Value bevelled(const GeneratorInput& input, const Cell& cell);

/// The cell for an outline that is known in metres, before its joint is taken off.
Cell metric_cell(const GeneratorInput& input, const Unit& unit, ir::Value metres_inside, double side);

struct PatternGenerator {
  Cell (*find)(const GeneratorInput&);
  /// About how many units lie across and down a space of this size.
  std::array<double, 2> (*counts)(const Block& generator, std::array<double, 2> metres);
};
PatternGenerator generator_of(const Block& generator);

Cell bricks(const GeneratorInput& input);
Cell voronoi(const GeneratorInput& input);
Cell discs(const GeneratorInput& input);
Cell hexagons(const GeneratorInput& input);
Cell herringbone(const GeneratorInput& input);
Cell planks(const GeneratorInput& input);
Cell ashlar(const GeneratorInput& input);
Cell rings(const GeneratorInput& input);
std::array<double, 2> count_in_rings(const Block& generator, std::array<double, 2> metres);
Cell weave(const GeneratorInput& input);
std::array<double, 2> count_threads(const Block& generator, std::array<double, 2> metres);
Cell scatter(const GeneratorInput& input);

}  // namespace tilewright
