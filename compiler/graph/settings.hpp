#pragma once
#include "compiler/schema/keys.hpp"

/// The settings of graph nodes, declared as the fields of recipes are. Those that several nodes have are in
/// `node`.
namespace tilewright {

enum class OutputUsage : std::uint8_t {
  BaseColor,
  Emissive,
  Normal,
  Roughness,
  Metalness,
  Occlusion,
  Height,
  Opacity,
  Mask
};
enum class BitmapReading : std::uint8_t { Color, Data, Gray };
enum class MeshMap : std::uint8_t { Curvature, Height, Ao, Thickness, Normal, Bent, Position, World, Id };
enum class GradientKind : std::uint8_t { Linear, Radial, Angular };
enum class CentredShape : std::uint8_t { Disc, Square, Cone, Dome };
enum class BlendMode : std::uint8_t {
  Normal,
  Multiply,
  Screen,
  Overlay,
  Add,
  Subtract,
  Min,
  Max,
  Difference
};
enum class BlurKind : std::uint8_t { Gaussian, Box };
enum class StampMode : std::uint8_t { Max, Add, Over };
enum class GreenAxis : std::uint8_t { Up, Down };
enum class PortType : std::uint8_t { Gray, Color };

namespace key {

namespace node {
inline constexpr Key<FieldType::Number> kAngle{"angle"};
inline constexpr Key<FieldType::Number> kThreshold{"threshold"};
inline constexpr Key<FieldType::Number> kRadius{"radius"};
inline constexpr Key<FieldType::Number> kAmount{"amount"};
inline constexpr Key<FieldType::Number> kLength{"length"};
inline constexpr Key<FieldType::Number> kWidth{"width"};
inline constexpr Key<FieldType::Number> kDepth{"depth"};
inline constexpr Key<FieldType::Number> kIntensity{"intensity"};
inline constexpr Key<FieldType::Number> kOpacity{"opacity"};
inline constexpr Key<FieldType::Integer> kSteps{"steps"};
inline constexpr Key<FieldType::Integer> kDirections{"directions"};
inline constexpr Key<FieldType::Path> kPath{"path"};
inline constexpr Key<FieldType::Integer> kFrame{"frame"};
inline constexpr Key<FieldType::Flag> kDiagonal{"diagonal"};
inline constexpr Key<FieldType::Flag> kAtop{"atop"};
inline constexpr Key<FieldType::Float2> kFrom{"from"};
inline constexpr Key<FieldType::Float2> kTo{"to"};
inline constexpr Key<FieldType::Number> kGamma{"gamma"};
inline constexpr Key<FieldType::Number> kHue{"hue"};
inline constexpr Key<FieldType::Number> kSaturation{"saturation"};
inline constexpr Key<FieldType::Number> kLightness{"lightness"};
inline constexpr ChoiceKey<OutputUsage> kUsage{
    "usage", "baseColor emissive normal roughness metalness occlusion height opacity mask"};
}  // namespace node

namespace bitmap {
inline constexpr ChoiceKey<BitmapReading> kAs{"as", "Color Data Gray"};
}  // namespace bitmap

namespace mesh_map {
inline constexpr ChoiceKey<MeshMap> kMap{"map",
                                         "curvature height ao thickness normal bent position world id"};
}  // namespace mesh_map

namespace gradient {
inline constexpr ChoiceKey<GradientKind> kKind{"kind", "Linear Radial Angular"};
}  // namespace gradient

namespace shape_node {
inline constexpr ChoiceKey<CentredShape> kKind{"kind", "Disc Square Cone Dome"};
inline constexpr Key<FieldType::Number> kSize{"size"};
inline constexpr Key<FieldType::Number> kSoftness{"softness"};
}  // namespace shape_node

namespace blend {
inline constexpr ChoiceKey<BlendMode> kMode{"mode",
                                            "Normal Multiply Screen Overlay Add Subtract Min Max Difference"};
}  // namespace blend

namespace transform {
inline constexpr Key<FieldType::Float2> kScale{"scale"};
inline constexpr Key<FieldType::Float2> kOffset{"offset"};
}  // namespace transform

namespace blur {
inline constexpr ChoiceKey<BlurKind> kKind{"kind", "Gaussian Box"};
}  // namespace blur

namespace tile_sampler {
inline constexpr Key<FieldType::Int2> kCells{"cells"};
inline constexpr Key<FieldType::Number> kScale{"scale"};
inline constexpr Key<FieldType::Number> kPositionJitter{"position_jitter"};
inline constexpr Key<FieldType::Number> kScaleJitter{"scale_jitter"};
inline constexpr Key<FieldType::Number> kAngleJitter{"angle_jitter"};
inline constexpr Key<FieldType::Number> kValueJitter{"value_jitter"};
inline constexpr ChoiceKey<StampMode> kMode{"mode", "Max Add Over"};
}  // namespace tile_sampler

namespace height_to_normal {
inline constexpr ChoiceKey<GreenAxis> kGreen{"green", "Up Down"};
}  // namespace height_to_normal

namespace input {
inline constexpr ChoiceKey<PortType> kAs{"as", "Gray Color"};
}  // namespace input

}  // namespace key
}  // namespace tilewright
