#include "app/library.hpp"

#include <fmt/format.h>

#include "app/embedded.hpp"
#include "compiler/project/reader.hpp"
#include "pipeline/output/staging.hpp"

namespace tilewright::app {

std::size_t write_library(const std::filesystem::path& folder) {
  Staging staging({});
  for (const EmbeddedFile& file : library()) {
    const std::filesystem::path path = folder / file.path;
    if (!exists(symlink_status(path))) {
      staging.write(path, file.bytes);
    } else if (read_file(path, file.bytes.size()) != file.bytes) {
      throw Error(fmt::format("{} already exists, and init overwrites nothing", path.string()));
    }
  }
  return staging.commit();
}

}  // namespace tilewright::app
