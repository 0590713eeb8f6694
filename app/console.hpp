#pragma once
#include <chrono>
#include <mutex>
#include <string_view>

#include "grammar/diagnostic.hpp"

namespace tilewright::app {

/// Results go to standard output, and all else to standard error, in colour on a terminal.
void print_out(std::string_view text);
void print_note(std::string_view message);
void print_error(std::string_view message);
void print_diagnostics(const Diagnostics& diagnostics);

/// A bar that appears on a terminal once a job has taken a while, and leaves nothing behind. Thread-safe.
class Progress {
 public:
  explicit Progress(std::size_t steps) : steps_(steps) {}
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void step(std::string_view label);

 private:
  std::mutex mutex_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::size_t steps_;
  std::size_t done_ = 0;
  bool shown_ = false;
};

}  // namespace tilewright::app
