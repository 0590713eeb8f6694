#include "geometry/light/probes.hpp"

#include <unordered_map>

#include "geometry/level/instances.hpp"
#include "runtime/parallel.hpp"

namespace tilewright::baking {
namespace {

constexpr auto kHighest = static_cast<float>(kHighestProbe);

/// The cubic metres from each floor up to what is over it.
std::vector<Eigen::Vector3i> cells_of_air(const RayScene& scene, const Texels& texels) {
  float top = -RayScene::kFar;
  std::unordered_map<std::int64_t, const Texel*> floors;  // the texel nearest the middle of each cell
  const auto off_middle = [](const Texel& texel) {
    const Vec within = texel.position - ProbeGrid::cell_of(texel.position).cast<float>();
    return std::max(std::abs(within.x() - 0.5F), std::abs(within.z() - 0.5F));
  };
  for (const Texel& texel : texels.all) {
    if (!texel.is_used) continue;
    top = std::max(top, texel.position.y());
    if (texel.normal.y() < 0.5F) continue;
    const Texel*& best = floors[ProbeGrid::key_of(ProbeGrid::cell_of(texel.position))];
    if (best == nullptr || off_middle(texel) < off_middle(*best)) best = &texel;
  }
  std::vector<Eigen::Vector3i> cells;
  for (const auto& [key, floor] : floors) {
    const Vec& foot = floor->position;
    const std::optional<RayHit> above = scene.first_face(foot, Vec::UnitY(), 0, kHighest);
    const float end = foot.y() + (above ? above->distance : std::clamp(top - foot.y(), 3.0F, kHighest));
    for (Eigen::Vector3i cell = ProbeGrid::cell_of(foot); static_cast<float>(cell.y()) < end; ++cell.y())
      cells.push_back(cell);
  }
  std::ranges::sort(cells, {}, ProbeGrid::key_of);
  cells.erase(std::ranges::unique(cells).begin(), cells.end());
  return cells;
}

/// From inside a solid one sees only backs, or nothing at all. One back may be the outside of a room, under
/// the sky.
bool is_in_air(const RayScene& scene, const Vec& point, float clearance) {
  int backs = 0;
  for (int side = 0; side < 6; ++side) {
    const bool is_down = side == 0;
    const Vec direction = Vec::Unit((side / 2 + 1) % 3) * (side % 2 == 0 ? -1 : 1);
    const std::optional<RayHit> hit = scene.first_face(point, direction, 0, RayScene::kFar);
    if ((is_down && (!hit || hit->is_back)) || (hit && hit->distance < clearance)) return false;
    if (hit && hit->is_back) ++backs;
  }
  return backs <= 1;
}

/// The cell's middle, or else a point towards one of its corners.
std::optional<Vec> point_in_air(const RayScene& scene, const Eigen::Vector3i& cell) {
  Vec middle = cell.cast<float>().array() + 0.5F;
  if (is_in_air(scene, middle, 0.1F)) return middle;
  for (int corner = 0; corner < 8; ++corner) {
    Vec point = middle +
                (Eigen::Array3i(corner % 2, corner / 2 % 2, corner / 4).cast<float>() * 0.6F - 0.3F).matrix();
    if (is_in_air(scene, point, 0.05F)) return point;
  }
  return std::nullopt;
}

/// Takes the planes of the nearest faces, until all that the probe sees within its reach lies on or behind
/// one. If it runs out of planes, its reach ends at the next face.
Probe walled_probe(const RayScene& scene, const Vec& position) {
  constexpr std::uint32_t kFeelers = 128;
  constexpr float kSlack = 0.01F;
  struct Face {
    float distance;
    Vec point;
    Vec normal;
  };
  std::vector<Face> faces;
  const Sobol feelers(0);
  for (std::uint32_t i = 0; i < kFeelers; ++i) {
    const Vec direction = on_sphere(feelers[i]);
    if (const std::optional<RayHit> hit = scene.first_face(position, direction, 0, 1.2F * Probe::kReach))
      faces.push_back({hit->distance, position + direction * hit->distance,
                       hit->normal.normalized() * (hit->is_back ? -1 : 1)});
  }
  std::ranges::stable_sort(faces, {}, &Face::distance);
  Probe probe{.position = position};
  std::size_t count = 0;
  for (const Face& face : faces) {
    const auto covers = [&](const Eigen::Vector4f& wall) {
      return wall.dot(face.point.homogeneous()) < 2 * kSlack;
    };
    if (std::ranges::any_of(std::span(probe.walls).first(count), covers)) continue;
    if (count == Probe::kWalls) {
      probe.reach = std::min(face.distance, Probe::kReach);
      break;
    }
    probe.walls[count++] << face.normal, kSlack - face.normal.dot(face.point);
  }
  return probe;
}

void light_probe(Probe& probe, const LitScene& scene, const LightSources& sources, std::uint32_t rays,
                 std::uint32_t seed) {
  probe.cube.fill(sources.ambient());
  const auto add = [&probe](const Rgb& irradiance, const Eigen::Array4f& flicker, const Vec& direction) {
    for (int axis = 0; axis < 3; ++axis)
      probe.cube[2 * axis + (direction[axis] < 0 ? 1 : 0)] += irradiance * std::abs(direction[axis]);
    probe.flicker += flicker * direction.lpNorm<1>();
  };
  const Sobol random(seed);
  sources.for_each_reaching({probe.position, probe.position}, [&](const LightSource& source) {
    constexpr std::uint32_t kShadowRays = 8;
    const Beam beam = source.beam_at(probe.position);
    Rgb seen = Rgb::Zero();
    for (std::uint32_t i = 0; i < kShadowRays; ++i)
      seen += source.visibility(scene.rays, probe.position, random[i]);
    const Rgb irradiance = beam.irradiance * seen / kShadowRays;
    add(irradiance, in_group(source.flicker_group, irradiance), beam.direction);
  });
  const float solid_angle = 4 * kPi / static_cast<float>(rays);
  for (std::uint32_t i = 0; i < rays; ++i) {
    const Vec direction = on_sphere(random[i]);
    const Rgb open = scene.follow(probe.position, direction, [&](const Rgb& share, std::uint32_t texel) {
      const Radiance& radiance = scene.radiance[texel];
      add(radiance.colour * share * solid_angle, radiance.flicker * (luminance(share) * solid_angle),
          direction);
    });
    add(scene.sky * open * solid_angle, Eigen::Array4f::Zero(), direction);
  }
  float total = 1e-20F;
  for (const Rgb& side : probe.cube) total += luminance(side);
  probe.flicker = (probe.flicker / total).min(1);
}

}  // namespace

std::vector<Probe> place_probes(const Model& level, const RayScene& scene, const Texels& texels) {
  const std::vector<Eigen::Vector3i> cells = cells_of_air(scene, texels);
  if (cells.size() > kMaxProbes) throw Error(std::string(kTooMuchAir));
  std::vector<Vec> middles;
  for (std::size_t i = 0; i < level.instances.size(); ++i) {
    if (level.moves(level.instances[i]))
      middles.push_back(middle_of(scene.bodies()[level.chunks.size() + i]));
  }
  std::vector<Probe> probes(cells.size() + middles.size(), {.reach = 0});
  parallel_blocks(probes.size(), kInRun, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      if (i >= cells.size()) {
        if (is_in_air(scene, middles[i - cells.size()], 0))
          probes[i] = walled_probe(scene, middles[i - cells.size()]);
      } else if (const std::optional<Vec> point = point_in_air(scene, cells[i])) {
        probes[i] = walled_probe(scene, *point);
      }
    }
  });
  std::erase_if(probes, [](const Probe& probe) { return probe.reach == 0; });
  return probes;
}

void light_probes(std::span<Probe> probes, const LitScene& scene, const LightSources& sources,
                  std::uint32_t rays) {
  parallel_blocks(probes.size(), kInRun, [&](std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) light_probe(probes[i], scene, sources, rays, i);
  });
}

}  // namespace tilewright::baking

namespace tilewright {

Vec middle_of(const SceneBody& body) {
  const Eigen::AlignedBox3f box = bounds_of(*body.mesh);
  return body.transform * (box.isEmpty() ? Vec::Zero() : Vec(box.center()));
}

}  // namespace tilewright
