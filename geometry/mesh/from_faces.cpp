#include "geometry/mesh/from_faces.hpp"

#include <meshoptimizer.h>

#include <Eigen/Geometry>
#include <map>

#include "runtime/parallel.hpp"

namespace tilewright {
namespace {

using csg::Point;
using Uv = std::array<double, 2>;

csg::Double3 as_doubles(const Point& point) { return {1.0 * point[0], 1.0 * point[1], 1.0 * point[2]}; }

Float3 as_floats(const csg::Double3& v) {
  return {static_cast<float>(v[0]), static_cast<float>(v[1]), static_cast<float>(v[2])};
}

Float3 position_of(const Point& point, double steps_per_metre) {
  return as_floats({point[0] / steps_per_metre, point[1] / steps_per_metre, point[2] / steps_per_metre});
}

template <class UvOf>
Uv middle_repeat(const csg::PlanarFace& face, const UvOf& uv_of) {
  Uv least = uv_of(face.points[0]);
  Uv most = least;
  for (const Point& point : face.points) {
    const Uv uv = uv_of(point);
    least = {std::min(least[0], uv[0]), std::min(least[1], uv[1])};
    most = {std::max(most[0], uv[0]), std::max(most[1], uv[1])};
  }
  return {std::floor((least[0] + most[0]) / 2), std::floor((least[1] + most[1]) / 2)};
}

/// What is taken off a face's UVs: the repeat that it lies in if the sampler clamps, or else enough whole
/// repeats that floats keep their precision far from the origin.
template <class UvOf>
Uv base_of(const csg::PlanarFace& face, const Mapping& mapping, const UvOf& uv_of) {
  constexpr double kRepeats = 64;
  if (mapping.clamped) {
    Uv repeat = middle_repeat(face, uv_of);
    for (std::size_t axis = 0; axis < 2; ++axis) {
      if (mapping.mirrors.at(axis)) repeat.at(axis) = 2 * std::floor(repeat.at(axis) / 2);
    }
    return repeat;
  }
  const Uv first = uv_of(face.points[0]);
  return {std::trunc(first[0] / kRepeats) * kRepeats, std::trunc(first[1] / kRepeats) * kRepeats};
}

/// To a multiple of 1 / `steps`, so that the last bits of a double cannot tell equal vertices apart.
float settled(double number, double steps) {
  constexpr double kRounder = 0x1.8p52;
  return static_cast<float>((number * steps + kRounder - kRounder) / steps);
}

class ChartedFace {
 public:
  ChartedFace(const csg::PlanarFace& face, int steps_per_metre, const Mapping& mapping, const Chart& chart)
      : mapping_(mapping),
        chart_(chart),
        step_(1.0 / steps_per_metre),
        steps_per_metre_(steps_per_metre),
        flat_normal_(face.normal.data()) {
    const auto [right, up] = chart.directions();
    hand_ = right.cross(up).dot(flat_normal_) > 0 ? 1 : -1;
    tangent_ = (up.cross(flat_normal_) * hand_).normalized();
    if (!chart.fits)
      base_ = base_of(face, mapping,
                      [this](const Point& point) { return chart_.uv_of(place_of(point), mapping_); });
  }

  [[nodiscard]] Vertex vertex(const Point& point) const {
    const Eigen::Vector2d place = place_of(point);
    Eigen::Vector3d normal = flat_normal_;
    Eigen::Vector3d tangent = tangent_;
    if (!chart_.is_flat) {
      const double along = chart_.is_endless ? 0 : std::clamp(place.y(), 0.0, 1.0);
      const auto edge = [&](std::size_t first) -> Eigen::Vector3d {
        return chart_.normals[first].cast<double>() * (1 - place.x()) +
               chart_.normals[first + 1].cast<double>() * place.x();
      };
      normal = (edge(0) * (1 - along) + edge(2) * along).normalized();
      tangent = tangent_at(normal);
    }
    constexpr double kSteps = 0x1p18;
    return {position_of(point, steps_per_metre_),
            {settled(normal.x(), kSteps), settled(normal.y(), kSteps), settled(normal.z(), kSteps)},
            {settled(tangent.x(), kSteps), settled(tangent.y(), kSteps), settled(tangent.z(), kSteps),
             static_cast<float>(hand_)},
            uv_of(place)};
  }

