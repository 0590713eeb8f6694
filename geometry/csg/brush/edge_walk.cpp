#include "geometry/csg/brush/edge_walk.hpp"
#include <ranges>

namespace tilewright::csg {

std::span<const EdgeWalk::Stretch> EdgeWalk::walk(HalfSpace plane, std::uint32_t section,
                                                  const Sections::Edge& edge,
                                                  std::span<const std::uint32_t> neighbours) {
  plane_ = plane;
  own_ = section;
  edge_ = &edge;
  start_ = {edge.from, edge.before};
  end_ = {edge.to, opposite(edge.after)};
  events_.clear();
  stretches_.clear();
  active_.assign({{section, Reach::Left}});

  const Box bounds = bounds_of(edge.from).hull(bounds_of(edge.to));
  for (const std::uint32_t other : neighbours) {
    if (touch(bounds, sections_.all()[other].bounds) && !meet(other)) return {};
  }

  const auto is_before = [this](const Mark& a, const Mark& b) {
    return planes_.side(a.corner, b.onward) > 0;
  };
  std::ranges::sort(events_, is_before, &Event::mark);
  const Mark* from = &start_;
  for (const Event& event : events_) {
    if (!is_before(event.mark, end_)) break;
    if (is_before(*from, event.mark) && !is_hidden(event.overlap.section)) {
      add_stretch(from->corner, event.mark.corner);
      from = &event.mark;
    }
    apply(event);
  }
  add_stretch(from->corner, end_.corner);
  return stretches_;
}

bool EdgeWalk::meet(std::uint32_t other) {
  const Section& section = sections_.all()[other];
  const Corner* from = &start_.corner;
  const Corner* to = &end_.corner;
  std::optional<Mark> entry;
  std::optional<Mark> exit;
  Reach reach = Reach::Across;
  for (const Sections::Edge& side : sections_.edges(section)) {
    const int first = planes_.side(*from, side.bound);
    const int second = planes_.side(*to, side.bound);
    if (first == 0 && second == 0) {
      reach = planes_.side(edge_->inner, side.bound) < 0 ? Reach::Left : Reach::Right;
    } else if (first >= 0 && second >= 0) {
      return true;
    } else if (first > 0) {
      entry = {planes_.corner(plane_, edge_->bound, side.bound), side.bound};
      from = &entry->corner;
    } else if (second > 0) {
      exit = {planes_.corner(plane_, edge_->bound, side.bound), opposite(side.bound)};
      to = &exit->corner;
    }
  }

  if (reach == Reach::Across && !(entry && exit) && hides(other, own_)) {
    if (entry) end_ = *entry;
    if (exit) start_ = *exit;
    return entry || exit;
  }
  if (entry) {
    events_.push_back({*entry, {other, reach}, true});
  } else {
    apply({.overlap = {other, reach}, .begins = true});
  }
  if (exit) events_.push_back({*exit, {other, reach}, false});
  return true;
}

void EdgeWalk::apply(const Event& event) {
  const auto place = std::ranges::lower_bound(active_, event.overlap.section, {}, &Overlap::section);
  if (event.begins) {
    active_.insert(place, event.overlap);
  } else {
    active_.erase(place);
  }
}

bool EdgeWalk::hides(std::uint32_t outer, std::uint32_t inner) const {
  const Section& over = sections_.all()[outer];
  const Section& under = sections_.all()[inner];
  const Scene::Brush& brush = scene_.brushes()[over.brush];
  if (over.sides == kBothSides) return outer != inner && brush.hides(scene_.brushes()[under.brush]);
  return over.sides == under.sides && brush.covers(scene_.brushes()[under.brush]);
}

bool EdgeWalk::is_hidden(std::uint32_t section) const {
  return std::ranges::any_of(std::views::reverse(active_), [&](const Overlap& overlap) {
    return overlap.reach == Reach::Across && hides(overlap.section, section);
  });
}

void EdgeWalk::add_stretch(const Corner& from, const Corner& to) {
  // Of the sections whose edges run along here, the first that is not hidden speaks for all.
  const auto speaker = std::ranges::find_if(active_, [this](const Overlap& overlap) {
    return overlap.reach != Reach::Across && !is_hidden(overlap.section);
  });
  if (speaker == active_.end() || speaker->section != own_) return;
  stretches_.push_back({from, to, fill(Reach::Right), fill(Reach::Left)});
}

Solid::Filling EdgeWalk::fill(Reach without) {
  present_.clear();
  bool has_facet = false;
  for (const Overlap& overlap : active_) {
    if (overlap.reach == without) continue;
    const Section& section = sections_.all()[overlap.section];
    present_.push_back({section.brush, section.sides, static_cast<int>(overlap.section)});
    has_facet = has_facet || section.sides != kBothSides;
  }
  return has_facet ? scene_.fill(present_) : Solid::Filling{};
}

}  // namespace tilewright::csg
