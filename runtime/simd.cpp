#include "runtime/simd.hpp"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <string>

#include "grammar/diagnostic.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

constexpr std::array<std::string_view, 4> kNames{"scalar", "sse4", "avx2", "avx512"};

Simd best_supported() {
#if defined(__x86_64__)
  if (!__builtin_cpu_supports("sse4.2")) return Simd::Scalar;
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("bmi2") || !__builtin_cpu_supports("fma")) {
    return Simd::Sse4;
  }
  const bool avx512 = __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512bw");
  return avx512 ? Simd::Avx512 : Simd::Avx2;
#else
  return Simd::Scalar;
#endif
}

Simd cap_from_environment() {
  const char* text = std::getenv("TILEWRIGHT_SIMD");
  if (text == nullptr || *text == '\0') return Simd::Avx512;
  if (const std::optional<Simd> cap = simd_named(text)) return *cap;
  throw Error("TILEWRIGHT_SIMD is '" + std::string(text) + "'; use scalar, sse4, avx2 or avx512");
}

std::atomic<Simd>& current() {
  static std::atomic<Simd> target = std::min(best_supported(), cap_from_environment());
  return target;
}

}  // namespace

std::string_view name_of(Simd target) { return kNames.at(static_cast<std::size_t>(target)); }

std::optional<Simd> simd_named(std::string_view name) {
  const auto* found = std::ranges::find(kNames, lower_case(name));
  return found == kNames.end() ? std::nullopt : std::optional(static_cast<Simd>(found - kNames.begin()));
}

Simd simd_target() { return current(); }
void cap_simd(Simd most) { current() = std::min(best_supported(), most); }

}  // namespace tilewright
