#pragma once
#include "compiler/colour/ramp.hpp"
#include "compiler/effects.hpp"
#include "compiler/ir/op.hpp"
#include "compiler/map_choices.hpp"
#include "compiler/parameters/parameter.hpp"
#include "compiler/schema/choices.hpp"
#include "compiler/schema/schema.hpp"
#include "compiler/solid_choices.hpp"

/// The name and the type of every field, by the block that has it. The schema is declared with these
/// constants and a checked block is read with them, as in `bricks.get(key::bricks::kStagger)`, so the two
/// cannot drift apart.
namespace tilewright::key {

using schema::ChoiceKey;
using schema::FieldType;
using schema::Key;

// Fields that many kinds of block have.
inline constexpr Key<FieldType::Text> kName{"name"};
inline constexpr Key<FieldType::Seed> kSeed{"seed"};
inline constexpr Key<FieldType::Text> kSeedName{"seed_name"};
inline constexpr Key<FieldType::Space> kSpace{"space"};
inline constexpr Key<FieldType::Key> kKey{"key"};
inline constexpr ChoiceKey<ir::Wrap> kWrap{"wrap", "Repeat Clamp Mirror"};
inline constexpr Key<FieldType::Float2> kTiling{"tiling"};
inline constexpr Key<FieldType::Expression> kWarp{"warp"};
inline constexpr Key<FieldType::Number> kWarpAmount{"warp_amount"};

inline constexpr Key<FieldType::Alias> kUse{"use"};
inline constexpr Key<FieldType::Expression> kPick{"pick"};

namespace function {
inline constexpr Key<FieldType::Words> kInputs{"inputs"};
inline constexpr Key<FieldType::Expression> kSource{"source"};
}  // namespace function

namespace rings {
inline constexpr Key<FieldType::Number> kLength{"length"};
inline constexpr Key<FieldType::Float2> kRadius{"radius"};
inline constexpr Key<FieldType::Number> kStagger{"stagger"};
}  // namespace rings

namespace weave {
inline constexpr Key<FieldType::Integer> kOver{"over"};
inline constexpr Key<FieldType::Integer> kUnder{"under"};
inline constexpr Key<FieldType::Integer> kShift{"shift"};
inline constexpr Key<FieldType::Number> kDip{"dip"};
}  // namespace weave

namespace path {
inline constexpr Key<FieldType::Text> kData{"data"};
inline constexpr Key<FieldType::Number> kStroke{"stroke"};
inline constexpr Key<FieldType::Float2> kView{"view"};
}  // namespace path

namespace text {
inline constexpr Key<FieldType::Text> kText{"text"};
inline constexpr Key<FieldType::Path> kFont{"font"};
inline constexpr ChoiceKey<Alignment> kAlign{"align", "Left Center Right"};
inline constexpr Key<FieldType::Number> kSpacing{"spacing"};
}  // namespace text

namespace root {
inline constexpr Key<FieldType::Int2> kSize{"size"};
}  // namespace root

namespace tile {
inline constexpr ChoiceKey<TilePlacement> kPlacement{"placement", "Surface Fixture"};
inline constexpr ChoiceKey<Host> kHost{"host", "Wall Floor Ceiling"};
inline constexpr Key<FieldType::Alias> kExtends{"extends"};
inline constexpr Key<FieldType::Integer> kVariants{"variants"};
inline constexpr Key<FieldType::Path> kPalette{"palette"};
inline constexpr Key<FieldType::Flag> kBlocking{"blocking"};
inline constexpr Key<FieldType::Alias> kMaterial{"material"};
inline constexpr Key<FieldType::Float2> kCoverage{"coverage"};
inline constexpr Key<FieldType::Integer> kSamples{"samples"};
inline constexpr Key<FieldType::Integer> kPixelate{"pixelate"};
}  // namespace tile

namespace animation {
inline constexpr Key<FieldType::Integer> kFrames{"frames"};
inline constexpr Key<FieldType::Number> kFps{"fps"};
inline constexpr Key<FieldType::Flag> kLooping{"looping"};
}  // namespace animation

namespace output {
inline constexpr Key<FieldType::Expression> kHeight{"height"};
inline constexpr Key<FieldType::Number> kDepth{"depth"};
inline constexpr Key<FieldType::Number> kOcclusion{"occlusion"};
inline constexpr Key<FieldType::Expression> kValue{"value"};
inline constexpr Key<FieldType::ColourExpression> kColor{"color"};
inline constexpr Key<FieldType::Reference> kCoverage{"coverage"};
}  // namespace output

namespace parameter {
inline constexpr ChoiceKey<ParameterKind> kKind{"kind", "Scalar Integer Boolean Name Color"};
inline constexpr Key<FieldType::Literal> kDefault{"default"};
inline constexpr Key<FieldType::Float2> kRange{"range"};
inline constexpr Key<FieldType::Words> kChoices{"choices"};
inline constexpr Key<FieldType::Text> kGroup{"group"};
inline constexpr Key<FieldType::Text> kSummary{"summary"};
}  // namespace parameter

namespace image {
inline constexpr Key<FieldType::Path> kPath{"path"};
inline constexpr ChoiceKey<ImageFilter> kFilter{"filter", "Linear Nearest"};
inline constexpr Key<FieldType::Points> kCrop{"crop"};
inline constexpr Key<FieldType::Number> kFlatten{"flatten"};
inline constexpr Key<FieldType::Number> kSeamless{"seamless"};
}  // namespace image

namespace sdf_field {
inline constexpr Key<FieldType::Alias> kShape{"shape"};
}  // namespace sdf_field

namespace space {
inline constexpr Key<FieldType::Float2> kPosition{"position"};
inline constexpr Key<FieldType::Float2> kPivot{"pivot"};
inline constexpr Key<FieldType::Integer> kSymmetry{"symmetry"};
inline constexpr ChoiceKey<MirrorAxes> kMirror{"mirror", "false X=true Y Both"};
inline constexpr Key<FieldType::Float2> kOffset{"offset"};
inline constexpr Key<FieldType::Expression> kRotation{"rotation"};
inline constexpr Key<FieldType::Float2> kScale{"scale"};
}  // namespace space

namespace noise {
inline constexpr ChoiceKey<NoiseType> kType{"type", "Value Gradient=Perlin Cellular Scratches"};
inline constexpr Key<FieldType::Number> kWidth{"width"};
inline constexpr ChoiceKey<Fractal> kFractal{"fractal", "FBm Ridged Billow Turbulence"};
inline constexpr Key<FieldType::Float2> kScale{"scale"};
inline constexpr Key<FieldType::Integer> kOctaves{"octaves"};
inline constexpr Key<FieldType::Number> kPersistence{"persistence"};
inline constexpr Key<FieldType::Float2> kDrift{"drift"};
}  // namespace noise

namespace value {
inline constexpr Key<FieldType::Expression> kSource{"source"};
}  // namespace value

namespace height {
inline constexpr Key<FieldType::Expression> kSource{"source"};
inline constexpr Key<FieldType::Expression> kAmount{"amount"};
inline constexpr Key<FieldType::Expression> kMin{"min"};
inline constexpr Key<FieldType::Expression> kMax{"max"};
inline constexpr Key<FieldType::Float2> kFrom{"from"};
inline constexpr Key<FieldType::Float2> kTo{"to"};
inline constexpr Key<FieldType::Integer> kSteps{"steps"};
inline constexpr Key<FieldType::Number> kSmoothness{"smoothness"};
inline constexpr Key<FieldType::Number> kRadius{"radius"};
inline constexpr Key<FieldType::Number> kDirection{"direction"};
inline constexpr Key<FieldType::Number> kThreshold{"threshold"};
inline constexpr ChoiceKey<DistanceSide> kSide{"side", "Outside Inside Signed"};
inline constexpr Key<FieldType::Number> kIntensity{"intensity"};
inline constexpr Key<FieldType::Number> kDepth{"depth"};
inline constexpr Key<FieldType::Integer> kDirections{"directions"};
inline constexpr Key<FieldType::Expression> kContrast{"contrast"};
inline constexpr Key<FieldType::Expression> kBias{"bias"};
inline constexpr Key<FieldType::Expression> kPlateau{"plateau"};
inline constexpr Key<FieldType::Expression> kRim{"rim"};
}  // namespace height

namespace slope_blur {
inline constexpr Key<FieldType::Number> kAmount{"amount"};
inline constexpr ChoiceKey<SlopeMode> kMode{"mode", "Mean Min Max"};
}  // namespace slope_blur

namespace generator {
inline constexpr Key<FieldType::Expression> kBevel{"bevel"};
inline constexpr Key<FieldType::Expression> kPerturb{"perturb"};
inline constexpr Key<FieldType::Expression> kPerturbAmount{"perturb_amount"};
inline constexpr Key<FieldType::Expression> kJoint{"joint"};
inline constexpr Key<FieldType::Integer> kColumns{"columns"};
inline constexpr Key<FieldType::Integer> kRows{"rows"};
inline constexpr Key<FieldType::Int2> kCells{"cells"};
inline constexpr Key<FieldType::Number> kRounding{"rounding"};
inline constexpr Key<FieldType::Number> kFalloff{"falloff"};
inline constexpr Key<FieldType::Number> kVariation{"variation"};
}  // namespace generator

namespace bricks {
inline constexpr Key<FieldType::Number> kStagger{"stagger"};
inline constexpr Key<FieldType::Expression> kGap{"gap"};
inline constexpr Key<FieldType::Expression> kRounding{"rounding"};
inline constexpr Key<FieldType::Expression> kRotation{"rotation"};
inline constexpr Key<FieldType::Float2> kSizeVariation{"size_variation"};
inline constexpr Key<FieldType::Expression> kFalloff{"falloff"};
}  // namespace bricks

namespace voronoi {
inline constexpr Key<FieldType::Number> kJitter{"jitter"};
}  // namespace voronoi

namespace discs {
inline constexpr Key<FieldType::Expression> kJitter{"jitter"};
inline constexpr Key<FieldType::Expression> kRadius{"radius"};
inline constexpr Key<FieldType::Expression> kFalloff{"falloff"};
}  // namespace discs

namespace herringbone {
inline constexpr Key<FieldType::Integer> kLength{"length"};
inline constexpr Key<FieldType::Integer> kRepeats{"repeats"};
inline constexpr Key<FieldType::Flag> kDiagonal{"diagonal"};
}  // namespace herringbone

namespace planks {
inline constexpr Key<FieldType::Flag> kVertical{"vertical"};
}  // namespace planks

namespace ashlar {
inline constexpr Key<FieldType::Number> kSplit{"split"};
}  // namespace ashlar

namespace scatter {
inline constexpr Key<FieldType::Number> kStagger{"stagger"};
inline constexpr Key<FieldType::Number> kJitter{"jitter"};
inline constexpr Key<FieldType::Expression> kHeight{"height"};
inline constexpr ChoiceKey<Combine> kCombine{"combine", "Top Highest Add"};
inline constexpr Key<FieldType::Alias> kShape{"shape"};
inline constexpr Key<FieldType::Integer> kCount{"count"};
inline constexpr Key<FieldType::Float2> kSize{"size"};
inline constexpr Key<FieldType::Float2> kRotation{"rotation"};
inline constexpr Key<FieldType::Expression> kMask{"mask"};
}  // namespace scatter

namespace color {
inline constexpr Key<FieldType::Colour> kExact{"exact"};
inline constexpr Key<FieldType::Colour> kNearest{"nearest"};
inline constexpr Key<FieldType::ColourExpression> kSource{"source"};
}  // namespace color

namespace surface {
inline constexpr Key<FieldType::ColourExpression> kColor{"color"};
inline constexpr ChoiceKey<PaletteUse> kPalette{"palette", "BaseOnly Strict"};
inline constexpr Key<FieldType::Expression> kRoughness{"roughness"};
inline constexpr Key<FieldType::Expression> kMetallic{"metallic"};
inline constexpr Key<FieldType::Expression> kOpacity{"opacity"};
inline constexpr Key<FieldType::Expression> kEmission{"emission"};
inline constexpr Key<FieldType::Number> kEmissionStrength{"emission_strength"};
inline constexpr Key<FieldType::Expression> kNormal{"normal"};
inline constexpr Key<FieldType::Number> kNormalStrength{"normal_strength"};
}  // namespace surface

namespace colorize {
inline constexpr Key<FieldType::Expression> kSource{"source"};
inline constexpr Key<FieldType::Integer> kSteps{"steps"};
inline constexpr Key<FieldType::Float2> kRange{"range"};
inline constexpr Key<FieldType::Flag> kDither{"dither"};
inline constexpr ChoiceKey<RampPalette> kPalette{"palette", "Strict BaseOnly"};
inline constexpr Key<FieldType::Colour> kBase{"base"};
inline constexpr Key<FieldType::Float2> kBrightness{"brightness"};
inline constexpr Key<FieldType::Float2> kSaturation{"saturation"};
inline constexpr Key<FieldType::Float2> kHue{"hue"};
inline constexpr ChoiceKey<HueFamily> kRamp{
    "ramp", "Any Neutral Warm Cool Earth Red Orange Yellow Green Cyan Blue Purple Magenta"};
inline constexpr Key<FieldType::Float2> kRampRange{"ramp_range"};
inline constexpr Key<FieldType::Float2> kSaturationRange{"saturation_range"};
}  // namespace colorize

namespace layer {
inline constexpr Key<FieldType::Expression> kHeight{"height"};
inline constexpr Key<FieldType::Points> kRegion{"region"};
inline constexpr Key<FieldType::Alias> kMaterial{"material"};
inline constexpr Key<FieldType::Expression> kMask{"mask"};
inline constexpr ChoiceKey<LayerBlend> kBlend{"blend", "Mask Height"};
inline constexpr Key<FieldType::Number> kSoftness{"softness"};
}  // namespace layer

namespace material_map {
inline constexpr Key<FieldType::Alias> kBase{"base"};
}  // namespace material_map

namespace shape {
inline constexpr Key<FieldType::Float2> kPosition{"position"};
inline constexpr Key<FieldType::Float2> kSize{"size"};
inline constexpr Key<FieldType::Number> kRotation{"rotation"};
inline constexpr Key<FieldType::Number> kRadius{"radius"};
inline constexpr Key<FieldType::Float2> kFrom{"from"};
inline constexpr Key<FieldType::Float2> kTo{"to"};
inline constexpr Key<FieldType::Reference> kA{"a"};
inline constexpr Key<FieldType::Reference> kB{"b"};
inline constexpr Key<FieldType::Number> kBlend{"blend"};
inline constexpr Key<FieldType::Reference> kSource{"source"};
inline constexpr Key<FieldType::Number> kAmount{"amount"};
}  // namespace shape

namespace solid {
inline constexpr ChoiceKey<SolidOperation> kOperation{"operation", "Add Subtract Intersect"};
inline constexpr Key<FieldType::Alias> kSurface{"surface"};
inline constexpr Key<FieldType::Alias> kSurfaceUp{"surface_up"};
inline constexpr Key<FieldType::Alias> kSurfaceDown{"surface_down"};
inline constexpr ChoiceKey<UvMode> kUv{"uv", "World Fit"};
inline constexpr Key<FieldType::Number> kSmooth{"smooth"};
inline constexpr ChoiceKey<Collision> kCollide{"collide", "Mesh Hull Box None"};
inline constexpr ChoiceKey<Anchor> kAnchor{"anchor", "Corner Base Center"};
inline constexpr Key<FieldType::Float3> kScale{"scale"};
inline constexpr Key<FieldType::Float3> kRotation{"rotation"};
inline constexpr Key<FieldType::Float3> kPosition{"position"};
inline constexpr Key<FieldType::Int3> kRepeat{"repeat"};
inline constexpr Key<FieldType::Float3> kSpacing{"spacing"};
inline constexpr Key<FieldType::Integer> kCount{"count"};
inline constexpr Key<FieldType::Flag> kWhen{"when"};
inline constexpr Key<FieldType::Float3> kSize{"size"};
inline constexpr ChoiceKey<Axis> kAxis{"axis", "X Y Z"};
inline constexpr Key<FieldType::Integer> kSides{"sides"};
}  // namespace solid

namespace part {
inline constexpr ChoiceKey<MotionKind> kMotion{"motion", "None Swing Slide"};
inline constexpr Key<FieldType::Number> kTravel{"travel"};
inline constexpr Key<FieldType::Number> kSeconds{"seconds"};
inline constexpr ChoiceKey<NavRole> kNav{"nav", "Obstacle Gate"};
}  // namespace part

namespace box {
inline constexpr Key<FieldType::Number> kBevel{"bevel"};
}  // namespace box

namespace cylinder {
inline constexpr Key<FieldType::Number> kTaper{"taper"};
}  // namespace cylinder

namespace stairs {
inline constexpr Key<FieldType::Integer> kSteps{"steps"};
}  // namespace stairs

namespace arch {
inline constexpr ChoiceKey<ArchAxis> kAxis{"axis", "X Z"};
inline constexpr Key<FieldType::Number> kRise{"rise"};
inline constexpr Key<FieldType::Integer> kSegments{"segments"};
}  // namespace arch

namespace prism {
inline constexpr Key<FieldType::Points> kPoints{"points"};
inline constexpr Key<FieldType::Alias> kShape{"shape"};
inline constexpr Key<FieldType::Number> kDepth{"depth"};
}  // namespace prism

namespace lathe {
inline constexpr Key<FieldType::Points> kProfile{"profile"};
}  // namespace lathe

namespace use {
inline constexpr Key<FieldType::Alias> kTile{"tile"};
}  // namespace use

namespace mesh {
inline constexpr Key<FieldType::Path> kPath{"path"};
}  // namespace mesh

namespace attachment {
inline constexpr Key<FieldType::Float3> kPosition{"position"};
inline constexpr Key<FieldType::Float3> kDirection{"direction"};
}  // namespace attachment

namespace effect {
inline constexpr Key<FieldType::Reference> kAttach{"attach"};
inline constexpr Key<FieldType::Colour> kColor{"color"};
}  // namespace effect

namespace light {
inline constexpr Key<FieldType::Number> kIntensity{"intensity"};
inline constexpr Key<FieldType::Number> kRange{"range"};
inline constexpr Key<FieldType::Number> kFlicker{"flicker"};
inline constexpr Key<FieldType::Number> kLift{"lift"};
inline constexpr Key<FieldType::Number> kRadius{"radius"};
inline constexpr Key<FieldType::Float3> kDirection{"direction"};
inline constexpr Key<FieldType::Number> kCone{"cone"};
}  // namespace light

namespace lighting {
inline constexpr Key<FieldType::Number> kWidth{"width"};
inline constexpr Key<FieldType::Number> kTexels{"texels"};
inline constexpr Key<FieldType::Integer> kBounces{"bounces"};
inline constexpr Key<FieldType::Colour> kAmbient{"ambient"};
inline constexpr Key<FieldType::Number> kExposure{"exposure"};
}  // namespace lighting

namespace particles {
inline constexpr Key<FieldType::Float3> kDirection{"direction"};
inline constexpr Key<FieldType::Number> kSpread{"spread"};
inline constexpr Key<FieldType::Number> kRate{"rate"};
inline constexpr Key<FieldType::FourColours> kColorRamp{"color_ramp"};
inline constexpr Key<FieldType::Integer> kColorVariation{"color_variation"};
inline constexpr Key<FieldType::Float2> kLifetime{"lifetime"};
inline constexpr Key<FieldType::Float2> kRadius{"radius"};
inline constexpr Key<FieldType::Float2> kSpeed{"speed"};
inline constexpr Key<FieldType::Float3> kSpawnArea{"spawn_area"};
inline constexpr Key<FieldType::Flag> kFlameBase{"flame_base"};
}  // namespace particles

namespace map {
inline constexpr Key<FieldType::Alias> kWall{"wall"};
inline constexpr Key<FieldType::Alias> kFloor{"floor"};
inline constexpr Key<FieldType::Alias> kCeiling{"ceiling"};
inline constexpr Key<FieldType::Number> kCeilingHeight{"ceiling_height"};
inline constexpr Key<FieldType::Number> kFloorHeight{"floor_height"};
inline constexpr Key<FieldType::Path> kLayout{"layout"};
inline constexpr Key<FieldType::Integer> kCell{"cell"};
inline constexpr Key<FieldType::Number> kElevation{"elevation"};
}  // namespace map

namespace place {
inline constexpr Key<FieldType::Int2> kAt{"at"};
inline constexpr Key<FieldType::Int2> kSize{"size"};
inline constexpr Key<FieldType::Number> kFacing{"facing"};
inline constexpr Key<FieldType::Words> kSides{"sides"};
inline constexpr ChoiceKey<PlaceSpan> kOver{"over", "Cell Area"};
inline constexpr Key<FieldType::Float3> kOffset{"offset"};
inline constexpr Key<FieldType::Flag> kOptional{"optional"};
}  // namespace place

namespace marker {
inline constexpr Key<FieldType::Text> kClass{"class"};
inline constexpr Key<FieldType::Float3> kSize{"size"};
inline constexpr Key<FieldType::Flag> kReachable{"reachable"};
}  // namespace marker

namespace room {
inline constexpr Key<FieldType::Alias> kMap{"map"};
inline constexpr ChoiceKey<Facing> kFacing{"facing", "South East North West"};
inline constexpr Key<FieldType::Flag> kMirror{"mirror"};
}  // namespace room

namespace generate {
inline constexpr Key<FieldType::Int2> kSize{"size"};
inline constexpr Key<FieldType::Integer> kStoreys{"storeys"};
inline constexpr Key<FieldType::Number> kStoreyHeight{"storey_height"};
inline constexpr Key<FieldType::Alias> kStairs{"stairs"};
inline constexpr Key<FieldType::Number> kLoops{"loops"};
inline constexpr Key<FieldType::Text> kDoor{"door"};
inline constexpr Key<FieldType::Text> kReward{"reward"};
// Of its Rooms.
inline constexpr Key<FieldType::Words> kMaps{"map"};
inline constexpr Key<FieldType::Int2> kCount{"count"};
inline constexpr Key<FieldType::Text> kFarthestFrom{"farthest_from"};
}  // namespace generate

namespace exports {
inline constexpr Key<FieldType::Words> kSizes{"sizes"};
inline constexpr Key<FieldType::Text> kPath{"path"};
inline constexpr ChoiceKey<NormalGreen> kGreen{"normal_green", "Up Down"};
}  // namespace exports

namespace file {
inline constexpr Key<FieldType::Expression> kRgb{"rgb"};
inline constexpr std::array<Key<FieldType::Expression>, 4> kChannels{{{"r"}, {"g"}, {"b"}, {"a"}}};
inline constexpr ChoiceKey<FileFormat> kFormat{"format", "PNG PNG16 WebP RGBA8 BC1 BC4 BC5 BC7"};
inline constexpr ChoiceKey<Container> kContainer{"container", "DDS KTX2"};
inline constexpr Key<FieldType::Flag> kMips{"mips"};
inline constexpr Key<FieldType::Flag> kLossy{"lossy"};
}  // namespace file

namespace lock {
inline constexpr Key<FieldType::Text> kGate{"gate"};
inline constexpr Key<FieldType::Text> kKey{"key"};
inline constexpr Key<FieldType::Text> kKeyIn{"key_in"};
}  // namespace lock

namespace symbol {
inline constexpr Key<FieldType::Text> kKeys{"keys"};
inline constexpr Key<FieldType::Alias> kTile{"tile"};
inline constexpr Key<FieldType::Flag> kBlocking{"blocking"};
inline constexpr Key<FieldType::Text> kMarker{"marker"};
inline constexpr Key<FieldType::Flag> kExit{"exit"};
}  // namespace symbol

}  // namespace tilewright::key
