#include "geometry/forecast/excerpt.hpp"
#include "runtime/large.hpp"

namespace tilewright::forecast {
namespace {

constexpr float kFacesOfBox = 6;

bool is_light(const Mesh& prop) { return static_cast<double>(prop.triangle_count()) <= kMostLoad; }

bool is_light(const TileModel& body, const Kit& kit) {
  return static_cast<double>(body.facets + 6 * body.instances) <= kMostLoad &&
         std::ranges::all_of(body.props,
                             [&kit](const PropGroup& group) { return is_light(kit.props()[group.prop]); });
}

void copy_volumes(const AssemblyContents& from, const Region& region, AssemblyContents& to) {
  for (std::size_t item : region.items) {
    for (const auto layer : {&AssemblyContents::hosts, &AssemblyContents::cuts, &AssemblyContents::adds}) {
      if (item >= (from.*layer).size()) {
        item -= (from.*layer).size();
        continue;
      }
      csg::Volume& volume = (to.*layer).emplace_back((from.*layer)[item]);
      to.dressings.push_back(from.dressings[std::exchange(volume.tag, to.dressings.size())]);
      if (volume.body != csg::Volume::kNoBody) {
        to.sources.push_back(from.sources[volume.body]);
        to.bodies.push_back(from.bodies[std::exchange(volume.body, to.bodies.size())]);
      }
      break;
    }
  }
}

void copy_instances(const AssemblyContents& from, const csg::Box& box, const Kit& kit, AssemblyContents& to) {
  const auto stands_in = [&box](const PropInstance& copy) {
    const csg::Point at = csg::snap(copy.position);
    return !box.intersection({at, {at[0] + 1, at[1] + 1, at[2] + 1}}).empty();
  };
  for (const PropInstance& copy : from.instances) {
    if (stands_in(copy) && is_light(kit.props()[copy.prop])) to.instances.push_back(copy);
  }
  for (const AssemblyContents::PropCollider& collider : from.colliders) {
    if (stands_in(collider.instance) && is_light(kit.props()[collider.instance.prop]))
      to.colliders.push_back(collider);
  }
  std::map<int, int> shapes;
  for (const PropInstance& copy : from.part_copies) {
    if (!stands_in(copy) || !is_light(*from.shapes[copy.prop].body, kit)) continue;
    const auto [shape, added] = shapes.try_emplace(copy.prop, to.shapes.size());
    if (added) to.shapes.push_back(from.shapes[copy.prop]);
    PropInstance& kept = to.part_copies.emplace_back(copy);
    kept.prop = shape->second;
    if (kept.part >= 0) to.parts.push_back(from.parts[std::exchange(kept.part, to.parts.size())]);
  }
}

}  // namespace

double repeats_on(const csg::Box& box, csg::Side side, const Lining& lining, const Kit& kit) {
  const int worn = lining.surface[static_cast<std::size_t>(side)];
  if (worn == Lining::kOpen) return 0;
  const Surface& surface = kit.surfaces()[worn];
  if (!surface.clamps() && surface.variants.empty()) return 0;
  const auto length = [&box](std::size_t axis) {
    return csg::metres(box.high[axis % 3] - box.low[axis % 3]);
  };
  return length(axis_of(side) + 1) * length(axis_of(side) + 2) /
         std::min(1.0, surface.coverage[0] * surface.coverage[1]);
}

Item item_of(const csg::Box& box, const Lining& lining, const Kit& kit) {
  double faces = 0;
  for (int side = 0; side < 6; ++side)
    faces += std::max(0.5, repeats_on(box, static_cast<csg::Side>(side), lining, kit));
  return {box, static_cast<float>(faces)};
}

std::vector<Item> items_of(const AssemblyContents& contents, const Kit& kit) {
  std::vector<Item> items;
  reserve_large(items, contents.hosts.size() + contents.cuts.size() + contents.adds.size());
  for (const csg::Volume& volume : contents.hosts)
    items.push_back(item_of(volume.box, contents.dressings[volume.tag].lining, kit));
  for (const std::vector<csg::Volume>* layer : {&contents.cuts, &contents.adds}) {
    for (const csg::Volume& volume : *layer) {
      items.push_back(
          {volume.box, volume.body == csg::Volume::kNoBody
                           ? kFacesOfBox
                           : static_cast<float>(contents.bodies[volume.body].solid->facet_count())});
    }
  }
  return items;
}

AssemblyContents excerpt_of(const AssemblyContents& contents, const Region& region, const Kit& kit) {
  AssemblyContents excerpt{.rock = contents.rock, .bounds = region.box};
  copy_volumes(contents, region, excerpt);
  copy_instances(contents, region.box, kit, excerpt);
  return excerpt;
}

}  // namespace tilewright::forecast
