#include "geometry/csg/brush/trace.hpp"

#include <map>

#include "geometry/csg/brush/edge_walk.hpp"
#include "runtime/large.hpp"
#include "runtime/parallel.hpp"

namespace tilewright::csg {
namespace {

/// What some planes give. Its edges count corners from its own first.
struct Batch {
  std::vector<Corner> corners;
  std::vector<Wireframe::Face> faces;
};

class PlaneTracer {
 public:
  PlaneTracer(const Scene& scene, const PlaneSet& planes, std::span<const Volume> volumes,
              const Labeller& labeller)
      : scene_(scene),
        planes_(planes),
        volumes_(volumes),
        labeller_(labeller),
        sections_(scene, planes),
        walk_(scene, planes, sections_) {}

  void start(Batch& batch) {
    batch_ = &batch;
    recent_.fill(0);
  }

  void trace(HalfSpace plane) {
    plane_ = plane;
    sections_.find(plane);
    const std::vector<Section>& all = sections_.all();
    if (all.empty()) return;
    faces_of_sections_.assign(all.size(), {kUnknown, kUnknown});
    faces_.clear();
    first_face_ = batch_->faces.size();
    bounds_.clear();
    for (const Section& section : all) bounds_.push_back(section.bounds);
    tree_.build(bounds_);

    for (std::uint32_t index = 0; index < all.size(); ++index) {
      neighbours_.clear();
      tree_.for_each_touching(all[index].bounds, [&](std::uint32_t other) {
        if (other != index) neighbours_.push_back(other);
      });
      for (const Sections::Edge& edge : sections_.edges(all[index])) {
        for (const EdgeWalk::Stretch& stretch : walk_.walk(plane, index, edge, neighbours_))
          add(stretch, edge.bound);
      }
    }
  }

 private:
  static constexpr int kNoFace = -1;
  static constexpr int kUnknown = -2;

  void add(const EdgeWalk::Stretch& stretch, HalfSpace bound) {
    const int left = face_of(stretch.left);
    const int right = face_of(stretch.right);
    if (left == right) return;
    const std::uint32_t from = number_of(stretch.from);
    const std::uint32_t to = number_of(stretch.to);
    if (left != kNoFace) add_edge(batch_->faces[left], {from, to, bound});
    if (right != kNoFace) add_edge(batch_->faces[right], {to, from, opposite(bound)});
  }

  void add_edge(Wireframe::Face& face, Wireframe::Edge edge) const {
    constexpr std::size_t kUsualEdges = 8;
    if (face.plane != plane_) std::swap(edge.from, edge.to);
    if (face.edges.empty()) face.edges.reserve(kUsualEdges);
    face.edges.push_back(edge);
  }

  /// A corner that was met lately keeps its number. That only saves work, since all are welded later.
  std::uint32_t number_of(const Corner& corner) {
    std::vector<Corner>& corners = batch_->corners;
    const std::uint32_t hash =
        (corner.planes[0] * 0x9e3779b1 + corner.planes[1]) * 0x85ebca6b + corner.planes[2] * 0xc2b2ae35;
    std::uint32_t& known = recent_[hash >> 22U];
    if (known >= corners.size() || !corners[known].has_planes_of(corner)) {
      known = static_cast<std::uint32_t>(corners.size());
      corners.push_back(corner);
    }
    return known;
  }

  int face_of(const Solid::Filling& filling) {
    if (filling.sides != kBehind && filling.sides != kInFront) return kNoFace;
    int& face = faces_of_sections_[filling.id][filling.sides == kBehind ? 0 : 1];
    if (face == kUnknown)
      face = find_face(sections_.all()[filling.id], filling.sides == kBehind ? plane_ : opposite(plane_));
    return face;
  }

