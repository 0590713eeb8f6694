#include "runtime/simd.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <string>

#include "grammar/diagnostic.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

constexpr std::array<std::string_view, 5> kSimdNames{"scalar", "neon", "sse4", "avx2", "avx512"};

Simd best_within(Simd cap) {
#if defined(__x86_64__)
  const bool sse4 = __builtin_cpu_supports("sse4.2");
  const bool avx2 = sse4 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
                    __builtin_cpu_supports("fma");
  const bool avx512 = avx2 && __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512bw");
  if (avx512 && cap >= Simd::Avx512) return Simd::Avx512;
  if (avx2 && cap >= Simd::Avx2) return Simd::Avx2;
  if (sse4 && cap >= Simd::Sse4) return Simd::Sse4;
#elif defined(__aarch64__)
  if (cap >= Simd::Neon) return Simd::Neon;
#endif
  return Simd::Scalar;
}

Simd cap_from_environment() {
  const char* text = std::getenv("TILEWRIGHT_SIMD");
  if (text == nullptr || *text == '\0') return Simd::Avx512;
  if (const std::optional<Simd> cap = simd_named(text)) return *cap;
  throw Error("TILEWRIGHT_SIMD is '" + std::string(text) + "'; use scalar, neon, sse4, avx2 or avx512");
}

std::atomic<Simd>& current() {
  static std::atomic<Simd> target = best_within(cap_from_environment());
  return target;
}

}  // namespace

std::string_view name_of(Simd target) { return kSimdNames.at(static_cast<std::size_t>(target)); }

std::optional<Simd> simd_named(std::string_view name) {
  const auto* found = std::ranges::find(kSimdNames, lower_case(name));
  return found == kSimdNames.end() ? std::nullopt
                                   : std::optional(static_cast<Simd>(found - kSimdNames.begin()));
}

Simd simd_target() { return current(); }
void cap_simd(Simd most) { current() = best_within(most); }

}  // namespace tilewright
