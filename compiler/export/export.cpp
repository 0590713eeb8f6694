#include "compiler/export/export.hpp"

#include <algorithm>

#include "compiler/document/export_paths.hpp"
#include "compiler/export/packing.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

bool reads_colour(const Term& term) {
  return (term.kind == Term::Kind::Baked &&
          static_cast<schema::BakedMap>(term.integer) < schema::BakedMap::Normal) ||
         std::ranges::any_of(term.operands, reads_colour);
}

ExportFile file_of(const std::shared_ptr<Project>& project, const Block& root, const Block& file) {
  const Term& rgb = file[key::file::kRgb].term;
  const bool is_normal =
      rgb.kind == Term::Kind::Baked && static_cast<schema::BakedMap>(rgb.integer) == schema::BakedMap::Normal;
  const bool is_numbers = is_normal || (rgb.kind == Term::Kind::Components && !reads_colour(rgb));
  return {.name = file.name,
          .path = path_template(root, file),
          .format = file.get(key::file::kFormat),
          .container = file.get(key::file::kContainer),
          .mips = file.get(key::file::kMips),
          .lossy = file.get(key::file::kLossy),
          .is_srgb = rgb.is_colour && !is_numbers,
          .is_normal = is_normal,
          .project = project,
          .root = &root,
          .block = &file};
}

}  // namespace

std::string ExportFile::path_for(std::string_view alias, int size) const {
  return filled_path(path, alias, name, size).append(extension_of(format, container));
}

void check_export(Project& project, const Block& root, Diagnostics& diagnostics) {
  const std::shared_ptr<Project> borrowed(std::shared_ptr<Project>(), &project);
  for (const Block* file : root.all(BlockKind::File))
    diagnostics.add(problems_of(file_of(borrowed, root, *file)));
}

std::shared_ptr<const Export> read_export(SourceReader reader, const std::string& path, Report& report) {
  const auto project = std::make_shared<Project>(std::move(reader));
  Report own;
  if (!lower_case(path).ends_with(".recipe")) {
    report.diagnostics.report_file(Code::Io, join_path(project->reader().prefix, path),
                                   "an Export is a file whose name ends in .recipe");
    return nullptr;
  }
  const Document* document = project->open(path, own);
  const Block* root = document != nullptr ? document->library.get() : nullptr;
  if (!own.diagnostics.has_errors() && (root == nullptr || !root->is(BlockKind::Export)))
    own.diagnostics.report_file(Code::Root, document->source.name(), "this file holds no Export");
  if (!own.diagnostics.has_errors()) check_export(*project, *root, own.diagnostics);
  report.add(own);
  if (own.diagnostics.has_errors()) return nullptr;

  Export result{.path = path, .sizes = sizes_of(*root)};
  for (const std::string& read : own.dependencies) {
    Report again;
    if (const Document* used = project->open(read, again))
      result.text.append(used->source.text()).push_back('\0');
  }
  if ((*root)[key::exports::kGreen].given) result.green = root->get(key::exports::kGreen);
  for (const Block* file : root->all(BlockKind::File)) result.files.push_back(file_of(project, *root, *file));
  return std::make_shared<const Export>(std::move(result));
}

}  // namespace tilewright
