#pragma once
#include <thread>

#include "runtime/progress.hpp"

namespace tilewright::app {

/// Follows the work that this thread starts while it lives. A bar appears on a terminal once that has taken a
/// while, and leaves nothing behind. It names the asset that has been worked on longest.
class ProgressBar {
 public:
  ProgressBar();

  static void clear_line();

 private:
  void draw(const std::stop_token& stop) const;

  Meter meter_;
  Portion whole_;
  std::jthread drawer_;
};

}  // namespace tilewright::app
