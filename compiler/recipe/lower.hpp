#pragma once
#include "compiler/job.hpp"

/// The recipe front end.
namespace tilewright {

Lowered lower_tile(const Asset& asset, Job& job);
Lowered lower_material(const Block& material, Job& job);
Lowered lower_sdf(const Block& sdf, Job& job);

/// A Tile or a Material at one moment, on a grid the size of `host`.
Channels lower_embedded(const Asset& asset, Job& job, const ir::Canvas& host, float time);

/// Both put an outline in the same place. An Ellipse's `Rough` distance, which the language fixes for soft
/// edges, is too small towards its tips.
enum class Measure : std::uint8_t { Rough, Exact };

/// The signed distance from an Sdf's output shape, negative inside.
ir::Value sdf_distance(const Block& sdf, ir::Point at, Job& job, Measure measure);

/// A root's `name`, or its id with spaces for underscores.
std::string display_name(const Block& root);

}  // namespace tilewright
