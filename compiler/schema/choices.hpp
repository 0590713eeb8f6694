#pragma once
#include <cstdint>

/// The values of the fields that offer a choice of words. Each lists them in the order that its key in
/// `keys.hpp` does.
namespace tilewright {

enum class TilePlacement : std::uint8_t { Surface, Fixture };
enum class ImageFilter : std::uint8_t { Linear, Nearest };
enum class NoiseType : std::uint8_t { Value, Gradient, Cellular, Scratches };
enum class Combine : std::uint8_t { Top, Highest, Add };
enum class Alignment : std::uint8_t { Left, Center, Right };
enum class MirrorAxes : std::uint8_t { None, X, Y, Both };
enum class Fractal : std::uint8_t { FBm, Ridged, Billow, Turbulence };
enum class DistanceSide : std::uint8_t { Outside, Inside, Signed };
enum class SlopeMode : std::uint8_t { Mean, Min, Max };
enum class PaletteUse : std::uint8_t { BaseOnly, Strict };
enum class RampPalette : std::uint8_t { Strict, BaseOnly };
enum class LayerBlend : std::uint8_t { Mask, Height };
enum class Anchor : std::uint8_t { Corner, Base, Center };
enum class Axis : std::uint8_t { X, Y, Z };
enum class ArchAxis : std::uint8_t { X, Z };
enum class UvMode : std::uint8_t { World, Fit };
enum class NavRole : std::uint8_t { Obstacle, Gate };
enum class PlaceSpan : std::uint8_t { Cell, Area };
enum class FileFormat : std::uint8_t { Png, Png16, Webp, Plain, Bc1, Bc4, Bc5, Bc7 };
enum class Container : std::uint8_t { Dds, Ktx2 };
enum class NormalGreen : std::uint8_t { Up, Down };

}  // namespace tilewright
