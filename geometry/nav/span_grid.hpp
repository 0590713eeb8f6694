#pragma once
#include <limits>

#include "geometry/nav/layers.hpp"

namespace tilewright::nav {

/// The cells of one layer of a square and its margin, each with the runs of height that triangles pass
/// through. One is used for many squares in turn, to keep its memory.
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

  /// Starts on a layer, which must last until `fill`.
  void open(const Ground& ground, std::size_t square, const Layer& layer);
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
  void ask_for_cuts(const Facet& facet);
  /// The first cell that a stretch overlaps, and the one after the last.
  [[nodiscard]] std::array<int, 2> cells_between(int axis, double from, double to) const;
  void add_level(const Facet& facet);
  void add_wall(const Facet& facet, int axis);
  void add_oblique(const Facet& facet);
  void add(int column, int row, Span span);

  Eigen::Vector2i low_;
  int side_ = 0;
  int radius_ = 0;
  const Layer* layer_ = nullptr;
  std::vector<std::array<double, 2>> column_heights_;  // of one facet
  std::array<std::vector<std::uint8_t>, 2> wanted_;
  std::array<std::vector<int>, 2> cuts_;
  std::array<std::vector<int>, 2> cell_of_step_;
  std::vector<int> lowest_;
  std::vector<Span> spans_;
};

}  // namespace tilewright::nav
