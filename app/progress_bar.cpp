#include "app/progress_bar.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <condition_variable>
#include <iostream>

#include "app/output/interrupt.hpp"
#include "grammar/diagnostic.hpp"
#include "grammar/text.hpp"

namespace tilewright::app {

ProgressBar::ProgressBar(double total) : total_(total) {
  if (isatty(STDERR_FILENO) != 0) drawer_ = std::jthread([this](const std::stop_token& stop) { draw(stop); });
}

void ProgressBar::run(const std::string& alias, double cost, const std::function<void()>& work) try {
  std::unique_lock lock(mutex_);
  const auto entry = running_.insert(running_.end(), alias);
  lock.unlock();
  const Portion portion(drawer_.joinable() ? &meter_ : nullptr, cost / total_);
  work();
  lock.lock();
  running_.erase(entry);
} catch (const std::bad_alloc&) {
  throw Error(fmt::format("out of memory for {}; a smaller --scale or fewer --threads need less", alias));
}

void ProgressBar::draw(const std::stop_token& stop) {
  using namespace std::chrono_literals;
  constexpr std::string_view kClearLine = "\r\x1b[K";
  constexpr int kWidth = 24;
  std::condition_variable_any stopping;
  const auto is_over_after = [&](std::chrono::milliseconds time) {
    std::unique_lock lock(mutex_);
    return stopping.wait_for(lock, stop, time, [&stop] { return stop.stop_requested(); });
  };
  if (is_over_after(250ms)) return;
  const OnInterrupt clear([&] { std::cerr << kClearLine; });
  do {
    const double done = std::clamp(meter_.done(), 0.0, 1.0);
    const std::scoped_lock lock(mutex_);
    std::cerr << fmt::format(
        "{}[{:<{}}] {:3}% {:.40}", kClearLine, std::string(static_cast<std::size_t>(kWidth * done), '='),
        kWidth, static_cast<int>(100 * done), running_.empty() ? "" : printable(running_.front()));
  } while (!is_over_after(100ms));
  std::cerr << kClearLine;
}

}  // namespace tilewright::app