  /// On a facet that tapers, a straight line is bent in the image, so a sliver may turn over there. Such a
  /// triangle gets vertices of its own, mapped as the facet is at its middle.
  void mend(Primitive& primitive, std::size_t first_index, const std::array<Point, 3>& points) const {
    const std::span<std::uint32_t> triangle = std::span(primitive.indices).subspan(first_index, 3);
    const auto side = [&](std::size_t corner, std::size_t k) {
      return double{primitive.vertices[triangle[corner]].uv[k]} - primitive.vertices[triangle[0]].uv[k];
    };
    if ((side(1, 0) * side(2, 1) - side(1, 1) * side(2, 0)) * hand_ < 0) return;
    const Eigen::Vector3d middle = (metres_of(points[0]) + metres_of(points[1]) + metres_of(points[2])) / 3;
    const double width = chart_.width(middle);
    if (width < 4 * step_) return;
    const double across = chart_.across(middle) / width;
    const Eigen::Vector3d slope = (chart_.across.gradient - across * chart_.width.gradient) / width;
    for (std::size_t i = 0; i < 3; ++i) {
      Vertex own = primitive.vertices[triangle[i]];
      own.uv = uv_of({across + slope.dot(metres_of(points[i]) - middle), chart_.along(metres_of(points[i]))});
      triangle[i] = static_cast<std::uint32_t>(primitive.vertices.size());
      primitive.vertices.push_back(own);
    }
  }

 private:
  [[nodiscard]] Eigen::Vector3d metres_of(const Point& point) const {
    return Eigen::Vector3d(as_doubles(point).data()) * step_;
  }
  [[nodiscard]] Eigen::Vector2d place_of(const Point& point) const {
    return chart_.place_of(metres_of(point), 1.5 * step_);
  }

  [[nodiscard]] std::array<float, 2> uv_of(const Eigen::Vector2d& place) const {
    const Uv uv = chart_.uv_of(place, mapping_);
    return {settled(uv[0] - base_[0], 0x1p24), settled(uv[1] - base_[1], 0x1p24)};
  }

  /// It comes from the normal and the axis, which neighbouring facets agree on.
  [[nodiscard]] Eigen::Vector3d tangent_at(const Eigen::Vector3d& normal) const {
    Eigen::Vector3d tangent = chart_.axis.cast<double>().cross(normal);
    if (!chart_.across_is_s) tangent = normal.cross(tangent);
    const double length = tangent.norm();
    const double agreement = tangent.dot(tangent_);
    if (length > 1e-3 && std::abs(agreement) > length / 2)
      return tangent / (agreement > 0 ? length : -length);
    return (tangent_ - normal * normal.dot(tangent_)).normalized();
  }

