#pragma once
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace tilewright {

/// How the compiler reaches files. Paths have `/` between parts. Each is relative to a `folder`, and may not
/// lead out of it; that is "" for the project's root, or the way from there to an assets directory.
struct SourceReader {
  /// Where Veduta's formats count paths from.
  struct Assets {
    std::string folder;
    std::string path;  ///< Of the file itself, from there.
  };

  /// A file's bytes, at most `limit` + 1 of them; nothing if there is no such file. Throws `Error` if it
  /// cannot be read, which it may also do for a file past a limit that is larger than a source's.
  std::function<std::optional<std::string>(const std::string& folder, const std::string& path,
                                           std::size_t limit)>
      read;
  /// The names in a directory, sorted, with `/` after each that is a directory. Optional.
  std::function<std::vector<std::string>(const std::string& folder, const std::string& path)> list;
  /// The assets directory of a file, given whether it names an image under `textures/`. Optional: the root by
  /// default.
  std::function<Assets(const std::string& path, bool names_textures)> assets_of;
  /// What diagnostics put before a path.
  std::string prefix;
};

/// Reads files on disk, and refuses whatever leads out of its folder, by `..` or through a link.
/// With `find_assets`, a `.vtex`, `.vmap` or `.tgraph` inside a folder called `textures` or `maps` counts
/// paths from that folder's parent, and any other `.vtex` or `.vmap` from its own folder. A `.vtex` that
/// names images under `textures/` may also lie in a folder beside that one.
SourceReader folder_reader(const std::filesystem::path& root, bool find_assets = true);

/// Reads from texts held in memory, by path.
SourceReader memory_reader(std::map<std::string, std::string> files);

/// At most `limit` + 1 bytes of a regular file. Throws `Error`.
std::string read_file(const std::filesystem::path& path, std::size_t limit);

/// All of one. Throws `Error`, before reading any, if it has more than `limit` bytes, a whole number of MiB.
std::string read_whole_file(const std::filesystem::path& path, std::size_t limit);

/// `folder/path`, tidied.
std::string join_path(const std::string& folder, const std::string& path);

/// The root of `file` when none is named: the nearest enclosing folder called `recipes`; else `given`, the
/// path through which the file was found, if that is a folder; else the file's own folder.
std::filesystem::path default_root(const std::filesystem::path& file,
                                   const std::filesystem::path& given = {});

}  // namespace tilewright
