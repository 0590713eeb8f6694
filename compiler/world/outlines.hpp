#pragma once
#include <Eigen/Core>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

/// Checks on the polygons that recipes draw. Corners count to a micrometre, on which the tests are exact.
namespace tilewright {

using Outline2 = std::vector<Eigen::Vector2d>;

/// Drops the corners of a polygon that repeat the one before or lie on a straight run.
void drop_idle_corners(Outline2& polygon);

/// Twice its area, positive if it is counter-clockwise.
double twice_area_of(std::span<const Eigen::Vector2d> polygon);

enum class Meeting : std::uint8_t { Crossing, CrossingOrTouching };

/// A place where two edges of a polygon meet that should not, as the start of each.
std::optional<std::array<Eigen::Vector2d, 2>> find_meeting(std::span<const Eigen::Vector2d> polygon,
                                                           Meeting meeting);

}  // namespace tilewright
