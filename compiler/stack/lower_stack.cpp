#include <filesystem>

#include "compiler/ir/attributes.hpp"
#include "compiler/stack/paint.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

Colour paint_all(Colour colour, std::span<const Layer> layers, const PaintTarget& target,
                 std::optional<int> omitted = std::nullopt) {
  for (int index = 0; const Layer& layer : layers) {
    if (omitted != index++) colour = composite(colour, layer, target);
  }
  return colour;
}

/// A balanced tree of lazy selects, so that each frame runs its own layers only.
Colour paint_frames(const Colour& base, const Stack& stack, const PaintTarget& target, int first, int count) {
  if (count == 1) return paint_all(base, stack.frames[first], target);
  const int half = count / 2;
  const ir::Value early =
      target.job.builder.make(ir::Op::Frame, {}, ir::Extent{stack.frame_count()}) < first + half;
  const Colour a = paint_frames(base, stack, target, first, half);
  const Colour b = paint_frames(base, stack, target, first + half, count - half);
  return {select(early, a.r, b.r), select(early, a.g, b.g), select(early, a.b, b.b), select(early, a.a, b.a),
          true};
}

/// Frames are scaled one by one, so that a grid still divides the picture.
std::array<int, 2> baked_size(const Stack& stack, double scale) {
  const std::array frame = stack.frame_size();
  const auto side = [&](std::size_t axis) {
    return std::max(1, static_cast<int>(frame.at(axis) * scale)) * (stack.size.at(axis) / frame.at(axis));
  };
  return {side(0), side(1)};
}

ir::Wrap wrap_of(const Stack& stack) { return stack.repeats() ? ir::Wrap::Repeat : ir::Wrap::Clamp; }

}  // namespace

Lowered lower_stack(const Asset& asset, Job& job) {
  const Stack& stack = *asset.stack();
  TextureInfo& info = job.result.info;
  info.frames = std::max(1, static_cast<int>(stack.frames.size()));
  job.scale = job.options.scale_for(stack.frame_size()[0], stack.frame_size()[1]);
  const std::array baked = baked_size(stack, job.scale);
  const Span where = Entry(*asset.document->json, job.diagnostics())["size"].span();
  const ir::Canvas canvas =
      job.canvas((baked[0] + 0.5) / job.scale, (baked[1] + 0.5) / job.scale, wrap_of(stack), where);
  const PaintTarget target{job,        canvas, stack.size, baked, stack.tiling, asset.document->assets_folder,
                           asset.alias};
  Colour colour = paint_all(unpainted(job.builder), stack.layers, target, job.options.omit_layer);
  if (!stack.frames.empty()) colour = paint_frames(colour, stack, target, 0, info.frames);

  const int frames = info.frames;
  info.name = std::filesystem::path(asset.alias).filename().string();
  info.frames = stack.frame_count();
  info.sheet_columns = std::max(1, stack.grid[0]);
  if (stack.frames.empty()) info.width /= info.sheet_columns, info.height /= info.frames / info.sheet_columns;
  info.tiling = stack.tiling;
  info.mipmaps = stack.mipmaps;
  info.veduta_mips = true;
  if (const auto clip = stack.clips.find(stack.play); clip != stack.clips.end()) {
    info.fps = clip->second.fps;
    info.looping = clip->second.loop;
  }
  for (const Layer& layer : stack.layers)
    info.layers.emplace_back(split(Layer::kTypes, ' ').at(static_cast<std::size_t>(layer.type)));
  if (!job.options.field.empty())
    job.diagnostics().report_file(Code::Unresolved, asset.document->source.name(),
                                  "a layer stack has no named fields");
  return {canvas, {.colour = cleared(colour)}, stack.size, 0, frames};
}

ir::Value lower_stack_frame(const Asset& asset, int frame, Job& job) {
  const Stack& stack = *asset.stack();
  const std::array baked =
      baked_size(stack, std::min(job.scale, 1.0 * kMaxSide / std::max(stack.size[0], stack.size[1]) / 2));
  const ir::Canvas sheet(job.builder, baked[0], baked[1], wrap_of(stack));
  const PaintTarget target{job,        sheet, stack.size, baked, stack.tiling, asset.document->assets_folder,
                           asset.alias};
  Colour c = paint_all(unpainted(job.builder), stack.layers, target);
  if (!stack.frames.empty()) c = paint_all(c, stack.frames.at(frame), target);
  const ir::Value picture = sheet.store(ir::Format::Rgba8, {c.r, c.g, c.b, c.a});
  if (!stack.frames.empty() || stack.frame_count() == 1) return picture;

  const auto [columns, rows] = stack.grid;
  const ir::Canvas cell(job.builder, baked[0] / columns, baked[1] / rows, ir::Wrap::Clamp);
  const auto channel = [&](int index) {
    return cell.load(picture, frame % columns * cell.width(), frame / columns * cell.height(), index);
  };
  return cell.store(ir::Format::Rgba8, {channel(0), channel(1), channel(2), channel(3)});
}

}  // namespace tilewright
