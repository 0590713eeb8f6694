// Each sloping edge of the profile bounds a frustum that reaches in to the axis. A point is in the solid if
// it is in an odd number of them, which also holds where the profile folds back.
#include "geometry/solids/shape_site.hpp"

namespace tilewright {
namespace {

using Eigen::Vector2d;
using Eigen::Vector3d;

/// The charts of a revolution's facets. Band j lies between rings j and j + 1, and side k between corners k
/// and k + 1.
class BandCharts {
 public:
  BandCharts(ShapeSite& site, const Revolution& revolution)
      : site_(site),
        profile_(revolution.profile),
        sides_(revolution.sides),
        is_upright_(revolution.is_upright) {
    const Eigen::Matrix3d linear = site.frame().linear();
    for (std::size_t k = 0; k <= sides_; ++k) {
      const Vector2d turn = on_circle(static_cast<double>(k) / static_cast<double>(sides_));
      spokes_.emplace_back(linear.leftCols<2>() * turn);
      arcs_.push_back(k == 0 ? 0 : arcs_.back() + (spokes_[k] - spokes_[k - 1]).norm());
    }
    const double radial_scale = (linear.col(0).norm() + linear.col(1).norm()) / 2;
    const double apothem = on_circle(0.5 / static_cast<double>(sides_)).x();
    for (std::size_t band = 0; band + 1 < profile_.size(); ++band) {
      const Vector2d edge = profile_[band + 1] - profile_[band];
      bands_.push_back({Vector2d(edge.x() * radial_scale, edge.y() * linear.col(2).norm()).norm()});
      for (std::size_t k = 0; k < sides_ && is_sloping(band); ++k) {
        const Vector2d outwards =
            on_circle((static_cast<double>(k) + 0.5) / static_cast<double>(sides_)) * edge.y();
        bands_.back().normals.push_back(site.normal({outwards.x(), outwards.y(), -edge.x() * apothem}));
      }
    }
    for (std::size_t first = 0, end = 0; first < bands_.size(); first = end) {
      end = first + 1;
      while (are_sloping(end - 1, end) &&
             site.is_one_side(bands_[end - 1].normals[0], bands_[end].normals[0]))
        ++end;
      if (is_sloping(first)) measure_side(first, end);
    }
  }

  [[nodiscard]] bool is_sloping(std::size_t band) const {
    return band + 1 < profile_.size() && profile_[band].y() != profile_[band + 1].y() &&
           profile_[band].x() + profile_[band + 1].x() > 0;
  }

  [[nodiscard]] Vector3d corner(std::size_t ring, std::size_t k) const {
    return site_.frame() * Vector3d(0, 0, profile_[ring].y()) + spokes_[k] * profile_[ring].x();
  }

  [[nodiscard]] Chart chart(std::size_t band, std::size_t k) const {
    const Band& own = bands_[band];
    Chart chart = Chart::of_trapezoid(
        {corner(band, k), corner(band, k + 1), corner(band + 1, k), corner(band + 1, k + 1)});
    chart.fits = site_.finish().fits;
    const double scale = chart.fits ? 1 / arcs_.back() : own.radius;
    chart.across_span = {arcs_[k] * scale, arcs_[k + 1] * scale};
    chart.along_span = own.span;
    for (std::size_t i = 0; i < 4; ++i)
      chart.normals[i] = corner_normal(band, k, i / 2 == 1, i % 2 == 1).cast<float>();
    const Vector3d axis = site_.direction(2);
    chart.axis = axis.cast<float>();
    chart.up = site_.direction(is_upright_ ? 2 : 1).cast<float>();
    chart.across_is_s = is_upright_;
    chart.is_endless = own.is_straight && !chart.fits;
    if (chart.is_endless) {
      chart.along = {axis};
      chart.along_span = {0, 1};
    }
    return chart;
  }

 private:
  struct Band {
    double length = 0;
    std::vector<Vector3d> normals;
    std::array<double, 2> span{};  // of the image, along the profile
    double radius = 0;             // at which the image has its true width
    bool is_straight = false;      // it is a whole side, and a cylinder
  };

