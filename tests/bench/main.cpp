#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <fstream>
#include <span>

#include "runtime/simd.hpp"
#include "tests/bench/bench.hpp"

namespace tilewright::bench {

double best_of(int runs, const std::function<void()>& job) {
  double best = 1e18;
  for (int run = 0; run < runs; ++run) {
    const auto start = std::chrono::steady_clock::now();
    job();
    best = std::min(
        best, std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
  }
  return best;
}

std::filesystem::path scratch() { return BINARY_DIR "/bench-scratch"; }

void write(const std::string& name, const std::string& text) {
  std::filesystem::create_directories((scratch() / name).parent_path());
  std::ofstream(scratch() / name) << text;
}

Cost cost_of(const std::string& command, int runs, int status) {
  const std::string line =
      fmt::format("cd '{}' && PATH='{}':$PATH exec {} >/dev/null", scratch().string(), BINARY_DIR, command);
  rusage usage{};
  const double milliseconds = best_of(runs, [&] {
    const pid_t child = fork();
    if (child == 0) _exit(execl("/bin/sh", "sh", "-c", line.c_str(), nullptr));
    int outcome = 1;
    wait4(child, &outcome, 0, &usage);
    if (!WIFEXITED(outcome) || WEXITSTATUS(outcome) != status) throw std::runtime_error("failed: " + command);
  });
  const auto seconds = [](timeval time) {
    return static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_usec);
  };
  return {milliseconds, static_cast<double>(usage.ru_maxrss) / 1024,
          seconds(usage.ru_utime) + seconds(usage.ru_stime)};
}

}  // namespace tilewright::bench

int main(int argc, char** argv) try {
  using namespace tilewright::bench;
  const std::span names(argv + 1, argv + argc);
  // Those that measure a child's memory come first, while this process is still small.
  const std::vector<std::pair<std::string_view, void (*)()>> all{
      {"start", start},         {"tiles", tiles},           {"library", library}, {"stacks", stacks},
      {"lsp", language_server}, {"levels", levels},         {"light", light},     {"cycles", cycles},
      {"layouts", layouts},     {"navigation", navigation}, {"blurs", blurs},     {"boxes", boxes},
      {"solids", solids},       {"rebuilds", rebuilds},     {"packing", packing}, {"kernels", kernels},
      {"threads", threads},     {"limits", limits},         {"blocks", blocks},   {"delivery", delivery},
#if TILEWRIGHT_STUDIO
      {"studio", studio},
#endif
  };
  fmt::print("SIMD target: {}\n", name_of(tilewright::simd_target()));
  for (const auto& [name, run] : all) {
    if (!names.empty() && std::ranges::count(names, name) == 0) continue;
    std::filesystem::create_directories(scratch());
    std::filesystem::copy(
        SOURCE_DIR "/recipes", scratch(),
        std::filesystem::copy_options::recursive | std::filesystem::copy_options::overwrite_existing);
    fmt::print("\n{}\n", name);
    run();
    std::fflush(stdout);
    std::filesystem::remove_all(scratch());
  }
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
