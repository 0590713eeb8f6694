// Stamps start one to a cell of a grid, so a pixel only has to look at the cells within a stamp's reach.
#include <algorithm>
#include <numbers>

#include "compiler/recipe/lower.hpp"
#include "compiler/recipe/patterns/generator.hpp"

namespace tilewright {
namespace {

using ir::Point;
using ir::Value;

struct Stamp {
  Value rank;  // of those that cover a point the highest shows, and elsewhere the nearest
  Value depth;
  Value size;
  Point index, centre, local;
  Value pick;
  Value height;  // where stamps are combined by it
};

class Scatterer {
 public:
  explicit Scatterer(const GeneratorInput& input)
      : input_(input),
        lowerer_(input.lowerer),
        counts_(generator_of(input.generator).counts(input.generator, input.metres)),
        shapes_(shapes_named_by(lowerer_, input.generator)),
        combine_(input.get(key::scatter::kCombine)) {}

  [[nodiscard]] Unit unit_of(const Stamp& stamp) const {
    const double largest = input_.get(key::scatter::kSize)[1];
    return {input_.varied(cell_hash(stamp.index.x, stamp.index.y, input_.seed), stamp.centre,
                          largest * 0.71 / input_.metres[0], largest * 0.71 / input_.metres[1]),
            stamp.local, stamp.local, stamp.index};
  }

  [[nodiscard]] Cell cell_of(const Stamp& stamp, Value depth) const {
    const auto& size = input_.get(key::scatter::kSize);
    Cell cell = metric_cell(input_, unit_of(stamp), input_.unbent(depth), (size[0] + size[1]) / 2);
    cell.center = sat(1 - 2 * length(stamp.local.x - 0.5, stamp.local.y - 0.5));
    return cell;
  }

  [[nodiscard]] Value height_of(const Cell& cell) const {
    const Value profile = bevelled(input_, cell);
    const Field& own = input_[key::scatter::kHeight];
    return own.given ? select(profile > 0,
                              profile * lowerer_.scalar(own, input_.within(cell.unit).at(cell.unit.local)), 0)
                     : profile;
  }

  Stamp top() {
    constexpr double kMostCells = 121;
    const double largest =
        input_.get(key::scatter::kSize)[1] * (shapes_.empty() ? 1 : std::numbers::sqrt2) / 2;
    const auto cells_reached = [&](std::size_t axis) {
      const double slack = (1 - input_.get(key::scatter::kJitter)) / 2;
      return std::max(1.0, std::ceil(largest * counts_.at(axis) / input_.metres.at(axis) - slack));
    };
    std::array reach{cells_reached(0), cells_reached(1)};
    if ((2 * reach[0] + 1) * (2 * reach[1] + 1) > kMostCells) {
      lowerer_.job().diagnostics().report(Code::Limit, input_.generator.where(key::scatter::kSize),
                                          "these stamps overlap too deeply; make them smaller or fewer");
      reach = {};
    }
    std::optional<Stamp> best;
    for (auto dy = static_cast<int>(-reach[1]); dy <= reach[1]; ++dy) {
      for (auto dx = static_cast<int>(-reach[0]); dx <= reach[0]; ++dx) {
        const Stamp next = stamp(dx, dy);
        best = best ? higher(*best, next) : next;
      }
    }
    return *best;
  }

  /// The true metres inside a stamp's outline. Only the topmost needs them.
  Value exact_depth(const Stamp& stamp) {
    const Point p{stamp.local.x - 0.5, stamp.local.y - 0.5};
    const Value exact = outside(p, stamp.pick, Measure::Exact);
    if (exact == outside(p, stamp.pick, Measure::Rough)) return stamp.depth;
    return select(stamp.depth <= kNoStamp, stamp.depth, -exact * stamp.size);
  }

 private:
  static constexpr double kNoStamp = -1e3;

  /// How far a point lies outside a stamp of size 1 about the origin.
  Value outside(Point p, Value pick, Measure measure) {
    if (shapes_.empty()) return length(p.x, p.y) - 0.5;
    return max(picked_distance(shapes_, pick, {p.x + 0.5, p.y + 0.5}, lowerer_.job(), measure),
               max(abs(p.x), abs(p.y)) - 0.5);
  }