  [[nodiscard]] bool are_sloping(std::size_t a, std::size_t b) const {
    return is_sloping(a) && is_sloping(b);
  }

  /// The image runs on over the bands of one curved side. Its joints must run straight up it, so it can have
  /// its true width at only one radius: the mean, by area.
  void measure_side(std::size_t first, std::size_t end) {
    double length = 0;
    double area = 0;
    double moment = 0;
    for (std::size_t band = first; band < end; ++band) {
      const double a = profile_[band].x();
      const double b = profile_[band + 1].x();
      length += bands_[band].length;
      area += bands_[band].length * (a + b) / 2;
      moment += bands_[band].length * (a * a + a * b + b * b) / 3;
    }
    const bool fits = site_.finish().fits;
    const bool falls = profile_[end].y() < profile_[first].y();
    const double start =
        fits ? 0
             : (site_.frame() * Vector3d(0, 0, profile_[falls ? end : first].y())).dot(site_.direction(2));
    const auto measure = [&](double run) {
      return start + (falls ? length - run : run) / (fits ? length : 1);
    };
    double run = 0;
    for (std::size_t band = first; band < end; ++band) {
      Band& own = bands_[band];
      own.span[0] = measure(run);
      own.span[1] = measure(run += own.length);
      own.radius = moment / area;
      own.is_straight = end - first == 1 && profile_[first].x() == profile_[end].x();
    }
  }

  /// With its neighbour round the ring, if they meet smoothly.
  [[nodiscard]] Vector3d ring_normal(std::size_t band, std::size_t k, bool at_next) const {
    const Vector3d& own = bands_[band].normals[k];
    const Vector3d& other = bands_[band].normals[(k + (at_next ? 1 : sides_ - 1)) % sides_];
    return site_.is_smooth(own, other) ? Vector3d((own + other).normalized()) : own;
  }

  [[nodiscard]] Vector3d corner_normal(std::size_t band, std::size_t k, bool at_top, bool at_next) const {
    const std::vector<Vector3d>& normals = bands_[band].normals;
    if (profile_[band + (at_top ? 1 : 0)].x() == 0) {
      // A pole is smooth if even the facets that are opposite each other meet gently. Otherwise it is an
      // apex.
      const Vector3d pole = site_.normal(Vector3d::UnitZ());
      if (!site_.is_smooth(normals[k], normals[(k + sides_ / 2) % sides_])) return normals[k];
      return pole.dot(normals[k]) > 0 ? pole : Vector3d(-pole);
    }
    Vector3d own = ring_normal(band, k, at_next);
    const std::size_t other = at_top ? band + 1 : band - 1;
    if ((!at_top && band == 0) || !is_sloping(other) ||
        !site_.is_smooth(normals[k], bands_[other].normals[k]))
      return own;
    return (own * bands_[band].length + ring_normal(other, k, at_next) * bands_[other].length).normalized();
  }

  ShapeSite& site_;
  const std::vector<Vector2d>& profile_;
  std::size_t sides_;
  bool is_upright_;
  std::vector<Vector3d> spokes_;  // to each corner of a ring of radius 1
  std::vector<double> arcs_;      // round that ring, to each
  std::vector<Band> bands_;
};

/// For each side, a ruler that reads the same at its facet of any ring. They share one scale.
struct Spokes {
  Spokes(const ShapeSite& site, int sides) {
    const Vector3d first = site.coordinate(0, 0, 1).gradient;
    const Vector3d second = site.coordinate(1, 0, 1).gradient;
    std::vector<Vector3d> gradients;
    double longest = 0;

    for (int k = 0; k < sides; ++k) {
      const Vector2d turn = turns.emplace_back(on_circle((k + 0.5) / sides));
      const double length = gradients.emplace_back(first * turn.x() + second * turn.y()).norm();
      longest = std::max(longest, length);
    }
    // The ring is an ellipse, and this is about how many times as long as wide it is.
    is_slender = (first.squaredNorm() + second.squaredNorm()) / first.cross(second).norm() > 10;
    apothem = on_circle(0.5 / sides).x();
    rate = apothem / longest * csg::kMetre * csg::kNormalLength / Ruler::kUnit;

    // Shapes on one axis measure from one point of it, so those of one radius get the same planes.
    const Vector3d origin = site.frame().translation();
    const Vector3d foot = origin - site.direction(2) * site.direction(2).dot(origin);
    for (const Vector3d& gradient : gradients) {
      Ruler& ruler = rulers.emplace_back();
      double at_axis = 0;
      for (int i = 0; i < 3; ++i) {
        ruler.normal.at(i) = std::llround(gradient[i] / longest * csg::kNormalLength);
        at_axis += static_cast<double>(ruler.normal.at(i)) * csg::kMetre * foot[i];
      }
      ruler.offset = -std::llround(at_axis);
    }
  }

