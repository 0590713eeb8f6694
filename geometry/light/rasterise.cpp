#include "geometry/light/rasterise.hpp"

#include "geometry/rays/sampling.hpp"

namespace tilewright::baking {
namespace {

using Point = Eigen::Vector2f;

/// Metres that a texel keeps from its face and from the face's edges, where a wall may stand.
constexpr float kMargin = 1.5e-3F;

float cross(const Point& a, const Point& b) { return a.x() * b.y() - a.y() * b.x(); }

/// A triangle, less what has been clipped off it.
struct Polygon {
  std::array<Point, 8> corners;
  std::size_t count = 0;

  /// What lies between two values of one coordinate.
  [[nodiscard]] Polygon between(int axis, float low, float high) const {
    return above(axis, low, 1).above(axis, high, -1);
  }

  [[nodiscard]] Polygon above(int axis, float limit, float sign) const {
    Polygon kept;
    for (std::size_t i = 0; i < count && kept.count + 2 <= corners.size(); ++i) {
      const Point& from = corners[i];
      const Point& to = corners[i + 1 == count ? 0 : i + 1];
      const float start = (from[axis] - limit) * sign;
      const float end = (to[axis] - limit) * sign;
      if (start >= 0) kept.corners[kept.count++] = from;
      if (start * end < 0) kept.corners[kept.count++] = from + (to - from) * (start / (start - end));
    }
    return kept;
  }

  /// The first and the last whole number that lies nearer than `reach` to it along an axis, below `size`.
  [[nodiscard]] std::array<int, 2> range(int axis, float reach, int size) const {
    float low = 1e9F;
    float high = -1;
    for (std::size_t i = 0; i < count; ++i) {
      low = std::min(low, corners[i][axis]);
      high = std::max(high, corners[i][axis]);
    }
    return {std::max(0, static_cast<int>(std::floor(low - reach)) + 1),
            std::min(size - 1, static_cast<int>(std::ceil(high + reach)) - 1)};
  }

  [[nodiscard]] float area() const {
    float twice = 0;
    for (std::size_t i = 2; i < count; ++i)
      twice += cross(corners[i - 1] - corners[0], corners[i] - corners[0]);
    return std::abs(twice) / 2;
  }
};

using Corners = std::array<Point, 3>;

/// The weights of a triangle's corners at a point of its plane. Requires: it has an area.
Vec weights_at(const Corners& triangle, const Point& point) {
  const Point first = triangle[1] - triangle[0];
  const Point second = triangle[2] - triangle[0];
  const float u = cross(point - triangle[0], second) / cross(first, second);
  const float v = cross(first, point - triangle[0]) / cross(first, second);
  return {1 - u - v, u, v};
}

/// Those at its nearest point to `point`, and the square of the distance.
std::pair<Vec, float> nearest_in(const Corners& triangle, const Point& point) {
  if (const Vec inside = weights_at(triangle, point); (inside.array() >= 0).all()) return {inside, 0};
  std::pair nearest(Vec(Vec::UnitX()), HUGE_VALF);
  for (int i = 0; i < 3; ++i) {
    const int next = (i + 1) % 3;
    const Point edge = triangle[next] - triangle[i];
    const float along = std::clamp(edge.dot(point - triangle[i]) / (edge.squaredNorm() + 1e-20F), 0.0F, 1.0F);
    const float squared = (triangle[i] + edge * along - point).squaredNorm();
    if (squared < nearest.second) nearest = {Vec::Unit(i) * (1 - along) + Vec::Unit(next) * along, squared};
  }
  return nearest;
}

/// One triangle of a patch, in the world and in the chart.
class Triangle {
 public:
  Triangle(const SceneBody& body, const charts::ChartFace& face, std::size_t number)
      : primitive_(body.mesh->primitives[face.primitive]), number_(number), flat_(face.corners) {
    for (std::size_t i = 0; i < 3; ++i) {
      const Vertex& vertex = primitive_.vertices[primitive_.indices[3 * number + i]];
      corners_[i] = body.transform * Vec(vertex.position.data());
      normals_[i] = (body.for_normals * Vec(vertex.normal.data())).normalized();
    }
    const Vec twice = (corners_[1] - corners_[0]).cross(corners_[2] - corners_[0]);
    area_ = twice.norm() / 2;
    normal_ = area_ > 0 ? Vec(twice / (2 * area_)) : normals_[0];
    // It shrinks towards the centre of its inscribed circle.
    const Vec sides((corners_[1] - corners_[2]).norm(), (corners_[2] - corners_[0]).norm(),
                    (corners_[0] - corners_[1]).norm());
    const float perimeter = sides.sum() + 1e-20F;
    centre_ = area_ > 0 ? Vec(sides / perimeter) : Vec::Constant(1.0F / 3);
    shrinking_ = std::min(0.5F, kMargin * perimeter / (2 * area_ + 1e-20F));
    const Point middle = flat_[0] * centre_[0] + flat_[1] * centre_[1] + flat_[2] * centre_[2];
    for (std::size_t i = 0; i < 3; ++i) inner_[i] = flat_[i] + (middle - flat_[i]) * shrinking_;
  }

  [[nodiscard]] const Primitive& primitive() const { return primitive_; }
  [[nodiscard]] Polygon outline() const { return {{flat_[0], flat_[1], flat_[2]}, 3}; }
  [[nodiscard]] float area() const { return area_; }

