#include "runtime/inspect/findings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

#include "compiler/colour/colour.hpp"
#include "runtime/inspect/measures.hpp"

namespace tilewright {
namespace {

using Json = nlohmann::ordered_json;

constexpr double kFaint = 4;  // a luminance deviation that the eye barely sees

double tidy(double fraction) { return std::round(fraction * 1e4) / 1e4; }

/// What leaving one layer out does.
struct Omission {
  int delta;
  std::array<double, 2> seam;
  double contrast_ratio;
};

class Inspector {
 public:
  explicit Inspector(const Subject& subject)
      : subject_(subject), image_(subject.image), light_(luminance_of(image_)) {}

  Inspection run() {
    measure();
    repaint();
    check_size();
    for (std::size_t axis = 0; axis < 2; ++axis) check_seam(axis);
    check_contrast();
    std::ranges::stable_sort(result_.findings, {},
                             [](const Finding& f) { return std::pair(!f.warning, f.code); });
    return std::move(result_);
  }

 private:
  [[nodiscard]] Seam seam(const Image& image, std::size_t axis) const {
    return seam_of(image, subject_.frame_width, subject_.frame_height, axis == 0);
  }
  [[nodiscard]] int levels() const {
    return subject_.mipmaps ? static_cast<int>(std::bit_width(0U + std::max(image_.width(), image_.height())))
                            : 1;
  }

  void measure() {
    std::array<double, 3> sum{};
    std::size_t translucent = 0;
    for (auto rest = image_.bytes(); !rest.empty(); rest = rest.subspan(4)) {
      for (std::size_t c = 0; c < 3; ++c) sum[c] += rest[c];
      alpha_ = {std::min<int>(alpha_[0], rest[3]), std::max<int>(alpha_[1], rest[3])};
      translucent += rest[3] < 255 ? 1 : 0;
    }
    const double full = 255.0 * image_.width() * image_.height();
    seams_ = {seam(image_, 0), seam(image_, 1)};
    ratio_ = subject_.mipmaps ? mip_contrast_ratio(image_) : std::nullopt;
    const double across = (subject_.frame_width - 1.0) * subject_.frame_height;
    const double down = (subject_.frame_height - 1.0) * subject_.frame_width;
    result_.metrics = {
        {"levels", levels()},
        {"mean_color", to_hex({to_byte(sum[0] / full), to_byte(sum[1] / full), to_byte(sum[2] / full), 255})},
        {"alpha_min", alpha_[0]},
        {"alpha_max", alpha_[1]},
        {"nonopaque_texels", translucent},
        {"luminance_mean", tidy(light_.mean)},
        {"luminance_std", tidy(light_.deviation)},
        {"luminance_range", light_.range},
        {"mip2_contrast_ratio", ratio_ ? Json(tidy(*ratio_)) : Json()},
        {"seam_delta_lr", tidy(seams_[0].edge)},
        {"seam_delta_tb", tidy(seams_[1].edge)},
        {"inside_delta_x", tidy(seams_[0].inside)},
        {"inside_delta_y", tidy(seams_[1].inside)},
        {"inside_delta",
         tidy((seams_[0].inside * across + seams_[1].inside * down) / std::max(1.0, across + down))}};
  }

  void repaint() {
    const auto layers = static_cast<int>(subject_.layers.size());
    if (1.0 * image_.width() * image_.height() * layers * layers > 0x1p27) {
      add({false,
           "TEX_LAYERS_NOT_CHECKED",
           layers,
           {{"reason", "too many pixels and layers to repaint"}},
           "inspect at a smaller scale to have layers blamed"});
      return;
    }
    for (int layer = 0; layer < layers; ++layer) {
      const Image other = subject_.without(layer);
      const double ratio = luminance_of(other).deviation < kFaint ? 1 : mip_contrast_ratio(other).value_or(1);
      const Omission& omission = omissions_.emplace_back(
          Omission{largest_delta(image_, other), {seam(other, 0).edge, seam(other, 1).edge}, ratio});
      if (omission.delta > 1) continue;
      add({true,
           "TEX_LAYER_NO_EFFECT",
           1,
           {{"layer", layer}, {"type", subject_.layers[layer]}, {"max_delta", omission.delta}},
           fmt::format("layer {} ({}) is hidden or too faint to see", layer, subject_.layers[layer])});
    }
  }

