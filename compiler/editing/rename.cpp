#include "compiler/editing/rename.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/document/check.hpp"
#include "compiler/editing/edits.hpp"
#include "compiler/editing/links.hpp"
#include "compiler/editing/outline.hpp"
#include "grammar/text.hpp"

namespace tilewright::editing {
namespace {

using Place = std::pair<std::string, std::uint32_t>;  // a source's name, and an offset

Place place_of(Span span) { return {span.source->name(), span.begin}; }

bool has_word(std::string_view text, std::string_view word) {
  const std::string padded = " " + lower_case(text) + " ";
  const auto joins = [](char c) { return is_identifier(std::string{'_', c}); };
  for (std::size_t at = 0; (at = padded.find(lower_case(word), at + 1)) != std::string::npos;) {
    if (!joins(padded[at - 1]) && !joins(padded[at + word.size()])) return true;
  }
  return false;
}

/// The names of a whole project, as a graph of the places that spell them.
struct Spellings {
  std::map<Place, std::vector<Span>> neighbours;
  std::map<const Source*, std::string> paths;
  std::map<Place, const Block*> patterns;  // by the places that declare them
  std::size_t errors = 0;
  std::vector<const Document*> broken;

  Spellings(Project& project, const std::string& own_path) {
    std::vector<std::string> files = files_under(project.reader());
    if (std::ranges::count(files, own_path) == 0) files.push_back(own_path);
    for (const std::string& path : files) {
      Report ignored;
      const Document* document = Project::is_source(path) ? project.open(path, ignored) : nullptr;
      if (document == nullptr) continue;
      paths[&document->source] = path;
      errors += std::ranges::count_if(document->diagnostics.sorted(), &Diagnostic::is_error);
      if (document->diagnostics.has_errors()) broken.push_back(document);
      for (const Link& link : links_of(project, *document)) {
        if (link.kind == Link::Kind::File) continue;
        neighbours[place_of(link.from)].push_back(link.to);
        neighbours[place_of(link.to)].push_back(link.from);
        if (link.block != nullptr && link.block->is(BlockKind::Pattern))
          patterns.try_emplace(place_of(link.block->name_span()), link.block);
      }
    }
  }

  [[nodiscard]] std::map<Place, Span> connected_to(const Place& start) const {
    std::map<Place, Span> found;
    for (std::vector<Place> open{start}; !open.empty();) {
      const auto entry = neighbours.find(open.back());
      open.pop_back();
      if (entry == neighbours.end()) continue;
      for (const Span span : entry->second) {
        if (found.emplace(place_of(span), span).second) open.push_back(place_of(span));
      }
    }
    return found;
  }
};

/// What a Pattern needs to look the same under another name.
std::optional<Edit> keep_seed(const Block& pattern, std::string_view name) {
  const std::string_view key = key::kSeedName.name;
  Diagnostics ignored;
  const Outline outline(*pattern.span.source, ignored);
  const syntax::Block& written = *outline.before(pattern.span.begin)->block;
  if (!pattern[key::kSeedName].given) {
    if (name == pattern.name) return std::nullopt;
    return set_field(written, key, fmt::format("\"{}\"", pattern.name));
  }
  const syntax::Field* field = own_field(written, key);
  if (field == nullptr || pattern.get(key::kSeedName) != name) return std::nullopt;
  return remove_field(*field);
}

}  // namespace

std::vector<Edit> edits_to_rename(Project& project, const Document& document, std::uint32_t offset,
                                  std::string_view name) {
  const std::optional<Link> link = link_at(project, document, offset);
  if (!link || link->kind == Link::Kind::File)
    throw Error("only a name that a recipe declares can be renamed");
  const std::string_view problem = declared_name_problem(link->block->spec->names, name);
  if (!problem.empty()) throw Error(std::string(problem));

  const Spellings before(project, document.path);
  std::vector<Span> places;
  std::vector<Place> new_places;
  std::map<std::string, std::string> texts;
  std::map<const Source*, std::uint32_t> copied;
  for (const auto& [place, span] : before.connected_to(place_of(link->from))) {
    const auto path = before.paths.find(span.source);
    if (path == before.paths.end())
      throw Error(fmt::format("it is also in {}, outside the root", place.first));
    places.push_back(span);
    std::string& text = texts[path->second].append(Span{span.source, copied[span.source], span.begin}.text());
    new_places.emplace_back(place.first, text.size());
    text.append(name);
    copied[span.source] = span.end;
  }
  for (const auto& [source, end] : copied) texts[before.paths.at(source)] += source->text().substr(end);

  // Tried out, the new name must be spelt in the same places, and have captured or lost no other.
  Project renamed(with_texts(project.reader(), texts));
  const Spellings after(renamed, document.path);
  if (after.errors > before.errors || after.neighbours.size() != before.neighbours.size() ||
      !std::ranges::equal(after.connected_to(new_places.front()), new_places, {},
                          [](const auto& entry) { return entry.first; }))
    throw Error(fmt::format("'{}' already means something there", name));
  // A use on a line that did not check is not known as one.
  for (const Document* other : after.broken) {
    const auto is_edited = [&texts](const std::string& path) { return texts.contains(path); };
    if ((is_edited(other->path) || std::ranges::any_of(other->dependencies, is_edited)) &&
        !same_word(name, link->from.text()) && has_word(other->source.text(), link->from.text()))
      throw Error(
          fmt::format("{} has errors, which may hide a use of the name; fix them first", other->path));
  }
  std::vector<Edit> edits;
  for (const Span span : places) {
    edits.push_back({span, std::string(name)});
    const auto pattern = before.patterns.find(place_of(span));
    if (pattern == before.patterns.end()) continue;
    if (std::optional<Edit> edit = keep_seed(*pattern->second, name)) edits.push_back(std::move(*edit));
  }
  return edits;
}

}  // namespace tilewright::editing
