#include "app/progress_bar.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <condition_variable>
#include <iostream>

#include "grammar/text.hpp"
#include "runtime/platform.hpp"

namespace tilewright::app {
namespace {

constexpr std::string_view kClearLine = "\r\x1b[K";

/// Returns early, and true, if it is asked to stop.
bool stopped_within(const std::stop_token& stop, std::chrono::milliseconds time) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  return std::condition_variable_any().wait_for(lock, stop, time, [&stop] { return stop.stop_requested(); });
}

}  // namespace

ProgressBar::ProgressBar() : whole_(platform::errors_go_to_terminal() ? &meter_ : nullptr, 1) {
  if (platform::errors_go_to_terminal())
    drawer_ = std::jthread([this](const std::stop_token& stop) { draw(stop); });
}

void ProgressBar::clear_line() {
  if (platform::errors_go_to_terminal()) std::cerr << kClearLine;
}

void ProgressBar::draw(const std::stop_token& stop) const {
  using namespace std::chrono_literals;
  constexpr int kWidth = 24;
  if (stopped_within(stop, 250ms)) return;
  do {
    const double done = std::clamp(meter_.done(), 0.0, 1.0);
    const std::string filled(static_cast<std::size_t>(kWidth * done), '=');
    std::cerr << fmt::format("{}[{:<{}}] {:3}% {:.40}", kClearLine, filled, kWidth,
                             static_cast<int>(100 * done), printable(meter_.busy_with()));
  } while (!stopped_within(stop, 100ms));
  clear_line();
}

}  // namespace tilewright::app