  /// Blames the layer whose omission gains most, if it gains `enough`.
  template <class Gain>
  const Omission* blame(Finding& finding, double enough, Gain gain) const {
    const auto best = std::ranges::max_element(omissions_, {}, gain);
    if (best == omissions_.end() || gain(*best) < enough) return nullptr;
    const auto layer = best - omissions_.begin();
    finding.where["layer"] = layer;
    finding.where["type"] = subject_.layers[layer];
    finding.hint += fmt::format("; layer {} ({}) causes it", layer, subject_.layers[layer]);
    return &*best;
  }

  void check_size() {
    const std::array sides = subject_.sheet_is_authored
                                 ? std::array{0U + image_.width(), 0U + image_.height()}
                                 : std::array{0U + subject_.frame_width, 0U + subject_.frame_height};
    const auto nearest = [](unsigned side) {
      return 2 * side >= 3 * std::bit_floor(side) ? std::bit_ceil(side) : std::bit_floor(side);
    };
    if (const auto count =
            std::ranges::count_if(sides, [](unsigned side) { return !std::has_single_bit(side); });
        count > 0) {
      add({subject_.tiling || levels() > 1,
           "TEX_NOT_POWER_OF_TWO",
           static_cast<int>(count),
           {{"size", sides}, {"suggested", {nearest(sides[0]), nearest(sides[1])}}},
           fmt::format("{} x {} would halve evenly into mips", nearest(sides[0]), nearest(sides[1]))});
    }
  }

  void check_seam(std::size_t axis) {
    const Seam& found = seams_.at(axis);
    if (!subject_.tiling || !found.visible()) return;
    const char* edge = axis == 0 ? "left-right" : "top-bottom";
    Finding finding{true,
                    "TEX_SEAM",
                    found.bad_pairs,
                    {{"edge", edge},
                     {"mean_delta", tidy(found.edge)},
                     {"inside_delta", tidy(found.inside)},
                     {"line_delta_max", tidy(found.worst_line)},
                     {"pairs", found.pairs},
                     {"worst_delta", found.worst_delta},
                     {axis == 0 ? "worst_row" : "worst_column", found.worst_at}},
                    fmt::format("the {} edges differ by {:.0f} where neighbours differ by {:.1f}", edge,
                                found.edge, found.inside)};
    if (const Omission* blamed =
            blame(finding, found.edge / 2, [&](const Omission& o) { return found.edge - o.seam.at(axis); })) {
      finding.where["mean_delta_without_layer"] = tidy(blamed->seam.at(axis));
    }
    add(std::move(finding));
  }

  void check_contrast() {
    if (light_.deviation < kFaint && alpha_[1] - alpha_[0] < 16) {
      add({true,
           "TEX_LOW_CONTRAST",
           1,
           {{"luminance_std", tidy(light_.deviation)},
            {"luminance_range", light_.range},
            {"luminance_mean", tidy(light_.mean)}},
           "the texture is nearly one flat colour"});
    }
    const double ratio = ratio_.value_or(1);
    if (std::min(image_.width(), image_.height()) < 16 || light_.deviation < kFaint || ratio >= 0.35) return;
    Finding finding{true,
                    "TEX_MIP_ILLEGIBLE",
                    1,
                    {{"level", 2},
                     {"contrast_level0", tidy(light_.deviation)},
                     {"contrast_level2", tidy(light_.deviation * ratio)},
                     {"ratio", tidy(ratio)}},
                    "the detail is so fine that it fades at a distance"};
    blame(finding, 0.2, [&](const Omission& o) { return o.contrast_ratio - ratio; });
    add(std::move(finding));
  }

  void add(Finding finding) { result_.findings.push_back(std::move(finding)); }

  const Subject& subject_;
  const Image& image_;
  Luminance light_;
  std::array<int, 2> alpha_{255, 0};
  std::array<Seam, 2> seams_;
  std::optional<double> ratio_;
  std::vector<Omission> omissions_;
  Inspection result_;
};

}  // namespace

Inspection inspect(const Subject& subject) { return Inspector(subject).run(); }

}  // namespace tilewright
