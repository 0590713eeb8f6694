#include "geometry/csg/brush/sections.hpp"

#include <limits>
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

/// Takes from the facet what a brush hides with one plane, and from `near_` the brushes that then miss it.
/// False if nothing is left.
bool Sections::trim_facet(const Scene::Brush& own) {
  std::size_t kept = 0;
  for (const std::uint32_t index : near_) {
    const Scene::Brush& other = scene_.brushes()[index];
    const auto cuts = clipper_.cutting(facet_, scene_.halves(other));
    if (!cuts) continue;
    if (cuts->size() > 1 || !other.hides(own)) {
      near_[kept++] = index;
    } else if (cuts->empty()) {
      return false;
    } else {
      clipper_.clip(facet_, opposite(cuts->front()));
    }
  }
  near_.resize(kept);
  // In a crowd most facets are hidden by several brushes together, and that is quicker to show than to trace.
  constexpr std::size_t kCrowd = 16;
  return kept < kCrowd || !is_buried(facet_, own, 0);
}

/// Whether the brushes of `near_` are found to hide all of a piece. It takes one that holds the
/// middle of the piece, and asks the same of each part that lies outside that one.
bool Sections::is_buried(const Polygon& piece, const Scene::Brush& own, std::size_t depth) {
  if (depth == pieces_.size()) return false;
  Corner middle{};
  for (const PolygonEdge& edge : piece) {
    for (std::size_t axis = 0; axis < 3; ++axis)
      middle.at[axis] += edge.from.at[axis] / static_cast<double>(piece.size());
  }
  const Box bounds = bounds_of(middle);
  // Which brush is taken is only a guess, so doubles will do for it.
  const Scene::Brush* deepest = nullptr;
  double best = kSlack;
  for (const std::uint32_t index : near_) {
    const Scene::Brush& other = scene_.brushes()[index];
    if (!touch(other.bounds, bounds) || !other.hides(own)) continue;
    double inside = std::numeric_limits<double>::infinity();
    for (const HalfSpace half : scene_.halves(other))
      inside = std::min(inside, -planes_.distance(middle, half));
    if (inside > best) deepest = &other;
    best = std::max(best, inside);
  }
  if (deepest == nullptr) return false;

  auto& [rest, outside] = pieces_[depth];
  rest = piece;
  for (const HalfSpace half : scene_.halves(*deepest)) {
    outside = rest;
    if (!clipper_.clip(outside, opposite(half))) continue;
    if (!is_buried(outside, own, depth + 1)) return false;
    if (!clipper_.clip(rest, half)) break;
  }
  return true;
}

void Sections::add_facet(Scene::FacetRef facet, bool is_alone) {
  const std::uint32_t stamp = plane_of(plane_) + 1;
  const Scene::Brush& own = scene_.brushes()[facet.brush];
  if (!clipper_.clip(window_, scene_.halves(own), facet_)) return;

  near_.clear();
  scene_.tree().for_each_touching(bounds_of(facet_), [&](std::uint32_t brush) {
    if (had_facet_[brush] != stamp) near_.push_back(brush);
  });
  if (!trim_facet(own)) return;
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