  std::vector<Ruler> rulers;
  std::vector<Vector2d> turns;
  double apothem = 0;
  double rate = 0;  // readings for each unit of radius
  bool is_slender = false;
};

}  // namespace

void add_revolution(ShapeSite& site, const Revolution& revolution, csg::Operator operation) {
  const std::vector<Vector2d>& profile = revolution.profile;
  const Ruler height = site.ruler(2);
  const Spokes spokes(site, revolution.sides);
  const BandCharts charts(site, revolution);
  std::vector<Reading> rings;
  std::vector<csg::Plane> levels;
  bool folds_back = false;
  for (std::size_t i = 0; i < profile.size(); ++i) {
    const double y = profile[i].y();
    const bool is_face =
        (i > 0 && profile[i - 1].y() == y) || (i + 1 < profile.size() && profile[i + 1].y() == y);
    rings.push_back({std::llround(profile[i].x() * spokes.rate), height.reading(y, is_face)});
    levels.push_back(is_face ? site.face(height, 2, y, true) : height.below(rings[i][1]));
    folds_back = folds_back || (i > 0 && rings[i][1] < rings[i - 1][1]);
  }
  const double radius = std::ranges::max(profile, {}, [](const Vector2d& ring) { return ring.x(); }).x();
  const int end_chart = site.add_fitted(
      site.coordinate(0, -radius, radius),
      site.coordinate(1, revolution.is_upright ? radius : -radius, revolution.is_upright ? -radius : radius),
      revolution.is_upright ? 2 : 1);

  site.open_group(operation);
  std::vector<csg::Facet> facets;
  for (std::size_t band = 0; band + 1 < profile.size(); ++band) {
    if (rings[band][1] == rings[band + 1][1] || !charts.is_sloping(band)) continue;
    const std::size_t low = rings[band][1] < rings[band + 1][1] ? band : band + 1;
    const std::size_t high = 2 * band + 1 - low;
    facets.assign({{levels[low].flipped(), end_chart}, {levels[high], end_chart}});
    Eigen::AlignedBox3d bounds;
    for (std::size_t k = 0; k < spokes.rulers.size(); ++k) {
      csg::Plane plane = left_of(spokes.rulers[k], height, rings[low], rings[high]);
      if (rings[low][0] == rings[high][0]) {
        const Vector3d outwards(spokes.turns[k].x(), spokes.turns[k].y(), 0);
        plane = site.welded(
            plane, outwards,
            outwards * (profile[low].x() * spokes.apothem) + Vector3d::UnitZ() * profile[low].y());
      }
      facets.push_back({plane, site.add_chart(charts.chart(band, k))});
      bounds.extend(charts.corner(low, k)).extend(charts.corner(high, k));
    }
    const bool is_sharp = spokes.is_slender || (site.has_moved_plane() && rings[low][0] != rings[high][0]);
    site.add_brush(folds_back ? csg::Operator::Toggle : csg::Operator::Add, facets, bounds, is_sharp);
  }
  site.close_group();
}

}  // namespace tilewright
