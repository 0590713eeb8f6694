#include "pipeline/pictures/render.hpp"

#include <fmt/format.h>

#include <utility>

#include "compiler/formats/stack.hpp"
#include "pipeline/tasks/task_graph.hpp"
#include "runtime/codec/dds.hpp"
#include "runtime/codec/png.hpp"
#include "runtime/codec/vda.hpp"
#include "runtime/maps/filter.hpp"
#include "runtime/parallel.hpp"

namespace tilewright {
namespace {

std::filesystem::path tagged(const std::filesystem::path& path, const std::string& tag) {
  return path.parent_path() / (path.stem().string() + tag + path.extension().string());
}

Name origin_of_name(const std::string& tag, Name untagged) { return tag.empty() ? untagged : Name::Chosen; }

int frame_at(const CompiledAsset& compiled, std::uint64_t tick) {
  if (const Stack* stack = compiled.asset.stack()) return stack->frame_at(tick);
  const TextureInfo& info = compiled.compilation.info;
  return Clip::of_all(info.frames, info.fps, info.looping).frame_at(tick);
}

std::string encoded(const Input& input, const Bake& baked, const RenderOptions& render) {
  const Image& picture = *baked.images.at(render.map);
  const Encoding encoding = encoding_of(render.map);
  switch (render.format) {
    case PictureFormat::Dds: return encode_dds(mip_levels(baked, Usage::Picture), encoding);
    case PictureFormat::Vda: return encode_vda(input.asset, picture, input.baker->project().reader());
    case PictureFormat::Png: break;
  }
  return encode_png(picture, encoding);
}

void write_bake(const Input& input, const Bake& baked, const std::string& tag, const RenderOptions& render,
                Staging& staging) {
  staging.write(tagged(render.output, tag), encoded(input, baked, render),
                origin_of_name(tag, render.output_name));
  if (const Image* height = baked.find(Usage::HeightPicture))
    staging.write(tagged(render.height_output, tag), encode_png(*height, Encoding::Linear),
                  origin_of_name(tag, Name::Given));
}

/// Each band is compressed while it is in the cache, and written while the next is compressed.
void stream_png(const CompiledAsset& compiled, const std::string& tag, const RenderOptions& render,
                Staging& staging) {
  const Plan& plan = compiled.compilation.plan.value();
  const PlanImage& whole = plan.images[plan.outputs[0]];
  PngEncoder png(whole.format, whole.width, whole.height, encoding_of(render.map));
  Staging::File file(staging, tagged(render.output, tag), origin_of_name(tag, render.output_name));
  std::string unwritten;
  compiled.baker->stream(compiled.compilation, [&](const Image& band) {
    const std::string earlier = std::exchange(unwritten, {});
    parallel_for(2, [&](std::size_t job) {
      if (job == 0) unwritten = png.encode(band);
      if (job == 1) file.append(earlier);
    });
  });
  file.append(unwritten);
  file.finish();
}

void write_frames(const CompiledAsset& compiled, const std::string& tag, const RenderOptions& render,
                  Staging& staging) {
  const Compilation& compilation = compiled.compilation;
  if (render.format == PictureFormat::Png && compilation.plan && compilation.info.frames == 1 &&
      compilation.plan->outputs.size() == 1) {
    stream_png(compiled, tag, render, staging);
  } else if (render.tick && render.format != PictureFormat::Vda) {
    write_bake(compiled, compiled.baker->bake_frame(compilation, frame_at(compiled, *render.tick)), tag,
               render, staging);
  } else if (compiled.asset.stack() != nullptr || compilation.info.frames == 1) {
    write_bake(compiled, compiled.baker->bake(compilation), tag, render, staging);
  } else {
    parallel_for(compilation.info.frames, [&](std::size_t frame) {
      write_bake(compiled, compiled.baker->bake_frame(compilation, static_cast<int>(frame)),
                 fmt::format("{}-{:03}", tag, frame), render, staging);
    });
  }
}

}  // namespace

std::string_view extension_of(PictureFormat format) {
  return std::array{".png", ".dds", ".vda"}.at(static_cast<std::size_t>(format));
}

CompiledAssets compile_pictures(std::span<const Input> inputs, Options options, const RenderOptions& render) {
  options.usages = {render.map};
  if (!render.height_output.empty()) options.usages.push_back(Usage::HeightPicture);
  CompiledAssets compiled = compile_assets(inputs, {.purpose = Purpose::Textures, .options = options});
  for (CompiledAsset& each : compiled) {
    Compilation& compilation = each.compilation;
    if (!compilation.has_images() || compilation.outputs.size() == options.usages.size()) continue;
    compilation.diagnostics.report_file(Code::Missing, each.asset.document->source.name(),
                                        compilation.image_for(render.map) ? "there is no height to write"
                                        : render.map != Usage::Picture
                                            ? fmt::format("there is no {} map to render", name_of(render.map))
                                            : "there is no base colour to render; name a field to show");
  }
  return compiled;
}

void write_pictures(const CompiledAssets& compiled, const RenderOptions& render, Staging& staging) {
  TaskGraph tasks;
  for (const CompiledAsset& each : compiled) {
    const std::string& alias = each.asset.alias;
    // The alias of one of a file's several assets ends in its id.
    const std::string tag = compiled.size() > 1 ? "-" + alias.substr(alias.rfind('/') + 1) : "";
    tasks.add(alias, 1, [&, tag] { write_frames(each, tag, render, staging); });
  }
  tasks.run();
}

}  // namespace tilewright
