// Built with ThreadSanitizer: producers, a backend and readers use one registry at once.
#include <thread>

#include "runtime/registry/memory_backend.hpp"

int main() try {
  using namespace tilewright::images;
  constexpr int kThreads = 4;
  constexpr int kRounds = 2000;
  Registry& registry = Registry::global();
  MemoryBackend backend(registry);
  {
    std::vector<std::jthread> threads;
    threads.reserve(kThreads);
    for (int t = 0; t < kThreads; ++t) {
      threads.emplace_back([&, t] {
        for (int round = 0; round < kRounds; ++round) {
          const std::string name = std::to_string((round + t) % 7);
          const Id id = registry.upload({name, 1, 1, {1, 2, 3, 4}});
          registry.set_material_maps(id, {id, 0, 0});
          if (round % 5 == t) registry.release(name);
          if (round % 3 == 0) backend.pump();
          static_cast<void>(std::tuple(backend.material(registry.id(name)), registry.failure_of(id),
                                       registry.size_of(id), registry.residency_revision()));
        }
      });
    }
  }
  backend.pump();
  for (Id id = 1; id <= 7; ++id) {
    if (registry.state_of(id) != State::Resident && registry.state_of(id) != State::Released) return 1;
  }
  return registry.name_of(8) ? 1 : 0;
} catch (const std::exception&) {
  return 1;
}
