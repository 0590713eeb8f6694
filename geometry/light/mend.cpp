// Each of a row of points along a seam gives one linear equation between eight texels. They are solved by
// Kaczmarz's method, which from the baked values goes to the nearest solution.
#include "geometry/light/mend.hpp"

#include "geometry/charts/faces.hpp"

namespace tilewright::baking {
namespace {

using Place = std::array<int, 3>;  // in half millimetres

/// An edge on the rim of a chart, with its ends in the order of their places.
struct SeamEdge {
  std::array<Place, 2> places;
  bool is_reversed;
  const Patch* patch;
  std::array<Eigen::Vector2f, 2> ends;
  std::array<Vec, 2> normals;
};

std::vector<SeamEdge> seam_edges(const RayScene& scene, const Texels& texels) {
  std::vector<SeamEdge> edges;
  for (const Patch& patch : texels.patches) {
    const charts::MeshCharts& charts = *texels.charts_of(patch.body);
    const SceneBody& body = scene.bodies()[patch.body];
    for (const std::uint32_t number : charts.faces_in(*patch.chart)) {
      const charts::ChartFace& face = charts.faces[number];
      const Primitive& primitive = body.mesh->primitives[face.primitive];
      const std::size_t triangle = number - charts.first_faces[face.primitive];
      for (std::size_t side = 0; side < 3; ++side) {
        if ((face.seams >> side & 1U) == 0) continue;
        SeamEdge& edge = edges.emplace_back(SeamEdge{.patch = &patch});
        for (std::size_t end = 0; end < 2; ++end) {
          const Vertex& vertex = primitive.vertices[primitive.indices[3 * triangle + (side + end) % 3]];
          const Eigen::Array3i place =
              ((body.transform * Vec(vertex.position.data())).array() * 2000).round().cast<int>();
          edge.places[end] = {place.x(), place.y(), place.z()};
          edge.ends[end] = face.corners[(side + end) % 3];
          edge.normals[end] = (body.for_normals * Vec(vertex.normal.data())).normalized();
        }
        edge.is_reversed = edge.places[1] < edge.places[0];
        if (!edge.is_reversed) continue;
        std::swap(edge.places[0], edge.places[1]);
        std::swap(edge.ends[0], edge.ends[1]);
        std::swap(edge.normals[0], edge.normals[1]);
      }
    }
  }
  std::ranges::stable_sort(edges, {}, &SeamEdge::places);
  return edges;
}

/// The sum of these texels, with their weights, should be 0.
struct Equation {
  std::array<std::uint32_t, 8> texels;
  std::array<float, 8> weights;
};

void add_taps(const SeamEdge& edge, float along, float sign, std::size_t first, Equation& equation) {
  const Eigen::Vector2f at = edge.ends[0] + (edge.ends[1] - edge.ends[0]) * along;
  const int x = std::min(static_cast<int>(at.x()), edge.patch->width() - 2);
  const int y = std::min(static_cast<int>(at.y()), edge.patch->height() - 2);
  const Eigen::Vector2f share = at - Eigen::Vector2i(x, y).cast<float>();
  for (int tap = 0; tap < 4; ++tap) {
    equation.texels[first + tap] = edge.patch->at(x + tap % 2, y + tap / 2);
    equation.weights[first + tap] =
        sign * (tap % 2 == 1 ? share.x() : 1 - share.x()) * (tap / 2 == 1 ? share.y() : 1 - share.y());
  }
}

std::vector<Equation> equations_of(std::span<const SeamEdge> edges) {
  constexpr float kForEachTexel = 2;
  constexpr std::size_t kMostAlike = 8;  // edges in one place
  std::vector<Equation> equations;
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const SeamEdge& a = edges[i];
    for (std::size_t j = i + 1; j < std::min(edges.size(), i + kMostAlike) && edges[j].places == a.places;
         ++j) {
      const SeamEdge& b = edges[j];
      if (a.is_reversed == b.is_reversed || !charts::is_smooth(a.normals[0], b.normals[0]) ||
          !charts::is_smooth(a.normals[1], b.normals[1]))
        continue;
      const float length = std::max((a.ends[1] - a.ends[0]).norm(), (b.ends[1] - b.ends[0]).norm());
      const int steps = 1 + static_cast<int>(length * kForEachTexel);
      for (int step = 0; step <= steps; ++step) {
        const float along = static_cast<float>(step) / static_cast<float>(steps);
        add_taps(a, along, 1, 0, equations.emplace_back());
        add_taps(b, along, -1, 4, equations.back());
      }
    }
  }
  return equations;
}

}  // namespace

void mend_buried(const Texels& texels, std::span<Irradiance> light) {
  texels.for_each_tile([&](const Tile& tile) {
    const Patch& patch = texels.patches[tile.patch];
    texels.for_each_texel(tile, [&](int x, int y, std::uint32_t i) {
      if (!texels.all[i].is_buried) return;
      Irradiance::Sums sum = Irradiance::Sums::Zero();
      float total = 0;
      for (int row = std::max(y - 1, 0); row < std::min(y + 2, patch.height()); ++row) {
        for (int column = std::max(x - 1, 0); column < std::min(x + 2, patch.width()); ++column) {
          const std::uint32_t other = patch.at(column, row);
          if (!texels.all[other].is_used || texels.all[other].is_buried) continue;
          const float weight = row == y || column == x ? 1 : 0.25F;
          sum += light[other].sums * weight;
          total += weight;
        }
      }
      if (total > 0) light[i].sums = sum / total;
    });
  });
}

void mend_seams(const RayScene& scene, const Texels& texels, std::span<Irradiance> light) {
  constexpr int kRounds = 20;
  const std::vector<Equation> equations = equations_of(seam_edges(scene, texels));
  // A texel gives way by its brightness, so that a shadow is not stained; and more if it lies off its faces.
  std::vector<float> give(light.size());
  for (std::size_t i = 0; i < give.size(); ++i) {
    const Texel& texel = texels.all[i];
    give[i] = !texel.is_used ? 0 : (luminance(light[i].colour()) + 1e-9F) * (texel.is_beyond ? 4.0F : 1.0F);
  }
  for (int round = 0; round < kRounds; ++round) {
    for (const auto& [taps, weights] : equations) {
      Irradiance::Sums gap = Irradiance::Sums::Zero();
      float total = 1e-30F;
      for (std::size_t i = 0; i < taps.size(); ++i) {
        gap += light[taps[i]].sums * weights[i];
        total += weights[i] * weights[i] * give[taps[i]];
      }
      for (std::size_t i = 0; i < taps.size(); ++i) {
        Irradiance::Sums& sums = light[taps[i]].sums;
        sums -= gap * (weights[i] * give[taps[i]] / total);
        sums.head<8>() = sums.head<8>().max(0);
      }
    }
  }
}

}  // namespace tilewright::baking
