#pragma once
#include "geometry/blueprint.hpp"
#include "geometry/preview/preview.hpp"
#include "runtime/baker.hpp"

namespace tilewright {

struct PreviewOptions {
  PictureSize size;
  PieceOptions piece{.cells = 0};  ///< 0 cells shows a plain tile's whole image, and one cell of any other.
  std::string marker;              ///< Of a level; by default its first.
  std::optional<double> heading;
  bool from_above = false;  ///< Also the view of a level with no marker.
  bool nearest = false;
};

/// A piece as a preview shows it, with a plain host behind a Fixture. Requires: not a Map.
std::pair<Model, View> stage_piece(Blueprint& blueprint, const PreviewOptions& preview, double aspect);

/// A lit picture of any asset. Nothing after an error, which goes to the report.
std::optional<Image> preview_asset(Baker& baker, const Asset& asset, const Options& options,
                                   const PreviewOptions& preview, Report& report);

}  // namespace tilewright
