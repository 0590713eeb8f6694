#include "compiler/project/project.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <variant>

#include "compiler/document/check.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

constexpr std::array<std::string_view, 4> kKindNames{"Tile", "Material", "Sdf", "Map"};
constexpr std::array<std::string_view, 1> kExtensions{".recipe"};

std::string without_extension(std::string_view path) { return std::string(path.substr(0, path.rfind('.'))); }

void read_recipe(Document& document) {
  document.roots = split_roots(syntax::parse_recipe(document.source, document.diagnostics), document.diagnostics);
  for (const syntax::Block& syntax : document.roots) {
    std::shared_ptr<const Block> root = check_root(syntax, document.diagnostics);
    const auto kind = static_cast<AssetKind>(std::ranges::find(kKindNames, root->spec->kind) - kKindNames.begin());
    const std::string alias = without_extension(document.path) + (document.roots.size() > 1 ? "/" + root->name : "");
    document.assets.push_back({kind, alias, &document, std::move(root)});
  }
}

bool suits(AssetKind kind, Wanted wanted) {
  switch (wanted) {
    case Wanted::Material: return kind == AssetKind::Material;
    case Wanted::Sdf: return kind == AssetKind::Sdf;
    default: return kind == AssetKind::Tile || kind == AssetKind::Material;
  }
}

/// The asset of `document` with this id, or its only one when `id` is empty; else why there is none.
std::variant<Asset, std::string> pick(const Document& document, std::string_view id) {
  if (id.empty() && document.assets.size() == 1) return document.assets[0];
  std::vector<std::string_view> ids;
  for (const Asset& asset : document.assets) {
    if (!asset.root || asset.root->name.empty()) continue;
    if (same_word(asset.root->name, id)) return asset;
    ids.emplace_back(asset.root->name);
  }
  if (!id.empty()) return fmt::format("{} has no '{}'{}", document.source.name(), id, did_you_mean(id, ids));
  if (ids.empty()) return fmt::format("{} defines nothing", document.source.name());
  return fmt::format("{} holds several; name one, such as {}", document.source.name(), document.assets[0].alias);
}

}  // namespace

std::string_view name_of(AssetKind kind) { return kKindNames.at(static_cast<std::size_t>(kind)); }

bool Project::is_source(std::string_view path) {
  return std::ranges::any_of(kExtensions, [lower = lower_case(path)](std::string_view end) { return lower.ends_with(end); });
}

const Document* Project::load(const std::string& path, Report& report) {
  const bool first_in_job = report.dependencies.insert(path).second;
  auto found = documents_.find(path);
  if (found == documents_.end()) {
    std::unique_ptr<Document> document;
    if (std::optional<std::string> text = reader_.read(path, kMaxSourceBytes + 3)) {
      document = std::make_unique<Document>(path, reader_.prefix + path, std::move(*text));
      read_recipe(*document);
    }
    found = documents_.emplace(path, std::move(document)).first;
  }
  if (found->second && first_in_job) report.diagnostics.add(found->second->diagnostics);
  return found->second.get();
}

const std::vector<std::string>& Project::listing(const std::string& folder) {
  const auto [entry, added] = listings_.try_emplace(folder);
  if (added && reader_.list) entry->second = reader_.list(folder);
  return entry->second;
}

/// A project made on Windows or macOS may spell a file's name in another case, and must build here too.
const Document* Project::load_any_case(const std::string& path, Report& report) {
  if (const Document* exact = load(path, report)) return exact;
  std::string actual;
  const std::vector<std::string_view> parts = split(path, '/');
  for (const std::string_view& part : parts) {
    const std::string wanted = std::string(part) + (&part == &parts.back() ? "" : "/");
    const std::vector<std::string>& names = listing(actual.substr(0, actual.rfind('/')));
    const auto matches = [&](const std::string& name) { return same_word(name, wanted); };
    const auto count = std::ranges::count_if(names, matches);
    if (count == 0) return nullptr;
    if (count > 1 && std::ranges::count(names, wanted) == 0) throw Error("several files differ from it only in letter case");
    actual += count > 1 ? wanted : *std::ranges::find_if(names, matches);
  }
  return load(actual, report);
}

const Document* Project::open(const std::string& path, Report& report) {
  try {
    if (printable(path) != path) throw Error("its name has a control character or is not UTF-8");
    if (!is_source(path)) throw Error(fmt::format("its name does not end in {}", fmt::join(kExtensions, " or ")));
    if (const Document* document = load(path, report)) return document;
    throw Error("there is no such file");
  } catch (const Error& error) {
    report.diagnostics.report_file(Code::Io, reader_.prefix + path, fmt::format("cannot read the file: {}", error.what()));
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
  } catch (const Error& error) {
    return fail(Code::Unresolved, error.what());
  }
  if (document == nullptr) {
    return fail(Code::Unresolved, fmt::format("there is no {}{}.recipe{}", reader_.prefix, alias, suggestion(alias)));
  }
  const std::variant<Asset, std::string> picked = pick(*document, id);
  if (const auto* why = std::get_if<std::string>(&picked)) return fail(Code::Unresolved, *why);
  const auto& asset = std::get<Asset>(picked);
  if (suits(asset.kind, wanted)) return asset;
  constexpr std::array kWantedNames{"a Material", "a Tile or a Material", "an Sdf"};
  return fail(Code::BadValue, fmt::format("it is of kind {}, and {} is wanted here", name_of(asset.kind), kWantedNames.at(static_cast<std::size_t>(wanted))));
}

}  // namespace tilewright
