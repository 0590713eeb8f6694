#include "geometry/charts/charts.hpp"

#include <algorithm>
#include <numeric>

#include "geometry/charts/cuts.hpp"

namespace tilewright::charts {
namespace {

using Axes = Eigen::Matrix<double, 2, 3>;

/// The cosine of the greatest angle between a face and its chart, which bounds how far texels stretch.
constexpr double kLeastFacing = 0.7;

Axes axes_along(const Eigen::Vector3d& across, const Eigen::Vector3d& normal) {
  Axes axes;
  axes.row(0) = (across - normal * normal.dot(across)).normalized();
  axes.row(1) = normal.cross(axes.row(0).transpose());
  return axes;
}

/// How one axis of a chart goes from metres to texels.
struct Ruler {
  double scale;
  double origin;
  int texels;
};

/// A long flat side keeps to the world's own lattice, so that its texels line up with those of the next
/// chunk. Any other is stretched to a whole number of texels.
Ruler ruler_for(double low, double high, double density, bool is_flat) {
  constexpr double kSlack = 1e-3;
  const double length = std::min((high - low) * density, 2.0 * kMaxPageSide);
  if (is_flat && length > 4) {
    const double first = std::floor(low * density + kSlack);
    return {density, first, static_cast<int>(std::ceil(low * density + length - kSlack) - first) + 1};
  }
  const double steps = std::max(1.0, std::ceil(length - kSlack));
  const double scale = steps / std::max(high - low, 1e-6);
  return {scale, low * scale, static_cast<int>(steps) + 1};
}

class ChartFinder {
 public:
  ChartFinder(const Mesh& mesh, double density, const Eigen::Vector3d& scale)
      : faces_(faces_of(mesh, scale)), density_(density), scale_(scale), groups_(faces_.size()) {
    for (std::size_t primitive = 0; primitive < mesh.primitives.size(); ++primitive) {
      result_.first_faces.push_back(result_.faces.size());
      result_.faces.resize(result_.faces.size() + mesh.primitives[primitive].indices.size() / 3,
                           {.primitive = static_cast<std::uint16_t>(primitive)});
    }
  }

  MeshCharts run() && {
    std::vector<int>& all = waiting_.emplace_back(faces_.size());
    std::iota(all.begin(), all.end(), 0);
    while (!waiting_.empty()) {
      std::vector<int> faces = std::move(waiting_.back());
      waiting_.pop_back();
      divide(std::move(faces));
    }
    return std::move(result_);
  }

 private:
  void divide(std::vector<int> faces) {
    const int group = ++last_group_;
    for (const int face : faces) groups_[face] = group;
    std::ranges::stable_sort(faces, std::greater(), [this](int face) { return faces_[face].area; });
    for (const int seed : faces) {
      if (groups_[seed] != group) continue;
      Island island = grow(seed, group);
      if (const std::optional<Cut> cut = find_cut(faces_, island, 1 / density_)) {
        split(std::move(island.faces), *cut);
      } else {
        add_chart(island);
      }
    }
  }

  /// All of a group that smooth edges join to `seed`, and that look much the same way.
  Island grow(int seed, int group) {
    const Face& first = faces_[seed];
    const int own = ++last_group_;
    Island island{.faces = {seed}};
    groups_[seed] = own;
    for (std::size_t next = 0; next < island.faces.size(); ++next) {
      const int face = island.faces[next];
      for (int edge = 0; edge < 3; ++edge) {
        const int other = faces_[face].neighbours[edge];
        if (other >= 0 && groups_[other] == group && faces_[other].normal.dot(first.normal) > kLeastFacing) {
          groups_[other] = own;
          island.faces.push_back(other);
        }
        if (other < 0 || groups_[other] != own) island.rim.push_back({face, edge});
        island.is_flat = island.is_flat &&
                         std::abs(first.normal.dot(faces_[face].corners[edge] - first.corners[0])) < 2e-3;
      }
    }
    island.axes = choose_axes(island, first.normal);
    return island;
  }

