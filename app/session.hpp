#pragma once
#include <filesystem>
#include <initializer_list>
#include <set>

#include "app/arguments.hpp"
#include "app/cache/trace.hpp"
#include "app/output/staging.hpp"
#include "runtime/baker.hpp"

namespace tilewright::app {

/// The command line is wrong, whatever the files hold.
struct UsageError : Error {
  using Error::Error;
};

/// The files under one root, and what was read from them.
struct Workspace {
  Workspace(std::filesystem::path real_root, const SourceReader& reader)
      : root(std::move(real_root)), baker(trace.noting(reader)) {}

  std::filesystem::path root;
  Trace trace;
  Baker baker;
  Report report;
};

struct Input {
  Workspace* workspace;
  Asset asset;
};

/// Absolute, with links resolved as far as it exists.
std::filesystem::path real_path(const std::filesystem::path& path);

/// Throws `UsageError` if an output's name has an extension that is none of `wanted`, which are in lower
/// case.
void require_extension(const std::string& output, std::initializer_list<std::string_view> wanted);

/// A graph that only other graphs can give inputs to.
bool needs_caller(const Asset& asset);

/// One run of a command: its inputs, its options and its problems.
class Session {
 public:
  struct Found {
    std::filesystem::path file;
    std::filesystem::path given;  ///< The file itself, or the folder that it was found in.
  };

  explicit Session(const Arguments& arguments) : arguments_(arguments) {}

  [[nodiscard]] const Arguments& arguments() const { return arguments_; }
  /// Reads the palette.
  Options options();
  [[nodiscard]] const std::string& palette_digest() const { return palette_digest_; }
  /// The files given, and the sources in the folders given.
  const std::vector<Found>& sources();
  /// Finds the sources, and returns apart the files with a name that `matches`. Those in folders count only
  /// with `in_folders`. Call it before `sources` and `inputs`.
  std::vector<Found> set_aside(bool (*matches)(std::string_view name), bool in_folders = true);
  /// The assets in the files and folders given, in a fixed order.
  std::vector<Input> inputs();
  /// Those of the one file given, narrowed by `--material`.
  std::vector<Input> inputs_of_file();

  void report(Code code, std::string file, std::string message) {
    own_.report_file(code, std::move(file), std::move(message));
  }
  void report(Diagnostic diagnostic) { own_.add(std::move(diagnostic)); }
  void depend_on(const std::filesystem::path& path) { other_inputs_.push_back(path); }
  /// Depends on what an earlier run saw under `root`.
  void adopt(const std::filesystem::path& root, std::span<const Observation> observations);

  [[nodiscard]] const std::map<std::filesystem::path, Workspace>& workspaces() const { return workspaces_; }
  [[nodiscard]] Diagnostics diagnostics() const;
  [[nodiscard]] bool failed() const { return diagnostics().has_errors(); }
  /// Every file and folder that the result depends on, whether or not it exists, with links resolved.
  [[nodiscard]] std::set<std::filesystem::path> files_read() const;

  [[nodiscard]] StagingOptions staging_options(const std::filesystem::path& scratch = {}) const {
    return {files_read(), scratch, arguments_.force};
  }

 private:
  Workspace& workspace_for(const std::filesystem::path& root);
  [[nodiscard]] std::filesystem::path root_of(const std::filesystem::path& file,
                                              const std::filesystem::path& given) const;
  void add_file(const Found& found, std::vector<Input>& inputs);
  void apply_overrides(std::vector<Input>& inputs) const;
  Palette read_palette();
  std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder);

  const Arguments& arguments_;
  std::map<std::filesystem::path, Workspace> workspaces_;
  std::optional<std::vector<Found>> sources_;
  std::vector<std::filesystem::path> other_inputs_;
  std::string palette_digest_;
  std::set<const Document*> opened_;
  Diagnostics own_;
};

}  // namespace tilewright::app
