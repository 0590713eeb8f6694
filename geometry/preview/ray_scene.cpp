#include "geometry/preview/ray_scene.hpp"

#if EMBREE_MAJOR >= 4
#include <embree4/rtcore.h>
#else
#include <embree3/rtcore.h>
#endif

#include "geometry/level/instances.hpp"

namespace tilewright {
namespace {

const std::array<float, 256>& linear_table() {
  static const std::array<float, 256> kTable = [] {
    std::array<float, 256> table{};
    for (std::size_t i = 0; i < table.size(); ++i)
      table[i] = static_cast<float>(srgb_to_linear(static_cast<double>(i) / 255));
    return table;
  }();
  return kTable;
}

/// Embree 3 wants a context with each query.
template <class Query, class Trace>
void run_query(Trace trace, RTCScene scene, Query& query) {
#if EMBREE_MAJOR >= 4
  trace(scene, &query, nullptr);
#else
  RTCIntersectContext context;
  rtcInitIntersectContext(&context);
  trace(scene, &context, &query);
#endif
}

RTCRay ray_of(const Vec& from, const Vec& direction, float start, float reach) {
  return {from.x(), from.y(), from.z(), start, direction.x(), direction.y(), direction.z(), 0,
          reach,    ~0U,      0,        0};
}

/// A face is seen only from its front. Leaving that to Embree finds a front that lies exactly on a back, as a
/// Sheet's does.
void pass_through_backs(const RTCFilterFunctionNArguments* arguments) {
  const RTCRay ray = rtcGetRayFromRayN(arguments->ray, arguments->N, 0);
  const RTCHit hit = rtcGetHitFromHitN(arguments->hit, arguments->N, 0);
  if (ray.dir_x * hit.Ng_x + ray.dir_y * hit.Ng_y + ray.dir_z * hit.Ng_z > 0) arguments->valid[0] = 0;
}

Rgb rgb_of(const double* channels) { return Eigen::Array3d(channels).cast<float>(); }

}  // namespace

RayScene::RayScene(const Model& model, std::span<const Bake> bakes, bool nearest)
    : model_(model), nearest_(nearest), device_(rtcNewDevice("threads=1"), rtcReleaseDevice) {
  if (!device_) throw Error("Embree could not start");
  for (std::size_t i = 0; i < model.surfaces.size(); ++i) {
    const Surface& surface = model.surfaces[i];
    const Maps& images = surface.asset ? bakes[i].images : surface.images;
    const auto map = [&](Usage usage) { return images.contains(usage) ? images.at(usage) : nullptr; };
    materials_.push_back({&surface, surface.asset ? std::optional(bakes[i].frame_area(0)) : std::nullopt,
                          map(Usage::BaseColor), map(Usage::Normal), map(Usage::Orm), map(Usage::Emissive)});
  }
  scene_ = new_scene();
  for (const Mesh& chunk : model.chunks) {
    for (const Primitive& primitive : chunk.primitives)
      attach(scene_.get(), *primitives_.emplace_back(&primitive));
  }
  std::vector<std::shared_ptr<RTCSceneTy>> props;
  for (const Mesh& prop : model.props) {
    props.push_back(new_scene());
    for (const Primitive& primitive : prop.primitives) attach(props.back().get(), primitive);
    rtcCommitScene(props.back().get());
  }
  for (const PropInstance& instance : model.instances) {
    const Eigen::Affine3f transform = transform_of(instance);
    instance_bases_.emplace_back(transform.linear());
    RTCGeometry geometry = rtcNewGeometry(device_.get(), RTC_GEOMETRY_TYPE_INSTANCE);
    rtcSetGeometryInstancedScene(geometry, props[instance.prop].get());
    rtcSetGeometryTransform(geometry, 0, RTC_FORMAT_FLOAT4X4_COLUMN_MAJOR, transform.data());
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene_.get(), geometry);
    rtcReleaseGeometry(geometry);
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
  if (!model_.surfaces[primitive.surface].is_double_sided)
    rtcSetGeometryIntersectFilterFunction(geometry, pass_through_backs);
  rtcCommitGeometry(geometry);
  rtcAttachGeometry(scene, geometry);
  rtcReleaseGeometry(geometry);
}

bool RayScene::blocked(const Vec& from, const Vec& direction, float reach) const {
  RTCRay ray = ray_of(from, direction, 0, reach);
  run_query(rtcOccluded1, scene_.get(), ray);
  return ray.tfar < 0;
}

Eigen::Array4f RayScene::sample(const Material& material, const Image& image, const Eigen::Vector2f& uv,
                                bool srgb) const {
  const Wrap wrap = material.surface->wrap;
  const Rect frame = material.frame.value_or(Rect{0, 0, image.width(), image.height()});
  const std::array<float, 256>& table = linear_table();
  const int channels = channels_of(image.format());
  const auto texel = [&](int x, int y) {
    x = wrap_index(x, frame.width, wrap);
    y = wrap_index(y, frame.height, wrap);
    const std::uint8_t* at = image.row(y) + static_cast<std::ptrdiff_t>(x) * channels;
    const Rgba8 c = image.format() == Format::Rgb8 ? Rgba8{at[0], at[1], at[2], 255} : image.rgba(x, y);
    const Eigen::Array4f unit = Eigen::Array4i(c[0], c[1], c[2], c[3]).cast<float>() / 255;
    return srgb ? Eigen::Array4f(table[c[0]], table[c[1]], table[c[2]], unit[3]) : unit;
  };
  const Eigen::Array2f in_two_repeats = wrap == Wrap::Clamp
                                            ? Eigen::Array2f(uv.array().max(0).min(1))
                                            : Eigen::Array2f(uv.array() - (uv.array() / 2).floor() * 2);
  const Eigen::Array2f at =
      in_two_repeats * Eigen::Array2i(frame.width, frame.height).cast<float>() - (nearest_ ? 0.0F : 0.5F);
  const Eigen::Array2i i = at.floor().cast<int>();
  if (nearest_) return texel(i.x(), i.y());
  const Eigen::Array2f f = at - at.floor();
  return (texel(i.x(), i.y()) * (1 - f.x()) + texel(i.x() + 1, i.y()) * f.x()) * (1 - f.y()) +
         (texel(i.x(), i.y() + 1) * (1 - f.x()) + texel(i.x() + 1, i.y() + 1) * f.x()) * f.y();
}

void RayScene::read_textures(const Material& material, const Eigen::Vector2f& uv, const Vec& tangent,
                             float hand, Hit& hit) const {
  const Surface& surface = *material.surface;
  const auto read = [&](const std::shared_ptr<const Image>& image, bool srgb) -> Eigen::Array4f {
    return image ? sample(material, *image, uv, srgb) : Eigen::Array4f::Ones();
  };
  const Eigen::Array4f colour = read(material.colour, true);
  hit.albedo = colour.head<3>() * rgb_of(surface.colour.data());
  hit.alpha = colour[3] * static_cast<float>(surface.colour[3]);
  hit.emission = read(material.emissive, true).head<3>() *
                 rgb_of(surface.emission_factor(material.emissive != nullptr).data());
  const Eigen::Array4f orm = read(material.orm, false);
  hit.occlusion = orm[0];
  hit.roughness = orm[1] * static_cast<float>(surface.roughness);
  hit.metallic = orm[2] * static_cast<float>(surface.metallic_factor(material.orm != nullptr));
  if (!material.normal) return;
  const Eigen::Array4f n = sample(material, *material.normal, uv, false) * 2 - 1;
  hit.normal = (tangent * n[0] + hit.normal.cross(tangent) * hand * n[1] + hit.normal * n[2]).normalized();
}

std::optional<Hit> RayScene::trace(const Vec& from, const Vec& direction, float reach) const {
  RTCRayHit query{.ray = ray_of(from, direction, 0, reach),
                  .hit = {.geomID = RTC_INVALID_GEOMETRY_ID, .instID = {RTC_INVALID_GEOMETRY_ID}}};
  run_query(rtcIntersect1, scene_.get(), query);
  const RTCHit& found = query.hit;
  if (found.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
  const bool is_prop = found.instID[0] != RTC_INVALID_GEOMETRY_ID;
  const std::size_t instance = found.instID[0] - primitives_.size();
  const Primitive& primitive = is_prop
                                   ? model_.props[model_.instances[instance].prop].primitives[found.geomID]
                                   : *primitives_[found.geomID];
  const auto index = [&](std::size_t i) { return primitive.indices[3 * std::size_t{found.primID} + i]; };
  const auto corner = [&](std::size_t i) -> const Vertex& { return primitive.vertices[index(i)]; };
  const auto blend = [&]<class T>(auto member, const T& /*type*/) -> T {
    return T((corner(0).*member).data()) * (1 - found.u - found.v) + T((corner(1).*member).data()) * found.u +
           T((corner(2).*member).data()) * found.v;
  };
  const auto to_world = [&](const Vec& normal) -> Vec {
    return is_prop ? instance_bases_[instance].inverse().transpose() * normal : normal;
  };

  Hit hit{.distance = query.ray.tfar, .position = from + direction * query.ray.tfar};
  hit.flat_normal = to_world({found.Ng_x, found.Ng_y, found.Ng_z}).normalized();
  hit.normal = to_world(blend(&Vertex::normal, Vec(Vec::Zero()))).normalized();
  const Vec tangent = blend(&Vertex::tangent, Vec(Vec::Zero()));
  read_textures(materials_[primitive.surface], blend(&Vertex::uv, Eigen::Vector2f(0, 0)),
                is_prop ? Vec(instance_bases_[instance] * tangent).normalized() : tangent,
                corner(0).tangent[3], hit);
  if (!primitive.colours.empty()) {
    const auto tint = [&](std::size_t i) { return Rgb(primitive.colours[index(i)].data()); };
    hit.albedo *= tint(0) * (1 - found.u - found.v) + tint(1) * found.u + tint(2) * found.v;
  }
  if (hit.flat_normal.dot(direction) > 0) {
    hit.flat_normal = -hit.flat_normal;
    hit.normal = -hit.normal;
  }
  return hit;
}

}  // namespace tilewright
