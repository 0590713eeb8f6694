#include <fmt/format.h>

#include "app/commands/commands.hpp"
#include "app/console.hpp"
#include "app/embedded.hpp"
#include "pipeline/output/staging.hpp"

namespace tilewright::app {

void init(Session& session) {
  const std::filesystem::path folder = session.arguments().output;
  Staging staging({});
  for (const EmbeddedFile& file : library()) {
    const std::filesystem::path path = folder / file.path;
    if (!exists(symlink_status(path))) {
      staging.write(path, file.bytes);
    } else if (read_file(path, file.bytes.size()) != file.bytes) {
      throw Error(fmt::format("{} already exists, and init overwrites nothing", path.string()));
    }
  }
  print_out(fmt::format("wrote {0} files; build them with: tilewright build {1} -o out\n", staging.commit(),
                        folder.string()));
}

}  // namespace tilewright::app