  int find_face(const Section& owner, HalfSpace solid) {
    // A face on the region's border belongs to the region that has its air.
    const Double3& normal = planes_.normal(solid);
    if (solid == scene_.border(nearest_side(normal))) return kNoFace;

    const Scene::Brush& brush = scene_.brushes()[owner.brush];
    Wireframe::Face face{.plane = solid};
    if (!labeller_({volumes_[brush.volume], brush.index, scene_.chart({owner.brush, owner.half}), normal,
                    scene_.facets_on(plane_of(solid)).size() == 1},
                   face.label, face.chart))
      return kNoFace;
    const auto next = static_cast<int>(batch_->faces.size());
    // Most planes have one face, which need not be looked up.
    if (batch_->faces.size() > first_face_) {
      if (faces_.empty()) faces_.emplace(key_of(batch_->faces[first_face_]), first_face_);
      if (const auto [entry, added] = faces_.try_emplace(key_of(face), next); !added) return entry->second;
    }
    batch_->faces.push_back(std::move(face));
    return next;
  }

  using Key = std::tuple<HalfSpace, Label, std::uint64_t>;
  static Key key_of(const Wireframe::Face& face) { return {face.plane, face.label, face.chart.digest}; }

  const Scene& scene_;
  const PlaneSet& planes_;
  std::span<const Volume> volumes_;
  const Labeller& labeller_;
  Sections sections_;
  EdgeWalk walk_;

  HalfSpace plane_ = 0;
  Batch* batch_ = nullptr;
  std::size_t first_face_ = 0;
  std::map<Key, int> faces_;
  std::vector<std::array<int, 2>> faces_of_sections_;  // with the solid behind, and in front
  std::vector<Box> bounds_;
  BoxTree tree_;
  std::vector<std::uint32_t> neighbours_;
  std::array<std::uint32_t, 1024> recent_{};
};

/// Those that hold a facet. Planes that are near each other come together, so they find their brushes in the
/// cache.
std::vector<std::uint32_t> planes_by_place(const Scene& scene, std::size_t plane_count, const Box& region) {
  std::vector<std::uint32_t> planes;
  std::vector<bool> is_listed(plane_count);
  scene.tree().for_each_touching(region, [&](std::uint32_t brush) {
    for (const HalfSpace half : scene.halves(scene.brushes()[brush])) {
      if (!is_listed[plane_of(half)]) planes.push_back(plane_of(half));
      is_listed[plane_of(half)] = true;
    }
  });
  return planes;
}

}  // namespace

Wireframe trace(std::span<const Volume> volumes, std::span<const Body> bodies, const Box& region, bool rock,
                const Labeller& labeller) {
  constexpr std::size_t kPlanesInBatch = 128;
  Wireframe result{region};
  if (region.empty()) return result;
  const Scene scene(volumes, bodies, rock, region, result.planes);
  std::vector<std::uint32_t> planes = planes_by_place(scene, result.planes.size(), region);
  std::vector<Batch> batches((planes.size() + kPlanesInBatch - 1) / kPlanesInBatch);
  parallel_workers(batches.size(), [&](Tickets& tickets) {
    PlaneTracer tracer(scene, result.planes, volumes, labeller);
    while (const std::optional<std::size_t> batch = tickets.next()) {
      tracer.start(batches[*batch]);
      for (std::size_t i = *batch * kPlanesInBatch;
           i < std::min(planes.size(), (*batch + 1) * kPlanesInBatch); ++i)
        tracer.trace(2 * planes[i]);
      batches[*batch].corners.shrink_to_fit();
    }
  });

  std::size_t corners = 0;
  std::size_t faces = 0;
  for (const Batch& batch : batches) {
    corners += batch.corners.size();
    faces += batch.faces.size();
  }
  reserve_large(result.corners, corners);
  reserve_large(result.faces, faces);
  for (Batch& batch : batches) {
    const auto first = static_cast<std::uint32_t>(result.corners.size());
    result.corners.insert(result.corners.end(), batch.corners.begin(), batch.corners.end());
    for (Wireframe::Face& face : batch.faces) {
      for (Wireframe::Edge& edge : face.edges) edge = {edge.from + first, edge.to + first, edge.bound};
      if (!face.edges.empty()) result.faces.push_back(std::move(face));
    }
    batch = {};
  }
  return result;
}

}  // namespace tilewright::csg
