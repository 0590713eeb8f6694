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
};

class Scatterer {
 public:
  explicit Scatterer(const GeneratorInput& input)
      : input_(input),
        lowerer_(input.lowerer),
        counts_(generator_of(input.generator).counts(input.generator, input.metres)) {
    Job& job = lowerer_.job();
    if (const Field& shape = input[key::scatter::kShape]; shape.given)
      shape_ = job.project.resolve(shape.text, shape.span, Wanted::Sdf, job.result);
  }

  Stamp top() {
    constexpr double kMostCells = 121;
    const double largest = input_.get(key::scatter::kSize)[1] * (shape_ ? std::numbers::sqrt2 : 1) / 2;
    std::array reach{std::ceil(largest * counts_[0] / input_.metres[0]),
                     std::ceil(largest * counts_[1] / input_.metres[1])};
    if ((2 * reach[0] + 1) * (2 * reach[1] + 1) > kMostCells) {
      lowerer_.job().diagnostics().report(Code::Limit, input_.generator.where(key::scatter::kSize),
                                          "these stamps overlap too deeply; make them smaller or fewer");
      reach = {};
    }
    std::optional<Stamp> best;
    for (auto dy = static_cast<int>(-reach[1]); dy <= reach[1]; ++dy) {
      for (auto dx = static_cast<int>(-reach[0]); dx <= reach[0]; ++dx) {
        const Stamp next =
            stamp({floor(input_.position.x * counts_[0]) + dx, floor(input_.position.y * counts_[1]) + dy});
        best = best ? higher(*best, next) : next;
      }
    }
    return *best;
  }

  /// The true metres inside a stamp's outline. Only the topmost needs them.
  Value exact_depth(const Stamp& stamp) {
    const Point p{stamp.local.x - 0.5, stamp.local.y - 0.5};
    const Value exact = outside(p, Measure::Exact);
    if (exact == outside(p, Measure::Rough)) return stamp.depth;
    return select(stamp.depth <= kNoStamp, stamp.depth, -exact * stamp.size);
  }

 private:
  static constexpr double kNoStamp = -1e3;

  /// How far a point lies outside a stamp of size 1 about the origin.
  Value outside(Point p, Measure measure) {
    if (!shape_) return length(p.x, p.y) - 0.5;
    return max(sdf_distance(*shape_->root(), {p.x + 0.5, p.y + 0.5}, lowerer_.job(), measure),
               max(abs(p.x), abs(p.y)) - 0.5);
  }

  static Stamp higher(const Stamp& a, const Stamp& b) {
    const Value wins = b.rank > a.rank;
    const auto pick = [&](Point p, Point q) { return Point{select(wins, q.x, p.x), select(wins, q.y, p.y)}; };
    return {max(b.rank, a.rank),    select(wins, b.depth, a.depth), select(wins, b.size, a.size),
            pick(a.index, b.index), pick(a.centre, b.centre),       pick(a.local, b.local)};
  }

  Stamp stamp(Point cell) {
    const Point index{modulo(cell.x, counts_[0]), modulo(cell.y, counts_[1])};
    const Value id = cell_hash(index.x, index.y, input_.seed);
    const auto chance = [&](std::uint64_t salt) { return unit(hash(id ^ salt)); };
    const auto within = [&](schema::AnyKey field, std::uint64_t salt) {
      return lerp(input_[field].numbers[0], input_[field].numbers[1], chance(salt));
    };
    const Point centre{(cell.x + chance(1)) / counts_[0], (cell.y + chance(2)) / counts_[1]};
    const Value size = within(key::scatter::kSize, 3);
    const Point p = ir::turned({(input_.position.x - centre.x) * input_.metres[0] / size,
                                (input_.position.y - centre.y) * input_.metres[1] / size},
                               -within(key::scatter::kRotation, 4));
    const Point local{p.x + 0.5, p.y + 0.5};
    const Value distance = outside(p, Measure::Rough);

    // The grid has a few more cells than there are stamps; those left empty are spread evenly.
    const double total = counts_[0] * counts_[1];
    const double spare = total - input_[key::scatter::kCount].number();
    const Value number = index.y * counts_[0] + index.x;
    const Value is_spare = floor(number * spare / total) < floor((number + 1) * spare / total);
    const Point home{(index.x + chance(1)) / counts_[0], (index.y + chance(2)) / counts_[1]};
    const Value wanted =
        chance(5) * 0.9999 < lowerer_.scalar(input_[key::scatter::kMask], input_.context.at(home));
    const Value depth = select(is_spare, kNoStamp, select(wanted, -distance * size, kNoStamp));
    return {select(depth < 0, depth, chance(6)), depth, size, index, centre, local};
  }

  const GeneratorInput& input_;
  RecipeLowerer& lowerer_;
  std::array<double, 2> counts_;
  std::optional<Asset> shape_;
};

}  // namespace

Cell scatter(const GeneratorInput& input) {
  Scatterer scatterer(input);
  const Stamp top = scatterer.top();
  const auto& size = input.get(key::scatter::kSize);
  const Value id = input.varied(cell_hash(top.index.x, top.index.y, input.seed), top.centre,
                                size[1] * 0.71 / input.metres[0], size[1] * 0.71 / input.metres[1]);
  const Unit unit{id, top.local, top.local, top.index};
  if (input.placement_only) return {.unit = unit};
  Cell cell = metric_cell(input, unit, scatterer.exact_depth(top), (size[0] + size[1]) / 2);
  cell.center = sat(1 - 2 * length(top.local.x - 0.5, top.local.y - 0.5));
  return cell;
}

}  // namespace tilewright
