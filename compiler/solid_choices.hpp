#pragma once
#include <cstdint>

/// The choices of a solid that geometry acts on.
namespace tilewright {

enum class SolidOperation : std::uint8_t { Add, Subtract, Intersect };

/// What stands for a solid in collision and navigation.
enum class Collision : std::uint8_t { Mesh, Hull, Box, None };

}  // namespace tilewright