  [[nodiscard]] Stamp higher(const Stamp& a, const Stamp& b) const {
    const Value wins = b.rank > a.rank;
    const auto pick = [&](Point p, Point q) { return Point{select(wins, q.x, p.x), select(wins, q.y, p.y)}; };
    return {max(b.rank, a.rank),
            select(wins, b.depth, a.depth),
            select(wins, b.size, a.size),
            pick(a.index, b.index),
            pick(a.centre, b.centre),
            pick(a.local, b.local),
            select(wins, b.pick, a.pick),
            combine_ == Combine::Add ? a.height + b.height : max(a.height, b.height)};
  }

  /// That of the cell so many from the position's own.
  Stamp stamp(int dx, int dy) {
    const Value row = floor(input_.position.y * counts_[1]) + dy;
    const double stagger = input_.get(key::scatter::kStagger);
    const Value shift = stagger == 0 ? lowerer_.number(0) : modulo(modulo(row, counts_[1]), 2) * stagger;
    const Point cell{floor(input_.position.x * counts_[0] - shift) + dx, row};
    const Point index{modulo(cell.x, counts_[0]), modulo(cell.y, counts_[1])};
    const Value id = cell_hash(index.x, index.y, input_.seed);
    const auto chance = [&](std::uint64_t salt) { return unit(hash(id ^ salt)); };
    const auto within = [&](schema::AnyKey field, std::uint64_t salt) {
      return lerp(input_[field].numbers[0], input_[field].numbers[1], chance(salt));
    };
    const double jitter = input_.get(key::scatter::kJitter);
    const auto strayed = [&](std::uint64_t salt) {
      return jitter == 1 ? chance(salt) : lerp(0.5, chance(salt), jitter);
    };
    const Point within_cell{stagger == 0 ? strayed(1) : strayed(1) + shift, strayed(2)};
    const Point centre{(cell.x + within_cell.x) / counts_[0], (cell.y + within_cell.y) / counts_[1]};
    const Value size = within(key::scatter::kSize, 3);
    const Point p = ir::turned({(input_.position.x - centre.x) * input_.metres[0] / size,
                                (input_.position.y - centre.y) * input_.metres[1] / size},
                               -within(key::scatter::kRotation, 4));
    const Point local{p.x + 0.5, p.y + 0.5};
    const Value zero = lowerer_.number(0);
    Stamp found{zero, zero, size, index, centre, local, zero, zero};
    if (shapes_.size() > 1) {
      const Field& pick = input_[key::kPick];
      found.pick = pick.given ? lowerer_.scalar(pick, input_.within(unit_of(found)))
                              : chance(7) * static_cast<double>(shapes_.size());
    }
    const Value distance = outside(p, found.pick, Measure::Rough);

    // The grid has a few more cells than there are stamps; those left empty are spread evenly.
    const double total = counts_[0] * counts_[1];
    const double spare =
        input_[key::generator::kCells].given ? 0 : total - input_[key::scatter::kCount].number();
    const Value number = index.y * counts_[0] + index.x;
    const Value is_spare = floor(number * spare / total) < floor((number + 1) * spare / total);
    const Point home{(index.x + within_cell.x) / counts_[0], (index.y + within_cell.y) / counts_[1]};
    const Value wanted =
        chance(5) * 0.9999 < lowerer_.scalar(input_[key::scatter::kMask], input_.context.at(home));
    found.depth = select(is_spare, kNoStamp, select(wanted, -distance * size, kNoStamp));
    if (combine_ != Combine::Top) found.height = height_of(cell_of(found, found.depth));
    found.rank =
        select(found.depth < 0, found.depth, combine_ == Combine::Top ? chance(6) : max(found.height, 0));
    return found;
  }

  const GeneratorInput& input_;
  RecipeLowerer& lowerer_;
  std::array<double, 2> counts_;
  std::vector<SdfRoot> shapes_;
  Combine combine_;
};

}  // namespace

Cell scatter(const GeneratorInput& input) {
  Scatterer scatterer(input);
  const Stamp top = scatterer.top();
  if (input.placement_only) return {.unit = scatterer.unit_of(top)};
  Cell cell = scatterer.cell_of(top, scatterer.exact_depth(top));
  cell.height = input.get(key::scatter::kCombine) == Combine::Top ? scatterer.height_of(cell) : top.height;
  return cell;
}

}  // namespace tilewright
