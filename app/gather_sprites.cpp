#include "app/gather_sprites.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "app/console.hpp"
#include "app/output/provenance.hpp"
#include "app/progress_bar.hpp"
#include "app/reach.hpp"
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

Atlas bake_sprites(Session& session, std::string_view format, Budget& budget) {
  const bool for_tileset = format == "tiled";
  Options options = session.options();
  options.usages = {Usage::BaseColor, Usage::Normal, Usage::Orm, Usage::Emissive, Usage::Mask};
  std::deque<Work> list;
  Atlas fixtures;
  for (const Input& input : session.inputs()) {
    Workspace& workspace = *input.workspace;
    if (input.asset.kind == AssetKind::Map || (is_fixture(input.asset) && !for_tileset)) {
      const std::string& file = input.asset.document->source.name();
      if (std::ranges::any_of(session.arguments().inputs,
                              [&](const fs::path& given) { return real_path(given) == real_path(file); }))
        session.report(Code::IgnoredField, file,
                       "this is left out: a Map or a Fixture has no picture to pack");
    } else if (is_fixture(input.asset)) {
      if (const auto picture =
              preview_asset(workspace.baker, input.asset, options, {.size = {128, 128, 4}}, workspace.report))
        fixtures.sprites.push_back({input.asset.alias,
                                    input.asset.alias,
                                    {{Usage::BaseColor, std::make_shared<const Image>(picture->to_rgba8())}},
                                    true});
    } else {
      list.push_back({input, workspace.baker.compile(input.asset, options), nullptr, true});
      Compilation& compiled = list.back().compilation;
      require_files(compiled, input.asset);
      workspace.report.add(compiled);
      budget.spend(1.0 * compiled.info.width * compiled.info.height * compiled.info.frames);
      if (compiled.plan && !compiled.image_for(Usage::BaseColor) && !compiled.image_for(Usage::Mask))
        session.report(Code::Missing, input.asset.document->source.name(), "there is no base colour to pack");
    }
  }
  if (session.failed()) return {};
  report_idle_options(session, list, format);
  std::vector<Atlas> parts(list.size());
  ProgressBar bar(static_cast<double>(list.size()));
  parallel_for(list.size(), [&](std::size_t i) {
    const Work& work = list[i];
    bar.run(work.asset().alias, 1, [&] {
      parts[i] = sprites_of(work.asset(), work.input.workspace->baker.bake(work.compilation), for_tileset);
    });
  });
  Atlas atlas;
  for (Atlas& part : parts) atlas.add(std::move(part));
  atlas.add(std::move(fixtures));
  return atlas;
}

template <class T>
using ByName = std::map<std::string, T,
                        decltype([](std::string_view a, std::string_view b) { return counts_before(a, b); })>;

/// One note for all the pictures that were taken for something else than a sprite, unless we wrote them as
/// such.
void note_guesses(std::vector<fs::path> files, std::string_view guess) {
  constexpr std::size_t kMostNamed = 6;
  std::erase_if(files, [](const fs::path& file) { return is_ours(provenance_of(file)); });
  if (files.empty()) return;
  std::vector<std::string> names;
  for (const fs::path& file : std::span(files).first(std::min(files.size(), kMostNamed)))
    names.push_back(file.string());
  if (files.size() > kMostNamed) names.push_back(fmt::format("and {} more", files.size() - kMostNamed));
  print_note(fmt::format("note: {}: {}", guess, fmt::join(names, ", ")));
}

/// `x_n.png`, `x_orm.png` and `x_e.png` are maps of `x.png` where that is there. Its `x_h.png` is left out.
/// But beside an `x_s.png` or an `x_w.png`, the `n` and the `e` are north and east.
std::pair<std::string, Usage> role_of(const std::string& name, const ByName<fs::path>& files) {
  for (const Usage usage : {Usage::Normal, Usage::Orm, Usage::Emissive, Usage::Height}) {
    const std::string_view suffix = suffix_of(usage);
    if (!name.ends_with(suffix)) continue;
    const std::string base = name.substr(0, name.size() - suffix.size());
    const bool is_direction = (usage == Usage::Normal || usage == Usage::Emissive) &&
                              (files.contains(base + "_s") || files.contains(base + "_w"));
    if (files.contains(base) && !is_direction) return {base, usage};
  }
  return {name, Usage::BaseColor};
}

void add_pictures(Session& session, const ByName<fs::path>& files, Budget& budget, Atlas& atlas) {
  ByName<Sprite> sprites;
  std::vector<fs::path> maps;
  std::vector<fs::path> heights;
  for (const auto& [name, file] : files) {
    const auto [owner, usage] = role_of(name, files);
    if (usage != Usage::BaseColor) (usage == Usage::Height ? heights : maps).push_back(file);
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
  note_guesses(maps, "taken for maps of other pictures, by their endings _n, _orm or _e");
  note_guesses(heights, "left out as height maps, by their ending _h");
  for (auto& [name, sprite] : sprites) {
    if (!sprite.maps.empty()) atlas.sprites.push_back(std::move(sprite));
  }
}

}  // namespace

Atlas gather_sprites(Session& session, std::string_view format, const std::set<fs::path>& own_files) {
  const std::vector<Session::Found> pictures = session.set_aside(is_png_name);
  Budget budget;
  Atlas atlas = bake_sprites(session, format, budget);
  std::set<std::string> names;
  for (const Sprite& sprite : atlas.sprites) {
    if (!names.insert(sprite.name).second)
      throw Error(fmt::format("two pictures would be called '{}'", sprite.name));
  }
  ByName<fs::path> files;
  std::vector<fs::path> namesakes;
  for (const auto& [file, given] : pictures) {
    const bool named = file == given;
    const std::string name =
        (named ? file.filename() : file.lexically_relative(given)).replace_extension().generic_string();
    // What `render` leaves beside a recipe is that recipe's picture again.
    if (!named && names.contains(name)) namesakes.push_back(file);
    if (!named && (own_files.contains(real_path(file)) || names.contains(name))) continue;
    if (names.contains(name) || real_path(files.try_emplace(name, file).first->second) != real_path(file))
      throw Error(fmt::format("two pictures would be called '{}'", name));
    session.depend_on(file);
  }
  note_guesses(namesakes, "left out, since a source has the same name");
  add_pictures(session, files, budget, atlas);
  if (atlas.sprites.empty() && !session.failed()) throw Error("the inputs hold nothing to pack");
  return atlas;
}

}  // namespace tilewright::app
