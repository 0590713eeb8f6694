#include "app/gather_sprites.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/console.hpp"
#include "app/work_list.hpp"
#include "geometry/preview/asset_preview.hpp"
#include "grammar/text.hpp"
#include "runtime/codec/decode.hpp"
#include "runtime/parallel.hpp"

namespace tilewright::app {
namespace {

namespace fs = std::filesystem;

bool is_png_name(std::string_view name) { return lower_case(name).ends_with(".png"); }

/// Refuses pictures that cannot fit, before more of them are made.
class Budget {
 public:
  void spend(double pixels) {
    spent_ += pixels;
    if (spent_ > 1.0 * kMaxAtlasSide * kMaxAtlasSide)
      throw Error("the pictures have more pixels than an atlas of 16,384 a side");
  }

 private:
  double spent_ = 0;
};

Atlas bake_sprites(Session& session, bool for_tileset, Budget& budget) {
  Options options = session.options();
  options.usages = {Usage::BaseColor, Usage::Normal, Usage::Orm, Usage::Emissive, Usage::Mask};
  std::vector<std::pair<Input, Compilation>> jobs;
  Atlas fixtures;
  for (const Input& input : session.inputs()) {
    Workspace& workspace = *input.workspace;
    if (input.asset.kind == AssetKind::Map || (is_fixture(input.asset) && !for_tileset)) continue;
    if (is_fixture(input.asset)) {
      if (const auto picture =
              preview_asset(workspace.baker, input.asset, options, {.size = {128, 128, 4}}, workspace.report))
        fixtures.sprites.push_back({input.asset.alias,
                                    input.asset.alias,
                                    {{Usage::BaseColor, std::make_shared<const Image>(picture->to_rgba8())}},
                                    true});
      continue;
    }
    Compilation& compiled = jobs.emplace_back(input, workspace.baker.compile(input.asset, options)).second;
    require_files(compiled, input.asset);
    workspace.report.add(compiled);
    budget.spend(1.0 * compiled.info.width * compiled.info.height * compiled.info.frames);
    if (compiled.plan && !compiled.image_for(Usage::BaseColor) && !compiled.image_for(Usage::Mask))
      session.report(Code::Missing, input.asset.document->source.name(), "there is no base colour to pack");
  }
  if (session.failed()) return {};
  std::vector<Atlas> parts(jobs.size());
  Progress progress(jobs.size());
  parallel_for(jobs.size(), [&](std::size_t i) {
    const auto& [input, compiled] = jobs[i];
    parts[i] = sprites_of(input.asset, input.workspace->baker.bake(compiled), for_tileset);
    progress.step(input.asset.alias);
  });
  Atlas atlas;
  for (Atlas& part : parts) atlas.add(std::move(part));
  atlas.add(std::move(fixtures));
  return atlas;
}

/// `x_n.png`, `x_orm.png` and `x_e.png` are maps of `x.png` where that is there. Its `x_h.png` is left out.
std::pair<std::string, Usage> role_of(const std::string& name, const std::map<std::string, fs::path>& files) {
  for (const Usage usage : {Usage::Normal, Usage::Orm, Usage::Emissive, Usage::Height}) {
    const std::string_view suffix = suffix_of(usage, {});
    const std::string base = name.substr(0, name.size() - suffix.size());
    if (name.ends_with(suffix) && files.contains(base)) return {base, usage};
  }
  return {name, Usage::BaseColor};
}

void add_pictures(Session& session, const std::map<std::string, fs::path>& files, Budget& budget,
                  Atlas& atlas) {
  std::map<std::string, Sprite> sprites;
  for (const auto& [name, file] : files) {
    const auto [owner, usage] = role_of(name, files);
    if (usage == Usage::Height) continue;
    Sprite& sprite = sprites.try_emplace(owner, Sprite{owner}).first->second;
    try {
      if (printable(name) != name) throw Error("its name has a control character or is not UTF-8");
      if (usage != Usage::BaseColor && sprite.maps.empty())
        throw Error(fmt::format("it is a map of '{}', which is no picture", owner));
      const auto& image = sprite.maps[usage] =
          std::make_shared<const Image>(decode_image(read_whole_file(file, kMaxImageFileBytes)).to_rgba8());
      if (image->width() != sprite.width() || image->height() != sprite.height())
        throw Error(fmt::format("it is a map of '{}', and not of that size", owner));
    } catch (const Error& error) {
      session.report(Code::Io, file.string(), fmt::format("cannot pack the picture: {}", error.what()));
      return;
    }
    if (usage == Usage::BaseColor) budget.spend(1.0 * sprite.width() * sprite.height());
  }
  for (auto& [name, sprite] : sprites) {
    if (!sprite.maps.empty()) atlas.sprites.push_back(std::move(sprite));
  }
}

}  // namespace

Atlas gather_sprites(Session& session, bool for_tileset, const std::set<fs::path>& own_files) {
  const std::vector<Session::Found> pictures = session.set_aside(is_png_name);
  Budget budget;
  Atlas atlas = bake_sprites(session, for_tileset, budget);
  std::set<std::string> names;
  for (const Sprite& sprite : atlas.sprites) {
    if (!names.insert(sprite.name).second)
      throw Error(fmt::format("two pictures would be called '{}'", sprite.name));
  }
  std::map<std::string, fs::path> files;
  for (const auto& [file, given] : pictures) {
    const bool named = file == given;
    const std::string name =
        (named ? file.filename() : file.lexically_relative(given)).replace_extension().generic_string();
    // What `render` leaves beside a recipe is that recipe's picture again.
    if (!named && (own_files.contains(real_path(file)) || names.contains(name))) continue;
    if (names.contains(name) || real_path(files.try_emplace(name, file).first->second) != real_path(file))
      throw Error(fmt::format("two pictures would be called '{}'", name));
    session.depend_on(file);
  }
  add_pictures(session, files, budget, atlas);
  if (atlas.sprites.empty() && !session.failed()) throw Error("the inputs hold nothing to pack");
  return atlas;
}

}  // namespace tilewright::app
