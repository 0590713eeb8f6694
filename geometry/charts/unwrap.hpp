#pragma once
#include "geometry/charts/charts.hpp"
#include "geometry/level/model.hpp"

namespace tilewright::charts {

/// Texels round each chart that repeat its edge, for samplers that read a little beyond a triangle.
inline constexpr int kGutter = 1;

inline constexpr int kMaxPages = 16;

/// A chunk's charts lie in its page, and a prop's in the area that each of its copies has.
struct ModelCharts {
  std::vector<MeshCharts> chunks;
  std::vector<MeshCharts> props;  ///< Empty for one of which every copy moves.
};

/// Gives a level its lightmap UVs and its `lightmaps`. A double-sided surface gets faces for its back, since
/// each side has a light of its own. Throws `Error` past a limit.
ModelCharts unwrap_level(Model& level);

/// Gives each mesh lightmap UVs that fill a square of their own, for an engine that bakes for itself.
void unwrap_each_mesh(Model& model);

/// Throws `Error` past the limit.
void check_texels(double texels);

struct TexelCount {
  double of_area;    ///< What its faces alone would take.
  double in_charts;  ///< With the rims of the charts. The limit is on these.
};

TexelCount count_texels(const Model& level);

/// About how many texels its charts would have, without making them.
double estimate_texels(const Model& level);

}  // namespace tilewright::charts
