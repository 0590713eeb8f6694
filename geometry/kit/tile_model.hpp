#pragma once
#include <functional>
#include <future>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "compiler/colour/colour.hpp"
#include "compiler/project/project.hpp"
#include "geometry/csg/box.hpp"
#include "geometry/kit/surface.hpp"
#include "geometry/mesh/mesh.hpp"

namespace tilewright {

struct SheetModel;
struct SolidModel;

/// Stands for the surface that a placement's host wears there, in place of one of the kit's.
constexpr int surface_of_host(Host host) { return -2 - static_cast<int>(host); }

/// What a solid's faces wear, by the way that they look in the world.
struct FaceSurfaces {
  int side = 0;
  int up = 0;
  int down = 0;

  /// For a face whose normal has this Y.
  [[nodiscard]] int facing(double y) const {
    // Just under the cosine of 45 degrees, so that such a slope counts.
    constexpr double kSteepest = 0.707106;
    return y > kSteepest ? up : y < -kSteepest ? down : side;
  }
};

/// What a solid is there for.
struct Roles {
  bool is_drawn = true;
  bool collides = true;
};

/// An unturned Box with its repeats. Copies that touch along an axis are already joined.
struct BoxGroup {
  bool subtract = false;
  FaceSurfaces surfaces;
  Roles roles;
  std::array<std::vector<std::array<csg::Coordinate, 2>>, 3> spans;
};

/// Any other solid.
struct BrushGroup {
  bool subtract = false;
  std::vector<FaceSurfaces> surfaces;  ///< For each of the model's finishes.
  Roles roles;
  std::shared_ptr<const SolidModel> model;
};

/// A tile's solids, in the order that they are declared in. They are made when they are first asked for, so a
/// level that passes a limit is refused before that work.
class TileSolids {
 public:
  using List = std::vector<std::variant<BoxGroup, BrushGroup>>;

  TileSolids() = default;
  explicit TileSolids(std::function<List()> make);

  [[nodiscard]] std::span<const List::value_type> get() const {
    return list_.valid() ? list_.get() : std::span<const List::value_type>();
  }

 private:
  std::shared_future<List> list_;
};

struct PlacedSheet {
  FaceSurfaces surfaces;
  std::shared_ptr<const SheetModel> model;
};

/// A Mesh block with its repeats.
struct PropGroup {
  int prop = 0;
  std::string name;
  std::vector<Vector3> positions;
  std::array<Vector3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};  ///< Of the Groups round it.
  Vector3 rotation{};
  Vector3 scale{};
  std::shared_ptr<const WeldedMesh> collider;  ///< If it collides.
  bool is_drawn = true;
};

struct TileModel;

/// One copy of a Part.
struct PartCopy {
  std::string name;
  Behaviour behaviour;
  /// What it is made of, round its origin and before its turn. Equal Parts of a kit have one.
  std::shared_ptr<const TileModel> body;
  Vector3 position{};
  double turn = 0;  ///< Radians about Y.
};

/// What placing a tile needs, in its local basis.
struct TileModel {
  std::string alias;
  int surface = 0;
  bool blocking = false;
  bool fixture = false;
  std::optional<Host> host;
  TileSolids solids;
  std::vector<PlacedSheet> sheets;
  std::vector<PropGroup> props;
  std::vector<PartCopy> parts;  ///< What collides of those that are scenery is among the solids and props.
  Effects effects;
  csg::Box bounds;          ///< Round its origin, its solids and the points where its props stand.
  bool subtracts = false;   ///< Some solid cuts its host.
  bool wears_host = false;  ///< Some face has a surface of its host.
  // These count against the limits.
  std::int64_t instances = 0;  ///< Of solids, props and effects.
  std::int64_t facets = 0;     ///< Of all solids but unturned boxes.

  /// For a tile whose numbers read its `Host` or its `Id`: the tile as it is on a host of this width, height
  /// and depth, in the placement with this id. Problems go to the kit's report.
  std::function<const TileModel&(const Vector3& host, std::uint64_t id)> fit;

  /// Whether placing it adds nothing to its host.
  [[nodiscard]] bool is_plain() const { return !fit && instances == 0; }
};

inline constexpr std::int64_t kMaxInstances = 4'000'000;
inline constexpr std::int64_t kMaxFacets = 4'000'000;
inline constexpr std::int64_t kMaxEffects = 2'000'000;
inline constexpr std::int64_t kMaxTriangles = 24'000'000;

}  // namespace tilewright
