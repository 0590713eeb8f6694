#include "geometry/light/texels.hpp"

#include "geometry/light/rasterise.hpp"
#include "runtime/parallel.hpp"

namespace tilewright::baking {
namespace {

std::uint8_t link_between(const RayScene& scene, const Texel& first, const Texel& next) {
  if (!next.is_used) return 0;
  const float bend = 1 - first.normal.dot(next.normal);
  const Vec offset = next.position - first.position;
  const float length = offset.norm();
  // Round a column the light changes from texel to texel, and must not be spread.
  const float likeness = 1 - 8 * bend;
  if (likeness <= 0) return 0;
  // The ray runs high enough to clear the bulge of a curved side between the two.
  const Vec from = first.position + first.normal * (length * std::sqrt(std::max(bend, 0.0F)) / 3);
  if (length > 1e-6F && scene.transmittance(from, offset / length, length).isZero(0)) return 0;
  return static_cast<std::uint8_t>(std::clamp(255.5F * likeness, 1.0F, 255.0F));
}

/// Feels along the surface on those sides where nothing says that the way is free. Returns the shortest way
/// out through the back of a face, if it meets one.
std::optional<Vec> feel_around(const RayScene& scene, const Patch& patch, Texel& texel) {
  constexpr float kSteps = 2;  // enough to leave a solid that runs at 45 degrees to the texels
  constexpr float kClearance = 3e-3F;
  std::optional<Vec> way_out;
  for (std::size_t side = 0; side < 4; ++side) {
    const Vec step = patch.step(side / 2, texel) * (side % 2 == 0 ? 1 : -1);
    const float length = step.norm();
    if (texel.room[side] == 255 || !(length > 1e-7F)) continue;
    const std::optional<RayHit> hit = scene.first_face(texel.position, step / length, 0, kSteps * length);
    texel.room[side] = hit ? static_cast<std::uint8_t>(255 * std::min(hit->distance / length, 1.0F)) : 255;
    if (hit && hit->is_back && (!way_out || hit->distance < way_out->norm()))
      way_out = step * (hit->distance / length) + hit->normal.normalized() * kClearance;
  }
  return way_out;
}

}  // namespace

Texels::Texels(const Model& level, const charts::ModelCharts& charts, const RayScene& scene) {
  std::uint32_t count = 0;
  for (std::uint32_t body = 0; body < scene.bodies().size(); ++body) {
    const std::size_t chunks = level.chunks.size();
    const charts::MeshCharts* mesh = nullptr;
    if (body < chunks) {
      mesh = &charts.chunks[body];
    } else if (const PropInstance& copy = level.instances[body - chunks]; !level.moves(copy)) {
      mesh = &charts.props[copy.prop];
    }
    bodies_.push_back({mesh, count});
    if (mesh == nullptr) continue;
    const Eigen::Matrix3f basis = scene.bodies()[body].transform.linear();
    for (const charts::Chart& chart : mesh->charts)
      patches.push_back(
          {body, &chart, count + chart.first_texel, {basis * chart.steps[0], basis * chart.steps[1]}});
    count += mesh->texels;
  }
  all.resize(count);
  {
    const Portion step(0.3);
    parallel_blocks(patches.size(), kInRun, [&](std::size_t first, std::size_t end) {
      for (Patch& patch : std::span(patches).subspan(first, end - first)) {
        const std::span own =
            std::span(all).subspan(patch.first, static_cast<std::size_t>(patch.width()) * patch.height());
        rasterise(scene, *charts_of(patch.body), patch, own);
        patch.used = std::ranges::count_if(own, &Texel::is_used);
      }
    });
  }
  add_tiles();
  {
    const Portion step(0.3);
    for_each_tile([&](const Tile& tile) { link_neighbours(scene, tile); });
  }
  for_each_tile([&](const Tile& tile) { find_room(scene, tiles[&tile - tiles.data()]); });
  std::erase_if(tiles, [](const Tile& tile) { return tile.bounds.isEmpty(); });
}

void Texels::add_tiles() {
  for (std::uint32_t i = 0; i < patches.size(); ++i) {
    const int width = patches[i].width();
    const int height = patches[i].height();
    for (int y = 0; y < height; y += Tile::kSide) {
      for (int x = 0; x < width; x += Tile::kSide)
        tiles.push_back({i,
                         {x, y, std::min(Tile::kSide, width - x), std::min(Tile::kSide, height - y)},
                         Eigen::AlignedBox3f()});
    }
  }
}

void Texels::link_neighbours(const RayScene& scene, const Tile& tile) {
  const Patch& patch = patches[tile.patch];
  for_each_texel(tile, [&](int x, int y, std::uint32_t i) {
    if (x + 1 < patch.width()) all[i].links[0] = link_between(scene, all[i], all[i + 1]);
    if (y + 1 < patch.height()) all[i].links[1] = link_between(scene, all[i], all[i + patch.width()]);
  });
}

/// A buried texel moves out of its solid, as Bakery's do, in case it has no neighbour to take its light from.
void Texels::find_room(const RayScene& scene, Tile& tile) {
  constexpr float kTallestSolid = 16;
  const Patch& patch = patches[tile.patch];
  for_each_texel(tile, [&](int x, int y, std::uint32_t i) {
    Texel& texel = all[i];
    for (std::size_t axis = 0; axis < 2; ++axis) {
      // A flat step to a neighbour on its own spot of the lattice has been tried already.
      const std::uint32_t stride = axis == 0 ? 1 : patch.width();
      const auto is_free = [&](std::uint32_t first) {
        return all[first].links[axis] == 255 && !all[first].is_beyond && !all[first + stride].is_beyond;
      };
      if (is_free(i)) texel.room[2 * axis] = 255;
      if ((axis == 0 ? x : y) > 0 && is_free(i - stride)) texel.room[2 * axis + 1] = 255;
    }
    std::optional<Vec> way_out = feel_around(scene, patch, texel);
    const std::optional<RayHit> above =
        way_out ? std::nullopt : scene.first_face(texel.position, texel.normal, 0, kTallestSolid);
    texel.is_buried = way_out || (above && above->is_back);
    if (way_out) {
      texel.position += *way_out;
      texel.room = {};
      feel_around(scene, patch, texel);
    }
    tile.bounds.extend(texel.position);
  });
}

void Texels::for_each_tile(const std::function<void(const Tile&)>& visit) const {
  parallel_blocks(tiles.size(), std::clamp<std::size_t>(tiles.size() / 256, 1, kInRun),
                  [&](std::size_t first, std::size_t end) {
                    for (std::size_t i = first; i < end; ++i) visit(tiles[i]);
                  });
}

}  // namespace tilewright::baking
