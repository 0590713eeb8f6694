#include <fmt/format.h>

#include <charconv>

#include "app/commands/commands.hpp"
#include "app/console.hpp"
#include "app/output/staging.hpp"
#include "app/progress_bar.hpp"
#include "app/reach.hpp"
#include "app/work_list.hpp"
#include "geometry/preview/asset_preview.hpp"
#include "grammar/text.hpp"
#include "runtime/codec/png.hpp"

namespace tilewright::app {
namespace {

PictureSize size_of(const Arguments& arguments, bool sheet, bool level) {
  constexpr int kLongestSide = 4096;
  if (arguments.size.empty())
    return {sheet ? 320 : level ? 1280 : 800, sheet ? 320 : level ? 720 : 800, arguments.samples};
  const std::string text = lower_case(arguments.size);
  const std::vector<std::string_view> parts = split(text, 'x');
  const auto side = [&](std::string_view digits) {
    int value = 0;
    const bool whole = std::from_chars(digits.data(), digits.data() + digits.size(), value).ptr ==
                       digits.data() + digits.size();
    if (parts.size() > 2 || !whole || value < 16 || value > kLongestSide)
      throw UsageError("--size wants WxH, each from 16 to 4096, such as 1280x720");
    return value;
  };
  return {side(parts.front()), side(parts.back()), arguments.samples};
}

}  // namespace

void preview(Session& session) {
  const Arguments& arguments = session.arguments();
  require_extension(arguments.output, {".png"});
  const Options options = session.options();
  const std::vector<Input> inputs = session.inputs();
  std::deque<Work> list = plan_work(session, inputs, options);
  if (session.failed()) return;

  const bool sheet = inputs.size() > 1 || std::filesystem::is_directory(arguments.inputs[0]);
  // Any asset is shown on a piece, not only a Tile.
  for (Work& work : list) {
    if (work.is_input && !work.blueprint)
      work.blueprint =
          std::make_unique<Blueprint>(work.input.workspace->baker.project(), work.asset(), work.compilation);
  }
  report_idle_options(session, list, sheet ? "sheet" : "picture");
  PreviewOptions settings{.size = size_of(arguments, sheet, inputs[0].asset.kind == AssetKind::Map),
                          .piece = mesh_options(arguments).piece,
                          .marker = arguments.marker,
                          .heading = arguments.heading,
                          .from_above = arguments.top,
                          .nearest = arguments.filter == "nearest"};
  settings.piece.cells = arguments.cells;
  const auto count = static_cast<double>(inputs.size());
  const auto columns =
      static_cast<int>(arguments.columns > 0 ? arguments.columns : std::ceil(std::sqrt(count)));
  if (std::max<double>(1.0 * columns * settings.size.width,
                       std::ceil(count / columns) * settings.size.height) > kMaxSide) {
    throw Error("the contact sheet would be more than 16,384 pixels a side; give a smaller --size");
  }

  std::vector<LabelledPicture> pictures;
  ProgressBar bar(count);
  for (const Input& input : inputs) {
    std::optional<Image> picture;
    bar.run(input.asset.alias, 1, [&] {
      picture =
          preview_asset(input.workspace->baker, input.asset, options, settings, input.workspace->report);
    });
    if (!picture) return;
    pictures.push_back({input.asset.alias, std::move(*picture)});
  }
  Staging staging(session.staging_options());
  staging.write(
      arguments.output,
      encode_png(sheet ? contact_sheet(pictures, columns) : std::move(pictures[0].picture), Encoding::Srgb),
      Name::Given);
  staging.commit();
}

}  // namespace tilewright::app
