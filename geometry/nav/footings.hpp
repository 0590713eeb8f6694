#pragma once
#include "geometry/nav/span_grid.hpp"
#include "geometry/nav/zone.hpp"

namespace tilewright::nav {

/// The top of a span that has headroom.
struct Footing {
  enum Link : std::uint8_t { West, East, North, South };
  static constexpr int kNone = -1;

  float top;
  float ceiling;
  std::int16_t column;
  std::int16_t row;
  std::array<int, 4> links{kNone, kNone, kNone, kNone};  ///< Those that are one step away.
  int clearance = 0;                                     ///< Steps along X to the nearest edge.
  int zone = kNoZone;
  bool is_kept = false;  ///< It lies in the square itself, and the radius away from every edge.
};

/// Where the agent can stand in one layer of a square. One is used for many squares in turn.
class Footings {
 public:
  Footings(const Ground& ground, std::span<const Zone> zones) : ground_(ground), zones_(zones) {}

  /// `near` lists the zones that may reach the square.
  void find(std::size_t square, const Layer& layer, std::span<const int> near);

  /// By rows, then by columns.
  [[nodiscard]] const std::vector<Footing>& all() const { return footings_; }
  [[nodiscard]] const std::vector<int>& cuts(int axis) const { return grid_.cuts(axis); }

 private:
  void find_tops();
  void link(int from, std::size_t cell, Footing::Link way);
  void measure_clearance();
  [[nodiscard]] bool is_clear(const Footing& footing) const;
  [[nodiscard]] bool blocks(const Zone& zone, const Footing& footing) const;

  const Ground& ground_;
  std::span<const Zone> zones_;
  SpanGrid grid_;
  std::vector<Footing> footings_;
  std::vector<int> starts_;  // of each cell's footings
};

/// On the lattice, with the agent's radius round it.
Eigen::AlignedBox2d reach_of(const Zone& zone, const Agent& agent);

}  // namespace tilewright::nav
