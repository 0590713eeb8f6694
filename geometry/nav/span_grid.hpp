#pragma once
#include <limits>

#include "geometry/nav/ground.hpp"

namespace tilewright::nav {

/// The cells of one square and its margin, each with the runs of height that triangles pass through. One is
/// used for many squares in turn, to keep its memory.
class SpanGrid {
 public:
  static constexpr int kNone = -1;

  struct Span {
    float low;
    float high;
    float ground = -std::numeric_limits<float>::infinity();  ///< The top of what is walkable in it.
    bool looks_up = false;
    bool looks_down = false;
    int above = kNone;
  };

  /// Starts on a square. False if nothing there is walkable.
  bool open(const Ground& ground, std::size_t square);
  /// Asks for cuts along X (0) or Z (1) round a line, or at every step of a stretch.
  void cut_at(int axis, double at);
  void cut_finely(int axis, double from, double to);
  /// Makes the cuts and finds the spans.
  void fill();

  /// The lines between cells, with both ends.
  [[nodiscard]] const std::vector<int>& cuts(int axis) const { return cuts_[axis]; }
  [[nodiscard]] int cells(int axis) const { return static_cast<int>(cuts_[axis].size()) - 1; }
  [[nodiscard]] int lowest(std::size_t cell) const { return lowest_[cell]; }
  [[nodiscard]] const Span& span(int index) const { return spans_[index]; }

 private:
  [[nodiscard]] bool can_be_touched(const Facet& facet) const;
  void ask_for_cuts(const Facet& facet);
  /// The first cell that a stretch overlaps, and the one after the last.
  [[nodiscard]] std::array<int, 2> cells_between(int axis, double from, double to) const;
  void add_whole(const Facet& facet);
  void add_clipped(const Facet& facet);
  void add(int column, int row, Span span);

  Eigen::Vector2i low_;
  int side_ = 0;
  int radius_ = 0;
  double height_ = 0;
  std::vector<Facet> facets_;
  std::vector<std::array<double, 2>> reaches_;  // the heights that a standing agent may fill, in rising runs
  std::array<std::vector<std::uint8_t>, 2> wanted_;
  std::array<std::vector<int>, 2> cuts_;
  std::array<std::vector<int>, 2> cell_of_step_;
  std::vector<int> lowest_;
  std::vector<Span> spans_;
};

}  // namespace tilewright::nav
