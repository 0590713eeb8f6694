#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compiler/document/check.hpp"
#include "compiler/document/export_paths.hpp"
#include "compiler/plan/plan.hpp"
#include "grammar/path.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

constexpr std::size_t kMostSizes = 8;
constexpr std::size_t kMostFiles = 64;

void check_sizes(const Block& root, Diagnostics& diagnostics) {
  const Field& field = root[key::exports::kSizes];
  const std::vector<int> sizes = sizes_of(root);
  if (sizes.size() != field.words.size() || std::ranges::any_of(sizes, [](int size) { return size < 1; })) {
    diagnostics.report(Code::BadValue, field.span, "expected whole numbers of pixels, separated by commas");
  } else if (sizes.size() > kMostSizes ||
             std::ranges::any_of(sizes, [](int size) { return size > kMaxSide; })) {
    diagnostics.report(Code::Limit, field.span, "an Export has at most 8 sizes, of at most 16,384 pixels");
  } else if (std::set(sizes.begin(), sizes.end()).size() != sizes.size()) {
    diagnostics.report(Code::Duplicate, field.span, "a size is given twice");
  }
}

std::string_view template_problem(const std::string& text) {
  const std::string path = filled_path(text, "a", "f", 1);
  const std::vector<std::string_view> parts = split(path, '/');
  if (path.find_first_of("{}") != std::string::npos)
    return "the placeholders are {alias}, {name}, {file} and {size}";
  if (path.starts_with('/') || path.find(':') != std::string::npos || std::ranges::count(parts, "..") != 0)
    return "it must stay inside the output folder";
  if (!path_problem(path).empty()) return path_problem(path);
  if (std::ranges::any_of(parts, [](std::string_view part) { return part.starts_with('.'); }))
    return "no name in it may start with a dot";
  if (path.find_first_of("<>\"|?*") != std::string::npos)
    return "Windows allows none of < > \" | ? * in a name";
  const bool has_extension =
      schema::match_choice("png webp dds ktx2", std::string_view(path).substr(path.rfind('.') + 1)) &&
      path.find('.') != std::string::npos;
  return has_extension ? "leave the extension out, since the format gives it" : "";
}

void check_template(const Block& block, Diagnostics& diagnostics) {
  const Field& path = block[key::exports::kPath];
  if (const std::string_view problem = path.given ? template_problem(path.text) : ""; !problem.empty())
    diagnostics.report(Code::BadValue, path.span, fmt::format("this path cannot be used: {}", problem));
}

/// Those that every asset would have. A build finds those between assets.
void check_clashes(const Block& root, Diagnostics& diagnostics) {
  std::vector<int> sizes = sizes_of(root);
  if (sizes.empty() || sizes.size() > kMostSizes) sizes.assign(1, 1);
  std::map<std::string, const Block*> writers;
  for (const Block* file : root.all(BlockKind::File)) {
    for (const int size : std::set(sizes.begin(), sizes.end())) {
      const std::string path =
          filled_path(path_template(root, *file), "{alias}", file->name, size) +
          std::string(extension_of(file->get(key::file::kFormat), file->get(key::file::kContainer)));
      const auto [first, added] = writers.try_emplace(lower_case(path), file);
      if (added) continue;
      diagnostics.report(
          Code::Duplicate, (file->mentions(key::exports::kPath) ? *file : root).where(key::exports::kPath),
          first->second == file
              ? fmt::format("each size of '{}' would have the same name; put {{size}} in the path",
                            file->name)
              : fmt::format("'{}' and '{}' would have the same name; put {{file}} in the path",
                            first->second->name, file->name));
      return;
    }
  }
}

bool is_normal(const Term& term) {
  return term.kind == Term::Kind::Baked &&
         static_cast<schema::BakedMap>(term.integer) == schema::BakedMap::Normal;
}

/// Colour arithmetic would take its numbers for sRGB.
void check_normal_is_no_colour(const Term& term, Diagnostics& diagnostics) {
  for (const Term& operand : term.operands) {
    if (is_normal(operand) && term.kind != Term::Kind::Channel)
      diagnostics.report(
          Code::BadValue, operand.span,
          "'normal' is no colour; give it alone as 'rgb', or work on normal.r, normal.g and normal.b");
    check_normal_is_no_colour(operand, diagnostics);
  }
}

void check_channels(const Block& file, Diagnostics& diagnostics) {
  const FileFormat format = file.get(key::file::kFormat);
  const std::size_t kept = format == FileFormat::Bc4 ? 1 : format == FileFormat::Bc5 ? 2 : 4;
  const std::string& name = file[key::file::kFormat].text;
  const Term& rgb = file[key::file::kRgb].term;
  bool has_any = file.mentions(key::file::kRgb);
  for (std::size_t c = 0; c < 4; ++c) {
    const auto channel = key::file::kChannels.at(c);
    has_any = has_any || file.mentions(channel);
    if (c >= kept && file.mentions(channel))
      diagnostics.report(Code::Conflict, file[channel].key,
                         fmt::format("{} has no channel '{}'", name, channel.name));
  }
  if (kept < 4 && rgb.is_colour && (kept == 1 || !is_normal(rgb)))
    diagnostics.report(
        Code::Conflict, rgb.span,
        fmt::format("{} holds only {}; use BC7", name, kept == 1 ? "one number" : "two numbers or a normal"));
  if (!has_any && !file.damaged)
    diagnostics.report(Code::Missing, file.span, "a File needs 'rgb', 'r', 'g', 'b' or 'a'");
  for (const Field& field : file.fields) check_normal_is_no_colour(field.term, diagnostics);
}

}  // namespace

void check_export_rules(const Block& root, Diagnostics& diagnostics) {
  check_sizes(root, diagnostics);
  check_template(root, diagnostics);
  const std::vector<const Block*> files = root.all(BlockKind::File);
  if (files.size() > kMostFiles)
    return diagnostics.report(Code::Limit, files[kMostFiles]->span, "an Export has at most 64 Files");
  std::set<std::string> names;
  for (const Block* file : files) {
    check_template(*file, diagnostics);
    check_channels(*file, diagnostics);
    if (!names.insert(lower_case(file->name)).second)
      diagnostics.report(Code::Duplicate, file->span,
                         fmt::format("there is already a File '{}'", file->name));
    if (schema::match_choice("mesh materials collision navigation vda", file->name))
      diagnostics.report(Code::Duplicate, file->span,
                         fmt::format("a manifest lists another file as '{}'", file->name));
  }
  if (names.size() == files.size()) check_clashes(root, diagnostics);
}

}  // namespace tilewright
