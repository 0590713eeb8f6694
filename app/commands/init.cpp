#include <fmt/format.h>

#include "app/commands/commands.hpp"
#include "app/console.hpp"
#include "app/library.hpp"

namespace tilewright::app {

void init(Session& session) {
  const std::filesystem::path folder = session.arguments().output;
  print_out(fmt::format("wrote {0} files; build them with: tilewright build {1} -o out\n",
                        write_library(folder), folder.string()));
}

}  // namespace tilewright::app
