#include "compiler/schema/kinds.hpp"

#include <array>

namespace tilewright {
namespace {

std::string_view spelling(BlockKind kind) {
  static constexpr std::array kWords{
      "Tile",     "Material",  "Sdf",         "Map",       "Library",    "Export", "File",
      "Function", "Animation", "Output",      "Parameter", "Set",        "Image",  "Sdf",
      "Space",    "Noise",     "Value",       "Height",    "Pattern",    "Color",  "Surface",
      "Colorize", "Layer",     "MaterialMap", "Geometry",  "Attachment", "Light",  "Particles",
      "Symbol",   "Grid",      "Storey",      "Room",      "Place",      "Marker", "Properties",
      "Generate", "Lock",      "Lighting",    "Sun",       "Sky",        "Shape"};
  static_assert(kWords.size() == static_cast<std::size_t>(BlockKind::Shape) + 1);
  return kWords.at(static_cast<std::size_t>(kind));
}

std::string_view spelling(GeneratorKind kind) {
  static constexpr std::array kWords{"Bricks", "Voronoi", "Discs", "Hexagons", "Herringbone",
                                     "Planks", "Ashlar",  "Rings", "Weave",    "Scatter"};
  static_assert(kWords.size() == static_cast<std::size_t>(GeneratorKind::Scatter) + 1);
  return kWords.at(static_cast<std::size_t>(kind));
}

std::string_view spelling(HeightOperation kind) {
  static constexpr std::array kWords{"Add",      "Subtract",  "Multiply",  "Min",      "Max",  "Clamp",
                                     "Remap",    "Terrace",   "Invert",    "Shape",    "Blur", "SlopeBlur",
                                     "Distance", "Curvature", "Occlusion", "Normalize"};
  static_assert(kWords.size() == static_cast<std::size_t>(HeightOperation::Normalize) + 1);
  return kWords.at(static_cast<std::size_t>(kind));
}

std::string_view spelling(ShapeKind kind) {
  static constexpr std::array kWords{"Ellipse", "RoundedRectangle", "Capsule",  "Path",   "Text",
                                     "Union",   "Intersect",        "Subtract", "Expand", "Contract"};
  static_assert(kWords.size() == static_cast<std::size_t>(ShapeKind::Contract) + 1);
  return kWords.at(static_cast<std::size_t>(kind));
}

std::string_view spelling(SolidKind kind) {
  static constexpr std::array kWords{"Box",   "Cylinder", "Sphere", "Wedge", "Stairs", "Arch", "Prism",
                                     "Lathe", "Sheet",    "Group",  "Part",  "Use",    "Mesh"};
  static_assert(kWords.size() == static_cast<std::size_t>(SolidKind::Mesh) + 1);
  return kWords.at(static_cast<std::size_t>(kind));
}

std::string_view spelling(NodeType type) { return type.word; }

}  // namespace

std::string_view word_for(const AnyKind& kind) {
  return std::visit([](auto each) { return spelling(each); }, kind);
}

}  // namespace tilewright
