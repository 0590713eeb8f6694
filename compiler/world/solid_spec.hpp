#pragma once
#include <Eigen/Geometry>
#include <memory>
#include <variant>

#include "compiler/solid_choices.hpp"
#include "compiler/world/tile_spec.hpp"

/// A Geometry with its numbers worked out. Every shape comes down to one of a few forms, in a frame of its
/// own.
namespace tilewright {

/// It fills the box from the origin to `size`.
struct Cuboid {
  Eigen::Vector3d size;
  double bevel = 0;
};

/// An outline in x and y, run along z from 0.
struct Extrusion {
  std::vector<Eigen::Vector2d>
      outline;  ///< Simple, counter-clockwise, and with no corner that does not turn.
  double depth = 0;
  bool is_upright = false;          ///< The shape's Y is z. Otherwise it is y.
  std::optional<std::size_t> seam;  ///< A corner where the texture starts afresh, however smooth it is.
  Eigen::AlignedBox2d fit;          ///< What an image that fits the ends spans.
};

/// A profile of radius and z, turned about z. The first corner of each ring lies towards +x.
struct Revolution {
  std::vector<Eigen::Vector2d> profile;  ///< Counter-clockwise, from the axis to the axis.
  int sides = 0;
  bool is_upright = true;  ///< The shape's Y is z.
};

/// From the origin to `size`, one of whose numbers is 0.
struct SheetForm {
  Eigen::Vector3d size;
};

/// A prop is never mirrored, so its own rotation and scale are kept apart from its frame.
struct PropForm {
  std::string name;
  Located<std::string> path;
  Vector3 rotation{};  ///< Degrees about X, then Y, then Z.
  Vector3 scale{};
};

struct SolidSpec;

/// What makes a Group a Part.
struct PartSpec {
  std::string name;
  Behaviour behaviour;  ///< Its axis is in the coordinates of the group round it.
  Vector3 origin{};     ///< Its `position`.
};

struct GroupForm {
  std::vector<SolidSpec> members;
  std::shared_ptr<const PartSpec> part;
  Effects effects;  ///< Of a Tile that is used or placed.
};

using Form = std::variant<GroupForm, Cuboid, Extrusion, Revolution, SheetForm, PropForm>;

/// One of the reader's surfaces, one of the host's, or none.
using SurfaceRef = std::variant<std::monostate, std::size_t, Host>;

/// How a solid's faces look.
struct Finish {
  SurfaceRef surface;
  SurfaceRef surface_up;
  SurfaceRef surface_down;
  bool fits = false;   ///< Each face has the whole image.
  double smooth = 40;  ///< Degrees.
};

/// One copy of a block, with its `repeat`.
struct SolidSpec {
  Span span;
  Form form;
  Eigen::Affine3d frame = Eigen::Affine3d::Identity();  ///< From the form's coordinates to its group's.
  std::array<int, 3> repeat{1, 1, 1};
  Vector3 spacing{};
  SolidOperation operation = SolidOperation::Add;
  Collision collision = Collision::Mesh;
  Finish finish;

  [[nodiscard]] std::int64_t repeats() const { return std::int64_t{repeat[0]} * repeat[1] * repeat[2]; }

  /// Calls `visit` with the frame of each repeat, where `outer` is that of its group.
  template <class Visit>
  void for_each_repeat(const Eigen::Affine3d& outer, const Visit& visit) const {
    for (int z = 0; z < repeat[2]; ++z) {
      for (int y = 0; y < repeat[1]; ++y) {
        for (int x = 0; x < repeat[0]; ++x)
          visit(Eigen::Affine3d(
              outer * (Eigen::Translation3d(x * spacing[0], y * spacing[1], z * spacing[2]) * frame)));
      }
    }
  }
};

/// Facets in one Tile's Geometry.
inline constexpr std::int64_t kMaxTileFacets = 1'000'000;

/// How many facets a form has, with those of its members.
std::int64_t facets_of(const Form& form);

/// The point so many turns round the unit circle. It has the circle's symmetries exactly.
Eigen::Vector2d on_circle(double turns);

/// Degrees about X, then Y, then Z.
Eigen::Matrix3d rotation_of(const Vector3& degrees);

/// In the form's own coordinates. A Group's are those of its Adds, and a prop's are its origin.
Eigen::AlignedBox3d bounds_of(const Form& form);
/// In its group's coordinates, with all its repeats.
Eigen::AlignedBox3d bounds_of(const SolidSpec& solid);

}  // namespace tilewright
