#include "geometry/mesh/triangulate.hpp"

#include <Eigen/Geometry>
#include <algorithm>

#include "tests/support/assets.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(geometry_triangulate)

using Point = std::array<int, 2>;

int twice_area(Point a, Point b, Point c) {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

bool lies_on(Point p, Point a, Point b) {
  return twice_area(a, b, p) == 0 && (p[0] - a[0]) * (p[0] - b[0]) + (p[1] - a[1]) * (p[1] - b[1]) <= 0;
}

bool touch(Point a, Point b, Point c, Point d) {
  return (twice_area(a, b, c) * twice_area(a, b, d) < 0 && twice_area(c, d, a) * twice_area(c, d, b) < 0) ||
         lies_on(a, c, d) || lies_on(b, c, d) || lies_on(c, a, b) || lies_on(d, a, b);
}

bool is_simple(const std::vector<Point>& ring) {
  const std::size_t n = ring.size();
  for (std::size_t i = 0; i < n; ++i) {
    const Point a = ring[i];
    const Point b = ring[(i + 1) % n];
    if (lies_on(ring[(i + 2) % n], a, b) || lies_on(a, b, ring[(i + 2) % n])) return false;
    for (std::size_t j = i + 2; j < n - (i == 0 ? 1 : 0); ++j) {
      if (touch(a, b, ring[j], ring[(j + 1) % n])) return false;
    }
  }
  return true;
}

/// Grows corner by corner on a small grid, so it has deep bays and many corners in a line.
std::vector<Point> random_polygon(Random& random) {
  const int side = random.between(4, 24);
  std::vector<Point> ring{{0, 0}, {side, 1}, {1, side}};
  for (int tries = random.between(1, 150); tries > 0; --tries) {
    const auto added = ring.insert(ring.begin() + random.between(0, static_cast<int>(ring.size()) - 1),
                                   {random.between(0, side), random.between(0, side)});
    if (!is_simple(ring)) ring.erase(added);
  }
  if (random.between(0, 1) == 1) std::ranges::reverse(ring);
  return ring;
}

BOOST_AUTO_TEST_CASE(a_simple_polygon_in_any_plane_keeps_its_area_and_its_winding) {
  Random random(13);
  for (int round = 0; round < 400; ++round) {
    const std::vector<Point> ring = random_polygon(random);
    const Eigen::Quaterniond turn = round % 2 == 0 ? Eigen::Quaterniond::Identity()
                                                   : Eigen::Quaterniond(random.real(-1), random.real(-1),
                                                                        random.real(-1), random.real(-1))
                                                         .normalized();
    std::vector<Eigen::Vector3d> corners;
    int shoelace = 0;
    for (std::size_t i = 0; i < ring.size(); ++i) {
      corners.emplace_back(turn * Eigen::Vector3d(ring[i][0], ring[i][1], 7));
      shoelace += twice_area({0, 0}, ring[i], ring[(i + 1) % ring.size()]);
    }
    const auto triangles = triangulate(corners);
    int covered = 0;
    int backwards = 0;
    for (const auto& [a, b, c] : triangles) {
      const int area = twice_area(ring.at(a), ring.at(b), ring.at(c));
      covered += std::abs(area);
      backwards += area * shoelace < 0 ? 1 : 0;
    }
    BOOST_TEST_CONTEXT("round " << round) {
      BOOST_TEST(triangles.size() == ring.size() - 2);
      BOOST_TEST(covered == std::abs(shoelace));
      BOOST_TEST(backwards == 0);
    }
  }
}

BOOST_AUTO_TEST_CASE(a_hole_that_is_reached_through_a_doubled_edge_stays_open) {
  const std::vector<Point> frame{{0, 0}, {5, 0}, {5, 5}, {0, 5}, {0, 0},
                                 {1, 1}, {1, 4}, {4, 4}, {4, 1}, {1, 1}};
  std::vector<Eigen::Vector3d> corners;
  corners.reserve(frame.size());
  for (const auto& [x, y] : frame) corners.emplace_back(x, 0, y);
  int covered = 0;
  for (const auto& [a, b, c] : triangulate(corners))
    covered += std::abs(twice_area(frame[a], frame[b], frame[c]));
  BOOST_TEST(covered == 2 * (25 - 9));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
