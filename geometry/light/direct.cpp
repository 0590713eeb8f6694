#include "geometry/light/direct.hpp"

namespace tilewright::baking {
namespace {

/// A point of a diamond that has about a texel's area. It stops short of whatever is in the way, so that it
/// never lies behind a wall.
Vec point_near(const Patch& patch, const Texel& texel, const Random2& random) {
  constexpr float kReach = 0.66F / 255;
  const std::array shares{(random[0] + random[1]) / 2, (random[0] - random[1] + 1) / 2};
  Vec point = texel.position;
  for (std::size_t axis = 0; axis < 2; ++axis) {
    const auto ahead = static_cast<float>(texel.room[2 * axis]);
    const auto behind = static_cast<float>(texel.room[2 * axis + 1]);
    point += patch.step(axis, texel) * (kReach * (shares[axis] * (ahead + behind) - behind));
  }
  return point;
}

/// Lights one tile, one source at a time.
class TileLighter {
 public:
  TileLighter(const RayScene& scene, const Texels& texels, const Tile& tile, ShadowRays rays)
      : scene_(scene),
        texels_(texels),
        tile_(tile),
        patch_(texels.patches[tile.patch]),
        rays_(rays),
        on_texel_(2 * tile.patch),
        on_source_(2 * tile.patch + 1) {
    const Rect& own = tile.area;
    wider_.area.x = std::max(own.x - 1, 0);
    wider_.area.y = std::max(own.y - 1, 0);
    wider_.area.width = std::min(own.x + own.width + 1, patch_.width()) - wider_.area.x;
    wider_.area.height = std::min(own.y + own.height + 1, patch_.height()) - wider_.area.y;
  }

  void add(const LightSource& source, std::span<Irradiance> light) {
    std::fill_n(shades_.begin(), wider_.area.width * wider_.area.height, Shade{Rgb::Zero(), false});
    texels_.for_each_texel(wider_, [&](int x, int y, std::uint32_t i) {
      const Beam beam = source.beam_at(texels_.all[i].position);
      if (beam.direction.dot(texels_.all[i].normal) > 0 && !beam.irradiance.isZero(0))
        shade_at(x, y) = {sum_rays(source, x, y, 0, rays_.first), true};
    });
    texels_.for_each_texel(tile_, [&](int x, int y, std::uint32_t i) {
      const Shade& shade = shade_at(x, y);
      if (!shade.is_traced) return;
      const Rgb seen = is_at_edge(x, y)
                           ? Rgb((shade.sum + sum_rays(source, x, y, rays_.first, rays_.at_edge)) /
                                 static_cast<float>(rays_.at_edge))
                           : Rgb(shade.sum / static_cast<float>(rays_.first));
      const Beam beam = source.beam_at(texels_.all[i].position);
      const float cosine = beam.direction.dot(texels_.all[i].normal);
      const Rgb colour = beam.irradiance * seen * cosine;
      light[i].add(colour, in_group(source.flicker_group, colour), beam.direction, cosine);
    });
  }

 private:
  struct Shade {
    Rgb sum;  // of the first rays
    bool is_traced;
  };

  Shade& shade_at(int x, int y) {
    return shades_[(y - wider_.area.y) * wider_.area.width + x - wider_.area.x];
  }

  [[nodiscard]] Rgb sum_rays(const LightSource& source, int x, int y, std::uint32_t first,
                             std::uint32_t end) const {
    const Texel& texel = texels_.all[patch_.at(x, y)];
    const std::uint32_t run = z_order(x, y) * rays_.at_edge;
    Rgb sum = Rgb::Zero();
    for (std::uint32_t ray = run + first; ray < run + end; ++ray)
      sum += source.visibility(scene_, point_near(patch_, texel, on_texel_[ray]), on_source_[ray]);
    return sum;
  }

  bool is_at_edge(int x, int y) {
    const Rect& area = wider_.area;
    const Rgb& own = shade_at(x, y).sum;
    if (!own.isZero(0) && own.minCoeff() < static_cast<float>(rays_.first)) return true;
    for (int row = std::max(y - 1, area.y); row < std::min(y + 2, area.y + area.height); ++row) {
      for (int column = std::max(x - 1, area.x); column < std::min(x + 2, area.x + area.width); ++column) {
        if (shade_at(column, row).is_traced && (shade_at(column, row).sum != own).any()) return true;
      }
    }
    return false;
  }

  const RayScene& scene_;
  const Texels& texels_;
  const Tile& tile_;
  const Patch& patch_;
  ShadowRays rays_;
  Sobol on_texel_;
  Sobol on_source_;
  Tile wider_ = tile_;  // with its neighbours
  std::array<Shade, std::size_t{Tile::kSide + 2} * (Tile::kSide + 2)> shades_;
};

}  // namespace

std::vector<Irradiance> direct_light(const RayScene& scene, const LightSources& sources, const Texels& texels,
                                     ShadowRays rays) {
  std::vector<Irradiance> light(texels.all.size());
  texels.for_each_tile([&](const Tile& tile) {
    TileLighter lighter(scene, texels, tile, rays);
    sources.for_each_reaching(tile.bounds, [&](const LightSource& source) { lighter.add(source, light); });
  });
  return light;
}

}  // namespace tilewright::baking
