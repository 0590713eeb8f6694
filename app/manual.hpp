#pragma once
#include <string>
#include <string_view>

namespace CLI {
class App;
}

/// Pages made from the command line's own definition, so that they cannot drift from it.
namespace tilewright::app {

/// In roff.
std::string man_page(const CLI::App& app);
/// `shell` is bash, zsh or fish.
std::string completion_script(const CLI::App& app, std::string_view shell);

}  // namespace tilewright::app
