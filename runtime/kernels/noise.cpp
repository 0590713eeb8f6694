// One octave of noise on a wrapping lattice of hashed points. A small lattice is hashed whole, once for each
// seed. Of a larger one, a block hashes the `Window` that it touches or, failing that, the corners of its
// `Runs`.
#include <algorithm>
#include <numbers>
#include <unordered_map>
#include <vector>

#include "runtime/kernels/kernel.hpp"
#include "runtime/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/kernels/noise.cpp"
#include <hwy/foreach_target.h>

#include "runtime/kernels/lattice-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilewright::HWY_NAMESPACE {
namespace {

constexpr Floats d;
/// The numbers of a cell's left point and then those of its right one.
using Edge = std::array<FloatVector, 4>;

struct ValueNoise {
  static constexpr int kCount = 1;

  HWY_INLINE static std::array<FloatVector, kCount> numbers_of(FloatVector unit) { return {unit}; }

  HWY_INLINE static FloatVector blend(const Edge& upper, const Edge& lower, Along x, Along y) {
    return lerped(lerped(upper[0], upper[1], x.weight), lerped(lower[0], lower[1], x.weight), y.weight);
  }
};

struct GradientNoise {
  static constexpr int kCount = 2;

  HWY_INLINE static std::array<FloatVector, kCount> numbers_of(FloatVector turns) {
    return {cosine_of_turns(turns), sine_of_turns(turns)};
  }

