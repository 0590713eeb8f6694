#pragma once
#include <complex>
#include <functional>
#include <vector>

namespace tilewright::outline {

/// x + iy, so that a product turns and scales it.
using Point = std::complex<double>;

struct Polyline {
  std::vector<Point> points;
};

inline constexpr std::size_t kMostSegments = 32'768;

/// Draws curves as polylines. Throws `Error` past `kMostSegments`, or far outside the image.
class Pen {
 public:
  /// `to_image` is an affine map. No segment strays more than `tolerance` from its curve in the image.
  Pen(std::function<Point(Point)> to_image, double tolerance)
      : to_image_(std::move(to_image)), tolerance_(tolerance) {}

  [[nodiscard]] Point at() const { return at_; }
  [[nodiscard]] std::vector<Polyline> take() { return std::move(lines_); }

  void move(Point to);
  void line(Point to);
  void quadratic(Point control, Point to);
  void cubic(Point first, Point second, Point to);
  /// As SVG's elliptical arc.
  void arc(Point radii, double degrees, bool is_large, bool is_clockwise, Point to);
  void close();

 private:
  /// `bend` is the most that the curve's second derivative can be in the image, as its parameter goes from 0
  /// to 1.
  void curve(double bend, const std::function<Point(double)>& point_at, Point to);
  [[nodiscard]] double length_in_image(Point vector) const {
    return std::abs(to_image_(vector) - to_image_({}));
  }

  std::function<Point(Point)> to_image_;
  double tolerance_;
  std::vector<Polyline> lines_;
  Point start_, at_;
  bool is_down_ = false;
  std::size_t segments_ = 0;
};

}  // namespace tilewright::outline
