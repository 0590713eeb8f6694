#include "compiler/project/project.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <variant>

#include "compiler/document/check.hpp"
#include "compiler/document/extend.hpp"
#include "compiler/document/read_field.hpp"
#include "compiler/formats/graph.hpp"
#include "compiler/formats/stack.hpp"
#include "compiler/formats/terrain_map.hpp"
#include "compiler/project/configure.hpp"
#include "grammar/path.hpp"
#include "grammar/text.hpp"
#include "grammar/unicode.hpp"

namespace tilewright {
namespace {

constexpr std::array<std::string_view, 4> kExtensions{".recipe", ".vtex", ".tgraph", ".vmap"};

struct LoadError : Error {
  Code code;
  LoadError(Code cause, const std::string& message) : Error(message), code(cause) {}
};

void read_json(Document& document, const SourceReader& reader) {
  std::optional<json::Value> parsed = json::parse(document.source, document.diagnostics);
  if (!parsed) return;
  document.json = std::make_unique<const json::Value>(std::move(*parsed));
  const Entry root(*document.json, document.diagnostics);
  const std::string path = lower_case(document.path);
  Asset asset{.alias = without_extension(document.path), .document = &document};
  if (path.ends_with(".vtex")) {
    check_file_name(document.source, "texture", document.diagnostics);
    asset.definition = std::make_shared<const Stack>(read_stack(root));
  } else if (path.ends_with(".vmap")) {
    check_file_name(document.source, "map", document.diagnostics);
    asset.definition = std::make_shared<const TerrainMap>(read_terrain_map(root));
  } else if (path.ends_with(".tgraph")) {
    asset.definition = std::make_shared<const Graph>(read_graph(root));
    asset.values = asset.parameters = asset.graph()->parameters;
  } else {
    return;
  }
  const bool names_textures =
      asset.stack() && std::ranges::any_of(asset.stack()->images(), [](const std::string& image) {
        return image.starts_with("textures/");
      });
  const SourceReader::Assets assets = reader.assets_of ? reader.assets_of(document.path, names_textures)
                                                       : SourceReader::Assets{"", document.path};
  document.assets_folder = assets.folder;
  document.path_in_assets = assets.path;
  document.assets.push_back(std::move(asset));
}

bool suits(AssetKind kind, Wanted wanted) {
  switch (wanted) {
    case Wanted::Material: return kind == AssetKind::Material || kind == AssetKind::Texture;
    case Wanted::Sdf: return kind == AssetKind::Sdf;
    case Wanted::Layer:
    case Wanted::Surface:
      return kind == AssetKind::Tile || kind == AssetKind::Graph || suits(kind, Wanted::Material);
    case Wanted::Tile: return kind == AssetKind::Tile;
    case Wanted::Map: return kind == AssetKind::Map;
    case Wanted::Anything: break;
  }
  return true;
}

/// The asset of `document` with this id, or its only one when `id` is empty; else why there is none.
std::variant<Asset, std::string> pick(const Document& document, std::string_view id) {
  if (id.empty() && document.assets.size() == 1) return document.assets[0];
  std::vector<std::string_view> ids;
  for (const Asset& asset : document.assets) {
    if (std::optional<Asset> inner = inner_material(asset, id)) return *inner;
    if (!asset.root() || asset.root()->name.empty()) continue;
    if (same_word(asset.root()->name, id)) return asset;
    ids.emplace_back(asset.root()->name);
  }
  if (!id.empty()) return fmt::format("{} has no '{}'{}", document.source.name(), id, did_you_mean(id, ids));
  if (document.library)
    return fmt::format("{} {}", document.source.name(),
                       document.library->is(BlockKind::Export) ? "is an Export, for '--export'"
                                                               : "holds only Functions, for 'use'");
  if (ids.empty()) return fmt::format("{} defines nothing", document.source.name());
  return fmt::format("{} holds several; name one, such as {}", document.source.name(),
                     document.assets[0].alias);
}

}  // namespace

bool Project::is_source(std::string_view path) {
  return std::ranges::any_of(
      kExtensions, [lower = lower_case(path)](std::string_view end) { return lower.ends_with(end); });
}

bool Project::load_used(const syntax::Block& root, Document& document) {
  bool is_whole = true;
  for (const syntax::Block& child : root.blocks) {
    if (same_word(child.kind.text(), "Material")) is_whole = load_used(child, document) && is_whole;
  }
  const auto line = std::ranges::find_if(
      root.fields, [](const syntax::Field& each) { return same_word(each.key.text(), "use"); });
  if (line == root.fields.end()) return is_whole;
  for (const syntax::Expr& item : line->value.items()) {
    const std::optional<std::string> alias = alias_in(item);
    Report report;
    loading_.push_back(document.path);
    try {
      const Document* other = alias ? load_any_case(*alias + ".recipe", report) : nullptr;
      if (alias && other == nullptr)
        throw Error(fmt::format("there is no {}{}.recipe{}", reader_.prefix, *alias, suggestion(*alias)));
      if (other != nullptr && !other->library && other->assets.size() > 1)
        throw Error("it has several roots; keep its Functions in a file of their own");
      if (other != nullptr && (other->library || !other->assets.empty()))
        document.used[lower_case(*alias)] = other->library ? other->library.get() : other->assets[0].root();
    } catch (const LoadError& error) {
      report.diagnostics.report(
          error.code, item.span,
          fmt::format("cannot use '{}': {}", item.text(),
                      error.code == Code::Cycle ? "it needs this file in turn" : error.what()));
    } catch (const Error& error) {
      report.diagnostics.report(Code::Unresolved, item.span,
                                fmt::format("cannot use '{}': {}", item.text(), error.what()));
    }
    loading_.pop_back();
    is_whole = is_whole && alias && !report.diagnostics.has_errors();
    document.diagnostics.add(report.diagnostics);
    document.dependencies.merge(report.dependencies);
  }
  return is_whole;
}

void Project::read_recipe(Document& document) {
  document.roots =
      split_roots(syntax::parse_recipe(document.source, document.diagnostics), document.diagnostics);
  const auto find_base = [&](Wanted wanted, const std::string& alias, Span where) {
    Report report;
    loading_.push_back(document.path);
    const std::optional<Asset> tile = resolve(alias, where, wanted, report);
    loading_.pop_back();
    document.dependencies.merge(report.dependencies);
    if (tile) document.used.insert(tile->document->used.begin(), tile->document->used.end());
    return Lineage::Base{tile ? tile->document->lineage : nullptr, std::move(report.diagnostics)};
  };
  for (syntax::Block& syntax : document.roots) {
    syntax.damaged = !load_used(syntax, document) || syntax.damaged;
    if (const bool is_map = same_word(syntax.kind.text(), "Map");
        is_map || same_word(syntax.kind.text(), "Tile")) {
      document.lineage = std::make_shared<const Lineage>(
          std::move(syntax), std::bind_front(find_base, is_map ? Wanted::Map : Wanted::Tile),
          document.diagnostics);
      syntax = document.lineage->whole();
    }
    const std::shared_ptr<const Block> root =
        check_root(syntax, document.diagnostics, {}, nullptr, &document.used);
    if (root->is(BlockKind::Library) || root->is(BlockKind::Export)) {
      document.library = root;
      continue;
    }
    document.assets.push_back(
        {.alias = without_extension(document.path) + (document.roots.size() > 1 ? "/" + root->name : ""),
         .document = &document,
         .definition = root,
         .parameters = root->parameters,
         .values = root->parameters});
  }
}

std::unique_ptr<const Document> Project::read_text(const std::string& label, std::string text) {
  auto document = std::make_unique<Document>(label + ".recipe", label, std::move(text));
  read_recipe(*document);
  return document;
}

const Document* Project::load(const std::string& folder, const std::string& relative, Report& report) {
  const std::string path = join_path(folder, relative);
  const bool first_in_job = report.dependencies.insert(path).second;
  if (std::ranges::count(loading_, path) != 0)
    throw LoadError(Code::Cycle,
                    fmt::format("a recipe extends itself: {} -> {}", fmt::join(loading_, " -> "), path));
  if (loading_.size() > kMaxNesting)
    throw LoadError(Code::Limit, "recipes extend each other more than 256 levels deep");
  auto found = documents_.find(path);
  if (found == documents_.end()) {
    std::unique_ptr<Document> document;
    if (std::optional<std::string> text = reader_.read(folder, relative, kMaxSourceBytes + 3)) {
      document = std::make_unique<Document>(path, join_path(reader_.prefix, path), std::move(*text));
      if (lower_case(path).ends_with(".recipe")) {
        read_recipe(*document);
      } else {
        read_json(*document, reader_);
      }
    }
    found = documents_.emplace(path, std::move(document)).first;
  }
  if (found->second && first_in_job)
    report.add(Report{found->second->diagnostics, found->second->dependencies});
  return found->second.get();
}

const std::vector<std::string>& Project::listing(const std::string& path, const std::string& folder) {
  const auto [entry, added] = listings_.try_emplace(join_path(folder, path));
  if (added && reader_.list) entry->second = reader_.list(folder, path);
  return entry->second;
}

std::vector<std::string> Project::find_files(const std::string& folder, const std::string& under,
                                             const std::string& name) {
  constexpr int kDeepest = 16;  // a link may lead back up
  std::vector<std::string> found;
  for (const std::string& entry : listing(under, folder)) {
    if (entry == name) found.push_back(join_path(under, entry));
    if (!entry.ends_with('/') || entry.starts_with('.') || std::ranges::count(under, '/') > kDeepest)
      continue;
    std::ranges::copy(find_files(folder, join_path(under, entry), name), std::back_inserter(found));
  }
  return found;
}

const Document* Project::load_any_case(const std::string& path, Report& report) {
  if (const Document* exact = load("", path, report)) return exact;
  const std::optional<std::string> actual = find_any_case(path);
  return actual ? load("", *actual, report) : nullptr;
}

std::optional<std::string> Project::find_any_case(const std::string& path) {
  std::string actual;
  const std::vector<std::string_view> parts = split(path, '/');
  for (const std::string_view& part : parts) {
    const std::string wanted = std::string(part) + (&part == &parts.back() ? "" : "/");
    const std::vector<std::string>& names = listing(actual.substr(0, actual.rfind('/')));
    const auto matches = [&](const std::string& name) { return same_file_name(name, wanted); };
    const auto count = std::ranges::count_if(names, matches);
    if (count == 0) return std::nullopt;
    if (count > 1 && std::ranges::count(names, wanted) == 0)
      throw Error("several files differ from it only in letter case");
    actual += count > 1 ? wanted : *std::ranges::find_if(names, matches);
  }
  return actual;
}

const Document* Project::open(const std::string& path, Report& report, const std::string& folder) {
  try {
    if (printable(path) != path) throw Error("its name has a control character or is not UTF-8");
    if (!is_source(path) && !path.ends_with(".vmat"))
      throw Error(fmt::format("its name does not end in {}", fmt::join(kExtensions, " or ")));
    if (const Document* document = load(folder, path, report)) return document;
    throw Error("there is no such file");
  } catch (const Error& error) {
    report.diagnostics.report_file(Code::Io, join_path(reader_.prefix, join_path(folder, path)),
                                   fmt::format("cannot read the file: {}", error.what()));
    return nullptr;
  }
}

std::string Project::suggestion(std::string_view alias) {
  const std::size_t slash = alias.rfind('/');
  const std::string folder(slash == std::string_view::npos ? "" : alias.substr(0, slash));
  std::vector<std::string> aliases;
  for (const std::string& name : listing(folder)) {
    if (is_source(name)) aliases.push_back((folder.empty() ? "" : folder + "/") + without_extension(name));
  }
  return did_you_mean(alias, std::vector<std::string_view>(aliases.begin(), aliases.end()));
}

std::optional<Asset> Project::resolve(std::string_view alias, Span where, Wanted wanted, Report& report) {
  const auto fail = [&](Code code, const std::string& why) {
    report.diagnostics.report(code, where, fmt::format("cannot use '{}': {}", alias, why));
    return std::nullopt;
  };
  if (report.diagnostics.full()) return std::nullopt;
  const Document* document = nullptr;
  std::string_view id;
  try {
    document = load_any_case(fmt::format("{}.recipe", alias), report);
    if (const std::size_t slash = alias.rfind('/'); document == nullptr && slash != std::string_view::npos) {
      document = load_any_case(fmt::format("{}.recipe", alias.substr(0, slash)), report);
      id = alias.substr(slash + 1);
    }
    for (const std::string_view extension : std::span(kExtensions).subspan(1)) {
      if (document != nullptr && (id.empty() || std::holds_alternative<Asset>(pick(*document, id)))) break;
      if (const Document* other = load_any_case(fmt::format("{}{}", alias, extension), report)) {
        document = other;
        id = "";
      }
    }
  } catch (const LoadError& error) {
    return fail(error.code, error.what());
  } catch (const Error& error) {
    return fail(Code::Unresolved, error.what());
  }
  if (document == nullptr) {
    const std::string close = suggestion(alias);
    return fail(Code::Unresolved,
                fmt::format("there is no {}{}.recipe{}", reader_.prefix, alias,
                            close.empty() ? "; aliases start from the root folder" : close));
  }
  const std::variant<Asset, std::string> picked = pick(*document, id);
  if (const auto* why = std::get_if<std::string>(&picked)) return fail(Code::Unresolved, *why);
  const auto& asset = std::get<Asset>(picked);
  if (suits(asset.kind(), wanted))
    return wanted == Wanted::Surface && substitutes_.contains(asset.alias) ? substitutes_.at(asset.alias)
                                                                           : asset;
  constexpr std::array kWantedNames{"a Material or a texture",
                                    "a Tile, a Material, a texture or a graph",
                                    "an Sdf",
                                    "a Tile",
                                    "a Map",
                                    "a Tile, a Material, a texture or a graph"};
  return fail(Code::BadValue, fmt::format("it is of kind {}, and {} is wanted here", name_of(asset.kind()),
                                          kWantedNames.at(static_cast<std::size_t>(wanted))));
}

}  // namespace tilewright
