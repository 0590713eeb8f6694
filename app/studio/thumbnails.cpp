#include "app/studio/thumbnails.hpp"

#include <algorithm>
#include <condition_variable>
#include <thread>

#include "app/studio/subject.hpp"
#include "compiler/world/tile_spec.hpp"
#include "pipeline/pictures/preview.hpp"
#include "runtime/codec/png.hpp"
#include "runtime/parallel.hpp"

namespace tilewright::app::studio {
namespace {

constexpr int kSide = 96;

/// What has a shape is lit, and the rest is flat.
std::string draw(Subject& subject) {
  Draft& draft = subject.draft();
  if (!subject.asset() || draft.report().diagnostics.has_errors()) return "";
  const Asset& asset = *subject.asset();
  Options options = subject.options();
  if (asset.kind() == AssetKind::Map || tile_spec(asset).has_geometry) {
    options.bake_level_offset = 2;
    const std::optional<Image> picture =
        preview_asset({&draft.baker(), asset}, options,
                      {.size = {kSide, kSide, 4}, .light = LightQuality::Off}, draft.report());
    return picture ? encode_png(*picture, Encoding::Srgb) : "";
  }
  // Only the base colour has the opacity in it, but an Sdf or a grey graph has no base colour.
  options.usages = {Usage::BaseColor, Usage::Picture};
  const CompiledAssets compiled = draft.compile(
      asset, {.purpose = Purpose::Textures, .options = options, .most_pixels = 4.0 * kSide * kSide});
  const Compilation& compilation = compiled.front().compilation;
  if (draft.report().diagnostics.has_errors() || compilation.outputs.empty()) return "";
  const auto images = draft.baker().bake_frame(compilation, 0).images;
  const Usage usage = images.contains(Usage::BaseColor) ? Usage::BaseColor : Usage::Picture;
  return encode_png(*images.at(usage), Encoding::Srgb);
}

}  // namespace

std::string Thumbnails::of(const std::filesystem::path& file) {
  constexpr std::chrono::seconds kPatience{4};
  const std::scoped_lock lock(mutex_);
  Subject subject(file, {}, surroundings_, Json::object());
  Draft& draft = subject.typed();
  Kept& kept = kept_[file];
  const auto holds = [&](const Observation& seen) { return seen.holds(draft.project().reader()); };
  if (!kept.read.empty() && std::ranges::all_of(kept.read, holds)) return kept.png;

  std::stop_source late;
  const std::jthread timer([&late, kPatience](const std::stop_token& done) {
    std::mutex mutex;
    std::unique_lock waiting(mutex);
    std::condition_variable_any().wait_for(waiting, done, kPatience, [] { return false; });
    late.request_stop();
  });
  try {
    const StopScope scope(late.get_token());
    kept.png = draw(subject);
  } catch (const Stopped&) {
    kept.png.clear();
  }
  kept.read = draft.trace().observations();
  return kept.png;
}

}  // namespace tilewright::app::studio
