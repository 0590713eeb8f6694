#pragma once
#include "geometry/level/model.hpp"
#include "runtime/bake.hpp"

/// Lit pictures of models, ray-traced on the processor. They are the same at any thread count.
namespace tilewright {

struct Reachability;

struct BakedLight;

/// Where the camera is.
struct View {
  Vector3 eye{};
  Vector3 target{};
  double field_of_view = 60;  ///< Degrees, from top to bottom.
};

/// The sun and the sky of the studio in which a piece is shown.
Lighting light_for_piece(const Model& model, Host host);
/// Those for a cutaway of a level that says nothing of its own.
Lighting light_for_cutaway(const Model& level);
/// For a level that has no light at all.
Light lantern_for(const View& view);

/// A piece, seen at an angle to its placed face. `aspect` is width over height.
View view_of_piece(const Model& model, Host host, double aspect);
/// A whole level from above.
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
  /// For each pixel. 0 gives 16 for traced light, and 6 for baked light, which has no noise.
  int samples = 0;
};

struct Shot {
  View view;
  PictureSize size;
  bool nearest = false;    ///< Textures are magnified without smoothing.
  bool glare = true;       ///< It has flames and bloom.
  bool shows_sky = false;  ///< Or else a neutral backdrop.
};

/// `images` has one frame of each of the model's surfaces. Without `baked`, the light is traced for each
/// pixel.
Image render_preview(const Model& model, std::span<const Maps> images, const BakedLight* baked,
                     const Shot& shot);

enum class SwatchShape : std::uint8_t { Sphere, Plane };

/// One surface's images, in a studio that gives gloss something to mirror. The shot's view is not used.
Image render_swatch(const Surface& surface, const Maps& images, SwatchShape shape, const Shot& shot);

/// A plan of each storey, no larger than `size`, with its cells' numbers, its markers and the islands of its
/// navigation mesh. Requires: a level with that mesh, whose islands those are.
Image floor_plan(const Model& level, const Reachability& reachability, PictureSize size);

struct LabelledPicture {
  std::string label;
  Image picture;  ///< Rgb8.
};
/// Whether a sheet of so many pictures, with their labels, is no larger than an image may be.
bool fits_on_sheet(std::size_t count, int columns, PictureSize each);
Image contact_sheet(std::span<const LabelledPicture> pictures, int columns);

}  // namespace tilewright
