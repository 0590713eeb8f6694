#include <fmt/format.h>

#include "app/commands/commands.hpp"
#include "app/staging.hpp"
#include "app/work_list.hpp"
#include "compiler/stack/stack.hpp"
#include "grammar/text.hpp"
#include "runtime/codec/dds.hpp"
#include "runtime/codec/vda.hpp"
#include "runtime/image/mips.hpp"
#include "runtime/parallel.hpp"

namespace tilewright::app {
namespace {

namespace fs = std::filesystem;

fs::path tagged(const fs::path& path, const std::string& tag) {
  return path.parent_path() / (path.stem().string() + tag + path.extension().string());
}

std::string format_of(const Arguments& arguments) {
  const std::string extension = lower_case(fs::path(arguments.output).extension().string());
  return !arguments.format.empty()                    ? arguments.format
         : extension == ".dds" || extension == ".vda" ? extension.substr(1)
                                                      : "png";
}

int frame_at(const Asset& asset, const TextureInfo& info, std::uint64_t tick) {
  return asset.stack ? asset.stack->frame_at(tick)
                     : Clip::of_all(info.frames, info.fps, info.looping).frame_at(tick);
}

void write_pictures(const Arguments& arguments, const Input& input, const Bake& baked, const std::string& tag,
                    Staging& staging) {
  const std::string format = format_of(arguments);
  const fs::path path = arguments.output.empty() ? fs::path(arguments.inputs[0]).replace_extension(format)
                                                 : fs::path(arguments.output);
  const Image& picture = *baked.images.at(Usage::Picture);
  staging.write(tagged(path, tag),
                format == "dds" ? encode_dds(mip_chain(picture, baked.info.mipmaps), Encoding::Srgb)
                : format == "vda"
                    ? encode_vda(input.asset, picture, input.workspace->baker.project().reader())
                    : encode_png(picture, Encoding::Srgb));
  if (const Image* height = baked.find(Usage::HeightPicture))
    staging.write(tagged(arguments.height_output, tag), encode_png(*height, Encoding::Linear));
}

}  // namespace

void render(Session& session) {
  const Arguments& arguments = session.arguments();
  const bool cooked = format_of(arguments) == "vda";
  Options options = session.options();
  options.usages = {Usage::Picture};
  if (!arguments.height_output.empty()) options.usages.push_back(Usage::HeightPicture);
  const std::vector<Input> inputs = session.inputs_of_file();
  std::vector<Compilation> compiled;
  for (const Input& input : inputs) {
    if (cooked && !has_vda(input.asset)) throw UsageError("only a .vtex or a .vmap can be written as a .vda");
    Compilation& compilation = compiled.emplace_back(input.workspace->baker.compile(input.asset, options));
    require_files(compilation, input.asset);
    input.workspace->report.add(compilation);
    if (compilation.has_images() && compilation.outputs.size() < options.usages.size()) {
      session.report(Code::Missing, input.asset.document->source.name(),
                     compilation.image_for(Usage::Picture)
                         ? "there is no height for --height-output"
                         : "there is no base colour to render; name what to show with --field");
    }
  }
  if (session.failed()) return;

  Staging staging(session.files_read());
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const Input& input = inputs[i];
    Baker& baker = input.workspace->baker;
    const TextureInfo& info = compiled[i].info;
    const std::string tag = inputs.size() > 1 ? "-" + input.asset.root->name : "";
    if (arguments.tick && !cooked) {
      write_pictures(arguments, input,
                     baker.bake_frame(compiled[i], frame_at(input.asset, info, *arguments.tick)), tag,
                     staging);
    } else if (input.asset.stack || info.frames == 1) {
      write_pictures(arguments, input, baker.bake(compiled[i]), tag, staging);
    } else {
      parallel_for(info.frames, [&](std::size_t frame) {
        write_pictures(arguments, input, baker.bake_frame(compiled[i], static_cast<int>(frame)),
                       fmt::format("{}-{:03}", tag, frame), staging);
      });
    }
  }
  staging.commit();
}

}  // namespace tilewright::app
