#include <cstdio>
#include <cstdlib>
#include <span>

#include "grammar/diagnostic.hpp"
#include "runtime/parallel.hpp"
#include "tests/fuzz/fuzz.hpp"

namespace {

void (*target)(const std::string&) = nullptr;

}  // namespace

void tilewright::fuzz::require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken: %s\n", promise);
  std::abort();
}

/// libFuzzer leaves arguments that start with `--` alone, so one of those names the target.
extern "C" int LLVMFuzzerInitialize(const int* count, char** const* arguments) {
  namespace fuzz = tilewright::fuzz;
  const std::map<std::string_view, decltype(target)> targets{
      {"--recipe", fuzz::recipe}, {"--render", fuzz::render},   {"--render_json", fuzz::render_json},
      {"--json", fuzz::json},     {"--palette", fuzz::palette}, {"--tiled", fuzz::tiled},
      {"--path", fuzz::path},     {"--obj", fuzz::obj},         {"--atlas", fuzz::atlas},
      {"--gltf", fuzz::gltf},     {"--solids", fuzz::solids},   {"--generator", fuzz::generator}};
  for (const std::string_view argument : std::span(*arguments, *count)) {
    if (targets.contains(argument)) target = targets.at(argument);
  }
  fuzz::require(target != nullptr, "an argument such as --recipe names the target");
  tilewright::set_thread_count(1);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) try {
  target(std::string(data, size));
  return 0;
} catch (const tilewright::Error&) {
  return 0;
}
