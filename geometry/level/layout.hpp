#pragma once
#include "geometry/level/assembly.hpp"
#include "geometry/level/placement.hpp"
#include "geometry/nav/agent.hpp"

/// A level as lists. A Map, a `Level` or a program of your own can each make one.
namespace tilewright {

/// A box of air in the rock. Where two overlap, the later one says what the faces wear.
struct Space {
  csg::Box box;
  Lining lining;
  bool is_uppermost = true;  ///< No other storey is above it, so a view from above leaves out its ceiling.
};

struct PlacedTile {
  const TileModel* tile = nullptr;
  Placement placement;
  std::string prefix;            ///< For the names of its Parts.
  bool is_optional = false;      ///< It is left out where it would cover an entity or cut the way to one.
  bool hangs_from_roof = false;  ///< A view from above leaves it out.
  Span place;                    ///< Of the Place that brought it, if one did,
  Span where;                    ///< and of that one's character or `at`.
};

/// A marker, before it is stood on the level's surfaces.
struct Entity {
  /// It stands on the highest foothold from `lowest` up to `ceiling`, or else on the next one below
  /// `highest`.
  struct Storey {
    double lowest = 0;
    double ceiling = 0;
    double highest = 0;
  };

  Marker marker;
  std::optional<Storey> storey;  ///< Without it, or with no foothold, it stays at the marker's height.
  Vector3 offset{};              ///< In the world, from where it stands.
  bool must_be_reachable = true;
  Span where;
};

struct LevelLayout {
  int width = 0;  ///< Metres along X and Z, from the origin, that the chunks cover.
  int depth = 0;
  std::vector<Space> spaces;
  std::vector<PlacedTile> tiles;
  std::vector<Entity> entities;  ///< The first that must be reachable is where the player starts.

  // These only describe it. Without storeys, it has one at 0, whose cells are open where a space has their
  // middle.
  std::vector<Storey> storeys;
  std::vector<Room> rooms;
  std::vector<Opening> openings;

  /// What the chunks cover.
  [[nodiscard]] csg::Box core() const { return {{0, 0, 0}, {width * csg::kMetre, 0, depth * csg::kMetre}}; }
};

struct LevelOptions {
  int chunk_side = 16;  ///< In metres.
  Agent agent;
  bool divide_lit = true;  ///< Halve the chunks that more than 8 lights reach, where that helps.
  bool ceilings = true;
  bool gameplay = true;    ///< Also make the collision mesh, and stand the entities on it.
  bool navigation = true;  ///< With `gameplay`, also make that mesh.
};

/// What a level's placements add up to, to hold against the limits before building.
class LevelLoad {
 public:
  std::int64_t instances = 0;
  std::int64_t facets = 0;
  std::int64_t effects = 0;  ///< With the markers. Particles count twice.

  /// A tile that varies is fitted to its place, so all its problems are in the kit's report after this.
  void add(const PlacedTile& placed);

  [[nodiscard]] bool is_past_limit() const {
    return instances > kMaxInstances || facets > kMaxFacets || effects > kMaxEffects;
  }
  /// Which limit it passes, or "".
  [[nodiscard]] std::string excess() const;

 private:
  std::map<const TileModel*, std::int64_t> facets_of_;
  std::set<const TileModel*> bodies_;
};

/// It stops counting at a limit.
LevelLoad load_of(const LevelLayout& layout);

/// Every light of the level, in world space.
std::vector<Light> lights_of(const LevelLayout& layout);

/// Throws `Error` for a level that passes a limit.
Model build_level(const Kit& kit, const LevelLayout& layout, const LevelOptions& options = {});

}  // namespace tilewright