  HWY_INLINE static FloatVector blend(const Edge& upper, const Edge& lower, Along x, Along y) {
    const auto one = hn::Set(d, 1);
    const auto along = [&](const Edge& edge, FloatVector dy) HWY_ATTR {
      return lerped(edge[0] * x.offset + edge[1] * dy, edge[2] * (x.offset - one) + edge[3] * dy, x.weight);
    };
    const auto sum = lerped(along(upper, y.offset), along(lower, y.offset - one), y.weight);
    return saturated(sum * splat(one, std::numbers::sqrt2 / 2) + splat(one, 0.5));
  }
};

/// A table of the whole lattice for each seed that has been met, while there is room.
struct WholeLattices : KernelMemo {
  std::unordered_map<std::uint64_t, std::int32_t> start_of_seed;
  std::vector<float> tables;
};

/// Sets `starts` to where each seed's table is. Returns false if there is no room for one.
template <class Noise>
HWY_INLINE bool find_tables(WholeLattices& known, Window whole, ir::Lattice lattice, const Seeds& seeds,
                            std::int64_t most_points, std::int32_t* starts) {
  if (!seeds.are_few() || whole.width() > Window::kBatch) return false;
  for (std::uint32_t unit = 0; unit <= seeds.values.varies; ++unit) {
    const std::uint64_t seed = seeds.values.group<std::uint64_t>(0)[unit];
    auto found = known.start_of_seed.find(seed);
    if (found == known.start_of_seed.end()) {
      const std::int64_t held = std::ssize(known.start_of_seed) * whole.points();
      if (held + whole.points() > most_points) return false;
      // Where there is a second seed there are mostly many, and each move would touch fresh pages.
      if (held > 0) known.tables.reserve(most_points * Noise::kCount + Window::kSlack);
      known.tables.resize((held + whole.points()) * Noise::kCount + Window::kSlack);
      found = known.start_of_seed.emplace(seed, held * Noise::kCount).first;
      tabulate<Noise>(whole, lattice, seed, &known.tables[found->second]);
    }
    starts[unit] = found->second;
  }
  return true;
}

template <class Noise>
HWY_NOINLINE bool fill_from_tables(float* out, Register x, Register y, const Seeds& seeds,
                                   ir::Lattice lattice, WholeLattices& known, std::int64_t most_points) {
  HWY_ALIGN std::array<std::int32_t, kGroup> starts{};
  HWY_ALIGN std::array<float, Noise::kCount * Window::kBatch + Window::kSlack> own;
  Window window{{0, lattice.columns}, {0, lattice.rows}};
  const bool is_whole = find_tables<Noise>(known, window, lattice, seeds, most_points, starts.data());
  if (!is_whole && seeds.values.varies != kUniform) return false;
  if (!is_whole) {
    window = {extent_of(x, lattice.columns), extent_of(y, lattice.rows)};
    // A block that spans the lattice's seam, or many cells for each pixel, has too many points.
    if (window.points() > Window::kBatch) return false;
    tabulate<Noise>(window, lattice, seeds.at(0, 0), own.data());
  }
  Blender<Noise>(x, y, lattice, {is_whole ? known.tables.data() : own.data(), starts.data(), window})
      .fill(out, seeds);
  return true;
}

template <class Noise>
HWY_NOINLINE void fill_by_runs(float* out, Register x, Register y, const Seeds& seeds, ir::Lattice lattice) {
  const Runs runs(x, y, seeds, lattice.columns, lattice.rows);
  const std::uint32_t count = (runs.count() + kLanes - 1) / kLanes * kLanes;
  // For the corners top left, top right, bottom left and bottom right.
  std::array<std::array<PerRun<float>, Noise::kCount>, 4> numbers;
  for (std::uint32_t run = 0; run < count; run += kWideLanes) {
    for (int corner = 0; corner < 4; ++corner)
      hn::Store(unit_of(HalfFloats(), runs.hash(run, corner % 2, corner / 2)), HalfFloats(),
                &numbers[corner][0][run]);
  }
  for (std::uint32_t run = 0; run < count; run += kLanes) {
    for (auto& corner : numbers) {
      const std::array found = Noise::numbers_of(hn::Load(d, &corner[0][run]));
      for (int i = 0; i < Noise::kCount; ++i) hn::Store(found[i], d, &corner[i][run]);
    }
  }
  runs.for_each_vector_of_pixels(
      [&](auto spread) HWY_ATTR {
        const auto edge = [&](int left) HWY_ATTR -> Edge {
          const auto number = [&](int i) HWY_ATTR {
            return spread(numbers[left + i / Noise::kCount % 2][i % Noise::kCount]);
          };
          return {number(0), number(1), number(2), number(3)};
        };
        return std::array{edge(0), edge(2)};
      },
      [&, xs = runs.x(), ys = runs.y()](std::uint32_t group, std::uint32_t lane, auto /*spread*/,
                                        const std::array<Edge, 2>& edges) HWY_ATTR {
        hn::Store(Noise::blend(edges[0], edges[1], Along::at(hn::Load(d, xs.group(group) + lane)),
                               Along::at(hn::Load(d, ys.group(group) + lane))),
                  d, out + group + lane);
      });
}

template <class Noise>
void noise(const Instruction& instruction, const PixelBlock& block) {
  const auto lattice = ir::attributes_of<ir::Lattice>(instruction);
  const Register x = block.registers[instruction.in[0]];
  const Register y = block.registers[instruction.in[1]];
  const Seeds seeds = Seeds::of(instruction, block, 2);
  Register& out = block.registers[instruction.out[0]];
  out.varies = kVaries;
  if (!fill_from_tables<Noise>(out.group(0), x, y, seeds, lattice,
                               block.memo<WholeLattices>(instruction.memo), block.memo_points))
    fill_by_runs<Noise>(out.group(0), x, y, seeds, lattice);
}

Kernel find_noise_kernel(ir::Op op) {
  switch (op) {
    case ir::Op::ValueNoise: return noise<ValueNoise>;
    case ir::Op::GradientNoise: return noise<GradientNoise>;
    default: return nullptr;
  }
}

}  // namespace
}  // namespace tilewright::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilewright {
Kernel noise_kernel(ir::Op op) { return TILEWRIGHT_DISPATCH(find_noise_kernel)(op); }
}  // namespace tilewright
#endif
