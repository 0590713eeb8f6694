#pragma once
#include "geometry/csg/brush/sections.hpp"

namespace tilewright::csg {

/// Follows one edge of a section through the others, and finds what is solid on its left and on its right.
class EdgeWalk {
 public:
  /// A part of the edge along which neither changes. A filling's id is the number of a section.
  struct Stretch {
    Corner from;
    Corner to;
    Solid::Filling left;
    Solid::Filling right;
  };

  EdgeWalk(const Scene& scene, const PlaneSet& planes, const Sections& sections)
      : scene_(scene), planes_(planes), sections_(sections) {}

  /// `neighbours` are the other sections that may touch the edge. Where the edges of several sections lie on
  /// each other, only one of them gives the stretch. The result lasts until the next call.
  std::span<const Stretch> walk(HalfSpace plane, std::uint32_t section, const Sections::Edge& edge,
                                std::span<const std::uint32_t> neighbours);

 private:
  /// A point of the edge, with a half-space that holds what comes after it.
  struct Mark {
    Corner corner;
    HalfSpace onward;
  };

  enum class Reach : std::uint8_t { Left, Right, Across };

  /// A section that lies beside a part of the edge.
  struct Overlap {
    std::uint32_t section;
    Reach reach;
  };

  struct Event {
    Mark mark;
    Overlap overlap;
    bool begins;
  };

  /// False if that hides all that was left of the edge.
  bool meet(std::uint32_t other);
  void apply(const Event& event);
  void add_stretch(const Corner& from, const Corner& to);
  /// Whether one section makes no difference where it lies inside another.
  [[nodiscard]] bool hides(std::uint32_t outer, std::uint32_t inner) const;
  [[nodiscard]] bool is_hidden(std::uint32_t section) const;
  Solid::Filling fill(Reach without);

  const Scene& scene_;
  const PlaneSet& planes_;
  const Sections& sections_;

  HalfSpace plane_ = 0;
  std::uint32_t own_ = 0;
  const Sections::Edge* edge_ = nullptr;
  Mark start_{};  // of what is not yet known to be hidden
  Mark end_{};
  std::vector<Event> events_;
  std::vector<Overlap> active_;  // in the order of their sections
  std::vector<Presence> present_;
  std::vector<Stretch> stretches_;
};

}  // namespace tilewright::csg
