#include "app/live/language.hpp"

#include "compiler/editing/complete.hpp"
#include "compiler/editing/describe.hpp"
#include "compiler/editing/format.hpp"
#include "compiler/editing/links.hpp"
#include "compiler/editing/rename.hpp"
#include "grammar/text.hpp"

namespace tilewright::app::language {
namespace {

/// Of the code point that starts with this byte, in UTF-16; 0 for a byte inside one.
int units_of(char byte) {
  const auto value = static_cast<unsigned char>(byte);
  return value >= 0xF0 ? 2 : (value & 0xC0U) == 0x80 ? 0 : 1;
}

/// The bytes that the first `count` of `text` take, where a character counts its UTF-16 units or else 1.
std::size_t bytes_of(std::string_view text, int count, bool utf16) {
  std::size_t bytes = 0;
  for (; bytes < text.size() && (count > 0 || units_of(text[bytes]) == 0); ++bytes)
    count -= std::min(units_of(text[bytes]), utf16 ? 2 : 1);
  return bytes;
}

Json position_of(const Source& source, std::uint32_t offset) {
  const int line = source.line_of(offset);
  int character = 0;
  for (const char byte : Span{&source, Span::of(source, source.line(line)).begin, offset}.text())
    character += units_of(byte);
  return {{"line", line - 1}, {"character", character}};
}

std::string_view line_or_last(const Source& source, int number) {
  return source.line(std::clamp(number, 1, source.line_count()));
}

Span span_of(const Diagnostic& diagnostic, const Source& source) {
  const std::string_view line = line_or_last(source, diagnostic.line);
  const auto column = static_cast<std::size_t>(std::max(diagnostic.column - 1, 0));
  const std::string_view rest = line.substr(
      diagnostic.one_line ? std::min(column, line.size()) : bytes_of(line, static_cast<int>(column), false));
  return Span::of(source, rest.substr(0, bytes_of(rest, std::max(diagnostic.mark_length, 1), false)));
}

Json markdown(const std::string& text) { return {{"kind", "markdown"}, {"value", text}}; }

struct Request {
  Draft& draft;
  const Document& document;
  const Json& params;
  const Locator& uri_of;

