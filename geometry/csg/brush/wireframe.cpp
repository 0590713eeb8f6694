#include "geometry/csg/brush/wireframe.hpp"

namespace tilewright::csg {
namespace {

/// Cuts one face in two. Each part keeps the edges on its side, and is closed along the cut.
class FaceCutter {
 public:
  FaceCutter(Wireframe& wireframe, const Wireframe::Face& face, HalfSpace cut)
      : wireframe_(wireframe), cut_(cut) {
    parts.fill({face.label, face.chart, face.plane, {}});
    for (const Wireframe::Edge& edge : face.edges) sort_edge(edge);
    close();
  }

  std::array<Wireframe::Face, 2> parts;  ///< Inside the cut, and outside.

 private:
  /// Where an edge of a part meets the cut.
  struct LooseEnd {
    std::uint32_t corner;
    std::size_t part;
    int arrivals;  // -1 if the edge leaves from there
  };

  void keep(const Wireframe::Edge& edge, int from_side, int to_side) {
    const std::size_t part = from_side + to_side < 0 ? 0 : 1;
    parts[part].edges.push_back(edge);
    if (from_side == 0) ends_.push_back({edge.from, part, -1});
    if (to_side == 0) ends_.push_back({edge.to, part, 1});
  }

  void sort_edge(const Wireframe::Edge& edge) {
    const int from = wireframe_.planes.side(wireframe_.corners[edge.from], cut_);
    const int to = wireframe_.planes.side(wireframe_.corners[edge.to], cut_);
    if (from * to < 0) {
      const auto middle = static_cast<std::uint32_t>(wireframe_.corners.size());
      wireframe_.corners.push_back(wireframe_.planes.corner(parts[0].plane, edge.bound, cut_));
      keep({edge.from, middle, edge.bound}, from, 0);
      keep({middle, edge.to, edge.bound}, 0, to);
    } else if (from != 0 || to != 0) {
      keep(edge, from, to);
    }
  }

  void close() {
    const PlaneSet& planes = wireframe_.planes;
    const auto corner = [this](const LooseEnd& end) -> const Corner& {
      return wireframe_.corners[end.corner];
    };
    std::ranges::sort(ends_, [&](const LooseEnd& a, const LooseEnd& b) {
      return !planes.same(corner(a), corner(b)) && planes.precedes(corner(a), corner(b));
    });
    std::array<int, 2> open{};
    for (std::size_t i = 0; i + 1 < ends_.size(); ++i) {
      open[ends_[i].part] += ends_[i].arrivals;
      if (planes.same(corner(ends_[i]), corner(ends_[i + 1]))) continue;
      for (std::size_t part = 0; part < 2; ++part) {
        Wireframe::Edge edge{ends_[i].corner, ends_[i + 1].corner, part == 0 ? cut_ : opposite(cut_)};
        if (open[part] < 0) std::swap(edge.from, edge.to);
        if (open[part] != 0) parts[part].edges.push_back(edge);
      }
    }
  }

  Wireframe& wireframe_;
  HalfSpace cut_;
  std::vector<LooseEnd> ends_;
};

}  // namespace

void Wireframe::add(const Patch& patch) {
  const std::size_t u = (axis_of(patch.side) + 1) % 3;
  const std::size_t v = (axis_of(patch.side) + 2) % 3;
  Face& face = faces.emplace_back(Face{.label = patch.label, .plane = planes.intern(patch.area, patch.side)});
  std::array sides{side_of(v, false), side_of(u, true), side_of(v, true), side_of(u, false)};
  if (!is_positive(patch.side)) std::ranges::reverse(sides);
  const auto first = static_cast<std::uint32_t>(corners.size());
  HalfSpace before = planes.intern(patch.area, sides[3]);
  for (std::uint32_t i = 0; i < 4; ++i) {
    const HalfSpace bound = planes.intern(patch.area, sides[i]);
    corners.push_back(planes.corner(face.plane, before, bound));
    face.edges.push_back({first + i, first + (i + 1) % 4, bound});
    before = bound;
  }
}

std::vector<Wireframe::Face> Wireframe::divided(Face face, std::span<const Plane> cuts) {
  std::vector<Face> parts;
  if (face.edges.empty()) return parts;
  if (cuts.empty()) {
    parts.push_back(std::move(face));
    return parts;
  }
  const std::size_t middle = cuts.size() / 2;
  FaceCutter cutter(*this, face, planes.intern(cuts[middle]));
  parts = divided(std::move(cutter.parts[0]), cuts.first(middle));
  std::ranges::move(divided(std::move(cutter.parts[1]), cuts.subspan(middle + 1)), std::back_inserter(parts));
  return parts;
}

}  // namespace tilewright::csg
