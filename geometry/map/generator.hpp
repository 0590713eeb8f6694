#pragma once
#include <memory>

#include "geometry/level/model.hpp"

namespace tilewright {

/// One layout of a Map that has a Generate.
struct Generated {
  std::string text;  ///< A Map of plain Storeys and Rooms, which extends that one.
  RoomGraph graph;
};

/// Reads a Map's Generate and measures its Rooms once, for any number of layouts. Problems go to the report.
class Generator {
 public:
  /// A Map with no Generate is an error.
  Generator(Project& project, const Asset& map, Report& report);
  Generator(const Generator&) = delete;
  Generator& operator=(const Generator&) = delete;
  ~Generator();

  /// `seed` is as `--seed`. Nothing after an error, which says what did not fit.
  [[nodiscard]] std::optional<Generated> generate(std::uint64_t seed = 0) const;

 private:
  struct State;

  Report& report_;
  std::unique_ptr<const State> state_;
};

}  // namespace tilewright
