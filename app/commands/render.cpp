#include "app/commands/commands.hpp"
#include "app/progress_bar.hpp"
#include "app/reach.hpp"
#include "grammar/text.hpp"
#include "runtime/codec/vda.hpp"

namespace tilewright::app {
namespace {

PictureFormat format_named_by(const std::filesystem::path& output) {
  for (const PictureFormat format : {PictureFormat::Dds, PictureFormat::Vda}) {
    if (same_word(output.extension().string(), extension_of(format))) return format;
  }
  return PictureFormat::Png;
}

RenderOptions render_options(const Arguments& arguments) {
  RenderOptions options{.output = arguments.output,
                        .format = arguments.picture_format.value_or(format_named_by(arguments.output)),
                        .map = arguments.map,
                        .height_output = arguments.height_output,
                        .tick = arguments.tick};
  require_extension(options.output, {extension_of(options.format)});
  if (options.map != Usage::Picture && options.format != PictureFormat::Png)
    throw UsageError("--map writes only a PNG");
  require_extension(options.height_output, {".png"});
  if (options.output.empty()) {
    options.output =
        std::filesystem::path(arguments.sources.inputs[0]).replace_extension(extension_of(options.format));
    options.output_name = Name::Chosen;
  }
  return options;
}

}  // namespace

void render(Session& session) {
  Arguments arguments = session.arguments();
  const RenderOptions options = render_options(arguments);
  arguments.picture_format = options.format;
  Options textures = session.build_options().texture_options();
  textures.field = arguments.field;
  const std::vector<Input> inputs = session.inputs_of_file(arguments.material);
  for (const Input& input : inputs) {
    if (options.format == PictureFormat::Vda && !has_vda(input.asset))
      throw UsageError("only a .vtex or a .vmap can be written as a .vda");
  }
  const CompiledAssets compiled = compile_pictures(inputs, textures, options);
  session.add(compiled);
  if (session.failed()) return;
  report_idle_options(session, {arguments, compiled});
  const ProgressBar bar;
  Staging staging(session.staging_options());
  write_pictures(compiled, options, staging);
  staging.commit();
}

}  // namespace tilewright::app
