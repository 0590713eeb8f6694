#pragma once
#include "geometry/light/bake_light.hpp"
#include "tests/support/meshes.hpp"

namespace tilewright::test {

/// A triangle in the world, with its corners in the texels of its page.
struct LitTriangle {
  std::array<Vec, 3> corners;
  std::array<Vec, 3> normals;
  std::array<Eigen::Vector2f, 3> texels;
  int page;
};

/// All that have a lightmap.
std::vector<LitTriangle> lit_triangles(const Model& level);

/// The level of `main.recipe`, which may wear `grey`, a matt tile that reflects half of the light.
struct BakedLevel {
  explicit BakedLevel(Files files, LightQuality quality = LightQuality::Final,
                      const MeshOptions& options = {});

  Model level;
  BakedLight baked;
  std::vector<LitTriangle> triangles;

  /// Bilinear, at a point on a face that looks about this way.
  [[nodiscard]] Incident at(const Vec& point, const Vec& normal = Vec::UnitY()) const;
  /// The texel that is nearest to that point, in the flicker image.
  [[nodiscard]] Texel flicker_at(const Vec& point, const Vec& normal = Vec::UnitY()) const;

 private:
  [[nodiscard]] std::pair<int, Eigen::Vector2f> locate(const Vec& point, const Vec& normal) const;
};

inline const double kGrey = std::pow((0xbc / 255.0 + 0.055) / 1.055, 2.4);

/// A grey Map, 3 m high. `rows` are separated by `/`, and each of `fixtures` stands for its first letter.
std::string grey_room(const std::string& rows, const std::string& members,
                      const std::vector<std::string>& fixtures = {});
/// A Fixture for a floor.
std::string floor_fixture(const std::string& members);
/// One with a white light of intensity 2 over the middle of its cell, which reaches everywhere unless
/// `fields` say.
std::string lamp_at(double height, const std::string& fields = "range = 500");

}  // namespace tilewright::test
