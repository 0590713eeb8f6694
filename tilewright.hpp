#pragma once
#include "pipeline/options.hpp"
#include "runtime/baker.hpp"
#include "runtime/parallel.hpp"

/// tilewright's front door: from recipes to textures, meshes and manifests, in memory or in a folder. Link
/// `tilewright::pipeline`.
///
///     Baker baker(memory_reader({{"hall.recipe", hall}, {"stone.recipe", stone}}));
///     const BuildPlan plan = plan_build(baker, {"hall"});
///     std::cerr << plan.report.diagnostics.format();
///     const BuiltFiles files = run_build(plan);  // files.at("hall.glb") is the textured level
///
/// Problems in the sources come back as diagnostics, and any other failure throws `Error`. Nothing prints or
/// exits.
namespace tilewright {

struct PlannedBuild;

/// A build that is compiled and checked, but for which nothing is baked or meshed yet.
struct BuildPlan {
  std::vector<PlannedFile> files;  ///< Every file that it may make.
  Report report;                   ///< Its problems, and the paths that it read.
  std::shared_ptr<const PlannedBuild> work;
};

/// An asset to build, with values for its parameters as text.
struct BuildInput {
  BuildInput(const char* name) : alias(name) {}
  BuildInput(std::string name, std::map<std::string, std::string> values = {})
      : alias(std::move(name)), overrides(std::move(values)) {}

  std::string alias;
  std::map<std::string, std::string> overrides;
};

/// Plans the inputs and all that they wear. The baker must outlive the plan. From then on, an input that is
/// worn by another has these values in that baker's project too.
BuildPlan plan_build(Baker& baker, const std::vector<BuildInput>& inputs, const BuildOptions& options = {});

/// The bytes of each file, by its path.
using BuiltFiles = std::map<std::string, std::string>;

/// Makes a plan's files in memory. Throws `Error` if the plan has errors.
BuiltFiles run_build(const BuildPlan& plan);

/// Makes them in a folder, all or none, with no cache. `force` is that of `FolderOptions`.
void run_build(const BuildPlan& plan, const std::filesystem::path& folder, bool force = false);

/// What `tilewright build` does: finds the sources, and brings a folder up to date with them.
BuildSummary build_folder(const SourceOptions& sources, const FolderOptions& output,
                          const BuildOptions& options = {});

/// The Export in the file at `path`, for `BuildOptions::file_set`. Null after an error.
std::shared_ptr<const Export> read_export(SourceReader reader, const std::string& path, Report& report);

/// A palette file of any format. Empty after an error.
Palette read_palette(const std::filesystem::path& file, Diagnostics& diagnostics);

}  // namespace tilewright
