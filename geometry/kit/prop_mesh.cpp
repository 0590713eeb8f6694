#include "geometry/kit/prop_mesh.hpp"

#include <Eigen/Geometry>
#include <bit>
#include <span>

#include "compiler/colour/colour.hpp"
#include "geometry/mesh/triangulate.hpp"

namespace tilewright {
namespace {

using Eigen::Vector2d;
using Eigen::Vector3d;
using VectorView = Eigen::Map<Eigen::Vector3f>;

Vector3d triple(const std::vector<float>& list, int index) {
  return Eigen::Map<const Eigen::Vector3f>(&list[3 * static_cast<std::size_t>(index)]).cast<double>();
}

std::vector<Vector3d> outline_of(const obj::Shape& shape, const obj::Face& face) {
  std::vector<Vector3d> points;
  points.reserve(face.count);
  for (const obj::Corner& corner : std::span(shape.corners).subspan(face.first, face.count))
    points.push_back(triple(shape.positions, corner.position));
  return points;
}

/// By smoothing group and position: the normals of the faces that meet there, each weighted by its angle.
using SmoothNormals = std::map<std::pair<unsigned, int>, Vector3d>;

SmoothNormals smooth_normals(const obj::Shape& shape) {
  SmoothNormals sums;
  for (const obj::Face& face : shape.faces) {
    const std::span corners = std::span(shape.corners).subspan(face.first, face.count);
    if (face.smoothing == 0 || std::ranges::all_of(corners, [](obj::Corner c) { return c.normal >= 0; }))
      continue;
    const std::vector<Vector3d> points = outline_of(shape, face);
    const Vector3d normal = area_vector(points).normalized();
    for (std::size_t i = 0; i < face.count; ++i) {
      const Vector3d ahead = points[(i + 1) % face.count] - points[i];
      const Vector3d behind = points[(i + face.count - 1) % face.count] - points[i];
      const double angle = std::atan2(ahead.cross(behind).dot(normal), ahead.dot(behind));
      sums.try_emplace({face.smoothing, corners[i].position}, Vector3d::Zero()).first->second +=
          normal * (angle < 0 ? angle + 2 * std::numbers::pi : angle);
    }
  }
  return sums;
}

struct PropCorner {
  Vector3d position = Vector3d::Zero();
  Vector3d normal = Vector3d::Zero();
  Vector2d uv = Vector2d::Zero();
  Float3 colour{1, 1, 1};
};

std::vector<PropCorner> points_of(const obj::Shape& shape, const obj::Face& face,
                                  std::span<const Vector3d> outline, const SmoothNormals& smooth) {
  const Vector3d flat = area_vector(outline).normalized();
  const Vector3d right =
      std::abs(flat.y()) > 0.99 ? Vector3d::UnitX() : Vector3d::UnitY().cross(flat).normalized();
  std::vector<PropCorner> points;
  for (const obj::Corner& corner : std::span(shape.corners).subspan(face.first, face.count)) {
    PropCorner& point = points.emplace_back(PropCorner{.position = outline[points.size()]});
    const Vector3d normal = corner.normal >= 0    ? triple(shape.normals, corner.normal)
                            : face.smoothing != 0 ? smooth.at({face.smoothing, corner.position})
                                                  : flat;
    point.normal = normal.squaredNorm() > 1e-20 ? normal.normalized() : flat;
    const std::ptrdiff_t at = 2 * std::ptrdiff_t{corner.uv};
    // A face with no UVs gets an upright projection, one repeat to the metre.
    point.uv = at >= 0 ? Vector2d(shape.uvs[at], 1 - shape.uvs[at + 1])
                       : Vector2d(point.position.dot(right), 1 - point.position.dot(flat.cross(right)));
    if (!shape.colours.empty())
      VectorView(point.colour.data()) =
          triple(shape.colours, corner.position).unaryExpr(&srgb_to_linear).cast<float>();
  }
  return points;
}

/// Gathers triangles into a primitive, sharing vertices and averaging their tangents.
class PrimitiveBuilder {
 public:
  void add(const std::array<const PropCorner*, 3>& corners) {
    const Vector3d first = corners[1]->position - corners[0]->position;
    const Vector3d second = corners[2]->position - corners[0]->position;
    const Vector3d cross = first.cross(second);
    if (cross.squaredNorm() == 0) return;
    const Vector2d a = corners[1]->uv - corners[0]->uv;
    const Vector2d b = corners[2]->uv - corners[0]->uv;
    const double winding = a.x() * b.y() - a.y() * b.x();
    const Vector3d along_u = ((first * b.y() - second * a.y()) * (winding < 0 ? -1 : 1)).normalized();
    for (const PropCorner* corner : corners) {
      Vertex vertex{.tangent = {0, 0, 0, winding > 0 ? -1.0F : 1.0F},
                    .uv = {static_cast<float>(corner->uv.x()), static_cast<float>(corner->uv.y())}};
      VectorView(vertex.position.data()) = corner->position.cast<float>();
      VectorView(vertex.normal.data()) =
          (corner->normal.isZero() ? cross.normalized() : corner->normal).cast<float>();
      add_corner(vertex, corner->colour, along_u);
    }
  }

