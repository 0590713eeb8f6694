#include "compiler/job.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "grammar/path.hpp"
#include "grammar/text.hpp"

namespace tilewright {

ir::Canvas Job::canvas(double width, double height, ir::Wrap wrap, Span where, int pixelate) {
  if (scale == 0) scale = options.scale_for(width, height);
  const double across = std::max(1.0, std::floor(width * scale));
  const double down = std::max(1.0, std::floor(height * scale));
  TextureInfo& info = result.info;
  if (std::max(across, down) > kMaxSide) {
    diagnostics().report(
        Code::Limit, where,
        fmt::format("the image would be {} x {} pixels; the limit is {} a side", across, down, kMaxSide));
  } else if (across * down * info.frames > static_cast<double>(kMaxPixels)) {
    diagnostics().report(Code::Limit, where,
                         fmt::format("{} frames of {} x {} pixels are past the limit of 2^30 in all",
                                     info.frames, across, down));
  }
  info.width = static_cast<int>(std::min<double>(across, kMaxSide));
  info.height = static_cast<int>(std::min<double>(down, kMaxSide));
  info.wrap = wrap;
  info.tiling = wrap == ir::Wrap::Repeat;
  info.mipmaps = info.frames == 1;
  const int block =
      pixelate == 1 ? 1 : static_cast<int>(std::clamp(std::round(pixelate * scale), 1.0, 4.0 * kMaxSide));
  return {builder, info.width, info.height, wrap, scale, block};
}

std::variant<ImageInfo, std::string> Job::probe(const std::string& folder, const std::string& path) {
  result.dependencies.insert(join_path(folder, path));
  if (!options.image_info) return "the host gave no way to read images";
  return options.image_info(folder, path);
}

std::string Job::image_problem(const std::string& folder, const std::string& path) {
  if (!scheme_of(path).empty()) return "";
  const std::variant<ImageInfo, std::string> found = probe(folder, path);
  return options.image_info && found.index() == 1 ? std::get<std::string>(found) : "";
}

void Job::offer_preview(const std::string& node, const std::string& port, const Colour& colour,
                        bool is_colour) {
  if (options.preview_every_node || !options.field.empty())
    previews.push_back({node, port, is_colour ? colour : Colour::grey(colour.r)});
}

std::optional<Colour> Job::shown_preview(const std::string& file) {
  std::vector<std::string_view> nodes;
  for (const Preview& preview : previews) {
    if (same_word(preview.node, options.field) || same_word(preview.node + "." + preview.port, options.field))
      return preview.colour;
    nodes.emplace_back(preview.node);
  }
  diagnostics().report_file(
      Code::Unresolved, file,
      fmt::format("there is no node or port '{}'{}", options.field, did_you_mean(options.field, nodes)));
  return std::nullopt;
}

ir::Value Job::external(External wanted) {
  std::vector<External>& all = result.externals;
  const auto key = [](const External& e) { return std::tie(e.reference, e.folder, e.eight_bits); };
  const int image = wanted.image = static_cast<int>(std::ranges::find(all, key(wanted), key) - all.begin());
  if (image == std::ssize(all)) all.push_back(std::move(wanted));
  return builder.external(image);
}

}  // namespace tilewright
