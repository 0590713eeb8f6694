// Bonds of rectangles whose sizes differ, with outlines in metres.
#include <numbers>

#include "compiler/recipe/patterns/generator.hpp"

namespace tilewright {
namespace {

using ir::Point;
using ir::Value;

/// Where a unit starts and ends on one axis.
struct Stretch {
  Value index, from, to;

  [[nodiscard]] Value middle() const { return (from + to) * 0.5; }
  [[nodiscard]] Value half() const { return (to - from) * 0.5; }
};

/// Divides a line into `count` stretches, which repeat, by moving each whole-numbered joint at random.
Stretch divide_line(Value at, double count, double variation, Value seed) {
  const Value zero = at.builder->f32(0);
  const auto joint = [&](Value k) {
    return k + (unit(cell_hash(modulo(k, count), zero, seed)) - 0.5) * (0.8 * variation);
  };
  const Value guess = floor(at);
  const Value k = guess + select(at < joint(guess), -1, select(at < joint(guess + 1), 0, 1));
  return {modulo(k, count), joint(k), joint(k + 1)};
}

/// `offset` from the centre and `half` are in metres, with the length along x.
Cell rectangle(const GeneratorInput& input, Value id, Point index, Point offset, Point half, double side) {
  const Point local{offset.x / (half.x * 2) + 0.5, offset.y / (half.y * 2) + 0.5};
  const Unit unit{id, local, local, index};
  if (input.placement_only) return {.unit = unit};
  if (input.is_bent) {
    const Point stretch{input.lowerer.metres_per(offset.x), input.lowerer.metres_per(offset.y)};
    offset = {offset.x * stretch.x, offset.y * stretch.y};
    half = {half.x * stretch.x, half.y * stretch.y};
  }
  const Value radius =
      min(input.get(key::generator::kRounding) * side + input.half_joint(), min(half.x, half.y));
  Cell cell = metric_cell(input, unit, -box_distance(offset, half.x, half.y, radius), side);
  cell.center = sat(1 - length(offset.x / half.x, offset.y / half.y) / std::numbers::sqrt2);
  return cell;
}

/// Courses of stretches. With `vertical` the axes are swapped throughout.
struct Courses {
  bool vertical;
  std::array<double, 2> counts, metres;
  Point at;
  Value shift;
  Stretch along, across;
  Value id;

  Courses(const GeneratorInput& input, bool upright, double row_variation)
      : vertical(upright),
        counts{input[key::generator::kColumns].number(), input[key::generator::kRows].number()} {
    if (vertical) std::swap(counts[0], counts[1]);
    metres = {input.metres.at(vertical ? 1 : 0) / counts[0], input.metres.at(vertical ? 0 : 1) / counts[1]};
    at.y = (vertical ? input.position.x : input.position.y) * counts[1];
    across = divide_line(at.y, counts[1], row_variation, input.seed ^ 1U);
    const Value course = cell_hash(input.lowerer.number(-1), across.index, input.seed);
    shift =
        modulo(across.index, 2) * 0.5 + (unit(course) - 0.5) * (0.6 * input.get(key::generator::kVariation));
    at.x = (vertical ? input.position.y : input.position.x) * counts[0] + shift;
    along = divide_line(at.x, counts[0], input.get(key::generator::kVariation), course);
    id = cell_hash(along.index, across.index, input.seed);
  }

  /// Halves the stretch where `wanted` holds, and returns 1 in the second half.
  static Value halve(Stretch& stretch, Value position, Value wanted, Value share) {
    const Value cut = lerp(stretch.from, stretch.to, share);
    const Value second = select(wanted, select(position < cut, 0, 1), 0);
    stretch = {stretch.index, select(second > 0, cut, stretch.from),
               select(wanted, select(second > 0, stretch.to, cut), stretch.to)};
    return second;
  }

  [[nodiscard]] Cell cell(const GeneratorInput& input) const {
    const auto flipped = [this](Point p) { return vertical ? Point{p.y, p.x} : p; };
    const Point reach = flipped({along.half() / counts[0], across.half() / counts[1]});
    return rectangle(
        input,
        input.varied(id, flipped({(along.middle() - shift) / counts[0], across.middle() / counts[1]}),
                     reach.x, reach.y),
        flipped({along.index, across.index}),
        {(at.x - along.middle()) * metres[0], (at.y - across.middle()) * metres[1]},
        {along.half() * metres[0], across.half() * metres[1]}, std::min(metres[0], metres[1]));
  }
};

}  // namespace

Cell planks(const GeneratorInput& input) {
  return Courses(input, input.get(key::planks::kVertical), 0).cell(input);
}

Cell ashlar(const GeneratorInput& input) {
  Courses courses(input, false, 0.6 * input.get(key::generator::kVariation));
  const auto chance = [&](std::uint64_t salt) { return unit(hash(courses.id ^ salt)); };
  // A long block is cut into two short ones, and any other into two thin ones.
  const Value odds = chance(1);
  const Value is_long =
      courses.along.half() * courses.metres[0] > courses.across.half() * (1.7 * courses.metres[1]);
  const Value share = 0.4 + 0.2 * chance(2);
  const Value right = Courses::halve(courses.along, courses.at.x,
                                     select(is_long, odds, 2) < input.get(key::ashlar::kSplit), share);
  const Value lower = Courses::halve(courses.across, courses.at.y,
                                     select(is_long, 2, odds) < input.get(key::ashlar::kSplit), share);
  courses.id = cell_hash(right, lower, courses.id);
  return courses.cell(input);
}

// On a grid of squares as wide as a board, (column - row) modulo two lengths tells which square of which
// board.
Cell herringbone(const GeneratorInput& input) {
  const double n = input[key::herringbone::kLength].number();
  const double squares = 2 * n * input[key::herringbone::kRepeats].number();
  const bool diagonal = input.get(key::herringbone::kDiagonal);
  const Point p = input.position;
  const Point at =
      diagonal ? Point{(p.x + p.y) * squares, (p.y - p.x) * squares} : Point{p.x * squares, p.y * squares};
  const Value k = modulo(floor(at.x) - floor(at.y), 2 * n);
  const Value level = k < n;
  const Point first{floor(at.x) - select(level, k, 0), floor(at.y) - select(level, 0, 2 * n - 1 - k)};
  const Point centre{first.x + select(level, n / 2, 0.5), first.y + select(level, 0.5, n / 2)};
  const Point index =
      diagonal ? Point{modulo(first.x - first.y, 2 * squares), modulo(first.x + first.y, 2 * squares)}
               : Point{modulo(first.x, squares), modulo(first.y, squares)};
  const Point in_tile =
      diagonal ? Point{(centre.x - centre.y) / (2 * squares), (centre.x + centre.y) / (2 * squares)}
               : Point{centre.x / squares, centre.y / squares};
  const Value id =
      input.varied(cell_hash(index.x, index.y, input.seed), in_tile, n / 2 / squares, n / 2 / squares);

  const double slant = std::sqrt(input.metres[0] * input.metres[1] / 2) / squares;
  const std::array size =
      diagonal ? std::array{slant, slant} : std::array{input.metres[0] / squares, input.metres[1] / squares};
  const Point offset{(at.x - centre.x) * size[0], (at.y - centre.y) * size[1]};
  return rectangle(input, id, index, {select(level, offset.x, offset.y), select(level, offset.y, -offset.x)},
                   {select(level, size[0], size[1]) * (n / 2), select(level, size[1], size[0]) * 0.5},
                   std::min(size[0], size[1]));
}

}  // namespace tilewright
