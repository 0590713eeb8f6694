#pragma once
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace tilewright {

/// How the compiler reaches files. Paths are relative to the project's root, with `/` between parts.
struct SourceReader {
  /// A file's bytes, at most `limit` + 1 of them; nothing if there is no such file. Throws `Error` if it cannot be read.
  std::function<std::optional<std::string>(const std::string& path, std::size_t limit)> read;
  /// The names in a folder ("" is the root), sorted, with `/` after each that is a folder. May be empty.
  std::function<std::vector<std::string>(const std::string& folder)> list;
  /// What diagnostics put before a path.
  std::string prefix;
};

/// Reads under `root`, and refuses whatever leads out of it, by `..` or through a link.
SourceReader folder_reader(const std::filesystem::path& root);

/// Reads from texts held in memory, by path.
SourceReader memory_reader(std::map<std::string, std::string> files);

/// At most `limit` + 1 bytes of a regular file. Throws `Error`.
std::string read_file(const std::filesystem::path& path, std::size_t limit);

/// The root of `file` when none is named: the nearest enclosing folder called `recipes`; else `given`, the path
/// through which the file was found, if that is a folder; else the file's own folder.
std::filesystem::path default_root(const std::filesystem::path& file, const std::filesystem::path& given = {});

}  // namespace tilewright
