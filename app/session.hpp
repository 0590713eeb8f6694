#pragma once
#include <initializer_list>

#include "app/arguments.hpp"
#include "pipeline/sources/sources.hpp"

namespace tilewright::app {

/// One run of a command: its sources, with the arguments that named them.
class Session : public Sources {
 public:
  explicit Session(const Arguments& arguments)
      : Sources(arguments.sources, arguments.output), arguments_(arguments) {}

  [[nodiscard]] const Arguments& arguments() const { return arguments_; }

  /// Reads the palette.
  BuildOptions build_options();

  [[nodiscard]] StagingOptions staging_options() const {
    return {.inputs = files_read(), .force = arguments_.force};
  }

 private:
  const Arguments& arguments_;
};

/// Throws `UsageError` if an output's name has an extension that is none of `wanted`, which are in lower
/// case.
void require_extension(const std::filesystem::path& output, std::initializer_list<std::string_view> wanted);

}  // namespace tilewright::app
