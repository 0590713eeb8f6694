#pragma once
#include <mutex>

#include "app/live/draft.hpp"

namespace tilewright::app::studio {

/// Small pictures of saved files, each kept until something that it read changes. Thread-safe.
class Thumbnails {
 public:
  explicit Thumbnails(const Surroundings& surroundings) : surroundings_(surroundings) {}

  /// A PNG; empty for a file that has errors or no picture, or that would take more than a few seconds.
  std::string of(const std::filesystem::path& file);

 private:
  struct Kept {
    std::vector<Observation> read;
    std::string png;
  };

  const Surroundings& surroundings_;
  std::mutex mutex_;
  std::map<std::filesystem::path, Kept> kept_;
};

}  // namespace tilewright::app::studio
