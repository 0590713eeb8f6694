#pragma once
#include <optional>
#include <span>
#include <vector>

#include "geometry/csg/exact/plane.hpp"

namespace tilewright::csg {

/// What a member does to all that its group has so far. `Toggle` keeps what is in exactly one of the two.
enum class Operator : std::uint8_t { Add, Subtract, Intersect, Toggle };

struct Facet {
  Plane plane;     ///< Reduced.
  int chart = -1;  ///< The caller's.
};

/// Which sides of a plane something fills, just beside one point of it.
using Sides = std::uint8_t;
inline constexpr Sides kBehind = 1;
inline constexpr Sides kInFront = 2;
inline constexpr Sides kBothSides = 3;

/// A brush that is there at some point of a plane.
struct Presence {
  std::uint32_t brush;
  Sides sides;
  int id;  ///< The caller's.
};

/// A boolean expression over convex brushes.
class Solid {
 public:
  struct Brush {
    std::uint32_t first_facet = 0;
    std::uint32_t facet_count = 0;
    Box bounds;   ///< It lies strictly inside.
    int tag = 0;  ///< The caller's.
    std::uint32_t node = 0;
    /// Inside it, these brushes make no difference.
    std::uint32_t first_hidden = 0;
    std::uint32_t end_hidden = 0;
    /// On one of its facets, nor do the facets of those from this one up to it.
    std::uint32_t first_covered = 0;
    bool is_whole = false;  ///< All of it belongs to the solid.
  };

  /// The sides that the solid fills, and if that is only one, the presence whose facet bounds it there.
  struct Filling {
    Sides sides = 0;
    int id = -1;
  };

  /// Members go into the group that was opened last. The solid itself is a group.
  void open_group(Operator operation);
  void close_group();
  void add_brush(Operator operation, std::span<const Facet> facets, const Box& bounds, int tag);
  /// Call it once, after the last member.
  void finish();

  [[nodiscard]] std::span<const Brush> brushes() const { return brushes_; }
  [[nodiscard]] std::span<const Facet> facets(const Brush& brush) const {
    return std::span(facets_).subspan(brush.first_facet, brush.facet_count);
  }
  [[nodiscard]] std::size_t facet_count() const { return facets_.size(); }
  /// Nothing if it is empty for want of an Add.
  [[nodiscard]] const std::optional<Box>& bounds() const { return bounds_; }

  /// The time depends on the brushes that are present, not on the size of the expression.
  /// Requires: `present` is not empty, and in the order of the brushes.
  [[nodiscard]] Filling fill(std::span<const Presence> present) const { return fill(0, present); }

 private:
  /// A group or a brush. They are stored depth first.
  struct Node {
    Operator operation = Operator::Add;
    bool is_brush = false;
    std::uint32_t parent = 0;
    std::uint32_t first_brush = 0;
    std::uint32_t end_brush = 0;
    std::uint32_t first_of_run = 0;  // the first brush of the members before it that have its operation
    std::uint32_t last_member = 0;
    int intersects_before = 0;  // among the members of its group
    int intersects = 0;         // among its own members
  };

  void add_node(Operator operation, bool is_brush);
  [[nodiscard]] Filling fill(std::uint32_t group, std::span<const Presence> present) const;

  std::vector<Facet> facets_;
  std::vector<Brush> brushes_;
  std::vector<Node> nodes_{Node{}};
  std::uint32_t open_ = 0;
  std::optional<Box> bounds_;
};

/// A solid at one place in the world.
struct Body {
  const Solid* solid = nullptr;
  Motion motion;
  std::optional<Box> clip;  ///< Nothing of it lies outside this box of the world.
};

}  // namespace tilewright::csg
