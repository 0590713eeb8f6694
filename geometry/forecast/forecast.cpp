#include "geometry/forecast/forecast.hpp"

#include "geometry/charts/unwrap.hpp"
#include "geometry/estimate.hpp"
#include "geometry/forecast/excerpt.hpp"
#include "geometry/level/shells.hpp"
#include "geometry/nav/navigation.hpp"
#include "runtime/parallel.hpp"

namespace tilewright::forecast {
namespace {

/// A level with fewer faces than this needs no sample.
constexpr double kFewFaces = 200'000;

/// What an excerpt has.
struct Counts {
  double triangles = 0;
  double quads = 0;
  double texels = 0;
  bool has_bodies = false;
};

/// What the whole has.
struct Totals {
  Estimate triangles;
  Estimate quads;
  Estimate texels;
  bool has_bodies = false;
  bool lacks_some = false;  ///< Some region was too heavy for an excerpt, and counts for nothing.

  /// The greatest share of its limit that any of them takes.
  [[nodiscard]] double fullness(double (Estimate::*total)() const) const {
    return std::max({(triangles.*total)() / most_triangles(has_bodies), (quads.*total)() / nav::kMaxQuads,
                     (texels.*total)() / kMaxLightmapTexels});
  }
};

/// Each triangle counts for the share of its corners that are inside the box. The second number counts all.
std::array<double, 2> triangles_of(const csg::Shell& shell, const csg::Box& box) {
  const auto is_inside = [](const csg::Point& point, const csg::Box& bounds) {
    return csg::Box{point, point}.grown(1).hull(bounds) == bounds;
  };
  std::array<double, 2> counts{};
  for (const csg::Patch& patch : shell.patches[0]) {
    for (const csg::Point& corner : corners_of(patch)) counts[0] += is_inside(corner, box) ? 0.5 : 0;
    counts[1] += 2;
  }
  const csg::Box rounded = shell.on_lattice(box);
  for (const csg::PlanarFace& face : shell.faces[0]) {
    for (const std::uint32_t corner : face.triangles)
      counts[0] += is_inside(face.points[corner], rounded) ? 1.0 / 3 : 0;
    counts[1] += static_cast<double>(face.triangles.size()) / 3;
  }
  return counts;
}

Counts count(const Kit& kit, AssemblyContents contents, const Wanted& wanted) {
  const csg::Box box = *contents.bounds;
  const csg::Bins bins(box, box, 0);
  const auto [inside, all] =
      triangles_of(drawn_shell(contents, bins, {{box}}, Dresser(contents, kit.surfaces(), true)), box);
  Counts counts{.triangles = inside, .has_bodies = !contents.bodies.empty()};
  // The collision mesh has the same limit, and is the larger only for solids that are not drawn in the
  // chunks.
  if (std::ranges::any_of(contents.dressings, [](const auto& dressing) { return !dressing.roles.is_drawn; }))
    counts.triangles = std::max(inside, triangles_of(collision_shell(contents, bins), box)[0]);
  const Assembly excerpt(kit, std::move(contents));
  // What lies above the region might take a quad's headroom.
  const double highest = wanted.agent ? csg::metres(box.high[1]) - wanted.agent->height : 0;
  if (wanted.agent && highest > csg::metres(box.low[1])) {
    const WeldedMesh ground = excerpt.collide().level;
    counts.quads = static_cast<double>(
        std::ranges::count_if(nav::find_quads(nav::Ground(ground, *wanted.agent)),
                              [highest](const nav::Quad& quad) { return quad.heights[0] < highest; }));
  }
  if (wanted.texels > 0) {
    Model model = excerpt.build().model;
    model.lighting.texels = wanted.texels;
    const auto [of_area, in_charts] = charts::count_texels(model);
    const double cut_off = (all - inside) / std::max(1.0, static_cast<double>(model.triangle_count()));
    counts.texels = of_area + (in_charts - of_area) * (1 - cut_off);
  }
  return counts;
}

/// The excerpts that some draws led to.
class Sample {
 public:
  explicit Sample(const Kit& kit) : kit_(kit) {}

  /// Follows the draws of a region among the volumes of an assembly that has all that lies in it.
  void add(const Assembly& assembly, Region whole) {
    const std::vector<Item> items = items_of(assembly.contents(), kit_);
    for (const Region& region : draw_regions(items, std::move(whole), 1)) {
      double load = 0;
      for (const std::uint32_t item : region.items) load += items[item].load;
      Drawn& drawn = drawn_.emplace_back(Drawn{region.draws.size(), region.chance});
      if (load <= kMostLoad) drawn.excerpt = excerpt_of(assembly.contents(), region, kit_);
    }
  }

