#include "geometry/rays/ray_scene.hpp"

#if EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include "geometry/level/instances.hpp"

namespace tilewright {
namespace {

/// What one query and its filters tell each other. Embree hands them the address of `context`.
struct Query {
#if EMBREE_MAJOR >= 4
  RTCRayQueryContext context{};
  Query() { rtcInitRayQueryContext(&context); }

  void intersect(RTCScene scene, RTCRayHit& ray) {
    RTCIntersectArguments arguments;
    rtcInitIntersectArguments(&arguments);
    arguments.context = &context;
    rtcIntersect1(scene, &ray, &arguments);
  }

  void occlude(RTCScene scene, RTCRay& ray) {
    RTCOccludedArguments arguments;
    rtcInitOccludedArguments(&arguments);
    arguments.context = &context;
    rtcOccluded1(scene, &ray, &arguments);
  }
#else
  RTCIntersectContext context{};
  Query() { rtcInitIntersectContext(&context); }

  void intersect(RTCScene scene, RTCRayHit& ray) { rtcIntersect1(scene, &context, &ray); }
  void occlude(RTCScene scene, RTCRay& ray) { rtcOccluded1(scene, &context, &ray); }
#endif

  bool culls = false;
  bool met_translucent = false;

  static Query& of(const RTCFilterFunctionNArguments* arguments) {
    return *reinterpret_cast<Query*>(arguments->context);
  }
};

RTCRay ray_of(const Vec& from, const Vec& direction, float start, float end) {
  return {from.x(), from.y(), from.z(), start, direction.x(), direction.y(), direction.z(), 0,
          end,      ~0U,      0,        0};
}

void cull_backs(const RTCFilterFunctionNArguments* arguments) {
  const RTCRay ray = rtcGetRayFromRayN(arguments->ray, arguments->N, 0);
  const RTCHit hit = rtcGetHitFromHitN(arguments->hit, arguments->N, 0);
  if (ray.dir_x * hit.Ng_x + ray.dir_y * hit.Ng_y + ray.dir_z * hit.Ng_z > 0) arguments->valid[0] = 0;
}

void cull_backs_if_asked(const RTCFilterFunctionNArguments* arguments) {
  if (Query::of(arguments).culls) cull_backs(arguments);
}

void note_and_pass(const RTCFilterFunctionNArguments* arguments) {
  Query::of(arguments).met_translucent = true;
  arguments->valid[0] = 0;
}

}  // namespace

std::vector<SceneBody> bodies_of(const Model& model) {
  std::vector<SceneBody> bodies;
  bodies.reserve(model.chunks.size() + model.instances.size());
  for (const Mesh& chunk : model.chunks)
    bodies.push_back({&chunk, Eigen::Affine3f::Identity(), Eigen::Matrix3f::Identity(), false});
  for (const PropInstance& copy : model.instances) {
    const Eigen::Affine3f transform = transform_of(copy);
    bodies.push_back({&model.props[copy.prop], transform, transform.linear().inverse().transpose(), true});
  }
  return bodies;
}

// One thread builds the tree, so that it is the same at any thread count.
RayScene::RayScene(const Model& model, std::span<const SurfaceMaterial> materials, Moving moving)
    : materials_(materials), bodies_(bodies_of(model)), device_(rtcNewDevice("threads=1"), rtcReleaseDevice) {
  if (!device_) throw Error("Embree could not start");
  scene_ = new_scene();
  std::uint32_t body = 0;
  for (const Mesh& chunk : model.chunks) {
    for (std::uint32_t primitive = 0; primitive < chunk.primitives.size(); ++primitive) {
      attach(scene_.get(), chunk.primitives[primitive]);
      owners_.push_back({body, primitive});
    }
    ++body;
  }
  std::vector<std::shared_ptr<RTCSceneTy>> props(model.props.size());
  for (; body < bodies_.size(); ++body) {
    const PropInstance& copy = model.instances[body - model.chunks.size()];
    if (moving == Moving::LeftOut && model.moves(copy)) continue;
    std::shared_ptr<RTCSceneTy>& prop = props[copy.prop];
    if (!prop) {
      prop = new_scene();
      for (const Primitive& primitive : model.props[copy.prop].primitives) attach(prop.get(), primitive);
      rtcCommitScene(prop.get());
    }
    RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(geometry, prop.get());
    rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, bodies_[body].transform.data());
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene_.get(), geometry);
    rtcReleaseGeometry(geometry);
    owners_.push_back({body, 0});
  }
  rtcCommitScene(scene_.get());
  if (rtcGetDeviceError(device_.get()) != RTC_ERROR_NONE) throw Error("Embree could not build the scene");
}

