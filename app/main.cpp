#include "app/command_line.hpp"
#include "runtime/platform.hpp"

/// The studio is a program of its own, so that no other command waits for a web server's libraries to load.
int main(int argc, char** argv) {
  using namespace tilewright;
  return app::run(argc, argv, [argv](app::Session&) {
    const std::filesystem::path studio = platform::program_path().replace_filename("tilewright-studio");
    const std::error_code failure = platform::become(studio, argv);
    throw Error("cannot start " + studio.string() + ": " + failure.message());
  });
}
