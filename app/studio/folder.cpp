#include "app/studio/folder.hpp"

#include <fmt/format.h>

#include "compiler/editing/overlay.hpp"
#include "grammar/path.hpp"
#include "grammar/text.hpp"
#include "pipeline/output/digest.hpp"
#include "pipeline/output/rewrite.hpp"
#include "pipeline/sources/folder_walk.hpp"

namespace tilewright::app::studio {
namespace {

namespace fs = std::filesystem;

std::optional<std::string> bytes_of(const fs::path& file) {
  return fs::exists(file) ? std::optional(read_file(file, kMaxSourceBytes + 3)) : std::nullopt;
}

std::string version_of(const std::optional<std::string>& bytes) {
  return bytes ? hex_of(digest_of(*bytes)) : "";
}

void require_text(const Source& source) {
  if (Diagnostics problems; !check_encoding(source, problems)) throw Error(problems.sorted().at(0).message);
}

std::string with_line_ends(const Source& source, std::string_view end) {
  std::string text(source.line(1));
  for (int line = 2; line <= source.line_count(); ++line) text.append(end).append(source.line(line));
  return text;
}

}  // namespace

std::string Folder::id() const { return hex_of(digest_of(real_.string())); }

bool Folder::is_inside(const std::string& path) const {
  const bool hidden = ("/" + path).find("/.") != std::string::npos;
  return !hidden && path_problem(path).empty() && printable(path) == path &&
         lies_in(real_path(real_ / path), real_);
}

bool Folder::allows(const std::string& path) const { return Project::is_source(path) && is_inside(path); }

fs::path Folder::locate_output(const std::string& path) const {
  if (!is_inside(path) || real_path(real_ / path) == real_)
    throw Forbidden("the studio builds only into a folder inside its own, such as out");
  require_no_way_out(real_ / path);
  return real_ / path;
}

void Folder::require_no_way_out(const fs::path& inner) const {
  std::set<fs::path> seen;
  for (std::vector open{real_path(inner)}; !open.empty();) {
    const fs::path folder = std::move(open.back());
    open.pop_back();
    if (!fs::is_directory(folder) || !seen.insert(folder).second) continue;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
      if (entry.is_symlink() && !(entry.exists() && lies_in(real_path(entry), real_)))
        throw Forbidden(fmt::format("{} is a link to something outside the folder", relative(entry)));
      if (entry.is_directory()) open.push_back(real_path(entry));
    }
  }
}

fs::path Folder::locate(const std::string& path) const {
  if (!allows(path))
    throw Forbidden("the studio opens only the .recipe, .vtex, .vmap and .tgraph files inside its folder");
  return real_ / path;
}

Json Folder::listing() const {
  Json files = Json::array();
  Digester all;
  for (const std::string& path : editing::files_under(folder_reader(real_))) {
    if (printable(path) != path || (fs::is_symlink(real_ / path) && !lies_in(real_path(real_ / path), real_)))
      continue;
    const std::string stamp = stamp_of(real_ / path);
    all.add(path).add(stamp);
    if (Project::is_source(path)) files.push_back({{"path", path}, {"stamp", hex_of(stamp)}});
  }
  return {{"id", id()},
          {"name", real_.filename().string()},
          {"stamp", hex_of(all.digest())},
          {"files", std::move(files)}};
}

Json Folder::read(const std::string& path) const {
  const std::optional<std::string> bytes = bytes_of(locate(path));
  const Source source(path, bytes.value_or(""));
  if (Diagnostics problems; source.text().size() <= kMaxSourceBytes && !check_encoding(source, problems)) {
    return {{"text", ""},
            {"version", version_of(bytes)},
            {"problem", problems.sorted().at(0).message},
            {"bytes", hex_of(*bytes)}};
  }
  require_text(source);
  return {{"text", with_line_ends(source, "\n")}, {"version", version_of(bytes)}};
}

std::string Folder::save(const std::string& path, const std::string& version, const std::string& text) {
  const std::scoped_lock lock(saving_);
  const fs::path file = locate(path);
  const std::optional<std::string> stored = bytes_of(file);
  if (version_of(stored) != version) throw Conflict(fmt::format("{} has changed on disk", path));
  const Source old(path, stored.value_or(""));
  const std::string bytes = std::string(old.mark()) + with_line_ends(Source(path, text), old.line_end());
  require_text(Source(path, bytes));
  rewrite_file(file, stored, bytes);
  return version_of(bytes);
}

}  // namespace tilewright::app::studio
