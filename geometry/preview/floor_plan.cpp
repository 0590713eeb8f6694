// A plan is drawn from the collision and navigation meshes, so it shows what a player meets and not what the
// Grid says.
#include <fmt/format.h>

#include <numbers>

#include "geometry/level/instances.hpp"
#include "geometry/level/reachability.hpp"
#include "geometry/preview/drawing.hpp"
#include "geometry/preview/preview.hpp"
#include "runtime/parallel.hpp"

namespace tilewright {
namespace {

constexpr int kPlanMargin = 28;  // for the numbers of the cells

Ink blend(Ink a, Ink b, double part) {
  for (std::size_t i = 0; i < 3; ++i)
    a[i] = static_cast<std::uint8_t>(std::lerp(a[i], b[i], std::clamp(part, 0.0, 1.0)));
  return a;
}

/// The colour of each triangle of the navigation mesh. The island where the player starts is green.
std::vector<Ink> island_inks(const Model& level, const Reachability& reachability) {
  constexpr std::array<Ink, 5> kOthers{
      {{235, 90, 70}, {190, 100, 220}, {240, 150, 50}, {230, 100, 170}, {90, 140, 240}}};
  const std::vector<int>& islands = reachability.triangle_islands;
  std::vector<Ink> inks;
  inks.reserve(islands.size());
  for (std::size_t i = 0; i < islands.size(); ++i) {
    inks.push_back(level.gates[i] >= 0               ? Ink{250, 210, 40}
                   : islands[i] == reachability.home ? Ink{70, 185, 120}
                                                     : kOthers.at(islands[i] % kOthers.size()));
  }
  return inks;
}

class StoreyPlan {
 public:
  StoreyPlan(const Model& level, std::size_t storey, double pixels_per_metre)
      : level_(level),
        storey_(level.storeys[storey]),
        above_(storey + 1 < level.storeys.size() ? &level.storeys[storey + 1] : nullptr),
        is_lowest_(storey == 0),
        scale_(pixels_per_metre),
        cells_(storey_.blocking[0].size(), storey_.blocking.size()),
        size_(((cells_.array() + 2).cast<double>() * scale_).ceil().cast<int>()),
        pixels_(static_cast<std::size_t>(size_.x()) * size_.y()),
        image_(Format::Rgb8, size_.x() + kPlanMargin, size_.y() + kPlanMargin) {}

  Image draw(std::span<const Ink> islands) && {
    find_surfaces(islands);
    fill(image_, {0, 0, image_.width(), image_.height()}, kSheetBackground);
    for (int y = 0; y < size_.y(); ++y) {
      for (int x = 0; x < size_.x(); ++x) image_.row<Ink>(y + kPlanMargin)[x + kPlanMargin] = ink_at(x, y);
    }
    number_cells();
    for (const Marker& marker : level_.markers) draw_marker(marker);
    return std::move(image_);
  }

 private:
  static constexpr float kNothing = -1e9F;

  /// Its heights count from its cell's floor.
  struct Pixel {
    float ground = kNothing;  // the highest surface that looks up
    float roof = kNothing;    // the highest that looks down, from about the floor or lower
    float walkable = kNothing;
    Ink island{};
    bool has_part = false;
  };

  /// The plan starts a metre outside the cells, since a Subtract may reach into the rock round them.
  [[nodiscard]] double metres_of(int pixel) const { return (pixel + 0.5) / scale_ - 1; }
  [[nodiscard]] int pixel_of(double metres) const {
    return static_cast<int>(std::floor(std::clamp(metres + 1, -9.0, 2e3) * scale_));
  }

  /// The floor at a place, and the height at which the next storey starts.
  [[nodiscard]] std::array<double, 2> heights_at(double x, double z) const {
    const auto along = [this](double at, int axis) {
      return static_cast<std::size_t>(std::clamp(at, 0.0, cells_[axis] - 1.0));
    };
    const std::size_t cell = along(z, 1) * cells_.x() + along(x, 0);
    if (above_ == nullptr) return {storey_.floors[cell], 1e9};
    return {storey_.floors[cell],
            std::max<double>(storey_.floors[cell] + 0.5,
                             std::min<double>(above_->elevation, above_->floors[cell]) - 0.01)};
  }