  const Mapping& mapping_;
  const Chart& chart_;
  double step_;
  double steps_per_metre_;
  Eigen::Vector3d flat_normal_;
  Eigen::Vector3d tangent_;
  double hand_ = 1;
  Uv base_{};
};

struct WeldedBin {
  std::vector<Point> points;
  std::vector<std::uint32_t> indices;
};

WeldedBin weld_bin(const csg::Shell& shell, std::size_t bin) {
  WeldedBin result;
  std::vector<std::pair<Point, std::uint32_t>> corners;
  shell.for_each_face(bin, [&](const csg::PlanarFace& face) {
    const auto first = static_cast<std::uint32_t>(corners.size());
    for (const Point& point : face.points) corners.emplace_back(point, corners.size());
    for (const std::uint32_t index : face.triangles) result.indices.push_back(first + index);
  });
  std::ranges::sort(corners);
  std::vector<std::uint32_t> numbers(corners.size());
  for (const auto& [point, corner] : corners) {
    if (result.points.empty() || result.points.back() != point) result.points.push_back(point);
    numbers[corner] = static_cast<std::uint32_t>(result.points.size() - 1);
  }
  for (std::uint32_t& index : result.indices) index = numbers[index];
  return result;
}

}  // namespace

Uv repeat_at(const csg::PlanarFace& face, int steps_per_metre, const Mapping& mapping) {
  const FlatFrame frame(face.normal, mapping.orientation);
  return middle_repeat(
      face, [&](const Point& point) { return frame.uv_of(as_doubles(point), steps_per_metre, mapping); });
}

void append_face(Primitive& primitive, const csg::PlanarFace& face, int steps_per_metre,
                 const Mapping& mapping) {
  const FlatFrame frame(face.normal, mapping.orientation);
  const auto uv_of = [&](const Point& point) {
    return frame.uv_of(as_doubles(point), steps_per_metre, mapping);
  };
  const Uv base = base_of(face, mapping, uv_of);
  const Float3 right = as_floats(frame.right);
  Vertex vertex{.normal = as_floats(face.normal),
                .tangent = {right[0], 0, right[2], frame.is_mirrored ? -1.0F : 1.0F}};
  const auto first = static_cast<std::uint32_t>(primitive.vertices.size());
  for (const Point& point : face.points) {
    const Uv uv = uv_of(point);
    vertex.position = position_of(point, steps_per_metre);
    vertex.uv = {static_cast<float>(uv[0] - base[0]), static_cast<float>(uv[1] - base[1])};
    primitive.vertices.push_back(vertex);
  }
  for (const std::uint32_t index : face.triangles) primitive.indices.push_back(first + index);
}

void append_face(Primitive& primitive, const csg::PlanarFace& face, int steps_per_metre,
                 const Mapping& mapping, const Chart& chart) {
  const ChartedFace charted(face, steps_per_metre, mapping, chart);
  const auto first = static_cast<std::uint32_t>(primitive.vertices.size());
  const std::size_t first_index = primitive.indices.size();
  for (const Point& point : face.points) primitive.vertices.push_back(charted.vertex(point));
  for (const std::uint32_t index : face.triangles) primitive.indices.push_back(first + index);
  if (chart.width.gradient.isZero(0)) return;
  for (std::size_t i = 0; i < face.triangles.size(); i += 3) {
    charted.mend(primitive, first_index + i,
                 {face.points[face.triangles[i]], face.points[face.triangles[i + 1]],
                  face.points[face.triangles[i + 2]]});
  }
}

void share_vertices(Primitive& primitive) {
  std::vector<Vertex>& vertices = primitive.vertices;
  std::vector<std::uint32_t>& indices = primitive.indices;
  std::vector<std::uint32_t> numbers(vertices.size());
  const std::size_t count = meshopt_generateVertexRemap(numbers.data(), nullptr, vertices.size(),
                                                        vertices.data(), vertices.size(), sizeof(Vertex));
  // No vertex's new number is above its old one.
  for (std::size_t i = 0; i < vertices.size(); ++i) vertices[numbers[i]] = vertices[i];
  vertices.resize(count);
  for (std::uint32_t& index : indices) index = numbers[index];
}

WeldedMesh weld(const csg::Shell& shell) {
  std::vector<WeldedBin> bins(shell.bins.size());
  parallel_for(bins.size(), [&](std::size_t bin) { bins[bin] = weld_bin(shell, bin); });
  WeldedMesh mesh;
  std::map<Point, std::uint32_t> shared;
  std::vector<std::uint32_t> renamed;
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    const csg::Box region = shell.on_lattice(shell.bins.region(bin));
    renamed.clear();
    for (const Point& point : bins[bin].points) {
      const auto next = static_cast<std::uint32_t>(mesh.positions.size());
      const bool is_on_border = point[0] == region.low[0] || point[0] == region.high[0] ||
                                point[2] == region.low[2] || point[2] == region.high[2];
      renamed.push_back(is_on_border ? shared.try_emplace(point, next).first->second : next);
      if (renamed.back() == next) mesh.positions.push_back(position_of(point, shell.steps_per_metre));
    }
    for (const std::uint32_t index : bins[bin].indices) mesh.indices.push_back(renamed[index]);
    bins[bin] = {};
  }
  return mesh;
}

}  // namespace tilewright
