#pragma once
#include <functional>
#include <list>
#include <mutex>
#include <string>
#include <thread>

#include "runtime/progress.hpp"

namespace tilewright::app {

/// A bar that appears on a terminal once a job has taken a while, and leaves nothing behind. It names the
/// asset that has been worked on longest. Thread-safe.
class ProgressBar {
 public:
  /// `total` is the sum of the costs that `run` will be given, in any unit.
  explicit ProgressBar(double total);

  /// Does one asset's part of the job. If memory runs out, it throws an `Error` that names the asset.
  void run(const std::string& alias, double cost, const std::function<void()>& work);

 private:
  void draw(const std::stop_token& stop);

  double total_;
  Meter meter_;
  std::mutex mutex_;
  std::list<std::string> running_;
  std::jthread drawer_;
};

}  // namespace tilewright::app
