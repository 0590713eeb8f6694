#pragma once
#include "geometry/blueprint.hpp"
#include "geometry/preview/preview.hpp"
#include "pipeline/assets/compile_assets.hpp"
#include "runtime/baker.hpp"

namespace tilewright {

struct PreviewOptions {
  PictureSize size;
  PieceOptions piece{.cells = 0};  ///< 0 cells shows a plain tile's whole image, and one cell of any other.
  std::string marker;              ///< Of a level; by default its first.
  std::optional<Vector3> eye;      ///< In place of a marker.
  std::optional<double> heading;
  std::optional<double> pitch;
  Agent agent;
  std::optional<SwatchShape> shape;  ///< Shows the asset's texture on this, in place of its piece.
  bool is_plan = false;
  bool from_above = false;  ///< Also the view of a level with no marker.
  bool nearest = false;
  /// Of a level's bake. `Off` traces the light for each pixel. By default it is a draft, unless the level is
  /// very large.
  std::optional<LightQuality> light;
  bool no_glare = false;  ///< Leaves out flames and bloom.
};

using CompilationOf = std::function<const Compilation&(const Asset&)>;

/// Frame 0 of each of a model's surfaces, which also learn how strongly they glow. Those that `images` has
/// already are not baked again.
std::vector<Maps> images_of(Model& model, Baker& baker, const CompilationOf& compilation_of,
                            std::vector<Maps> images = {});

/// Whether a level is small enough to be baked without being asked.
bool suits_draft_bake(const Model& level);

/// With the number of cells chosen, if that is 0. Requires: not a Map.
PieceOptions staged_piece(Blueprint& blueprint, PieceOptions piece);

/// A piece as a preview shows it, with a studio's light, and a plain host behind a Fixture. Requires: not a
/// Map.
std::pair<Model, View> stage_piece(Blueprint& blueprint, const PreviewOptions& preview, double aspect);

/// How `compile_assets` must compile what is previewed.
CompileSettings preview_settings(Options options, const PreviewOptions& preview);

/// A lit picture of the input at `index`. Requires: no errors.
Image preview_of(const CompiledAssets& compiled, std::size_t index, const PreviewOptions& preview);

/// How many columns a sheet of `count` pictures has; `wanted` is 0 for a square one. Throws `Error` past the
/// limit.
int sheet_columns(std::size_t count, int wanted, const PreviewOptions& preview);

/// Those of the first `count` inputs, with their names, in so many columns.
Image contact_sheet_of(const CompiledAssets& compiled, std::size_t count, int columns,
                       const PreviewOptions& preview);

/// Compiles any asset and gives a lit picture of it. Nothing after an error, which goes to the report.
std::optional<Image> preview_asset(const Input& input, const Options& options, const PreviewOptions& preview,
                                   Report& report);

}  // namespace tilewright
