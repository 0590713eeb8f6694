#pragma once
#include <functional>

#include "geometry/nav/ground.hpp"

namespace tilewright::nav {

/// The triangles of a navigation mesh, joined by the edges that they share.
class NavGraph {
 public:
  static constexpr int kNone = -1;

  /// It keeps a reference to the mesh.
  explicit NavGraph(const WeldedMesh& mesh);

  [[nodiscard]] int size() const { return static_cast<int>(neighbours_.size()); }

  /// The highest triangle over a point that is between two heights there, or `kNone`.
  [[nodiscard]] int find(double x, double z, double low, double high) const;

  /// A number for each triangle, which it shares with all that can be walked to from it. Islands count from
  /// 0,
  /// in the order of their first triangles.
  [[nodiscard]] std::vector<int> islands() const;

  enum class Toll : std::uint8_t { Free, Paid, Barred };

  /// For each triangle, the one before it on a way from `start` that pays the fewest tolls; `kNone` if there
  /// is no way. That of `start` is itself.
  [[nodiscard]] std::vector<int> ways_from(int start,
                                           const std::function<Toll(int from, int to)>& toll) const;

 private:
  const WeldedMesh& mesh_;
  std::vector<std::array<int, 3>> neighbours_;
  std::vector<std::pair<std::array<int, 2>, int>> by_square_;
};

}  // namespace tilewright::nav
