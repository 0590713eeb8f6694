#pragma once
#include <filesystem>
#include <mutex>

#include "app/live/language.hpp"

namespace tilewright::app::studio {

using language::Json;

/// The page asked for something outside the folder.
struct Forbidden : Error {
  using Error::Error;
};

/// The files that the page may see and save. The page's texts have LF line ends and no byte-order mark.
class Folder {
 public:
  /// Requires: an absolute path with links resolved.
  explicit Folder(std::filesystem::path real) : real_(std::move(real)) {}

  /// The same in every run on this folder, in hexadecimal digits.
  [[nodiscard]] std::string id() const;

  /// Whether a path from the folder is a source's, which no `..` or link puts outside.
  [[nodiscard]] bool allows(const std::string& path) const;
  /// Where that source is. Throws `Forbidden` for any other path.
  [[nodiscard]] std::filesystem::path locate(const std::string& path) const;
  /// Where a folder to build into is, by its path from this one. Throws `Forbidden` if anything that is
  /// written there could land outside.
  [[nodiscard]] std::filesystem::path locate_output(const std::string& path) const;
  /// Throws `Forbidden` if a link under one of its folders leads outside.
  void require_no_way_out(const std::filesystem::path& inner) const;
  [[nodiscard]] std::string relative(const std::filesystem::path& file) const {
    return file.lexically_relative(real_).generic_string();
  }

  /// The sources, each with a stamp that changes when it does, and one stamp for all files of any kind.
  [[nodiscard]] Json listing() const;
  /// Its text and version. A file that is not there has no text, and "" as its version. One that is
  /// not UTF-8 has a `problem`, and its `bytes` in hexadecimal for the page to decode.
  [[nodiscard]] Json read(const std::string& path) const;
  /// Keeps the file's own line ends and mark, and returns its new version. Throws `Conflict` unless it is
  /// still at `version`.
  std::string save(const std::string& path, const std::string& version, const std::string& text);

 private:
  [[nodiscard]] bool is_inside(const std::string& path) const;

  std::filesystem::path real_;
  std::mutex saving_;
};

}  // namespace tilewright::app::studio
