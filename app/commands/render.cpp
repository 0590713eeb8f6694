#include <fmt/format.h>

#include "app/commands/commands.hpp"
#include "app/output/staging.hpp"
#include "app/progress_bar.hpp"
#include "app/reach.hpp"
#include "app/work_list.hpp"
#include "compiler/stack/stack.hpp"
#include "grammar/text.hpp"
#include "runtime/codec/dds.hpp"
#include "runtime/codec/vda.hpp"
#include "runtime/maps/filter.hpp"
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
  const Name name = tag.empty() ? Name::Given : Name::Chosen;
  staging.write(tagged(path, tag),
                format == "dds" ? encode_dds(mip_levels(baked, Usage::Picture), Encoding::Srgb)
                : format == "vda"
                    ? encode_vda(input.asset, picture, input.workspace->baker.project().reader())
                    : encode_png(picture, Encoding::Srgb),
                arguments.output.empty() ? Name::Chosen : name);
  if (const Image* height = baked.find(Usage::HeightPicture))
    staging.write(tagged(arguments.height_output, tag), encode_png(*height, Encoding::Linear), name);
}

void write_frames(const Arguments& arguments, const Work& work, const std::string& tag, Staging& staging) {
  Baker& baker = work.input.workspace->baker;
  const Compilation& compiled = work.compilation;
  if (arguments.tick && format_of(arguments) != "vda") {
    write_pictures(arguments, work.input,
                   baker.bake_frame(compiled, frame_at(work.asset(), compiled.info, *arguments.tick)), tag,
                   staging);
  } else if (work.asset().stack || compiled.info.frames == 1) {
    write_pictures(arguments, work.input, baker.bake(compiled), tag, staging);
  } else {
    parallel_for(compiled.info.frames, [&](std::size_t frame) {
      write_pictures(arguments, work.input, baker.bake_frame(compiled, static_cast<int>(frame)),
                     fmt::format("{}-{:03}", tag, frame), staging);
    });
  }
}

}  // namespace

void render(Session& session) {
  const Arguments& arguments = session.arguments();
  const std::string format = format_of(arguments);
  require_extension(arguments.output, {"." + format});
  require_extension(arguments.height_output, {".png"});
  Options options = session.options();
  options.usages = {Usage::Picture};
  if (!arguments.height_output.empty()) options.usages.push_back(Usage::HeightPicture);
  const std::vector<Input> inputs = session.inputs_of_file();
  std::deque<Work> list;
  for (const Input& input : inputs) {
    if (format == "vda" && !has_vda(input.asset))
      throw UsageError("only a .vtex or a .vmap can be written as a .vda");
    list.push_back({input, input.workspace->baker.compile(input.asset, options), nullptr, true});
    Compilation& compilation = list.back().compilation;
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

  report_idle_options(session, list, format);
  Staging staging(session.staging_options());
  ProgressBar bar(static_cast<double>(list.size()));
  for (const Work& work : list) {
    const std::string tag = list.size() > 1 ? "-" + work.asset().root->name : "";
    bar.run(work.asset().alias, 1, [&] { write_frames(arguments, work, tag, staging); });
  }
  staging.commit();
}

}  // namespace tilewright::app
