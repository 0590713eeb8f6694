#include "app/session.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "grammar/text.hpp"

namespace tilewright::app {

BuildOptions Session::build_options() {
  BuildOptions options = arguments_.build;
  options.tick = arguments_.tick.value_or(0);
  options.with_surfaces = arguments_.sources.part_of.empty();
  if (!arguments_.palette.empty()) options.palette = read_palette(arguments_.palette);
  if (!arguments_.file_set.empty()) options.file_set = read_export(arguments_.file_set);
  return options;
}

void require_extension(const std::filesystem::path& output, std::initializer_list<std::string_view> wanted) {
  const std::string extension = lower_case(output.extension().string());
  if (extension.empty() || std::ranges::count(wanted, extension) != 0) return;
  throw UsageError(fmt::format("{} would not hold what its name says; end it in {}", output.string(),
                               fmt::join(wanted, " or ")));
}

}  // namespace tilewright::app
