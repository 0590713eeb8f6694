#include "tests/support/folder.hpp"

#include <fmt/format.h>
#include <sys/wait.h>

#include <boost/test/unit_test.hpp>
#include <fstream>

#include "compiler/project/reader.hpp"
#include "runtime/codec/png.hpp"

namespace tilewright::test {

namespace fs = std::filesystem;

Folder::Folder(const std::map<std::string, std::string>& files) {
  std::string pattern = (fs::temp_directory_path() / "tilewright-XXXXXX").string();
  BOOST_REQUIRE(mkdtemp(pattern.data()) != nullptr);
  root_ = pattern;
  fs::create_directory(path(""));
  for (const auto& [name, bytes] : files) write(name, bytes);
}

Folder::~Folder() {
  std::error_code ignored;
  fs::remove_all(root_, ignored);
}

void Folder::write(const std::string& name, const std::string& bytes) const {
  fs::create_directories(path(name).parent_path());
  std::ofstream(path(name), std::ios::binary) << bytes;
}

std::string Folder::read(const std::string& name) const { return read_file(path(name), 1U << 30U); }
Image Folder::image(const std::string& name) const { return decode_png(read(name)); }

std::map<std::string, std::string> Folder::contents(const std::string& folder) const {
  std::map<std::string, std::string> files;
  for (const auto& entry : fs::recursive_directory_iterator(path(folder))) {
    if (entry.is_regular_file() && !entry.path().string().ends_with(".tilewright/record"))
      files[entry.path().lexically_relative(path(folder)).string()] = read(entry.path().string());
  }
  return files;
}

Outcome Folder::run(const std::string& command) const {
  write("../script",
        fmt::format("export PATH='{}':\"$PATH\" SOURCE='{}'\n{}\n", BINARY_DIR, SOURCE_DIR, command));
  const int status = std::system(
      fmt::format("cd '{}' && bash -e ../script >../stdout 2>../stderr", path("").string()).c_str());
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("../stdout"), read("../stderr")};
}

Outcome Folder::must(const std::string& command) const {
  Outcome outcome = run(command);
  BOOST_TEST_REQUIRE(outcome.status == 0, command << "\n" << outcome.out << outcome.err);
  return outcome;
}

void Folder::validate_glbs(const std::string& folder) const {
  must("node \"$SOURCE/tests/tools/validate-glb.mjs\" " + folder);
}

}  // namespace tilewright::test
