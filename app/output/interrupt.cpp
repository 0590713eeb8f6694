#include "app/output/interrupt.hpp"

#include <semaphore.h>

#include <atomic>
#include <csignal>
#include <mutex>
#include <thread>

namespace tilewright::app {
namespace {

// A signal handler may do little more than post a semaphore.
sem_t signalled;
std::atomic<int> signal_number = 0;

extern "C" void note_signal(int number) {
  signal_number = number;
  std::signal(number, SIG_DFL);  // so that a second one needs no waiting
  sem_post(&signalled);
}

struct Watcher {
  std::mutex mutex;
  std::list<std::function<void()>> tidiers;

  Watcher() {
    sem_init(&signalled, 0, 0);
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) {
      if (std::signal(number, note_signal) == SIG_IGN) std::signal(number, SIG_IGN);
    }
    std::thread(&Watcher::wait, this).detach();
  }

  void wait() {
    while (sem_wait(&signalled) != 0) {
    }
    const std::scoped_lock lock(mutex);
    for (const std::function<void()>& tidy : tidiers) tidy();
    std::raise(signal_number);
  }
};

/// Never destroyed, since its thread outlives `main`.
Watcher& watcher() {
  static auto* const the_watcher = new Watcher;
  return *the_watcher;
}

}  // namespace

OnInterrupt::OnInterrupt(std::function<void()> tidy) {
  const std::scoped_lock lock(watcher().mutex);
  entry_ = watcher().tidiers.insert(watcher().tidiers.begin(), std::move(tidy));
}

OnInterrupt::~OnInterrupt() {
  const std::scoped_lock lock(watcher().mutex);
  watcher().tidiers.erase(entry_);
}

}  // namespace tilewright::app
