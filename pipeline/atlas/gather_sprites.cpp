#include "pipeline/atlas/gather_sprites.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/world/tile_spec.hpp"
#include "grammar/text.hpp"
#include "pipeline/output/provenance.hpp"
#include "pipeline/pictures/preview.hpp"
#include "pipeline/tasks/task_graph.hpp"
#include "runtime/codec/decode.hpp"

namespace tilewright {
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

Atlas icons_of(std::span<const Input> fixtures, Sources& sources, const Options& options) {
  Atlas icons;
  for (const Input& input : fixtures) {
    const std::optional<Image> picture =
        preview_asset(input, options, {.size = {128, 128, 4}}, sources.workspace_of(input).report);
    if (!picture) continue;
    icons.sprites.push_back({.name = input.asset.alias,
                             .recipe = input.asset.alias,
                             .maps = {{Usage::BaseColor, std::make_shared<const Image>(picture->to_rgba8())}},
                             .is_icon = true});
  }
  return icons;
}

GatheredSprites bake_sprites(Sources& sources, Options options, bool for_tileset, Budget& budget) {
  options.usages = {Usage::BaseColor, Usage::Normal, Usage::Orm, Usage::Emissive, Usage::Mask};
  std::vector<Input> textured;
  std::vector<Input> fixtures;
  for (const Input& input : sources.inputs()) {
    const std::string& file = input.asset.document->source.name();
    const auto is_this = [&file](const fs::path& given) { return real_path(given) == real_path(file); };
    if (is_fixture(input.asset) && for_tileset) {
      fixtures.push_back(input);
    } else if (!is_fixture(input.asset) && input.asset.kind() != AssetKind::Map) {
      textured.push_back(input);
    } else if (std::ranges::any_of(sources.options().inputs, is_this)) {
      sources.report(Code::IgnoredField, file, "this is left out: a Map or a Fixture has no picture to pack");
    }
  }
  GatheredSprites gathered{.compiled =
                               compile_assets(textured, {.purpose = Purpose::Textures, .options = options})};
  sources.add(gathered.compiled);
  std::vector<Atlas> parts(gathered.compiled.size());
  TaskGraph tasks;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const CompiledAsset& each = gathered.compiled[i];
    const Compilation& compilation = each.compilation;
    const double pixels = 1.0 * compilation.info.width * compilation.info.height * compilation.info.frames;
    budget.spend(pixels);
    if (compilation.plan && !compilation.image_for(Usage::BaseColor) && !compilation.image_for(Usage::Mask))
      sources.report(Code::Missing, each.asset.document->source.name(), "there is no base colour to pack");
    tasks.add(each.asset.alias, pixels,
              [&, i] { parts[i] = sprites_of(each.asset, each.baker->bake(compilation), for_tileset); });
  }
  parts.push_back(icons_of(fixtures, sources, options));
  if (sources.failed()) return gathered;
  tasks.run();
  for (Atlas& part : parts) gathered.atlas.add(std::move(part));
  return gathered;
}

struct CountingOrder {
  bool operator()(std::string_view a, std::string_view b) const { return counts_before(a, b); }
};

template <class T>
using ByName = std::map<std::string, T, CountingOrder>;

/// One note for all the pictures that were taken for something else than a sprite, unless we wrote them as
/// such.
void note_guesses(std::vector<fs::path> files, std::string_view guess, GatheredSprites& gathered) {
  constexpr std::size_t kMostNamed = 6;
  std::erase_if(files, [](const fs::path& file) { return is_ours(provenance_of(file)); });
  if (files.empty()) return;
  std::vector<std::string> names;
  for (const fs::path& file : std::span(files).first(std::min(files.size(), kMostNamed)))
    names.push_back(file.string());
  if (files.size() > kMostNamed) names.push_back(fmt::format("and {} more", files.size() - kMostNamed));
  gathered.notes.push_back(fmt::format("{}: {}", guess, fmt::join(names, ", ")));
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

void add_pictures(Sources& sources, const ByName<fs::path>& files, Budget& budget,
                  GatheredSprites& gathered) {
  ByName<Sprite> sprites;
  std::vector<fs::path> maps;
  std::vector<fs::path> heights;
  for (const auto& [name, file] : files) {
    const auto [owner, usage] = role_of(name, files);
    if (usage == Usage::Height) {
      heights.push_back(file);
      continue;
    }
    if (usage != Usage::BaseColor) maps.push_back(file);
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
      sources.report(Code::Io, file.string(), fmt::format("cannot pack the picture: {}", error.what()));
      return;
    }
    if (usage == Usage::BaseColor) budget.spend(1.0 * sprite.width() * sprite.height());
  }
  note_guesses(maps, "taken for maps of other pictures, by their endings _n, _orm or _e", gathered);
  note_guesses(heights, "left out as height maps, by their ending _h", gathered);
  for (auto& [name, sprite] : sprites) {
    if (!sprite.maps.empty()) gathered.atlas.sprites.push_back(std::move(sprite));
  }
}

}  // namespace

GatheredSprites gather_sprites(Sources& sources, Options options, bool for_tileset,
                               const std::set<fs::path>& own_files) {
  const std::vector<Sources::Found> pictures = sources.set_aside(is_png_name);
  Budget budget;
  GatheredSprites gathered = bake_sprites(sources, std::move(options), for_tileset, budget);
  const Atlas& atlas = gathered.atlas;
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
    sources.depend_on(file);
  }
  note_guesses(namesakes, "left out, since a source has the same name", gathered);
  add_pictures(sources, files, budget, gathered);
  if (atlas.sprites.empty() && !sources.failed()) throw Error("the inputs hold nothing to pack");
  return gathered;
}

}  // namespace tilewright
