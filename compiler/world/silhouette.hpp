#pragma once
#include "compiler/world/outlines.hpp"
#include "compiler/world/solid_spec.hpp"

namespace tilewright {

/// What a shape covers, seen along an axis.
struct Silhouette {
  std::vector<Outline2> pieces;                       ///< Simple polygons, which may overlap.
  std::vector<std::array<Eigen::Vector2d, 2>> edges;  ///< Of their union.
};

/// Of a form that is no Group, under `frame`, seen along z. Nothing if its pieces have more than
/// `most_edges`.
std::optional<Silhouette> silhouette_of(const Form& form, const Eigen::Affine3d& frame,
                                        std::size_t most_edges);

/// Whether the frame's z runs along the view, so that an extrusion shows just its outline.
inline bool is_seen_end_on(const Eigen::Affine3d& frame) {
  return frame.linear().col(2).head<2>().norm() < 1e-9 * std::abs(frame.linear()(2, 2));
}

}  // namespace tilewright