  /// Moves a texel here if that is nearer than `least`, which it then lowers.
  void offer(const Point& centre, Texel& texel, float& least) const {
    const auto [inner, squared] = nearest_in(inner_, centre);
    if (!(squared < least)) return;
    least = squared;
    const Vec weights = inner + (centre_ - inner) * shrinking_;
    const Vec point = corners_[0] * weights[0] + corners_[1] * weights[1] + corners_[2] * weights[2];
    const Vec smooth = normals_[0] * weights[0] + normals_[1] * weights[1] + normals_[2] * weights[2];
    // On a smooth side it rises to the curve that the normals describe, so that the facets cast no shadows on
    // each other (Hanika, 2021).
    float bulge = 0;
    for (int i = 0; i < 3; ++i) bulge += weights[i] * std::max(0.0F, normals_[i].dot(corners_[i] - point));
    texel.normal = smooth.dot(normal_) > 0.1F ? smooth.normalized() : normal_;
    texel.position = point + texel.normal * (kMargin + std::min(bulge, 0.02F));
    texel.is_used = true;
    texel.is_beyond = squared > 0.01F;
  }

  /// Adds the colours of a part of it, which has this area in the world, to a texel's sums.
  void add_colours(const SurfaceMaterial& material, const Polygon& part, float area, std::uint32_t seed,
                   Texel& texel) const {
    // Noise in a reflectance is lost among the texels that a bounce sums, but a small glow may light a room
    // alone.
    const std::uint32_t count = material.glows() ? 16 : 1;
    const Sobol random(seed);
    for (std::uint32_t i = 0; i < count; ++i) {
      const Vec weights = weights_at(flat_, point_in(part, random[i]));
      if (!weights.allFinite()) continue;
      const MaterialSample texture = material.read(
          blend_corners(primitive_, number_, weights,
                        [&](std::uint32_t v) { return Point(primitive_.vertices[v].uv.data()); }),
          true);
      Rgb albedo = texture.albedo;
      if (!primitive_.colours.empty())
        albedo *= blend_corners(primitive_, number_, weights,
                                [&](std::uint32_t v) { return Rgb(primitive_.colours[v].data()); });
      const float share = area * texture.alpha / static_cast<float>(count);
      texel.reflectance += albedo.max(0).min(1) * ((1 - texture.metallic) * share);
      texel.emission += texture.emission * share;
    }
    texel.area += area;
  }

 private:
  /// Evenly over its area.
  static Point point_in(const Polygon& polygon, const Random2& random) {
    float left = random[0] * polygon.area();
    for (std::size_t i = 2;; ++i) {
      const Point first = polygon.corners[i - 1] - polygon.corners[0];
      const Point second = polygon.corners[i] - polygon.corners[0];
      const float area = std::abs(cross(first, second)) / 2;
      if (left < area || i + 1 == polygon.count)
        return polygon.corners[0] +
               (first + (second - first) * random[1]) * std::sqrt(std::min(1.0F, left / (area + 1e-20F)));
      left -= area;
    }
  }

  const Primitive& primitive_;
  std::size_t number_;
  Corners flat_;
  Corners inner_;
  std::array<Vec, 3> corners_;
  std::array<Vec, 3> normals_;
  Vec normal_;
  Vec centre_;  // as weights
  float area_;
  float shrinking_;
};

void place_texels(const Triangle& triangle, const Patch& patch, std::span<Texel> texels,
                  std::span<float> distances) {
  const Polygon outline = triangle.outline();
  const auto [top, bottom] = outline.range(1, 1, patch.height());
  for (int y = top; y <= bottom; ++y) {
    const auto row = static_cast<float>(y);
    const auto [left, right] = outline.between(1, row - 1, row + 1).range(0, 1, patch.width());
    for (int x = left; x <= right; ++x) {
      const std::size_t i = patch.at(x, y) - patch.first;
      if (distances[i] > 0) triangle.offer({static_cast<float>(x), row}, texels[i], distances[i]);
    }
  }
}

void colour_texels(const Triangle& triangle, const SurfaceMaterial& material, const Patch& patch,
                   std::span<Texel> texels) {
  const Polygon outline = triangle.outline();
  if (outline.area() == 0) return;
  const float to_world = triangle.area() / outline.area();
  const auto [top, bottom] = outline.range(1, 0.5F, patch.height());
  for (int y = top; y <= bottom; ++y) {
    const Polygon strip = outline.between(1, static_cast<float>(y) - 0.5F, static_cast<float>(y) + 0.5F);
    const auto [left, right] = strip.range(0, 0.5F, patch.width());
    for (int x = left; x <= right; ++x) {
      const Polygon part = strip.between(0, static_cast<float>(x) - 0.5F, static_cast<float>(x) + 0.5F);
      if (const float area = part.area(); area > 0)
        triangle.add_colours(material, part, area * to_world, patch.at(x, y),
                             texels[patch.at(x, y) - patch.first]);
    }
  }
}

}  // namespace

void rasterise(const RayScene& scene, const charts::MeshCharts& charts, const Patch& patch,
               std::span<Texel> texels) {
  std::vector<float> distances(texels.size(), HUGE_VALF);
  for (const std::uint32_t number : charts.faces_in(*patch.chart)) {
    const charts::ChartFace& face = charts.faces[number];
    const Triangle triangle(scene.bodies()[patch.body], face, number - charts.first_faces[face.primitive]);
    place_texels(triangle, patch, texels, distances);
    colour_texels(triangle, scene.material_of(triangle.primitive()), patch, texels);
  }
  for (Texel& texel : texels) {
    if (texel.area == 0) continue;
    texel.reflectance /= texel.area;
    texel.emission /= texel.area;
  }
}

}  // namespace tilewright::baking
