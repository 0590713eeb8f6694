#include "geometry/level/shells.hpp"

#include "geometry/csg/brush/round_off.hpp"
#include "geometry/estimate.hpp"
#include "geometry/level/instances.hpp"
#include "geometry/solids/solid_model.hpp"
#include "runtime/parallel.hpp"

#include <atomic>
#include <utility>

namespace tilewright {
namespace {

using csg::Box;
using csg::Volume;

bool has_body(const Volume& volume) { return volume.body != Volume::kNoBody; }

/// What differs between the shell that is drawn and the one that collides.
struct ShellRecipe {
  bool Roles::* role;
  std::function<std::vector<Box>(std::size_t bin)> chunks_of;
  std::function<std::vector<csg::Patch>(std::span<const csg::Face>, std::span<const Volume>, int chunk)>
      patches_of;
  std::function<csg::Wireframe(std::span<const Volume>, const Box& region, int chunk)> wireframe_of;
  double reach = 0;  // of the faces that will be added, on the grid
};

csg::Shell trace_bins(const AssemblyContents& contents, const csg::Bins& bins, const ShellRecipe& recipe) {
  std::vector<const Volume*> counted;
  std::int64_t entries = 0;
  for (const std::vector<Volume>* layer : {&contents.hosts, &contents.cuts, &contents.adds}) {
    for (const Volume& volume : *layer) {
      if (!(contents.dressings[volume.tag].roles.*recipe.role)) continue;
      counted.push_back(&volume);
      entries += bins.count_touching(volume.box);
    }
  }
  if (entries > 16 * kMaxInstances)
    throw Error(
        "summed over its solids, the level touches more than 64 million chunks; make the chunks larger");
  const bool has_bodies =
      std::ranges::any_of(counted, [](const Volume* volume) { return has_body(*volume); });
  std::vector<std::vector<const Volume*>> binned(bins.size());
  for (const Volume* volume : std::exchange(counted, {}))
    bins.for_each_touching(volume->box, [&](std::size_t bin) { binned[bin].push_back(volume); });

  std::atomic<std::size_t> triangles = 0;
  const auto count = [&](std::size_t more) {
    check_triangles(static_cast<double>(triangles += more) / kLeeway, has_bodies);
  };
  csg::Shell shell(bins);
  std::vector<std::vector<csg::Wireframe>> wireframes(bins.size());
  parallel_for(bins.size(), has_bodies ? 0.6 : 1, [&](std::size_t bin) {
    std::vector<Volume> volumes;
    volumes.reserve(binned[bin].size());
    for (const Volume* volume : binned[bin]) volumes.push_back(*volume);
    binned[bin] = std::vector<const Volume*>();
    const bool is_boxes = std::ranges::none_of(volumes, has_body);
    for (int chunk = 0; const Box& region : recipe.chunks_of(bin)) {
      if (!is_boxes) {
        wireframes[bin].push_back(recipe.wireframe_of(volumes, region, chunk++));
        for (const csg::Wireframe::Face& face : wireframes[bin].back().faces)
          count(std::max<std::size_t>(face.edges.size(), 2) - 2);
        continue;
      }
      const std::vector<csg::Patch> patches =
          recipe.patches_of(csg::boundary(volumes, region, contents.rock), volumes, chunk++);
      count(2 * patches.size());
      if (has_bodies) {
        csg::Wireframe& wireframe = wireframes[bin].emplace_back(csg::Wireframe{region});
        for (const csg::Patch& patch : patches) wireframe.add(patch);
      } else {
        shell.patches[bin].insert(shell.patches[bin].end(), patches.begin(), patches.end());
      }
    }
  });
  if (!has_bodies) return shell;

  std::vector<csg::Wireframe> all;
  for (std::vector<csg::Wireframe>& of_bin : wireframes) std::ranges::move(of_bin, std::back_inserter(all));
  csg::RoundedFaces rounded = csg::round_off(std::move(all), recipe.reach);
  shell.steps_per_metre = rounded.steps_per_metre;
  auto faces = rounded.of_region.begin();
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    if (wireframes[bin].empty()) continue;
    shell.faces[bin] = std::move(*faces++);
    for (std::size_t i = 1; i < wireframes[bin].size(); ++i)
      std::ranges::move(*faces++, std::back_inserter(shell.faces[bin]));
  }
  return shell;
}

double reach_of(std::span<const csg::Double3> points, double so_far) {
  for (const csg::Double3& point : points) {
    for (const double at : point) so_far = std::max(so_far, std::abs(at) * csg::kMetre);
  }
  return so_far;
}

std::array<csg::Double3, 4> corners_of(const AssemblyContents::Sheet& sheet) {
  std::array<csg::Double3, 4> corners{};
  for (std::size_t i = 0; i < 4; ++i) {
    const Eigen::Vector3d& local = sheet.model->corners[i];
    corners[i] = sheet.motion.turned(csg::Double3{local.x(), local.y(), local.z()});
    for (std::size_t axis = 0; axis < 3; ++axis) corners[i][axis] += csg::metres(sheet.motion.origin[axis]);
  }
  return corners;
}

void add_sheet(csg::Shell& shell, const AssemblyContents::Sheet& sheet, int index,
               const ShellRecipe& recipe) {
  const std::array corners = corners_of(sheet);
  const auto corner = [&corners](std::size_t i) { return Eigen::Vector3d(corners[i].data()); };
  Eigen::Vector3d normal = (corner(1) - corner(0)).cross(corner(3) - corner(0)).normalized();
  normal = (normal * 0x1p24).array().round() / 0x1p24;
  const csg::Point first = csg::snap(corners[0]);
  const int chunk = chunk_at(recipe.chunks_of(bin_of(sheet, shell.bins)), first);
  csg::PlanarFace face{.label = {chunk, 0, 0, sheet.floor}};
  if (sheet.model->chart) face.chart = {0, Dresser::kSheet, index};
  for (const double side : {1.0, -1.0}) {
    face.normal = {normal.x() * side + 0.0, normal.y() * side + 0.0, normal.z() * side + 0.0};
    face.triangles = side > 0 ? std::vector<std::uint32_t>{0, 1, 2, 0, 2, 3}
                              : std::vector<std::uint32_t>{0, 2, 1, 0, 3, 2};
    face.label.surface = sheet.surfaces.facing(face.normal[1]);
    shell.add(face, corners);
  }
}

std::vector<csg::Double3> points_of(const AssemblyContents::PropCollider& collider) {
  const Eigen::Affine3d transform = transform_of(collider.instance).cast<double>();
  std::vector<csg::Double3> points;
  for (const Float3& position : collider.mesh->positions) {
    const Eigen::Vector3d point = (transform * Eigen::Vector3f(position.data()).cast<double>())
                                      .cwiseMax(-4 * kMaxReach)
                                      .cwiseMin(4 * kMaxReach);
    points.push_back({point.x(), point.y(), point.z()});
  }
  return points;
}

}  // namespace