  [[nodiscard]] Totals totals(const Wanted& wanted) && {
    const Portion unmetered(0);
    std::vector<Counts> found(drawn_.size());
    parallel_for(drawn_.size(), [&](std::size_t i) {
      if (drawn_[i].excerpt) found[i] = count(kit_, std::move(*drawn_[i].excerpt), wanted);
    });
    Totals totals;
    for (std::size_t i = 0; i < drawn_.size(); ++i) {
      totals.has_bodies = totals.has_bodies || found[i].has_bodies;
      totals.lacks_some = totals.lacks_some || !drawn_[i].excerpt;
      for (std::size_t draw = 0; draw < drawn_[i].draws; ++draw) {
        totals.triangles.add(found[i].triangles / drawn_[i].chance);
        totals.quads.add(found[i].quads / drawn_[i].chance);
        totals.texels.add(found[i].texels / drawn_[i].chance);
      }
    }
    return totals;
  }

 private:
  struct Drawn {
    std::size_t draws;
    double chance;
    std::optional<AssemblyContents> excerpt;  // unless it is too heavy
  };

  const Kit& kit_;
  std::vector<Drawn> drawn_;
};

/// From a small sample, or from a larger one if that leaves doubt. Throws past a limit.
Totals checked_totals(const Kit& kit, const Wanted& wanted, const csg::Box& bounds,
                      const std::function<void(Sample&, Region)>& fill) {
  const auto totals_of = [&](std::size_t draws) {
    Sample sample(kit);
    fill(sample, {bounds.grown(csg::kMetre), spread_draws(draws)});
    return std::move(sample).totals(wanted);
  };
  Totals totals = totals_of(16);
  if (totals.fullness(&Estimate::least) <= 1 && totals.fullness(&Estimate::likely) > 0.5)
    totals = totals_of(96);
  check_triangles(totals.triangles.agreed(), totals.has_bodies);
  nav::check_quads(totals.quads.agreed());
  charts::check_texels(totals.texels.agreed());
  return totals;
}

/// Solids that cross make a face for each pair.
double faces_if_crossing(double solids) { return solids * solids; }

void check_repeats(const Kit& kit, const LevelLayout& layout) {
  double repeats = 0;  // The side of a space may open into another, so walls are left out.
  for (const Space& space : layout.spaces) {
    for (const csg::Side side : {csg::Side::Down, csg::Side::Up})
      repeats += repeats_on(space.box, side, space.lining, kit);
  }
  if (repeats > kMaxTriangles)
    throw Error(
        "images that clamp or have variants repeat more than 24 million times over the level's floors and "
        "ceilings");
}

}  // namespace

Forecast check_level(const Kit& kit, const LevelLayout& layout, const Wanted& wanted) {
  Bringers bringers{.place =
                        [&layout](std::size_t item, Assembly& assembly) {
                          assembly.place(*layout.tiles[item].tile, layout.tiles[item].placement);
                        },
                    .few = 64};
  bringers.items.reserve(layout.tiles.size() + layout.spaces.size());
  for (const PlacedTile& placed : layout.tiles) {
    const TileModel& tile = placed.placement.fitted(*placed.tile);
    bringers.items.push_back(
        {placed.placement.to_world(tile.bounds), static_cast<float>(1 + tile.facets + 6 * tile.instances)});
    bringers.faces_if_crossing += faces_if_crossing(static_cast<double>(tile.instances));
  }
  return check_level(kit, layout, std::move(bringers), wanted);
}

Forecast check_level(const Kit& kit, const LevelLayout& layout, Bringers bringers, Wanted wanted) {
  check_repeats(kit, layout);
  std::vector<Item>& items = bringers.items;
  const std::size_t first_space = items.size();
  for (const Space& space : layout.spaces) items.push_back(item_of(space.box, space.lining, kit));
  double faces = 0;
  csg::Box bounds = layout.core();
  for (const Item& item : items) {
    faces += item.load;
    bounds = bounds.hull(item.box);
  }
  if (faces + bringers.faces_if_crossing < kFewFaces) return {};

  // No quad is smaller than a square of the lattice.
  const double area =
      static_cast<double>(std::max<std::size_t>(1, layout.storeys.size())) * layout.width * layout.depth;
  if (area * nav::kStepsPerMetre * nav::kStepsPerMetre <= nav::kMaxQuads) wanted.agent.reset();
  const Totals totals = checked_totals(kit, wanted, bounds, [&](Sample& sample, Region whole) {
    for (Region& region : draw_regions(items, std::move(whole), bringers.few)) {
      Assembly assembly(kit, Assembly::Space::Rock);
      for (const std::size_t item : region.items) {
        if (item < first_space) {
          bringers.place(item, assembly);
        } else {
          assembly.add_air(layout.spaces[item - first_space].box, layout.spaces[item - first_space].lining);
        }
      }
      sample.add(assembly, std::move(region));
    }
  });
  return {totals.triangles.agreed(), totals.quads.agreed(), totals.texels.agreed(),
          2 * totals.triangles.likely() > most_triangles(totals.has_bodies) ||
              (totals.lacks_some && 8 * faces > kMaxTriangles)};
}

void check_piece(const Kit& kit, const Assembly& piece) {
  const AssemblyContents& contents = piece.contents();
  if (faces_if_crossing(static_cast<double>(contents.cuts.size() + contents.adds.size())) < kFewFaces) return;
  checked_totals(kit, {}, *contents.bounds,
                 [&piece](Sample& to, Region whole) { to.add(piece, std::move(whole)); });
}

}  // namespace tilewright::forecast
