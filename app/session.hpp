#pragma once
#include <filesystem>
#include <set>

#include "app/arguments.hpp"
#include "runtime/baker.hpp"

namespace tilewright::app {

/// The command line is wrong, whatever the files hold.
struct UsageError : Error {
  using Error::Error;
};

/// The files under one root, and what was read from them.
struct Workspace {
  Workspace(std::filesystem::path real_root, SourceReader reader)
      : root(std::move(real_root)), baker(std::move(reader)) {}

  std::filesystem::path root;
  Baker baker;
  Report report;
};

struct Input {
  Workspace* workspace;
  Asset asset;
};

/// One run of a command: its inputs, its options and its problems.
class Session {
 public:
  explicit Session(const Arguments& arguments) : arguments_(arguments) {}

  [[nodiscard]] const Arguments& arguments() const { return arguments_; }
  /// Reads the palette.
  Options options();
  /// The assets in the files and folders given, in a fixed order.
  std::vector<Input> inputs();
  /// Those of the one file given, narrowed by `--material`.
  std::vector<Input> inputs_of_file();

  void report(Code code, std::string file, std::string message) {
    own_.report_file(code, std::move(file), std::move(message));
  }
  [[nodiscard]] Diagnostics diagnostics() const;
  [[nodiscard]] bool failed() const { return diagnostics().has_errors(); }
  /// Every path that the result depends on, whether or not it exists, with links resolved.
  [[nodiscard]] std::set<std::filesystem::path> files_read() const;

 private:
  Workspace& workspace_for(const std::filesystem::path& root);
  void add_file(const std::filesystem::path& file, const std::filesystem::path& given,
                std::vector<Input>& inputs);
  void apply_overrides(std::vector<Input>& inputs) const;
  Palette read_palette();

  const Arguments& arguments_;
  std::map<std::filesystem::path, Workspace> workspaces_;
  std::set<const Document*> opened_;
  Diagnostics own_;
};

}  // namespace tilewright::app
