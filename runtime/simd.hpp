#pragma once
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

namespace tilewright {

/// The Highway targets that kernels are compiled for. All give the same bytes. A cap allows those up to it.
enum class Simd : std::uint8_t { Scalar, Neon, Sse4, Avx2, Avx512 };

std::string_view name_of(Simd target);
std::optional<Simd> simd_named(std::string_view name);

/// The best target that the processor has, within the cap. The cap starts as `TILEWRIGHT_SIMD`;
/// throws `Error` if that names no target.
Simd simd_target();
void cap_simd(Simd most);

/// Picks the build of `function` for `simd_target()`, in a file that includes <hwy/foreach_target.h>.
/// This is Highway's dispatch without its shared library, whose timer calibration costs every run 5 ms.
#define TILEWRIGHT_DISPATCH(function)                                                             \
  (std::array<decltype(HWY_CHOOSE_FALLBACK(function)), 5>{                                        \
      HWY_CHOOSE_FALLBACK(function), TILEWRIGHT_CHOOSE_NEON(function), HWY_CHOOSE_SSE4(function), \
      HWY_CHOOSE_AVX2(function), HWY_CHOOSE_AVX3(function)}                                       \
       .at(static_cast<std::size_t>(::tilewright::simd_target())))

}  // namespace tilewright
