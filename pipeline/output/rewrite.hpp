#pragma once
#include <filesystem>
#include <optional>

#include "grammar/diagnostic.hpp"

namespace tilewright {

/// Someone else changed a file after it was read.
struct Conflict : Error {
  using Error::Error;
};

/// Replaces a user's own file, whole or not at all, through any link. Its hard links, owner, mode and
/// attributes stay. Throws `Conflict` unless it still holds `expected`, where nothing stands for no file; and
/// otherwise `Error`.
void rewrite_file(const std::filesystem::path& path, const std::optional<std::string>& expected,
                  std::string_view bytes);

}  // namespace tilewright