  [[nodiscard]] std::uint32_t offset() const {
    const Json& position = params.at("position");
    const std::string_view line =
        line_or_last(document.source, std::min(position.at("line").get<int>(), 1 << 30) + 1);
    return Span::of(document.source, line).begin + bytes_of(line, position.at("character").get<int>(), true);
  }
  [[nodiscard]] std::optional<editing::Link> link() const {
    return editing::link_at(draft.project(), document, offset());
  }
};

Json completion(const Request& request) {
  // The protocol's numbers for class, property, variable, function, field, enum member, colour, file and
  // folder.
  constexpr std::array kKinds{7, 10, 6, 3, 5, 20, 16, 17, 19};
  if (!request.draft.is_recipe()) return nullptr;
  const editing::Completion found =
      editing::complete(request.draft.project(), request.document, request.offset());
  Json items = Json::array();
  for (const editing::Suggestion& each : found.suggestions) {
    items.push_back(
        {{"label", each.label},
         {"kind", kKinds.at(static_cast<std::size_t>(each.kind))},
         {"detail", each.detail},
         {"textEdit", {{"range", range_of(each.replaced)}, {"newText", each.label + each.suffix}}}});
    if (!each.doc.empty()) items.back()["documentation"] = markdown(each.doc);
  }
  return items;
}

Json hover(const Request& request) {
  const std::optional<editing::Description> found =
      request.draft.is_recipe()
          ? editing::describe_at(request.draft.project(), request.document, request.offset())
          : std::nullopt;
  return found ? Json{{"range", range_of(found->span)}, {"contents", markdown(found->markdown)}} : Json();
}

Json definition(const Request& request) {
  const std::optional<editing::Link> link = request.link();
  if (!link) return nullptr;
  return {{"uri", request.uri_of(link->to.source != nullptr ? std::filesystem::path(link->to.source->name())
                                                            : request.draft.root() / link->path)},
          {"range", range_of(link->to)}};
}

Json prepare_rename(const Request& request) {
  const std::optional<editing::Link> link = request.link();
  return link && link->kind != editing::Link::Kind::File ? range_of(link->from) : Json();
}

Json rename(const Request& request) {
  const auto name = request.params.at("newName").get<std::string>();
  Json changes = Json::object();
  for (const auto& [span, text] :
       editing::edits_to_rename(request.draft.project(), request.document, request.offset(), name))
    changes[request.uri_of(span.source->name())].push_back({{"range", range_of(span)}, {"newText", text}});
  return {{"changes", changes}};
}

constexpr std::array kChannels{"red", "green", "blue", "alpha"};

Json colours(const Request& request) {
  Json list = Json::array();
  for (const editing::Swatch& swatch : editing::swatches_of(request.document)) {
    list.push_back({{"range", range_of(swatch.span)}});
    for (std::size_t i = 0; i < kChannels.size(); ++i)
      list.back()["color"][kChannels.at(i)] = swatch.colour.at(i) / 255.0;
  }
  return list;
}

Json colour_presentations(const Request& request) {
  Rgba8 colour{};
  for (std::size_t i = 0; i < kChannels.size(); ++i)
    colour.at(i) = to_byte(request.params.at("color").at(kChannels.at(i)).get<double>());
  return Json::array({{{"label", to_hex(colour)}}});
}

/// Takes the blanks and line ends off the start of `text`, and returns them.
std::string_view take_gap(std::string_view& text) {
  const std::string_view gap = text.substr(0, text.find_first_not_of(" \t\r\n"));
  text.remove_prefix(gap.size());
  return gap;
}

/// Formatting changes only gaps and letter case. Each gets an edit of its own, so that an editor's cursor,
/// marks and folds stay on their words.
Json formatting(const Request& request) {
  const Source& source = request.document.source;
  Diagnostics ignored;
  std::optional<std::string> tidy =
      request.draft.is_recipe() ? editing::format_recipe(source, ignored) : std::nullopt;
  Json edits = Json::array();
  if (!tidy) return edits;
  const auto replace = [&](std::string_view before, std::string_view after) {
    if (before == after) return;
    const auto same = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    const std::size_t same_lines = before.substr(0, same).rfind('\n') + 1;
    edits.push_back({{"range", range_of(Span::of(source, before.substr(same_lines)))},
                     {"newText", after.substr(same_lines)}});
  };
  const Source formatted("", std::move(*tidy));
  std::string_view old = source.text();
  std::string_view now = formatted.text();
  replace(take_gap(old), take_gap(now));
  while (!old.empty() && same_word(old.substr(0, 1), now.substr(0, 1))) {
    replace(old.substr(0, 1), now.substr(0, 1));
    old.remove_prefix(1);
    now.remove_prefix(1);
    replace(take_gap(old), take_gap(now));
  }
  replace(old, now);
  return edits;
}

}  // namespace

Json range_of(Span span) {
  if (span.source == nullptr)
    return {{"start", {{"line", 0}, {"character", 0}}}, {"end", {{"line", 0}, {"character", 0}}}};
  return {{"start", position_of(*span.source, span.begin)}, {"end", position_of(*span.source, span.end)}};
}

std::optional<Json> answer(Draft& draft, std::string_view method, const Json& params, const Locator& uri_of) {
  static const std::map<std::string_view, Json (*)(const Request&)> kMethods{
      {"textDocument/completion", completion}, {"textDocument/hover", hover},
      {"textDocument/definition", definition}, {"textDocument/prepareRename", prepare_rename},
      {"textDocument/rename", rename},         {"textDocument/documentColor", colours},
      {"textDocument/formatting", formatting}, {"textDocument/colorPresentation", colour_presentations}};
  const auto found = kMethods.find(method);
  if (found == kMethods.end()) return std::nullopt;
  Diagnostics ignored;
  if (draft.document() == nullptr || !check_encoding(draft.document()->source, ignored)) return Json();
  return found->second({draft, *draft.document(), params, uri_of});
}

std::map<std::filesystem::path, Json> diagnostics(Draft& draft, const std::filesystem::path& own) {
  std::map<std::filesystem::path, Json> by_file;
  for (const Diagnostic& each : draft.report().diagnostics.sorted()) {
    const bool located = each.file.starts_with('/');
    by_file[located ? std::filesystem::path(each.file) : own].push_back(
        {{"range", range_of(located && each.line > 0 ? span_of(each, draft.source_of(each)) : Span{})},
         {"severity", each.is_error() ? 1 : 2},
         {"code", each.code_name()},
         {"source", "tilewright"},
         {"message", each.path.empty() ? each.message : each.path + ": " + each.message}});
  }
  return by_file;
}

}  // namespace tilewright::app::language
