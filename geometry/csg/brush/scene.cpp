#include "geometry/csg/brush/scene.hpp"
#include "grammar/diagnostic.hpp"
#include "runtime/parallel.hpp"

#include <numeric>

namespace tilewright::csg {

Scene::Scene(std::span<const Volume> volumes, std::span<const Body> bodies, bool rock, const Box& region,
             PlaneSet& planes)
    : volumes_(volumes), bodies_(bodies), rock_(rock) {
  // Bodies seldom share planes, as boxes do. One that reaches far outside may have few here.
  std::size_t facets = 0;
  for (const Volume& volume : volumes) {
    if (volume.body != Volume::kNoBody && volume.box.intersection(region) == volume.box)
      facets += bodies[volume.body].solid->facet_count();
  }
  planes.reserve(facets + 6);
  for (std::size_t side = 0; side < 6; ++side)
    borders_[side] = planes.intern(region, static_cast<Side>(side));

  std::vector<std::uint32_t> ranks{0};
  for (const Volume& volume : volumes) {
    const bool is_box = volume.body == Volume::kNoBody;
    ranks.push_back(ranks.back() + (is_box ? 1 : bodies[volume.body].solid->brushes().size()));
  }
  // A volume hides all before it, and all in an unbroken run of its own kind.
  std::size_t first_of_run = 0;
  std::size_t end_of_run = 0;
  for (std::size_t i = 0; i < volumes.size(); ++i) {
    const Volume& volume = volumes[i];
    if (i == end_of_run) first_of_run = i;
    while (end_of_run < volumes.size() && (end_of_run <= i || volumes[end_of_run].kind == volume.kind))
      ++end_of_run;
    if (!touch(volume.box, region)) continue;
    const Brush whole{.bounds = volume.box,
                      .volume = static_cast<int>(i),
                      .rank = ranks[i],
                      .end_hidden = ranks[end_of_run],
                      .first_covered = volume.kind == VolumeKind::Cut ? ranks[first_of_run] : 0};
    if (volume.body == Volume::kNoBody) {
      add_box(volume, whole, planes);
    } else {
      add_body(bodies[volume.body], whole, region, planes);
    }
  }

  drop_copies();
  group_by_plane(planes.size());
  std::vector<Box> bounds;
  bounds.reserve(brushes_.size());
  for (const Brush& brush : brushes_) bounds.push_back(brush.bounds);
  tree_.build(bounds);
  check_overlaps();
}

/// A brush that has the very planes of a later one, which hides it, changes nothing.
void Scene::drop_copies() {
  std::vector<std::pair<std::uint64_t, std::uint32_t>> digests;
  digests.reserve(brushes_.size());
  for (const Brush& brush : brushes_) {
    std::uint64_t digest = 0;
    for (const HalfSpace half : halves(brush)) digest = digest * 0x9e3779b97f4a7c15 + half;
    digests.emplace_back(digest, digests.size());
  }
  std::ranges::sort(digests);
  for (std::size_t i = 0; i + 1 < digests.size(); ++i) {
    Brush& earlier = brushes_[digests[i].second];
    const Brush& later = brushes_[digests[i + 1].second];
    const bool is_copy =
        digests[i].first == digests[i + 1].first && std::ranges::equal(halves(earlier), halves(later));
    if (is_copy && later.rank > earlier.rank && later.hides(earlier)) earlier.half_count = 0;
  }
  std::erase_if(brushes_, [](const Brush& brush) { return brush.half_count == 0; });
}

void Scene::check_overlaps() const {
  constexpr std::size_t kMostPairs = 10'000'000;
  constexpr std::size_t kFreeForEach = 100;
  if (brushes_.size() * brushes_.size() / 2 <= kMostPairs) return;
  std::vector<std::uint32_t> by_place;
  tree_.for_each_touching(kEverywhere, [&by_place](std::uint32_t index) { by_place.push_back(index); });
  std::atomic<std::size_t> pairs = 0;
  parallel_blocks(by_place.size(), 256, [&](std::size_t first, std::size_t end) {
    std::size_t own = 0;
    for (const std::uint32_t index : std::span(by_place).subspan(first, end - first))
      tree_.for_each_touching(brushes_[index].bounds,
                              [&](std::uint32_t other) { own += other > index ? 1 : 0; });
    if (pairs.fetch_add(own) + own > kMostPairs + kFreeForEach * brushes_.size())
      throw Error("its solids lie in a heap: more than 10 million pairs of them overlap");
  });
}

bool Scene::add_half(Brush& brush, HalfSpace half, int chart) {
  if (last_use_.size() <= plane_of(half)) last_use_.resize(2 * plane_of(half) + 1);
  std::uint32_t& last = last_use_[plane_of(half)];
  const bool is_repeated =
      last > brush.first_half && last <= halves_.size() && plane_of(halves_[last - 1]) == plane_of(half);
  if (is_repeated) return halves_[last - 1] == half;
  halves_.push_back(half);
  charts_.push_back(chart);
  last = static_cast<std::uint32_t>(halves_.size());
  ++brush.half_count;
  return true;
}

void Scene::add_box(const Volume& volume, Brush brush, PlaneSet& planes) {
  brush.first_half = static_cast<std::uint32_t>(halves_.size());
  for (int side = 0; side < 6; ++side)
    add_half(brush, planes.intern(volume.box, static_cast<Side>(side)), -1);
  brushes_.push_back(brush);
}

void Scene::add_body(const Body& body, const Brush& whole, const Box& region, PlaneSet& planes) {
  const std::span<const Solid::Brush> all = body.solid->brushes();
  for (std::uint32_t index = 0; index < all.size(); ++index) {
    const Solid::Brush& own = all[index];
    const Box unclipped = body.motion.moved(own.bounds);
    Brush brush{.bounds = unclipped.intersection(whole.bounds),
                .first_half = static_cast<std::uint32_t>(halves_.size()),
                .volume = whole.volume,
                .index = index,
                .rank = whole.rank + index,
                .first_hidden = own.is_whole ? 0 : whole.rank + own.first_hidden,
                .end_hidden = own.is_whole ? whole.end_hidden : whole.rank + own.end_hidden,
                .first_covered = own.is_whole ? whole.first_covered : whole.rank + own.first_covered};
    if (brush.bounds.empty() || !touch(brush.bounds, region)) continue;
    // A brush that takes away may reach past the body's bounds, and must be found there too.
    brush.bounds = body.clip ? unclipped.intersection(*body.clip) : unclipped;

    bool has_volume = true;
    for (const Facet& facet : body.solid->facets(own))
      has_volume = add_half(brush, planes.intern(body.motion.moved(facet.plane)), facet.chart) && has_volume;
    for (int side = 0; side < 6; ++side) {
      const Plane plane = Plane::of(brush.bounds, static_cast<Side>(side));
      if (plane != Plane::of(unclipped, static_cast<Side>(side)))
        has_volume = add_half(brush, planes.intern(plane), -1) && has_volume;
    }
    if (has_volume) brushes_.push_back(brush);
  }
}

void Scene::group_by_plane(std::size_t plane_count) {
  plane_starts_.assign(plane_count + 2, 0);
  for (const Brush& brush : brushes_) {
    for (const HalfSpace half : halves(brush)) ++plane_starts_[plane_of(half) + 2];
  }
  std::partial_sum(plane_starts_.begin(), plane_starts_.end(), plane_starts_.begin());
  by_plane_.resize(plane_starts_.back());
  for (std::uint32_t index = 0; index < brushes_.size(); ++index) {
    const Brush& brush = brushes_[index];
    for (std::uint32_t half = brush.first_half; half < brush.first_half + brush.half_count; ++half)
      by_plane_[plane_starts_[plane_of(halves_[half]) + 1]++] = {index, half};
  }
}

Solid::Filling Scene::fill(std::span<Presence> present) const {
  Sides solid = rock_ ? kBothSides : 0;
  Sides cut = 0;
  int owner = -1;
  while (!present.empty()) {
    const int index = brushes_[present[0].brush].volume;
    std::size_t count = 0;
    for (; count < present.size() && brushes_[present[count].brush].volume == index; ++count)
      present[count].brush = brushes_[present[count].brush].index;
    const Volume& volume = volumes_[index];
    Solid::Filling own{present[0].sides, present[0].id};
    if (volume.body != Volume::kNoBody) own = bodies_[volume.body].solid->fill(present.first(count));
    present = present.subspan(count);

    if (volume.kind == VolumeKind::Cut) own.sides &= solid | cut;
    if (own.sides == 0) continue;
    solid = volume.kind == VolumeKind::Solid ? solid | own.sides : solid & ~own.sides;
    cut = volume.kind == VolumeKind::Cut ? cut | own.sides : cut & ~own.sides;
    owner = own.id;
  }
  return {solid, owner};
}

}  // namespace tilewright::csg
