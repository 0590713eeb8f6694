#pragma once
#include <filesystem>
#include <map>
#include <string>

#include "runtime/image/image.hpp"

namespace tilewright::test {

struct Outcome {
  int status;
  std::string out;
  std::string err;
};

/// A temporary folder in which to run the command as a user would.
class Folder {
 public:
  explicit Folder(const std::map<std::string, std::string>& files = {});
  Folder(const Folder&) = delete;
  Folder& operator=(const Folder&) = delete;
  ~Folder();

  [[nodiscard]] std::filesystem::path path(const std::string& name) const { return root_ / "work" / name; }
  void write(const std::string& name, const std::string& bytes) const;
  [[nodiscard]] std::string read(const std::string& name) const;
  [[nodiscard]] bool has(const std::string& name) const { return std::filesystem::exists(path(name)); }
  [[nodiscard]] Image image(const std::string& name) const;
  /// Every file under a folder but a build's record, with its bytes.
  [[nodiscard]] std::map<std::string, std::string> contents(const std::string& folder) const;

  /// Runs a shell command with `tilewright` on its path and the checkout in `$SOURCE`.
  [[nodiscard]] Outcome run(const std::string& command) const;
  /// The same, and requires that it succeeds.
  Outcome must(const std::string& command) const;
  /// Requires that the Khronos validator finds no error in any GLB under a folder.
  void validate_glbs(const std::string& folder) const;

 private:
  std::filesystem::path root_;
};

}  // namespace tilewright::test
