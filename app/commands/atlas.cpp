#include <fmt/format.h>

#include "app/commands/commands.hpp"
#include "app/console.hpp"
#include "app/progress_bar.hpp"
#include "app/reach.hpp"
#include "grammar/text.hpp"
#include "pipeline/atlas/gather_sprites.hpp"
#include "pipeline/atlas/repak_file.hpp"

namespace tilewright::app {
namespace {

/// A description that is written again stays what it is.
AtlasFormat atlas_format_of(const Arguments& arguments) {
  if (arguments.atlas_format == AtlasFormat::Tiled) {
    require_extension(arguments.output, {".tsj", ".json"});
  } else if (arguments.atlas_format) {
    require_extension(arguments.output, {".json"});
  }
  if (arguments.atlas_format) return *arguments.atlas_format;
  const std::string extension = lower_case(arguments.output.extension().string());
  if (extension == ".tsj") return AtlasFormat::Tiled;
  if (extension != ".json") throw UsageError("the output must end in .json or .tsj");
  return format_of_atlas(arguments.output).value_or(AtlasFormat::TexturePacker);
}

void unpack(Session& session) {
  const Arguments& arguments = session.arguments();
  const std::size_t count = unpack_repak_files(session, arguments.output, arguments.force);
  report_idle_options(session, {arguments, {}});
  if (!session.failed())
    print_out(fmt::format("unpacked {} pictures into {}\n", count, arguments.output.string()));
}

GatheredSprites gather(Session& session, const AtlasOptions& options) {
  const ProgressBar bar;
  return gather_sprites(session, session.build_options().texture_options(),
                        options.format == AtlasFormat::Tiled, pictures_of_atlas(options.output));
}

}  // namespace

void atlas(Session& session) {
  Arguments arguments = session.arguments();
  if (arguments.unpack) return unpack(session);
  AtlasOptions& options = arguments.atlas;
  options.output = arguments.output;
  options.format = atlas_format_of(arguments);
  options.force = arguments.force;
  const std::string name = options.output.string();
  if (printable(name) != name) throw UsageError("the output's name has a control character or is not UTF-8");

  const GatheredSprites sprites = gather(session, options);
  if (session.failed()) return;
  report_idle_options(session, {arguments, sprites.compiled});
  for (const std::string& note : sprites.notes) print_note("note: " + note);
  const AtlasLayout layout = write_atlas(sprites.atlas, options, session.files_read());
  print_out(fmt::format("packed {} pictures into {} x {}: {}\n", layout.areas.size(), layout.width,
                        layout.height, name));
}

}  // namespace tilewright::app
