#include "compiler/outline/pen.hpp"

#include <algorithm>
#include <numbers>

#include "grammar/diagnostic.hpp"

namespace tilewright::outline {

void Pen::move(Point to) {
  start_ = at_ = to;
  is_down_ = false;
}

void Pen::line(Point to) {
  constexpr double kFarthest = 1000;
  if (++segments_ > kMostSegments) throw Error("it takes more than 32,768 straight segments to draw");
  const bool is_near = std::abs(to_image_(at_)) <= kFarthest && std::abs(to_image_(to)) <= kFarthest;
  if (!is_near) throw Error("it reaches more than 1,000 times the image's size");
  if (!is_down_) lines_.push_back({{to_image_(at_)}});
  lines_.back().points.push_back(to_image_(to));
  is_down_ = true;
  at_ = to;
}

void Pen::close() {
  if (!is_down_ || at_ != start_) line(start_);
  move(start_);
}

void Pen::curve(double bend, const std::function<Point(double)>& point_at, Point to) {
  const auto steps =
      static_cast<int>(std::fmin(std::ceil(std::sqrt(bend / (8 * tolerance_))), kMostSegments + 1));
  for (int step = 1; step < steps; ++step) line(point_at(1.0 * step / steps));
  line(to);
}

void Pen::quadratic(Point control, Point to) {
  cubic((at_ + 2.0 * control) / 3.0, (to + 2.0 * control) / 3.0, to);
}

void Pen::cubic(Point first, Point second, Point to) {
  const Point from = at_;
  const auto point_at = [&](double t) {
    const double s = 1 - t;
    return s * s * (s * from + 3 * t * first) + t * t * (3 * s * second + t * to);
  };
  curve(
      6 * std::max(length_in_image(from - 2.0 * first + second), length_in_image(first - 2.0 * second + to)),
      point_at, to);
}

void Pen::arc(Point radii, double degrees, bool is_large, bool is_clockwise, Point to) {
  constexpr double kHalfTurn = std::numbers::pi;
  if (to == at_) return;
  if (radii.real() == 0 || radii.imag() == 0) {
    line(to);
    return;
  }
  // It is worked out where the ellipse is the unit circle, about the middle of the chord.
  const Point axis = std::polar(1.0, degrees * kHalfTurn / 180);
  const Point middle = (at_ + to) / 2.0;
  const Point chord = (at_ - middle) / axis;
  Point start{chord.real() / std::abs(radii.real()), chord.imag() / std::abs(radii.imag())};
  const double growth = std::max(1.0, std::abs(start));
  start /= growth;
  const auto stretched = [&](Point p) {
    return Point{p.real() * std::abs(radii.real()), p.imag() * std::abs(radii.imag())} * growth * axis;
  };
  const double half_chord = std::fmin(1.0, std::abs(start));
  const Point centre = start * Point{0, is_large == is_clockwise ? 1.0 : -1.0} *
                       (std::sqrt(1 - half_chord * half_chord) / half_chord);
  const double lesser = 2 * std::asin(half_chord);
  const double sweep = (is_large ? 2 * kHalfTurn - lesser : lesser) * (is_clockwise ? 1 : -1);
  const double radius = std::hypot(length_in_image(stretched({1, 0})), length_in_image(stretched({0, 1})));
  curve(
      radius * sweep * sweep,
      [&](double t) { return middle + stretched(centre + (start - centre) * std::polar(1.0, sweep * t)); },
      to);
}

}  // namespace tilewright::outline
