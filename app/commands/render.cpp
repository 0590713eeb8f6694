#include <fmt/format.h>

#include "app/commands/commands.hpp"
#include "app/staging.hpp"
#include "runtime/bake.hpp"
#include "runtime/codec/png.hpp"
#include "runtime/parallel.hpp"

namespace tilewright::app {
namespace {

namespace fs = std::filesystem;

fs::path tagged(const fs::path& path, const std::string& tag) {
  return path.parent_path() / (path.stem().string() + tag + path.extension().string());
}

}  // namespace

void render(Session& session) {
  const Arguments& arguments = session.arguments();
  Options options = session.options();
  options.usages = {Usage::Picture};
  if (!arguments.height_output.empty()) options.usages.push_back(Usage::HeightPicture);
  const std::vector<Input> inputs = session.inputs_of_file();
  std::vector<Compilation> compiled;
  for (const Input& input : inputs) {
    const Compilation& compilation = compiled.emplace_back(Compiler(input.workspace->project).compile(input.asset, options));
    input.workspace->report.add(compilation);
    if (compilation.plan && compilation.outputs.size() < options.usages.size()) {
      session.report(Code::Missing, input.asset.document->source.name(),
                     compilation.image_for(Usage::Picture) ? "there is no height for --height-output" : "there is no base colour to render; name what to show with --field");
    }
  }
  if (session.failed()) return;

  const fs::path picture = arguments.output.empty() ? fs::path(arguments.inputs[0]).replace_extension(".png") : fs::path(arguments.output);
  Staging staging(session.files_read());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const int frames = compiled[i].info.frames;
    parallel_for(frames, [&](std::size_t frame) {
      const std::string tag = (inputs.size() > 1 ? "-" + inputs[i].asset.root->name : "") + (frames > 1 ? fmt::format("-{:03}", frame) : "");
      for (const auto& [usage, image] : bake_frame(compiled[i], static_cast<int>(frame)).images) {
        staging.write(tagged(usage == Usage::Picture ? picture : fs::path(arguments.height_output), tag),
                      encode_png(*image, is_srgb(usage) ? Encoding::Srgb : Encoding::Linear));
      }
    });
  }
  staging.commit();
}

}  // namespace tilewright::app
