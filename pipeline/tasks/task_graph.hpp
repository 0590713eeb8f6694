#pragma once
#include <atomic>
#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "runtime/progress.hpp"

namespace tilewright {

/// Work that runs in parallel as far as its order allows. No thread waits for a task: whoever finishes the
/// last that another needs starts that one, and a thread with nothing to start helps with the loops inside
/// other tasks.
class TaskGraph {
 public:
  using Id = std::size_t;

  /// `asset` names it in the open `Portion`, of which it gets a share by its `cost`, and if memory runs out.
  /// `needs` were added before it, so there is no cycle.
  Id add(std::string asset, double cost, std::function<void()> work, const std::vector<Id>& needs = {});

  /// Tasks that are ready together start in the order in which they were added. Rethrows the first exception.
  void run();

  [[nodiscard]] double cost() const { return total_cost_; }

 private:
  struct Task {
    std::string asset;
    double cost = 0;
    std::function<void()> work;
    std::atomic<std::size_t> waiting_for = 0;
    std::vector<Id> dependants;
  };

  void run_all(const std::vector<Id>& ready);
  void run_one(const Task& task) const;

  std::deque<Task> tasks_;
  double total_cost_ = 0;
  Portion::Share share_;
};

}  // namespace tilewright
