// One octave of noise on a wrapping lattice of hashed points. A block under one seed goes by its `Window`,
// and any other by its `Runs`.
#include <algorithm>
#include <numbers>

#include "runtime/kernels/kernel.hpp"
#include "runtime/simd.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "runtime/kernels/noise.cpp"
#include <hwy/foreach_target.h>

#include "runtime/kernels/window-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilewright::HWY_NAMESPACE {
namespace {

constexpr Floats d;
/// The numbers of a cell's left point and then those of its right one.
using Edge = std::array<FloatVector, 4>;

struct ValueNoise {
  static constexpr int kCount = 1;

  HWY_INLINE static std::array<FloatVector, kCount> numbers_of(FloatVector unit) { return {unit}; }

  HWY_INLINE static FloatVector blend(const Edge& upper, const Edge& lower, FloatVector x, FloatVector y) {
    return lerped(lerped(upper[0], upper[1], eased(x)), lerped(lower[0], lower[1], eased(x)), eased(y));
  }
};

struct GradientNoise {
  static constexpr int kCount = 2;

  HWY_INLINE static std::array<FloatVector, kCount> numbers_of(FloatVector turns) {
    return {cosine_of_turns(turns), sine_of_turns(turns)};
  }

  HWY_INLINE static FloatVector blend(const Edge& upper, const Edge& lower, FloatVector x, FloatVector y) {
    const auto one = hn::Set(d, 1);
    const auto along = [&](const Edge& edge, FloatVector dy) HWY_ATTR {
      return lerped(edge[0] * x + edge[1] * dy, edge[2] * (x - one) + edge[3] * dy, eased(x));
    };
    const auto sum = lerped(along(upper, y), along(lower, y - one), eased(y));
    return saturated(sum * splat(x, std::numbers::sqrt2 / 2) + splat(x, 0.5));
  }
};

template <class Noise>
HWY_NOINLINE bool fill_by_window(float* out, Register x, Register y, std::uint64_t seed,
                                 ir::Lattice lattice) {
  const Window window(x, y, lattice.columns, lattice.rows);
  if (!window.is_small()) return false;
  Window::Table<Noise::kCount> table;
  window.for_each_vector_of_points(seed, [&table](std::uint32_t point, FloatVector unit) HWY_ATTR {
    const std::array numbers = Noise::numbers_of(unit);
    if constexpr (Noise::kCount == 1) {
      hn::Store(numbers[0], d, &table[point]);
    } else {
      hn::StoreInterleaved2(numbers[0], numbers[1], d, &table[std::size_t{2} * point]);
    }
  });
  window.fill(out, table, [](const Edge& upper, const Edge& lower, FloatVector dx, FloatVector dy) HWY_ATTR {
    return Noise::blend(upper, lower, dx, dy);
  });
  return true;
}

template <class Noise>
HWY_NOINLINE void fill_by_runs(float* out, Register x, Register y, Register seed, ir::Lattice lattice) {
  const Runs runs(x, y, seed, lattice.columns, lattice.rows);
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
      [&, xs = runs.x(), ys = runs.y()](std::uint32_t group, std::uint32_t lane, auto spread) HWY_ATTR {
        const auto edge = [&](int left) HWY_ATTR -> Edge {
          const auto number = [&](int i) HWY_ATTR {
            return spread(numbers[left + i / Noise::kCount % 2][i % Noise::kCount]);
          };
          return {number(0), number(1), number(2), number(3)};
        };
        hn::Store(Noise::blend(edge(0), edge(2), hn::Load(d, xs.group(group) + lane),
                               hn::Load(d, ys.group(group) + lane)),
                  d, out + group + lane);
      });
}

template <class Noise>
void noise(const Instruction& instruction, const PixelBlock& block) {
  const auto lattice = ir::attributes_of<ir::Lattice>(instruction);
  const Register x = block.registers[instruction.in[0]];
  const Register y = block.registers[instruction.in[1]];
  const Register seed = block.registers[instruction.in[2]];
  Register& out = block.registers[instruction.out[0]];
  out.varies = kVaries;
  if (seed.varies != kUniform ||
      !fill_by_window<Noise>(out.group(0), x, y, *seed.group<std::uint64_t>(0), lattice))
    fill_by_runs<Noise>(out.group(0), x, y, seed, lattice);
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
