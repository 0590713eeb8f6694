#pragma once
#include <span>

#include "compiler/outline/pen.hpp"

namespace tilewright::outline {

/// A simple polygon. In a list, each comes after the one that it lies in.
struct Ring {
  std::vector<Point> points;
  bool is_hole = false;
};

/// Throws `Error` if the lines cross so often that the functions below would take long.
void check_crossings(std::span<const Polyline> lines);

/// What the lines enclose by the non-zero rule, grown outwards by `growth`. Round parts keep within
/// `tolerance`.
std::vector<Ring> filled(std::span<const Polyline> lines, double growth, double tolerance);
/// All that lies within `radius` of the lines.
std::vector<Ring> stroked(std::span<const Polyline> lines, double radius, double tolerance);

}  // namespace tilewright::outline