  /// Calls `visit` with each pixel of each triangle below the next storey, and the triangle's height there.
  template <class Visit>
  void scan(const WeldedMesh& mesh, const Visit& visit) {
    for (std::size_t triangle = 0; triangle < mesh.indices.size() / 3; ++triangle) {
      const nav::Facet facet(nav::corners_of(mesh, triangle), 1);
      const double up = facet.normal.y();
      for (int y = std::max(0, pixel_of(facet.low.z()));
           up != 0 && y <= std::min(size_.y() - 1, pixel_of(facet.high.z())); ++y) {
        const auto [from, to] = facet.range_of(0, 2, metres_of(y), metres_of(y));
        for (int x = std::max(0, pixel_of(from)); x <= std::min(size_.x() - 1, pixel_of(to)); ++x) {
          const std::optional<double> height = nav::height_at(facet.corners, metres_of(x), metres_of(y));
          const auto [floor, limit] = heights_at(metres_of(x), metres_of(y));
          if (height && *height < limit)
            visit(pixels_[static_cast<std::size_t>(y) * size_.x() + x], triangle,
                  static_cast<float>(*height - floor), up > 0);
        }
      }
    }
  }

  void find_surfaces(std::span<const Ink> islands) {
    constexpr float kKnee = 0.5F;
    scan(level_.collision, [](Pixel& pixel, std::size_t /*triangle*/, float height, bool looks_up) {
      if (looks_up) pixel.ground = std::max(pixel.ground, height);
      if (!looks_up && height < kKnee) pixel.roof = std::max(pixel.roof, height);
    });
    for (const Part& part : level_.parts) {
      if (!part.collider) continue;
      scan(transformed(*part.collider, part),
           [](Pixel& pixel, std::size_t /*triangle*/, float height, bool /*looks_up*/) {
             pixel.has_part = pixel.has_part || height >= 0;
           });
    }
    scan(level_.navigation, [&](Pixel& pixel, std::size_t triangle, float height, bool /*looks_up*/) {
      // A slope down to a sunken floor of the next storey starts in this one's rock.
      if (height < pixel.walkable || height > pixel.ground + kKnee || (height < -1 && !is_lowest_)) return;
      pixel.walkable = height;
      pixel.island = islands[triangle];
    });
  }

  [[nodiscard]] const Pixel& at(int x, int y) const {
    return pixels_[static_cast<std::size_t>(std::max(y, 0)) * size_.x() + std::max(x, 0)];
  }

  /// Above the storey's elevation, or `kNothing` in rock.
  [[nodiscard]] double height_at(int x, int y) const {
    if (at(x, y).ground <= at(x, y).roof) return kNothing;
    return at(x, y).ground + heights_at(metres_of(x), metres_of(y))[0] - storey_.elevation;
  }

  [[nodiscard]] Ink ink_at(int x, int y) const {
    const Pixel& pixel = at(x, y);
    Ink ink{52, 55, 63};
    const double height = height_at(x, y);
    if (height != kNothing)
      ink = blend({226, 220, 204}, height < 0 ? Ink{104, 126, 156} : Ink{150, 132, 106},
                  height < 0 ? -height / 2 : height / 4);
    if (pixel.walkable != kNothing) ink = blend(ink, pixel.island, 0.5);
    if (pixel.has_part) ink = {120, 60, 20};
    const auto line_of = [this](int place) { return std::floor(metres_of(place) / storey_.cell); };
    if (scale_ * storey_.cell >= 8 && (line_of(x) != line_of(x - 1) || line_of(y) != line_of(y - 1)))
      ink = blend(ink, {110, 112, 120}, 0.25);
    const double step =
        std::max(std::abs(height - height_at(x - 1, y)), std::abs(height - height_at(x, y - 1)));
    return step > 0.05 + 1 / scale_ ? blend(ink, {16, 16, 20}, step > 0.45 ? 0.85 : 0.4) : ink;
  }