std::shared_ptr<RTCSceneTy> RayScene::new_scene() const {
  std::shared_ptr<RTCSceneTy> scene(rtcNewScene(device_.get()), rtcReleaseScene);
  rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_ROBUST);
  return scene;
}

void RayScene::attach(RTCScene scene, const Primitive& primitive) const {
  RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_TRIANGLE);
  rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3,
                             primitive.vertices.data(), 0, sizeof(Vertex), primitive.vertices.size());
  rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, primitive.indices.data(),
                             0, 12, primitive.indices.size() / 3);
  const SurfaceMaterial& material = material_of(primitive);
  if (!material.is_double_sided())
    rtcSetGeometryIntersectFilterFunction(geometry, material.is_opaque() ? cull_backs_if_asked : cull_backs);
  if (!material.is_opaque()) rtcSetGeometryOccludedFilterFunction(geometry, note_and_pass);
  rtcCommitGeometry(geometry);
  rtcAttachGeometry(scene, geometry);
  rtcReleaseGeometry(geometry);
}

std::optional<RayHit> RayScene::trace(const Vec& from, const Vec& direction, float start, float end,
                                      bool culls) const {
  RTCRayHit ray{.ray = ray_of(from, direction, start, end),
                .hit = {.geomID = RTC_INVALID_GEOMETRY_ID, .instID = {RTC_INVALID_GEOMETRY_ID}}};
  Query query;
  query.culls = culls;
  query.intersect(scene_.get(), ray);
  const RTCHit& found = ray.hit;
  if (found.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
  const bool is_copy = found.instID[0] != RTC_INVALID_GEOMETRY_ID;
  const Owner owner = is_copy ? Owner{owners_[found.instID[0]].body, found.geomID} : owners_[found.geomID];
  Vec normal(found.Ng_x, found.Ng_y, found.Ng_z);
  if (is_copy) normal = bodies_[owner.body].for_normals * normal;
  return RayHit{ray.ray.tfar,
                normal,
                owner.body,
                owner.primitive,
                found.primID,
                {1 - found.u - found.v, found.u, found.v},
                normal.dot(direction) > 0};
}

std::optional<RayHit> RayScene::first_front(const Vec& from, const Vec& direction, float start,
                                            float end) const {
  return trace(from, direction, start, end, true);
}

std::optional<RayHit> RayScene::first_face(const Vec& from, const Vec& direction, float start,
                                           float end) const {
  std::optional<RayHit> hit = trace(from, direction, start, end, false);
  if (!hit || !hit->is_back) return hit;
  // A Sheet's front lies exactly on its back.
  const float slack = past(*hit) - hit->distance;
  const std::optional<RayHit> front =
      trace(from, direction, std::max(start, hit->distance - slack), past(*hit), true);
  return front ? front : hit;
}

Rgb RayScene::transmittance(const Vec& from, const Vec& direction, float end) const {
  RTCRay ray = ray_of(from, direction, 0, std::max(end, 0.0F));
  Query query;
  query.occlude(scene_.get(), ray);
  if (ray.tfar < 0) return Rgb::Zero();
  Rgb passed = Rgb::Ones();
  float start = 0;
  for (int layer = 0; query.met_translucent && layer < kMostLayers && start < end; ++layer) {
    const std::optional<RayHit> hit = first_front(from, direction, start, end);
    if (!hit) break;
    passed *= material_of(primitive_of(*hit)).transmittance(uv_of(*hit));
    start = past(*hit);
  }
  return passed;
}

Eigen::Vector2f RayScene::uv_of(const RayHit& hit) const {
  const Primitive& primitive = primitive_of(hit);
  return blend_corners(primitive, hit.triangle, hit.weights,
                       [&](std::uint32_t i) { return Eigen::Vector2f(primitive.vertices[i].uv.data()); });
}

}  // namespace tilewright
