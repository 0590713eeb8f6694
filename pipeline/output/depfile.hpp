#pragma once
#include <filesystem>
#include <set>
#include <string>

namespace tilewright {

/// A Make rule, which Ninja reads too, by which `target` depends on those of `paths` that exist. They are
/// written from the working directory. Each also gets an empty rule, as with `gcc -MP`, so that Make goes on
/// if it is deleted. Throws `Error` for a name that the syntax cannot hold.
std::string depfile(const std::string& target, const std::set<std::filesystem::path>& paths);

}  // namespace tilewright
