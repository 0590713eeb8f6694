#include "tests/support/meshes.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <numeric>

#include "grammar/text.hpp"

namespace tilewright::test {
namespace {

Eigen::Vector3d vector_of(const Float3& v) { return Eigen::Vector3f(v.data()).cast<double>(); }
Eigen::Vector3d cross_of(const Triangle& t) { return (t[1] - t[0]).cross(t[2] - t[0]); }

}  // namespace

Files with_plain_tiles(Files files) {
  for (const std::string name : {"rock", "slab", "oak", "iron"}) {
    files.emplace(name + ".recipe", tile(8, 8, fmt::format("  blocking = {}\n  Noise N", name == "rock")));
  }
  return files;
}

Model model_of(Files files, const MeshOptions& options) {
  Project project(memory_reader(with_plain_tiles(std::move(files))));
  Report report;
  const Blueprint blueprint(project, project.open("main.recipe", report)->assets.at(0), report);
  BOOST_TEST_REQUIRE(!report.diagnostics.has_errors(), report.diagnostics.format());
  return blueprint.build(options);
}

std::string map_of(const std::string& rows, const std::string& extra) {
  return fmt::format("Map\n  wall = rock\n  floor = slab\n  ceiling = oak\n{}\n  Grid\n    |{}\n", extra,
                     fmt::join(split(rows, '/'), "\n    |"));
}

std::string symbol(const std::string& keys, const std::string& fields) {
  return fmt::format("  Symbol\n    keys = \"{}\"\n    {}\n", keys, fields);
}

int islands(const WeldedMesh& mesh) {
  std::vector<std::size_t> parent(mesh.indices.size() / 3);
  std::iota(parent.begin(), parent.end(), 0);
  const auto root = [&](std::size_t i) {
    while (parent[i] != i) i = parent[i] = parent[parent[i]];
    return i;
  };
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::vector<std::size_t>> edges;
  for (std::size_t i = 0; i < mesh.indices.size(); ++i)
    edges[std::minmax(mesh.indices[i], mesh.indices[i % 3 == 2 ? i - 2 : i + 1])].push_back(i / 3);
  auto count = static_cast<int>(parent.size());
  for (const auto& [edge, triangles] : edges) {
    if (triangles.size() > 2) BOOST_ERROR("an edge has more than two triangles");
    count -= root(triangles[0]) != root(triangles.back()) ? 1 : 0;
    parent[root(triangles[0])] = root(triangles.back());
  }
  return count;
}

std::vector<double> heights_over(const WeldedMesh& mesh, double x, double z) {
  std::vector<double> heights;
  for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
    const Float3* const positions = mesh.positions.data();
    double whole = 0;
    double height = 0;
    bool is_inside = true;
    for (std::size_t i = 0; i < 3 && is_inside; ++i) {
      const float* a = positions[mesh.indices[first + (i + 1) % 3]].data();
      const float* b = positions[mesh.indices[first + (i + 2) % 3]].data();
      const double weight = (a[2] - z) * (b[0] - x) - (a[0] - x) * (b[2] - z);
      is_inside = weight >= 0;
      whole += weight;
      height += weight * positions[mesh.indices[first + i]][1];
    }
    if (is_inside && whole > 0) heights.push_back(std::round(height / whole * 1e6) / 1e6);
  }
  std::ranges::sort(heights);
  return heights;
}

std::string box(const std::string& name, const std::string& operation, const std::string& surface,
                Vector3 position, Vector3 size) {
  return fmt::format(
      "    Box {}\n      operation = {}\n      surface = {}\n      position = F3({})\n      size = F3({})\n",
      name, operation, surface, fmt::join(position, ", "), fmt::join(size, ", "));
}

std::vector<Triangle> triangles_of(const Model& model, const std::string& surface) {
  std::vector<Triangle> triangles;
  for (const Mesh& chunk : model.chunks) {
    for (const Primitive& p : chunk.primitives) {
      if (!surface.empty() && model.surfaces[p.surface].name != surface) continue;
      const auto corner = [&](std::size_t i) { return vector_of(p.vertices[p.indices[i]].position); };
      for (std::size_t i = 0; i < p.indices.size(); i += 3)
        triangles.push_back({corner(i), corner(i + 1), corner(i + 2)});
    }
  }
  return triangles;
}

std::vector<Triangle> triangles_of(const WeldedMesh& mesh) {
  std::vector<Triangle> triangles;
  const auto corner = [&](std::size_t i) { return vector_of(mesh.positions[mesh.indices[i]]); };
  for (std::size_t i = 0; i < mesh.indices.size(); i += 3)
    triangles.push_back({corner(i), corner(i + 1), corner(i + 2)});
  return triangles;
}

double volume_of(const std::vector<Triangle>& triangles) {
  double volume = 0;
  for (const Triangle& t : triangles) volume += t[0].dot(cross_of(t)) / 6;
  return volume;
}

double area_of(const std::vector<Triangle>& triangles) {
  double area = 0;
  for (const Triangle& t : triangles) area += cross_of(t).norm() / 2;
  return area;
}

bool is_closed(const std::vector<Triangle>& triangles) {
  std::map<std::array<double, 6>, int> balance;
  for (const Triangle& t : triangles) {
    if (cross_of(t).norm() < 1e-12) return false;
    for (std::size_t i = 0; i < 3; ++i) {
      const Eigen::Vector3d& a = t[i];
      const Eigen::Vector3d& b = t[(i + 1) % 3];
      ++balance[{a.x(), a.y(), a.z(), b.x(), b.y(), b.z()}];
      --balance[{b.x(), b.y(), b.z(), a.x(), a.y(), a.z()}];
    }
  }
  return !triangles.empty() &&
         std::ranges::all_of(balance, [](const auto& edge) { return edge.second == 0; });
}

std::optional<Vertex> vertex_at(const Model& model, const Eigen::Vector3d& point,
                                const Eigen::Vector3d& normal) {
  for (const Mesh& chunk : model.chunks) {
    for (const Primitive& p : chunk.primitives) {
      for (std::size_t i = 0; i < p.indices.size(); i += 3) {
        const std::array corners{p.vertices[p.indices[i]], p.vertices[p.indices[i + 1]],
                                 p.vertices[p.indices[i + 2]]};
        const Triangle t{vector_of(corners[0].position), vector_of(corners[1].position),
                         vector_of(corners[2].position)};
        if (cross_of(t).normalized().dot(normal) < 0.99 || std::abs((point - t[0]).dot(normal)) > 1e-5)
          continue;
        Vertex found = corners[0];
        found.uv = {};
        bool inside = true;
        for (std::size_t k = 0; k < 3; ++k) {
          const double weight =
              cross_of({point, t[(k + 1) % 3], t[(k + 2) % 3]}).dot(normal) / cross_of(t).norm();
          inside = inside && weight > -1e-6;
          for (std::size_t c = 0; c < 2; ++c) found.uv[c] += static_cast<float>(weight * corners[k].uv[c]);
        }
        if (inside) return found;
      }
    }
  }
  return std::nullopt;
}

}  // namespace tilewright::test
