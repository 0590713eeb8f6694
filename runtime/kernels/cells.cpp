// The search for sites, on a wrapping lattice of hashed cells.
#include <algorithm>

#include "runtime/kernels/kernel.hpp"
#include "runtime/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/kernels/cells.cpp"
#include <hwy/foreach_target.h>

#include "runtime/kernels/runs-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilewright::HWY_NAMESPACE {
namespace {

constexpr Floats d;
constexpr HalfFloats half;

HWY_INLINE Runs runs_of(const Instruction& instruction, const PixelBlock& block, std::size_t seed_operand,
                        ir::Lattice lattice) {
  return {block.registers[instruction.in[0]], block.registers[instruction.in[1]],
          Seeds::of(instruction, block, seed_operand), lattice.columns, lattice.rows};
}

/// Where the kSide x kSide sites round each run's cell lie within their own cells, before jitter scales it.
template <int kSide>
struct Scatter {
  std::array<PerRun<float>, kSide * kSide> x, y;

  HWY_INLINE Scatter(const Runs& runs, std::uint64_t salt) {
    const auto middle = hn::Set(half, 0.5F);
    for (std::uint32_t run = 0; run < runs.count(); run += kWideLanes) {
      for (int site = 0; site < kSide * kSide; ++site) {
        const auto hash = runs.hash(run, site % kSide - kSide / 2, site / kSide - kSide / 2);
        hn::Store(unit_of(half, hash) - middle, half, x[site].data() + run);
        hn::Store(unit_of(half, hashed(hn::Xor(hash, splat(hash, salt)))) - middle, half,
                  y[site].data() + run);
      }
    }
  }
};

/// A `Scatter`'s nine sites in and beside the cells of a vector of pixels.
struct NearSites {
  std::array<FloatVector, 9> x, y;

