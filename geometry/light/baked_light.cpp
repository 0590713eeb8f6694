#include "geometry/light/baked_light.hpp"

namespace tilewright {

Incident Lightmap::read(const Eigen::Vector2f& at) const {
  const float x = std::clamp(at.x() - 0.5F, 0.0F, static_cast<float>(width()) - 1.001F);
  const float y = std::clamp(at.y() - 0.5F, 0.0F, static_cast<float>(height()) - 1.001F);
  const Eigen::Array2i first(static_cast<int>(x), static_cast<int>(y));
  const Eigen::Array2f share = Eigen::Array2f(x, y) - first.cast<float>();
  const std::uint8_t* directions = direction.row(0);
  Incident sum{Rgb::Zero(), Vec::Constant(-1)};
  for (int tap = 0; tap < 4; ++tap) {
    const float weight =
        (tap % 2 == 1 ? share.x() : 1 - share.x()) * (tap / 2 == 1 ? share.y() : 1 - share.y());
    const std::ptrdiff_t texel = std::ptrdiff_t{first.y() + tap / 2} * width() + first.x() + tap % 2;
    sum.irradiance += irradiance[texel] * weight;
    sum.direction += Eigen::Map<const Eigen::Vector3<std::uint8_t>>(directions + 3 * texel).cast<float>() *
                     (weight / 127.5F);
  }
  return sum;
}

Incident incident_on(const AmbientCube& cube, const Vec& normal) {
  Incident incident{Rgb::Zero(), Vec::Zero()};
  float total = 1e-20F;
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const float along = normal[static_cast<int>(axis)];
    incident.irradiance += cube[2 * axis + (along < 0 ? 1 : 0)] * (along * along);
    incident.direction[static_cast<int>(axis)] = luminance(cube[2 * axis] - cube[2 * axis + 1]);
    total += luminance(cube[2 * axis] + cube[2 * axis + 1]);
  }
  incident.direction /= total;
  return incident;
}

float Probe::weight_at(const Vec& point) const {
  for (const Eigen::Vector4f& wall : walls) {
    if (wall.dot(point.homogeneous()) < 0) return 0;
  }
  const float distance = (point - position).norm();
  const float nearness = std::max(0.0F, 1 - distance / reach);
  return nearness * nearness;
}

ProbeGrid::ProbeGrid(std::span<const Probe> probes) {
  for (const Probe& probe : probes) cells_.emplace(key_of(cell_of(probe.position)), &probe);
}

std::int64_t ProbeGrid::key_of(const Eigen::Vector3i& cell) {
  constexpr std::int64_t kSide = 1 << 20;
  return (cell.z() * kSide + cell.x()) * kSide + cell.y();
}

std::optional<AmbientCube> ProbeGrid::read(const Vec& point) const {
  AmbientCube cube;
  cube.fill(Rgb::Zero());
  float total = 0;
  for (int i = 0; i < 27; ++i) {
    const auto [first, end] =
        cells_.equal_range(key_of(cell_of(point) + Eigen::Vector3i(i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1)));
    for (auto entry = first; entry != end; ++entry) {
      const float weight = entry->second->weight_at(point);
      for (std::size_t side = 0; side < cube.size(); ++side) cube[side] += entry->second->cube[side] * weight;
      total += weight;
    }
  }
  if (total == 0) return std::nullopt;
  for (Rgb& side : cube) side /= total;
  return cube;
}

}  // namespace tilewright