  void number_cells() {
    int every = 1;
    for (int i = 0; every * storey_.cell * scale_ < 20; ++i) every = every * (i % 3 == 1 ? 5 : 4) / 2;
    for (int axis = 0; axis < 2; ++axis) {
      for (int cell = 0; cell * storey_.cell < cells_[axis]; cell += every) {
        const std::string text = std::to_string(cell);
        const int middle = kPlanMargin + pixel_of((cell + 0.5) * storey_.cell);
        draw_text(image_,
                  axis == 0 ? middle - width_of_text(text) / 2 : kPlanMargin - 3 - width_of_text(text),
                  axis == 0 ? kPlanMargin - 3 - kTextHeight : middle - kTextHeight / 2, 1, text, kSheetText);
      }
    }
  }

  void draw_marker(const Marker& marker) {
    const Ink ink = &marker == level_.markers.data() ? Ink{190, 30, 30} : Ink{20, 50, 170};
    const int half = scale_ < 8 ? 2 : 3;
    const auto [east, height, south] = marker.position;
    const auto [floor, limit] = heights_at(east, south);
    if (height >= limit || (height < floor - 1 && !is_lowest_)) return;
    const int x = kPlanMargin + pixel_of(east);
    const int y = kPlanMargin + pixel_of(south);
    fill(image_, {x - half - 1, y - half - 1, 2 * half + 3, 2 * half + 3}, {255, 255, 255});
    fill(image_, {x - half, y - half, 2 * half + 1, 2 * half + 1}, ink);
    if (scale_ < 8) return;
    for (int step = 0; marker.facing && step < 12; ++step) {
      const double angle = *marker.facing * std::numbers::pi / 180;
      fill(image_,
           {x - 1 + static_cast<int>(std::lround(step * std::sin(angle))),
            y - 1 + static_cast<int>(std::lround(step * std::cos(angle))), 3, 3},
           ink);
    }
    const int width = width_of_text(marker.name);
    const int left = std::max(0, std::min(x - width / 2, image_.width() - width));
    fill(image_, {left - 1, y - 17, width + 2, kTextHeight + 2}, ink);
    draw_text(image_, left, y - 16, 1, marker.name, {255, 255, 255});
  }

  const Model& level_;
  const Storey& storey_;
  const Storey* above_;
  bool is_lowest_;
  double scale_;
  Eigen::Vector2i cells_;
  Eigen::Vector2i size_;
  std::vector<Pixel> pixels_;
  Image image_;
};

}  // namespace

Image floor_plan(const Model& level, const Reachability& reachability, PictureSize size) {
  const double scale =
      std::min(std::max(size.width - kPlanMargin, 8) / (2.0 + static_cast<double>(level.blocking[0].size())),
               std::max(size.height - kPlanMargin, 8) / (2.0 + static_cast<double>(level.blocking.size())));
  const std::size_t count = level.storeys.size();
  const auto columns =
      static_cast<int>(count <= 3 ? count : static_cast<std::size_t>(std::ceil(std::sqrt(count))));
  if (!fits_on_sheet(count, columns, size))
    throw Error("the plan would be more than 16,384 pixels a side; choose a smaller size");
  const std::vector<Ink> islands = island_inks(level, reachability);
  std::vector<LabelledPicture> plans(count);
  parallel_for(count, [&](std::size_t i) {
    const Storey& storey = level.storeys[i];
    plans[i] = {fmt::format("{} at {} m", storey.name.empty() ? "Ground" : storey.name, storey.elevation),
                StoreyPlan(level, i, scale >= 4 ? std::floor(scale) : scale).draw(islands)};
  });
  return contact_sheet(plans, columns);
}

}  // namespace tilewright