  template <int kSide, class Spread>
  HWY_INLINE static NearSites of(const Scatter<kSide>& scatter, Spread spread) {
    NearSites near;
    for (int site = 0; site < 9; ++site) {
      const int place = (site / 3 + kSide / 2 - 1) * kSide + site % 3 + kSide / 2 - 1;
      near.x[site] = spread(scatter.x[place]);
      near.y[site] = spread(scatter.y[place]);
    }
    return near;
  }
};

HWY_INLINE FloatVector round_lattice(FloatVector cell, double cells) {
  const auto count = splat(cell, cells);
  return hn::IfThenElse(hn::Lt(cell, hn::Zero(d)), cell + count,
                        hn::IfThenElse(hn::Ge(cell, count), cell - count, cell));
}

void sites(const Instruction& instruction, const PixelBlock& block) {
  const auto [lattice, salt] = ir::attributes_of<ir::Sites>(instruction);
  const Runs runs = runs_of(instruction, block, 3, lattice);
  const Scatter<3> scatter(runs, salt);
  PerRun<float> columns;
  PerRun<float> rows;
  for (std::uint32_t run = 0; run < runs.count(); run += kLanes) {
    hn::Store(hn::ConvertTo(d, runs.column(Ints(), run, 0)), d, columns.data() + run);
    hn::Store(hn::ConvertTo(d, runs.row(Ints(), run, 0)), d, rows.data() + run);
  }
  const Register jitters = block.registers[instruction.in[2]];
  std::array<float*, 6> out{};
  for (std::size_t i = 0; i < out.size(); ++i) {
    block.registers[instruction.out[i]].varies = kVaries;
    out[i] = block.registers[instruction.out[i]].group(0);
  }
  const auto hold = [&](auto spread) HWY_ATTR { return NearSites::of(scatter, spread); };
  runs.for_each_vector_of_pixels(
      hold, [&](std::uint32_t group, std::uint32_t lane, auto spread, const NearSites& near) HWY_ATTR {
        const auto x = hn::Load(d, runs.x().group(group) + lane);
        const auto y = hn::Load(d, runs.y().group(group) + lane);
        const auto jitter = hn::Load(d, jitters.group(group) + lane);
        auto first = hn::Set(d, 1e9F);
        auto second = first;
        std::array<FloatVector, 3> nearest{hn::Set(d, 5), hn::Zero(d),
                                           hn::Zero(d)};  // 4 row + column, and its offset
        HWY_UNROLL(9)
        for (int site = 0; site < 9; ++site) {
          const int column = site % 3;
          const int row = site / 3;
          const auto dx = x - splat(x, column - 0.5) - jitter * near.x[site];
          const auto dy = y - splat(y, row - 0.5) - jitter * near.y[site];
          const auto squared = dx * dx + dy * dy;
          const auto closer = hn::Lt(squared, first);
          second = lesser(greater(first, squared), second);
          first = lesser(squared, first);
          nearest = {hn::IfThenElse(closer, splat(x, 4 * row + column), nearest[0]),
                     hn::IfThenElse(closer, dx, nearest[1]), hn::IfThenElse(closer, dy, nearest[2])};
        }
        const auto row = hn::Floor(nearest[0] * hn::Set(d, 0.25F));
        const auto step_x = nearest[0] - row * hn::Set(d, 4) - hn::Set(d, 1);
        const auto step_y = row - hn::Set(d, 1);
        const std::uint32_t i = group + lane;
        hn::Store(hn::Sqrt(first), d, out[0] + i);
        hn::Store(hn::Sqrt(second), d, out[1] + i);
        hn::Store(round_lattice(spread(columns) + step_x, lattice.columns), d, out[2] + i);
        hn::Store(round_lattice(spread(rows) + step_y, lattice.rows), d, out[3] + i);
        hn::Store(nearest[1], d, out[4] + i);
        hn::Store(nearest[2], d, out[5] + i);
      });
  settle(block.registers[instruction.out[2]]);
  settle(block.registers[instruction.out[3]]);
}

/// The middle nine of five by five sites.
constexpr std::array kInner{6, 7, 8, 11, 12, 13, 16, 17, 18};
constexpr bool is_inner(int site) { return site % 5 % 4 != 0 && site / 5 % 4 != 0; }

/// The polygon's edges are the bisectors with the sites round it, which may lie two cells from the pixel's.
void site_border(const Instruction& instruction, const PixelBlock& block) {
  const auto& border = ir::attributes_of<ir::SiteBorder>(instruction);
  const Runs runs = runs_of(instruction, block, 3, border.sites.lattice);
  const Scatter<5> scatter(runs, border.sites.salt);
  const Register jitters = block.registers[instruction.in[2]];
  const auto per_width = hn::Set(d, static_cast<float>(1 / border.cell_size[0]));
  const auto per_height = hn::Set(d, static_cast<float>(1 / border.cell_size[1]));
  const auto radius = hn::Set(d, static_cast<float>(border.corner_radius));
  const auto twice_per_side = hn::Set(d, static_cast<float>(2 / std::ranges::min(border.cell_size)));

  Register& out = block.registers[instruction.out[0]];
  out.varies = kVaries;
  const auto hold = [&](auto spread) HWY_ATTR { return NearSites::of(scatter, spread); };
  runs.for_each_vector_of_pixels(hold, [&](std::uint32_t group, std::uint32_t lane, auto spread,
                                           const NearSites& near) HWY_ATTR {
    const auto x = hn::Load(d, runs.x().group(group) + lane);
    const auto y = hn::Load(d, runs.y().group(group) + lane);
    const auto jitter = hn::Load(d, jitters.group(group) + lane);
    const auto offset = [&](int site) HWY_ATTR {
      const int row = site / 5;
      const int among_near = (row - 1) * 3 + site % 5 - 1;
      return std::array{
          x - splat(x, site % 5 - 1.5) -
              jitter * (is_inner(site) ? near.x[among_near] : spread(scatter.x[site])),
          y - splat(y, row - 1.5) - jitter * (is_inner(site) ? near.y[among_near] : spread(scatter.y[site]))};
    };
    std::array own{hn::Zero(d), hn::Zero(d), hn::Set(d, 1e9F)};
    HWY_UNROLL(9)
    for (const int site : kInner) {
      const auto [dx, dy] = offset(site);
      const auto squared = dx * dx + dy * dy;
      const auto closer = hn::Lt(squared, own[2]);
      own = {hn::IfThenElse(closer, dx, own[0]), hn::IfThenElse(closer, dy, own[1]), lesser(squared, own[2])};
    }
    const auto distance_to_edge = [&](int site) HWY_ATTR {
      const auto [dx, dy] = offset(site);
      const auto nx = (own[0] - dx) * per_width;
      const auto ny = (own[1] - dy) * per_height;
      // The pixel's own site gives 0 / 0, which every comparison drops.
      return (dx * dx + dy * dy - own[2]) * hn::Set(d, 0.5F) / hn::Sqrt(nx * nx + ny * ny);
    };
    auto nearest = hn::Set(d, 1e9F);
    std::array<FloatVector, 25> edges;
    HWY_UNROLL(9)
    for (const int site : kInner) {
      edges[site] = distance_to_edge(site);
      nearest = lesser(edges[site], nearest);
    }
    // A bisector is at least half as far as its site is farther than the pixel's own. So a site of the outer
    // ring counts only if the square that it may lie in comes within this reach.
    const auto reach = (hn::Sqrt(own[2]) + greater(nearest, radius) * twice_per_side) * hn::Set(d, 1.001F);
    const auto stray = hn::Abs(jitter) * hn::Set(d, 0.5F);
    const auto gaps = [&](FloatVector at) HWY_ATTR {
      std::array<FloatVector, 5> squares;
      for (int step = 0; step < 5; ++step) {
        const auto gap = greater(hn::Abs(at - splat(at, step - 1.5)) - stray, hn::Zero(d));
        squares[step] = gap * gap;
      }
      return squares;
    };
    const std::array across = gaps(x);
    const std::array down = gaps(y);
    auto corner = hn::Zero(d);
    HWY_UNROLL(25)
    for (int site = 0; site < 25; ++site) {
      if (!is_inner(site) && hn::AllTrue(d, hn::Gt(across[site % 5] + down[site / 5], reach * reach)))
        continue;
      const auto to_edge = is_inner(site) ? edges[site] : distance_to_edge(site);
      const auto overlap = greater(radius - to_edge, hn::Zero(d));
      nearest = lesser(to_edge, nearest);
      corner = corner + overlap * overlap;
    }
    hn::Store(hn::IfThenElse(hn::Lt(nearest, radius), radius - hn::Sqrt(corner), nearest), d,
              out.group(group) + lane);
  });
}

Kernel find_cell_kernel(ir::Op op) {
  switch (op) {
    case ir::Op::Sites: return sites;
    case ir::Op::SiteBorder: return site_border;
    default: return nullptr;
  }
}

}  // namespace
}  // namespace tilewright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilewright {
Kernel cell_kernel(ir::Op op) { return TILEWRIGHT_DISPATCH(find_cell_kernel)(op); }
}  // namespace tilewright
#endif
