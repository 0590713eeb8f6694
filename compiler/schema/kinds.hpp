#pragma once
#include <cstdint>
#include <string_view>
#include <variant>

/// The kinds of block. Those that stand in for one another have an enum to themselves, so that a switch over
/// one is checked for completeness.
namespace tilewright {

enum class BlockKind : std::uint8_t {
  Tile,
  Material,
  Sdf,
  Map,
  Library,
  Export,
  File,
  Function,
  Animation,
  Output,
  Parameter,
  Set,
  Image,
  SdfField,
  Space,
  Noise,
  Value,
  Height,
  Pattern,
  Color,
  Surface,
  Colorize,
  Layer,
  MaterialMap,
  Geometry,
  Attachment,
  Light,
  Particles,
  Symbol,
  Grid,
  Storey,
  Room,
  Place,
  Marker,
  Properties,
  Generate,
  Lock,
  Lighting,
  Sun,
  Sky,
  Shape
};

enum class GeneratorKind : std::uint8_t {
  Bricks,
  Voronoi,
  Discs,
  Hexagons,
  Herringbone,
  Planks,
  Ashlar,
  Rings,
  Weave,
  Scatter
};

enum class HeightOperation : std::uint8_t {
  Add,
  Subtract,
  Multiply,
  Min,
  Max,
  Clamp,
  Remap,
  Terrace,
  Invert,
  Shape,
  Blur,
  SlopeBlur,
  Distance,
  Curvature,
  Occlusion,
  Normalize
};

enum class ShapeKind : std::uint8_t {
  Ellipse,
  RoundedRectangle,
  Capsule,
  Path,
  Text,
  Union,
  Intersect,
  Subtract,
  Expand,
  Contract
};

/// The members of a Geometry. Those before `Group` are shapes.
enum class SolidKind : std::uint8_t {
  Box,
  Cylinder,
  Sphere,
  Wedge,
  Stairs,
  Arch,
  Prism,
  Lathe,
  Sheet,
  Group,
  Part,
  Use,
  Mesh
};

/// A graph's node, whose settings are held as a block.
struct NodeType {
  std::string_view word;
  bool operator==(const NodeType&) const = default;
};

using AnyKind = std::variant<BlockKind, GeneratorKind, HeightOperation, ShapeKind, SolidKind, NodeType>;

/// As a recipe or a graph spells it.
std::string_view word_for(const AnyKind& kind);

}  // namespace tilewright
