#pragma once
#include <filesystem>
#include <set>

#include "pipeline/assets/compile_assets.hpp"
#include "pipeline/options.hpp"
#include "pipeline/sources/folder_walk.hpp"
#include "pipeline/sources/trace.hpp"
#include "runtime/baker.hpp"

namespace tilewright {

/// What was asked for is wrong, whatever the files hold.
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

/// The files and folders that one job was given: their assets, their problems, and all that was read.
class Sources {
 public:
  struct Found {
    std::filesystem::path file;
    std::filesystem::path given;  ///< The file itself, or the folder that it was found in.
  };

  /// `output` is where the job writes, which is nothing that it depends on.
  Sources(SourceOptions options, std::filesystem::path output)
      : options_(std::move(options)), output_(std::move(output)) {}

  [[nodiscard]] const SourceOptions& options() const { return options_; }

  /// Empty after an error.
  Palette read_palette(const std::filesystem::path& file);
  /// Null after an error.
  std::shared_ptr<const Export> read_export(const std::filesystem::path& file);
  /// The files given, and the sources in the folders given.
  const std::vector<Found>& files();
  /// Finds the sources, and returns apart the files with a name that `matches`. Those in folders count only
  /// with `in_folders`. Call it before `files` and `inputs`.
  std::vector<Found> set_aside(bool (*matches)(std::string_view name), bool in_folders = true);
  /// The assets in the files and folders given, in a fixed order.
  std::vector<Input> inputs();
  /// Reports that they hold no asset, unless an error says why.
  void require_some(std::span<const Input> inputs);
  /// Those of the one file given, or only its Material with that id.
  std::vector<Input> inputs_of_file(const std::string& material);

  /// Takes in the problems and the dependencies of assets that were compiled from those.
  void add(const CompiledAssets& compiled);

  [[nodiscard]] Workspace& workspace_of(const Input& input);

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

 private:
  Workspace& workspace_for(const std::filesystem::path& root);
  [[nodiscard]] std::filesystem::path root_of(const std::filesystem::path& file,
                                              const std::filesystem::path& given) const;
  void add_file(const Found& found, std::vector<Input>& inputs);
  void apply_overrides(std::vector<Input>& inputs);

  std::vector<std::filesystem::path> files_in(const std::filesystem::path& folder);

  SourceOptions options_;
  std::filesystem::path output_;
  std::map<std::filesystem::path, Workspace> workspaces_;
  std::optional<std::vector<Found>> sources_;
  std::vector<std::filesystem::path> other_inputs_;

  std::set<const Document*> opened_;
  Diagnostics own_;
};

}  // namespace tilewright