  [[nodiscard]] Eigen::AlignedBox2d bounds_of(const Island& island, const Axes& axes) const {
    Eigen::AlignedBox2d box;
    for (const int face : island.faces) {
      for (const Eigen::Vector3d& corner : faces_[face].corners) box.extend(axes * corner);
    }
    return box;
  }

  /// Rows are level, unless running them along the longest edge saves much.
  [[nodiscard]] Axes choose_axes(const Island& island, const Eigen::Vector3d& normal) const {
    Axes level = axes_along(
        std::abs(normal.y()) > 0.999 ? Eigen::Vector3d::UnitX() : Eigen::Vector3d::UnitY().cross(normal),
        normal);
    Eigen::Vector3d longest = Eigen::Vector3d::Zero();
    for (const auto [face, edge] : island.rim) {
      const Eigen::Vector3d along = faces_[face].corners[(edge + 1) % 3] - faces_[face].corners[edge];
      if (along.squaredNorm() > longest.squaredNorm()) longest = along;
    }
    if ((level * longest).norm() < 1e-6) return level;
    const Axes turned = axes_along(longest, normal);
    return bounds_of(island, turned).volume() < 0.7 * bounds_of(island, level).volume() ? turned : level;
  }

  void split(std::vector<int> faces, const Cut& cut) {
    const auto behind = [&](int face) { return cut.signedDistance(faces_[face].centre()) < 0; };
    auto middle = std::ranges::stable_partition(faces, behind).begin();
    if (middle == faces.begin() || middle == faces.end()) middle = faces.begin() + std::ssize(faces) / 2;
    waiting_.emplace_back(faces.begin(), middle);
    waiting_.emplace_back(middle, faces.end());
  }

  void add_chart(const Island& island) {
    const Eigen::AlignedBox2d box = bounds_of(island, island.axes);
    const std::array rulers{ruler_for(box.min().x(), box.max().x(), density_, island.is_flat),
                            ruler_for(box.min().y(), box.max().y(), density_, island.is_flat)};
    Chart chart{.area = {0, 0, rulers[0].texels, rulers[1].texels},
                .first_texel = static_cast<std::uint32_t>(result_.texels),
                .first_face = static_cast<std::uint32_t>(result_.order.size()),
                .face_count = static_cast<std::uint32_t>(island.faces.size())};
    for (int axis = 0; axis < 2; ++axis) {
      const Ruler& ruler = rulers.at(axis);
      chart.steps.at(axis) =
          (island.axes.row(axis).transpose().cwiseQuotient(scale_) / ruler.scale).cast<float>();
      for (const int face : island.faces) {
        for (std::size_t corner = 0; corner < 3; ++corner) {
          const double at =
              island.axes.row(axis).dot(faces_[face].corners[corner]) * ruler.scale - ruler.origin;
          result_.faces[face].corners[corner][axis] =
              static_cast<float>(std::clamp(at, 0.0, ruler.texels - 1.0));
        }
      }
    }
    for (const int face : island.faces) {
      result_.faces[face].chart = result_.charts.size();
      result_.order.push_back(face);
    }
    for (const auto [face, edge] : island.rim) {
      if (faces_[face].neighbours[edge] != Face::kCrease) result_.faces[face].seams |= 1U << edge;
    }
    result_.texels += static_cast<std::size_t>(chart.area.width) * chart.area.height;
    result_.charts.push_back(chart);
  }

  std::vector<Face> faces_;
  double density_;
  Eigen::Vector3d scale_;
  std::vector<int> groups_;  // for each face: the set that it waits in, or its island
  int last_group_ = 0;
  std::vector<std::vector<int>> waiting_;
  MeshCharts result_;
};

}  // namespace

MeshCharts find_charts(const Mesh& mesh, double density, const Eigen::Vector3d& scale) {
  return ChartFinder(mesh, density, scale).run();
}

}  // namespace tilewright::charts
