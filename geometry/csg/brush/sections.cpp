#include "geometry/csg/brush/sections.hpp"

#include "geometry/csg/face.hpp"

namespace tilewright::csg {

Sections::Sections(const Scene& scene, const PlaneSet& planes)
    : scene_(scene),
      planes_(planes),
      clipper_(planes),
      had_facet_(scene.brushes().size()),
      had_section_(scene.brushes().size()) {}

void Sections::find(HalfSpace plane) {
  plane_ = plane;
  clipper_.set_plane(plane);
  sections_.clear();
  edges_.clear();
  const std::span<const Scene::FacetRef> facets = scene_.facets_on(plane_of(plane));
  if (facets.empty() || !make_window()) return;
  for (const Scene::FacetRef facet : facets) had_facet_[facet.brush] = plane_of(plane) + 1;
  for (const Scene::FacetRef facet : facets) add_facet(facet, facets.size() == 1);
  std::ranges::sort(sections_, {}, &Section::brush);
}

bool Sections::make_window() {
  const Side facing = nearest_side(planes_.normal(plane_));
  const std::size_t u = (axis_of(facing) + 1) % 3;
  const std::size_t v = (axis_of(facing) + 2) % 3;
  std::array bounds{scene_.border(side_of(v, false)), scene_.border(side_of(u, true)),
                    scene_.border(side_of(v, true)), scene_.border(side_of(u, false))};
  if (!is_positive(facing)) std::ranges::reverse(bounds);
  window_.clear();
  for (std::size_t i = 0; i < 4; ++i)
    window_.push_back({planes_.corner(plane_, bounds[(i + 3) % 4], bounds[i]), bounds[i], false});
  return std::ranges::all_of(std::array{false, true}, [&](bool positive) {
    const HalfSpace border = scene_.border(side_of(axis_of(facing), positive));
    return plane_of(border) == plane_of(plane_) || clipper_.clip(window_, border);
  });
}

void Sections::add_facet(Scene::FacetRef facet, bool is_alone) {
  const std::uint32_t stamp = plane_of(plane_) + 1;
  const Scene::Brush& own = scene_.brushes()[facet.brush];
  if (!clipper_.clip(window_, scene_.halves(own), facet_)) return;

  near_.clear();
  scene_.tree().for_each_touching(bounds_of(facet_), [&](std::uint32_t brush) {
    if (had_facet_[brush] != stamp) near_.push_back(brush);
  });
  // The later brushes come first, since they hide the most.
  std::ranges::sort(near_, std::greater());
  for (const std::uint32_t index : near_) {
    const Scene::Brush& other = scene_.brushes()[index];
    const bool hides = other.hides(own);
    if (!hides && had_section_[index] == stamp) continue;
    if (!clipper_.clip(facet_, scene_.halves(other), crossing_)) continue;
    if (hides && std::ranges::count(crossing_, true, &PolygonEdge::is_cut) <= 1) {
      const auto cut = std::ranges::find(crossing_, true, &PolygonEdge::is_cut);
      if (cut == crossing_.end()) {
        if (is_alone) sections_.clear();
        return;
      }
      clipper_.clip(facet_, opposite(cut->bound));
    } else if (had_section_[index] != stamp) {
      had_section_[index] = stamp;
      if (!is_alone) clipper_.clip(window_, scene_.halves(other), crossing_);
      add({.brush = index}, crossing_);
    }
  }
  for (PolygonEdge& edge : facet_) edge.is_cut = true;
  add({.brush = facet.brush, .sides = scene_.half(facet) == plane_ ? kBehind : kInFront, .half = facet.half},
      facet_);
}

void Sections::add(Section section, const Polygon& polygon) {
  section.bounds = bounds_of(polygon);
  section.first_edge = static_cast<std::uint32_t>(edges_.size());
  const std::size_t count = polygon.size();
  const auto at = [&](std::size_t i) -> const PolygonEdge& { return polygon[i < count ? i : i - count]; };
  for (std::size_t i = 0; i < count; ++i) {
    if (!polygon[i].is_cut) continue;
    edges_.push_back(
        {at(i).from, at(i + 1).from, at(i + 2).from, at(i).bound, at(i + count - 1).bound, at(i + 1).bound});
    ++section.edge_count;
  }
  sections_.push_back(section);
}

}  // namespace tilewright::csg
