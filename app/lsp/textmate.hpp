#pragma once
#include <string>

namespace tilewright::app {

/// The TextMate grammar of recipes as JSON, with the schema's blocks, keys, choices and functions.
std::string textmate_grammar();

}  // namespace tilewright::app
