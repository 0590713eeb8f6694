#include "runtime/bake.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/plan/join.hpp"
#include "grammar/diagnostic.hpp"
#include "runtime/externals.hpp"
#include "runtime/parallel.hpp"

namespace tilewright {
namespace {

const Plan& plan_of(const Compilation& compilation, const Bindings& bindings) {
  if (const std::vector<External> unbound = owed(compilation, bindings); !unbound.empty()) {
    throw Error(fmt::format("node '{}': '{}' is not bound.", unbound[0].node, unbound[0].reference));
  }
  if (!compilation.plan) throw Error("the asset did not compile:\n" + compilation.diagnostics.format());
  return *compilation.plan;
}

void drop_dark_emission(Bake& bake) {
  const Image* emissive = bake.find(Usage::Emissive);
  if (emissive != nullptr && is_dark(*emissive)) bake.images.erase(Usage::Emissive);
}

Bake bake_of(const Compilation& compilation, std::span<const std::shared_ptr<const Image>> outputs) {
  Bake result = sheet_layout(compilation.info);
  for (std::size_t i = 0; i < compilation.outputs.size(); ++i)
    result.images[compilation.outputs[i].usage] = outputs[i];
  for (std::size_t i = compilation.outputs.size(); const NodeImage& each : compilation.node_images)
    result.node_images[each.node + "." + each.port] = outputs[i++];
  drop_dark_emission(result);
  return result;
}

Bake evaluate_once(const Compilation& compilation, int frame, const Bindings& bindings) {
  return bake_of(compilation, Evaluator(*compilation.plan).run(bindings, frame).outputs);
}

}  // namespace

const Image* Bake::find(Usage usage) const {
  const auto found = images.find(usage);
  return found == images.end() ? nullptr : found->second.get();
}

Rect Bake::frame_area(int frame) const {
  return {frame % columns * info.width, frame / columns * info.height, info.width, info.height};
}

/// Unless the format fixes it, a sheet is as square as can be, since graphics cards limit the longer side.
Bake sheet_layout(const TextureInfo& info) {
  const int square = std::clamp(
      static_cast<int>(std::ceil(std::sqrt(1.0 * info.frames * info.height / info.width))), 1, info.frames);
  const int columns = info.sheet_columns > 0 ? info.sheet_columns : square;
  return {.info = info, .columns = columns, .rows = (info.frames + columns - 1) / columns};
}

bool is_dark(const Image& emissive) {
  const std::span<const std::uint8_t> bytes = emissive.bytes();
  const bool has_alpha = channels_of(emissive.format()) == 4;
  for (std::size_t i = 0; i < bytes.size(); ++i) {
    const bool is_alpha = has_alpha && i % 4 == 3;
    if (bytes[i] != 0 && !is_alpha) return false;
  }
  return true;
}

bool is_srgb(Usage usage) {
  return usage == Usage::BaseColor || usage == Usage::Emissive || usage == Usage::Picture;
}

std::string_view suffix_of(Usage usage) {
  switch (usage) {
    case Usage::Normal:
    case Usage::NormalGreenDown: return "_n";
    case Usage::Orm: return "_orm";
    case Usage::Emissive: return "_e";
    case Usage::Height: return "_h";

    case Usage::Mask: return "_mask";
    case Usage::Roughness: return "_roughness";
    case Usage::Metalness: return "_metallic";
    case Usage::Opacity: return "_opacity";
    default: return "";
  }
}

Bake bake_frame(const Compilation& compilation, int frame, const Bindings& bindings) {
  if (frame < 0 || frame >= compilation.info.frames) throw Error(fmt::format("there is no frame {}", frame));
  const Plan& plan = plan_of(compilation, bindings);
  Bake result = evaluate_once(compilation, plan.frames == 1 ? 0 : frame, bindings);
  if (plan.frames != result.info.frames) {
    for (auto& [usage, image] : result.images)
      image = std::make_shared<const Image>(image->crop(result.frame_area(frame)));
  }
  result.columns = result.rows = result.info.frames = 1;
  return result;
}

Bake bake(const Compilation& compilation, const Bindings& bindings) {
  if (plan_of(compilation, bindings).frames == 1) return evaluate_once(compilation, 0, bindings);
  Bake result = bake_rows(compilation, 0, sheet_layout(compilation.info).rows, bindings);
  drop_dark_emission(result);
  return result;
}

std::vector<Bake> bake_together(std::span<const Compilation* const> family) {
  std::vector<const Plan*> plans;
  plans.reserve(family.size());
  for (const Compilation* member : family) plans.push_back(&plan_of(*member, {}));
  const Plan plan = joined(plans);
  const Evaluation evaluation = Evaluator(plan).run();
  std::vector<Bake> bakes;
  bakes.reserve(family.size());
  std::span outputs(evaluation.outputs);
  for (const Compilation* member : family) {
    bakes.push_back(bake_of(*member, outputs));
    outputs = outputs.subspan(member->plan->outputs.size());
  }
  return bakes;
}

Bake bake_rows(const Compilation& compilation, int first, int count, const Bindings& bindings) {
  const Plan& plan = plan_of(compilation, bindings);
  Bake result = sheet_layout(compilation.info);
  result.rows = count;
  const TextureInfo& info = result.info;
  const int first_frame = first * result.columns;
  std::vector<std::shared_ptr<Image>> sheets;
  for (const Output& output : compilation.outputs) {
    sheets.push_back(std::make_shared<Image>(Image::zeroed(
        plan.images[output.image].format, result.columns * info.width, result.rows * info.height)));
    result.images[output.usage] = sheets.back();
  }
  const Evaluator evaluator(plan);
  parallel_for(std::min(count * result.columns, info.frames - first_frame), [&](std::size_t frame) {
    const Evaluation evaluation = evaluator.run(bindings, first_frame + static_cast<int>(frame));
    const Rect area = result.frame_area(static_cast<int>(frame));
    for (std::size_t i = 0; i < sheets.size(); ++i) sheets[i]->paste(*evaluation.outputs[i], area.x, area.y);
  });
  return result;
}

}  // namespace tilewright
