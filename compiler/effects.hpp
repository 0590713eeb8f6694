#pragma once
#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "compiler/colour/colour.hpp"

/// What a placed Tile brings besides its solids. Positions are metres: in the Tile's local basis as it is
/// compiled, and in the world once it is placed.
namespace tilewright {

using Vector3 = std::array<double, 3>;

/// Metres from a placement's origin. Below 1,024, floats still tell apart points 0.1 mm from each other.
inline constexpr double kMaxReach = 1000;

/// What a Tile is placed on.
enum class Host : std::uint8_t { Wall, Floor, Ceiling };

struct Attachment {
  std::string name;
  Vector3 position{};
  Vector3 direction{0, 1, 0};  ///< Of length 1.
};

struct Light {
  std::string name;
  Vector3 position{};
  Rgba8 colour{};
  double intensity = 1;
  double range = 0;
  double flicker = 0;
  double lift = 0;  ///< Added to world Y when the light is placed.
  double radius = 0.05;
  Vector3 direction{0, -1, 0};  ///< Of a spot, and of length 1.
  double cone = 0;              ///< Degrees from side to side of a spot; 0 for a light that shines all round.
};

/// The share of a spot's cone that has its full strength.
inline constexpr double kSpotCore = 0.8;

struct Sun {
  Vector3 direction{0, -1, 0};  ///< That its light travels in, and of length 1.
  Rgba8 colour{};
  double intensity = 0;
  double width = 0.5;  ///< Degrees across its disc.
};

struct Sky {
  Rgba8 colour{};
  double intensity = 0;
};

/// What a level says of its light as a whole.
struct Lighting {
  double texels = 8;  ///< Of a lightmap, for each metre.
  int bounces = 3;
  Rgba8 ambient{0, 0, 0, 255};
  double exposure = 2.4;
  std::optional<Sun> sun;
  std::optional<Sky> sky;
};

enum class LightQuality : std::uint8_t { Off, Draft, Final };

/// Of the charts of one level.
inline constexpr double kMaxLightmapTexels = 16e6;

/// A source of particles, for the game to simulate. Each pair is a least and a greatest value.
struct Emitter {
  std::string name;
  Vector3 position{};
  Vector3 direction{};
  double spread = 0;  ///< Radians from that direction.
  double rate = 0;    ///< Particles a second.
  Rgba8 colour{};
  std::vector<Rgba8> colour_ramp;  ///< Four colours over a particle's life, or none.
  int colour_variation = 0;
  std::array<double, 2> lifetime{};
  std::array<double, 2> radius{};
  std::array<double, 2> speed{};
  Vector3 spawn_area{};
  bool flame_base = false;
};

struct Effects {
  std::vector<Attachment> attachments;
  std::vector<Light> lights;
  std::vector<Emitter> emitters;
};

/// A value for the game, on a marker or a Part.
struct Property {
  std::string name;
  std::variant<bool, double, std::string> value;

  bool operator==(const Property&) const = default;
};

enum class MotionKind : std::uint8_t { None, Swing, Slide };

/// What a game must know of a Part.
struct Behaviour {
  MotionKind motion = MotionKind::None;
  Vector3 axis{0, 1, 0};  ///< Of length 1. A Swing turns about it by the right hand's rule.
  double travel = 0;      ///< Degrees or metres.
  double seconds = 1;
  bool is_gate = false;  ///< The navigation mesh runs through it.
  std::vector<Property> properties;

  /// Such a Part is only a way to repeat detail, so it may be merged or instanced.
  [[nodiscard]] bool is_scenery() const {
    return motion == MotionKind::None && !is_gate && properties.empty();
  }
};

}  // namespace tilewright
