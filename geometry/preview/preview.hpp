#pragma once
#include "geometry/level/model.hpp"
#include "runtime/bake.hpp"

/// Lit pictures of models, ray-traced on the processor. They are the same at any thread count.
namespace tilewright {

/// Where the camera is and how the scene is lit beyond its own lights.
struct View {
  Vector3 eye{};
  Vector3 target{};
  double field_of_view = 60;       ///< Degrees, from top to bottom.
  Vector3 sun_direction{0, 1, 0};  ///< Towards it.
  Vector3 sun{};
  Vector3 sky{};  ///< Light from every open direction.
  double open_beyond =
      1e9;             ///< Metres past which a direction counts as open, so that rooms get some of the sky.
  double lantern = 0;  ///< The intensity of a light that the viewer carries.
  double exposure = 1;
};

/// A piece in a studio, seen at an angle to its placed face. `aspect` is width over height.
View view_of_piece(const Model& model, Host host, double aspect);
/// A whole level from above. Build it without ceilings.
View view_from_above(const Model& model, double aspect);
/// At eye height over a marker. `heading` is degrees clockwise from -Z; by default the marker's facing, or
/// else the longest open view.
View view_from_marker(const Model& model, const Marker& marker, std::optional<double> heading = std::nullopt);

/// From any point of a level. `pitch` is degrees above the horizon.
View view_from(const Model& model, const Vector3& eye, std::optional<double> heading,
               std::optional<double> pitch);

inline constexpr double kEyeHeight = 1.6;

struct PictureSize {
  int width = 960;
  int height = 600;
  int samples = 16;  ///< For each pixel.
};

/// `bakes` has an entry for each of the model's surfaces; frame 0 is drawn.
Image render_preview(const Model& model, std::span<const Bake> bakes, const View& view, PictureSize size,
                     bool nearest = false);

/// A plan of each storey, no larger than `size`, with its cells' numbers, its markers and the islands of its
/// navigation mesh. Requires: a level with that mesh.
Image floor_plan(const Model& level, PictureSize size);

struct LabelledPicture {
  std::string label;
  Image picture;  ///< Rgb8.
};
Image contact_sheet(std::span<const LabelledPicture> pictures, int columns);

}  // namespace tilewright
