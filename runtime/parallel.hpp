#pragma once
#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <functional>
#include <optional>
#include <stop_token>

#include "runtime/progress.hpp"

namespace tilewright {

/// Caps the threads of later work started from this thread. No result depends on it.
void set_thread_count(int count);
int thread_count();

/// Thrown by work that a `StopScope` has stopped.
struct Stopped : std::exception {};

/// While it lives, parallel work started from this thread ends at its next ticket once `token` asks, and
/// throws `Stopped`. An editor uses it to drop a bake or a mesh that a newer edit has made stale.
class StopScope {
 public:
  explicit StopScope(std::stop_token token);
  StopScope(const StopScope&) = delete;
  StopScope& operator=(const StopScope&) = delete;
  ~StopScope();

 private:
  std::stop_token outer_;
};

/// Hands out each number below a count once, to whichever worker asks first.
class Tickets {
 public:
  /// Each ticket that is taken counts for an equal part of `share`.
  explicit Tickets(std::size_t count, Portion::Share share = {}) : count_(count), share_(share) {}
  std::optional<std::size_t> next() {
    const std::size_t ticket = next_.fetch_add(1, std::memory_order_relaxed);
    if (ticket >= count_) return std::nullopt;
    if (share_.meter != nullptr) share_.meter->advance(share_.amount / static_cast<double>(count_));
    return ticket;
  }
  void cancel() { next_ = count_; }

 private:
  std::atomic<std::size_t> next_ = 0;
  std::size_t count_;
  Portion::Share share_;
};

/// Runs `worker` on every free thread until `count` tickets are taken. Calls nest: assets, frames and blocks
/// all draw on one OpenMP team, and a thread with no asset left helps with another's blocks.
/// The first exception is rethrown once all workers have stopped. The loop takes what is left of the open
/// `Portion`.
void parallel_workers(std::size_t count, const std::function<void(Tickets&)>& worker);

/// The same, for work that needs no state of its own on each thread.
void parallel_for(std::size_t count, const std::function<void(std::size_t)>& body);
/// The same in blocks of `size`, for steps too small to hand out one by one. `body` gets a block's first
/// number and the one after its last.
inline void parallel_blocks(std::size_t count, std::size_t size,
                            const std::function<void(std::size_t, std::size_t)>& body) {
  parallel_for((count + size - 1) / size,
               [&](std::size_t block) { body(block * size, std::min(count, (block + 1) * size)); });
}

/// A loop that is only that `fraction` of the open `Portion`.
inline void parallel_for(std::size_t count, double fraction, const std::function<void(std::size_t)>& body) {
  const Portion loop(fraction);
  parallel_for(count, body);
}

}  // namespace tilewright