  Primitive finish(bool with_colours) {
    for (std::size_t i = 0; i < tangents_.size(); ++i) {
      Vertex& vertex = primitive_.vertices[i];
      const Vector3d normal = VectorView(vertex.normal.data()).cast<double>();
      const Vector3d tangent = tangents_[i] - normal * normal.dot(tangents_[i]);
      VectorView(vertex.tangent.data()) =
          (tangent.norm() > 1e-6 ? tangent.normalized() : normal.unitOrthogonal()).cast<float>();
    }
    if (!with_colours) primitive_.colours = {};
    return std::move(primitive_);
  }

  [[nodiscard]] bool empty() const { return tangents_.empty(); }

 private:
  void add_corner(const Vertex& vertex, const Float3& colour, const Vector3d& tangent) {
    const auto [entry, added] =
        known_.try_emplace({std::bit_cast<std::array<float, 12>>(vertex), colour}, tangents_.size());
    if (added) {
      primitive_.vertices.push_back(vertex);
      primitive_.colours.push_back(colour);
      tangents_.emplace_back(Vector3d::Zero());
    }
    tangents_[entry->second] += tangent;
    primitive_.indices.push_back(entry->second);
  }

  Primitive primitive_;
  std::vector<Vector3d> tangents_;
  std::map<std::pair<std::array<float, 12>, Float3>, std::uint32_t> known_;
};

}  // namespace

std::map<int, Primitive> primitives_of(const obj::Shape& shape) {
  const SmoothNormals smooth = smooth_normals(shape);
  std::map<int, PrimitiveBuilder> builders;
  for (const obj::Face& face : shape.faces) {
    const std::vector<Vector3d> outline = outline_of(shape, face);
    const std::vector<PropCorner> points = points_of(shape, face, outline, smooth);
    for (const auto& [a, b, c] : triangulate(outline))
      builders[face.material].add({&points[a], &points[b], &points[c]});
  }
  std::map<int, Primitive> primitives;
  for (auto& [material, builder] : builders) {
    if (!builder.empty()) primitives[material] = builder.finish(!shape.colours.empty());
  }
  return primitives;
}

void place_pictures(Primitive& primitive, const obj::Placing& placing) {
  if (placing == obj::Placing{}) return;
  const auto [across, up] = placing.scale;
  for (Vertex& vertex : primitive.vertices) {
    // An MTL file counts v from the bottom.
    vertex.uv = {static_cast<float>(vertex.uv[0] * across + placing.offset[0]),
                 static_cast<float>(1 - ((1 - vertex.uv[1]) * up + placing.offset[1]))};
    if (across < 0) VectorView(vertex.tangent.data()) *= -1;
    if (across * up < 0) vertex.tangent[3] *= -1;
  }
}

}  // namespace tilewright