void check_triangles(double count, bool has_bodies) {
  if (count <= most_triangles(has_bodies)) return;
  throw Error(has_bodies ? "the level has more than 12 million triangles, and solids that are not boxes"
                         : "the level has more than 24 million triangles");
}

std::size_t bin_of(const AssemblyContents::Sheet& sheet, const csg::Bins& bins) {
  const csg::Double3 first = corners_of(sheet)[0];
  return bins.holding(csg::snap(first[0]), csg::snap(first[2]));
}

csg::Shell drawn_shell(const AssemblyContents& contents, const csg::Bins& bins, const Chunks& chunks,
                       const Dresser& dresser) {
  ShellRecipe recipe{&Roles::is_drawn, [&chunks](std::size_t bin) { return chunks[bin]; },
                     [&dresser](std::span<const csg::Face> faces, std::span<const Volume> volumes,
                                int chunk) { return dresser.dress(faces, volumes, chunk); },
                     [&](std::span<const Volume> volumes, const Box& region, int chunk) {
                       csg::Wireframe wireframe = csg::trace(
                           volumes, contents.bodies, region, contents.rock,
                           [&](const csg::Contact& contact, csg::Label& label, csg::ChartRef& chart) {
                             return dresser.dress(contact, chunk, label, chart);
                           });
                       dresser.divide(wireframe);
                       return wireframe;
                     }};
  for (const AssemblyContents::Sheet& sheet : contents.sheets)
    recipe.reach = reach_of(corners_of(sheet), recipe.reach);
  csg::Shell shell = trace_bins(contents, bins, recipe);
  for (int index = 0; const AssemblyContents::Sheet& sheet : contents.sheets)
    add_sheet(shell, sheet, index++, recipe);
  return shell;
}

csg::Shell collision_shell(const AssemblyContents& contents, const csg::Bins& bins) {
  const auto is_open = [&contents](const Volume& volume, csg::Side side) {
    return contents.dressings[volume.tag].lining.surface.at(static_cast<std::size_t>(side)) == Lining::kOpen;
  };
  ShellRecipe recipe{&Roles::collides, [&bins](std::size_t bin) { return std::vector{bins.region(bin)}; },
                     [&](std::span<const csg::Face> faces, std::span<const Volume> volumes, int /*chunk*/) {
                       std::vector<csg::Patch> patches;
                       for (const csg::Face& face : faces) {
                         if (!is_open(volumes[std::max(face.solid, face.air)], face.side))
                           patches.push_back({face.area, face.side});
                       }
                       return csg::merge(std::move(patches));
                     },
                     [&](std::span<const Volume> volumes, const Box& region, int /*chunk*/) {
                       return csg::trace(volumes, contents.bodies, region, contents.rock,
                                         [&](const csg::Contact& contact, auto&&...) {
                                           return !is_open(contact.volume, csg::nearest_side(contact.normal));
                                         });
                     }};
  for (const AssemblyContents::PropCollider& collider : contents.colliders)
    recipe.reach = reach_of(points_of(collider), recipe.reach);
  csg::Shell shell = trace_bins(contents, bins, recipe);
  // A prop's triangles lie in no one plane, but nothing that reads this shell asks for that.
  for (const AssemblyContents::PropCollider& collider : contents.colliders)
    shell.add({.triangles = collider.mesh->indices}, points_of(collider));
  return shell;
}

}  // namespace tilewright
