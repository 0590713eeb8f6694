#include "geometry/charts/unwrap.hpp"

#include <algorithm>

#include "geometry/charts/faces.hpp"
#include "geometry/estimate.hpp"
#include "geometry/level/instances.hpp"
#include "runtime/maps/alpha.hpp"
#include "runtime/parallel.hpp"

namespace tilewright::charts {
namespace {

using Size = std::array<int, 2>;

/// Something to pack, with the room that it needs on each side.
struct Item {
  Rect* area;
  int gutter;

  [[nodiscard]] int width() const { return area->width + 2 * gutter; }
  [[nodiscard]] int height() const { return area->height + 2 * gutter; }
};

double texels_in(std::span<const Item> items) {
  double texels = 0;
  for (const Item& item : items) texels += 1.0 * item.width() * item.height();
  return texels;
}

/// Lays the items out on shelves, the tallest first, and returns the size that holds them. Most charts are
/// tiny and alike, so this wastes little.
Size pack_on_shelves(std::vector<Item> items) {
  const auto in_fours = [](int texels) { return std::max(8, (texels + 3) / 4 * 4); };
  std::ranges::stable_sort(items, std::greater(), &Item::height);
  int width = static_cast<int>(std::min<double>(std::sqrt(texels_in(items)) * 1.05, kMaxPageSide));
  for (const Item& item : items) width = std::max(width, item.width());
  width = in_fours(width);
  int x = 0;
  int top = 0;
  int bottom = 0;
  for (const Item& item : items) {
    if (x + item.width() > width) {
      x = 0;
      top = bottom;
    }
    item.area->x = x + item.gutter;
    item.area->y = top + item.gutter;
    x += item.width();
    bottom = std::max(bottom, top + item.height());
  }
  return {width, in_fours(bottom)};
}

std::vector<Item> items_of(MeshCharts& mesh, int gutter) {
  std::vector<Item> items;
  items.reserve(mesh.charts.size());
  for (Chart& chart : mesh.charts) items.push_back({&chart.area, gutter});
  return items;
}

/// A vertex that two charts share becomes two.
void write_uvs(Mesh& mesh, const MeshCharts& charts, Size size) {
  struct Use {
    std::uint32_t chart = ~0U;
    std::uint32_t vertex = 0;
  };
  std::vector<std::vector<Use>> last_uses;
  for (Primitive& primitive : mesh.primitives) {
    last_uses.emplace_back(primitive.vertices.size());
    primitive.lightmap_uvs.resize(primitive.vertices.size());
  }
  for (const std::uint32_t number : charts.order) {
    const ChartFace& face = charts.faces[number];
    const Rect& area = charts.charts[face.chart].area;
    Primitive& primitive = mesh.primitives[face.primitive];
    for (std::size_t corner = 0; corner < 3; ++corner) {
      std::uint32_t& index =
          primitive.indices[3 * std::size_t{number - charts.first_faces[face.primitive]} + corner];
      Use& use = last_uses[face.primitive][index];
      if (use.chart == Use().chart) {
        use = {face.chart, index};
      } else if (use.chart != face.chart) {
        use = {face.chart, static_cast<std::uint32_t>(primitive.vertices.size())};
        primitive.vertices.push_back(primitive.vertices[index]);
        primitive.lightmap_uvs.emplace_back();
        if (!primitive.colours.empty()) primitive.colours.push_back(primitive.colours[index]);
      }
      index = use.vertex;
      primitive.lightmap_uvs[index] = {
          static_cast<float>((area.x + 0.5 + face.corners[corner].x()) / size[0]),
          static_cast<float>((area.y + 0.5 + face.corners[corner].y()) / size[1])};
    }
  }
}

bool shows_its_back(const Primitive& primitive, const Surface& surface) {
  const auto colour = surface.images.find(Usage::BaseColor);
  if (surface.colour[3] < 1 || (colour != surface.images.end() && alpha_of(*colour->second) != Alpha::Opaque))
    return true;
  return std::ranges::any_of(
      faces_of({.primitives = {primitive}}, Eigen::Vector3d::Ones()),
      [](const Face& face) { return std::ranges::count(face.neighbours, Face::kOpen) > 0; });
}

void add_backs(Model& model) {
  for (std::vector<Mesh>* meshes : {&model.chunks, &model.props}) {
    for (Mesh& mesh : *meshes) {
      for (Primitive& primitive : mesh.primitives) {
        const Surface& surface = model.surfaces[primitive.surface];
        if (!surface.is_double_sided || !shows_its_back(primitive, surface)) continue;
        Primitive back = primitive;
        std::ranges::reverse(back.indices);
        for (Vertex& vertex : back.vertices) {
          for (float& number : vertex.normal) number = -number;
          for (float& number : vertex.tangent) number = -number;
        }
        append(primitive, back);
      }
    }
  }
  for (Surface& surface : model.surfaces) surface.is_double_sided = false;
}

/// For each prop, the most that any of its copies stretches it along each axis; 0 if none counts.
std::vector<Eigen::Vector3d> greatest_scales(const Model& model, bool with_moving) {
  std::vector<Eigen::Vector3d> scales(model.props.size(), Eigen::Vector3d::Zero());
  for (const PropInstance& copy : model.instances) {
    if (with_moving || !model.moves(copy))
      scales[copy.prop] =
          scales[copy.prop].cwiseMax(Eigen::Vector3d(copy.scale.data()).cwiseAbs()).cwiseMax(1e-6);
  }
  return scales;
}

ModelCharts find_all_charts(const Model& model, double density, bool with_moving) {
  const std::vector<Eigen::Vector3d> scales = greatest_scales(model, with_moving);
  ModelCharts found{std::vector<MeshCharts>(model.chunks.size()),
                    std::vector<MeshCharts>(model.props.size())};
  parallel_for(model.chunks.size() + model.props.size(), [&](std::size_t i) {
    if (i < model.chunks.size()) {
      found.chunks[i] = find_charts(model.chunks[i], density, Eigen::Vector3d::Ones());
    } else if (const std::size_t prop = i - model.chunks.size(); !scales[prop].isZero(0)) {
      found.props[prop] = find_charts(model.props[prop], density, scales[prop]);
    }
  });
  return found;
}

/// What must lie on one page, since a node names only one.
struct Tenant {
  LightmapPlace* place;
  std::vector<Item> items;
};

void fill_pages(std::span<const Tenant> tenants, std::vector<Size>& pages) {
  std::vector<Item> items;
  for (const Tenant& tenant : tenants) items.insert(items.end(), tenant.items.begin(), tenant.items.end());
  const Size size = pack_on_shelves(std::move(items));
  if (std::max(size[0], size[1]) <= kMaxPageSide) {
    for (const Tenant& tenant : tenants) tenant.place->page = static_cast<int>(pages.size());
    pages.push_back(size);
    return;
  }
  if (tenants.size() == 1)
    throw Error(
        "a chunk or a prop needs more than one lightmap of 4,096 texels a side; lower the Lighting's "
        "'texels', or the chunks' size");
  fill_pages(tenants.first(tenants.size() / 2), pages);
  fill_pages(tenants.subspan(tenants.size() / 2), pages);
}

double area_of(const Mesh& mesh, const Eigen::Vector3f& scale) {
  double area = 0;
  for (const Primitive& primitive : mesh.primitives) {
    const auto corner = [&](std::size_t i) -> Eigen::Vector3f {
      return Eigen::Vector3f(primitive.vertices[primitive.indices[i]].position.data()).cwiseProduct(scale);
    };
    for (std::size_t i = 0; i < primitive.indices.size(); i += 3)
      area += (corner(i + 1) - corner(i)).cross(corner(i + 2) - corner(i)).norm() / 2;
  }
  return area;
}

double total_area(const Model& level) {
  double area = 0;
  for (const Mesh& chunk : level.chunks) area += area_of(chunk, Eigen::Vector3f::Ones());
  const std::vector<Eigen::Vector3d> scales = greatest_scales(level, false);
  std::vector<double> props(scales.size());
  for (std::size_t i = 0; i < props.size(); ++i) props[i] = area_of(level.props[i], scales[i].cast<float>());
  for (const PropInstance& copy : level.instances) area += level.moves(copy) ? 0 : props[copy.prop];
  return area;
}

double texels_in(const ModelCharts& found, const Model& level) {
  double texels = 0;
  for (const MeshCharts& chunk : found.chunks) texels += static_cast<double>(chunk.texels);
  for (const PropInstance& copy : level.instances)
    texels += level.moves(copy) ? 0 : static_cast<double>(found.props[copy.prop].texels);
  return texels;
}

}  // namespace

void check_texels(double texels) {
  if (texels > kMaxLightmapTexels)
    throw Error("the lightmaps would have more than 16 million texels; lower the Lighting's 'texels'");
}

TexelCount count_texels(const Model& level) {
  const double density = level.lighting.texels;
  const double of_area = total_area(level) * density * density;
  return {of_area,
          of_area > kMaxLightmapTexels ? of_area : texels_in(find_all_charts(level, density, false), level)};
}

double estimate_texels(const Model& level) {
  constexpr double kForEachTriangle = 4;  // the rims of charts, and those that are smaller than a texel
  return total_area(level) * level.lighting.texels * level.lighting.texels +
         kForEachTriangle * static_cast<double>(level.triangle_count());
}

ModelCharts unwrap_level(Model& level) {
  const double density = level.lighting.texels;
  check_texels(total_area(level) * density * density);
  add_backs(level);
  ModelCharts found = find_all_charts(level, density, false);
  check_texels(texels_in(found, level) / kLeeway);

  std::vector<Size> prop_sizes(level.props.size());
  for (std::size_t prop = 0; prop < level.props.size(); ++prop) {
    if (found.props[prop].charts.empty()) continue;
    prop_sizes[prop] = pack_on_shelves(items_of(found.props[prop], kGutter));
    write_uvs(level.props[prop], found.props[prop], prop_sizes[prop]);
  }
  LightmapLayout layout{.chunks = std::vector<LightmapPlace>(level.chunks.size()),
                        .instances = std::vector<LightmapPlace>(level.instances.size())};
  std::vector<Tenant> tenants;
  tenants.reserve(level.chunks.size() + level.instances.size());
  for (std::size_t i = 0; i < level.chunks.size(); ++i)
    tenants.push_back({&layout.chunks[i], items_of(found.chunks[i], kGutter)});
  for (std::size_t i = 0; i < level.instances.size(); ++i) {
    const PropInstance& copy = level.instances[i];
    if (level.moves(copy) || found.props[copy.prop].charts.empty()) continue;
    layout.instances[i].area = {0, 0, prop_sizes[copy.prop][0], prop_sizes[copy.prop][1]};
    tenants.push_back({&layout.instances[i], {{&layout.instances[i].area, 0}}});
  }
  fill_pages(tenants, layout.pages);
  if (layout.pages.size() > kMaxPages)
    throw Error("the level needs more than 16 lightmaps; lower the Lighting's 'texels'");
  parallel_for(level.chunks.size(), [&](std::size_t i) {
    const Size page = layout.pages[layout.chunks[i].page];
    layout.chunks[i].area = {0, 0, page[0], page[1]};
    write_uvs(level.chunks[i], found.chunks[i], page);
  });
  level.lightmaps = std::move(layout);
  return found;
}

void unwrap_each_mesh(Model& model) {
  // An engine may bake at half this density and still find two texels between any two charts.
  constexpr double kDensity = 16;
  constexpr int kWideGutter = 2;
  ModelCharts found = find_all_charts(model, kDensity, true);
  const auto unwrap = [](Mesh& mesh, MeshCharts& charts) {
    const int side = std::ranges::max(pack_on_shelves(items_of(charts, kWideGutter)));
    write_uvs(mesh, charts, {side, side});
  };
  for (std::size_t i = 0; i < model.chunks.size(); ++i) unwrap(model.chunks[i], found.chunks[i]);
  for (std::size_t i = 0; i < model.props.size(); ++i) unwrap(model.props[i], found.props[i]);
}

}  // namespace tilewright::charts
