#pragma once
#include <Eigen/Geometry>
#include <optional>

#include "geometry/blueprint.hpp"
#include "tests/support/assets.hpp"

namespace tilewright::test {

using Triangle = std::array<Eigen::Vector3d, 3>;

/// The model of `main.recipe`, beside plain tiles called rock (blocking), slab, oak and iron.
Model model_of(Files files, const MeshOptions& options = {});
Files with_plain_tiles(Files files);
/// A Map of those tiles. `extra` are more members, and `rows` are separated by `/`.
std::string map_of(const std::string& rows, const std::string& extra = "");
/// `fields` are indented by four spaces after the first.
std::string symbol(const std::string& keys, const std::string& fields);
std::string box(const std::string& name, const std::string& operation, const std::string& surface,
                Vector3 position, Vector3 size);

/// Of the chunks, or only of one surface.
std::vector<Triangle> triangles_of(const Model& model, const std::string& surface = "");
std::vector<Triangle> triangles_of(const WeldedMesh& mesh);
double volume_of(const std::vector<Triangle>& triangles);
double area_of(const std::vector<Triangle>& triangles);
/// There are triangles, every edge has its reverse, bit for bit, and no triangle is empty: so no hole and no
/// T-junction.
bool is_closed(const std::vector<Triangle>& triangles);

/// How many sets of triangles are joined by whole edges. It checks that no edge has more than two.
int islands(const WeldedMesh& mesh);
/// Where a mesh's triangles that look up lie above a point, from the lowest. One height may be there twice.
std::vector<double> heights_over(const WeldedMesh& mesh, double x, double z);

/// The interpolated vertex at a point on a face with this normal.
std::optional<Vertex> vertex_at(const Model& model, const Eigen::Vector3d& point,
                                const Eigen::Vector3d& normal);

}  // namespace tilewright::test
