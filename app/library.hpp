#pragma once
#include <filesystem>

namespace tilewright::app {

/// Writes the library's files that a folder lacks, and returns how many those were. Throws `Error`, with
/// nothing written, if it has another file in the place of one.
std::size_t write_library(const std::filesystem::path& folder);

}  // namespace tilewright::app
