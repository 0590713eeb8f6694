#include "app/commands/commands.hpp"
#include "app/progress_bar.hpp"
#include "app/reach.hpp"
#include "pipeline/tasks/task_graph.hpp"
#include "runtime/codec/png.hpp"

namespace tilewright::app {
namespace {

PreviewOptions preview_options(const Arguments& arguments, bool is_sheet, bool is_level) {
  std::array size{800, 800};
  if (is_level) size = {1280, 720};
  if (is_level && arguments.preview.is_plan) size = {960, 960};
  if (is_sheet) size = {320, 320};
  size = arguments.size.value_or(size);
  PreviewOptions options = arguments.preview;
  options.size.width = size[0];
  options.size.height = size[1];
  options.piece.host = arguments.build.host;
  options.piece.height = arguments.build.wall_height;
  options.agent = arguments.build.agent;
  options.nearest = arguments.build.nearest;
  return options;
}

}  // namespace

void preview(Session& session) {
  const Arguments& arguments = session.arguments();
  require_extension(arguments.output, {".png"});
  const CompileSettings settings =
      preview_settings(session.build_options().texture_options(), preview_options(arguments, false, false));
  const std::vector<Input> inputs = for_each_seed(session.inputs(), arguments.build.seeds);
  // Compiling many levels takes a while, so a sheet that is too large is refused first.
  if (inputs.size() > 1)
    sheet_columns(inputs.size(), arguments.columns, preview_options(arguments, true, false));
  const CompiledAssets compiled = compile_assets(inputs, settings);
  session.add(compiled);
  session.require_some(inputs);
  if (session.failed()) return;
  report_idle_options(session, {arguments, compiled});

  const bool is_sheet = wants_contact_sheet(arguments, compiled);
  const Asset& first = inputs.at(0).asset;
  const PreviewOptions options = preview_options(arguments, is_sheet, first.kind() == AssetKind::Map);
  const ProgressBar bar;
  Image picture;
  if (is_sheet) {
    picture = contact_sheet_of(compiled, inputs.size(), arguments.columns, options);
  } else {
    TaskGraph tasks;
    tasks.add(first.alias, 1, [&] { picture = preview_of(compiled, 0, options); });
    tasks.run();
  }
  Staging staging(session.staging_options());
  staging.write(arguments.output, encode_png(picture, Encoding::Srgb), Name::Given);
  staging.commit();
}

}  // namespace tilewright::app
