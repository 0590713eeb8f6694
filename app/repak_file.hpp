#pragma once
#include "app/session.hpp"
#include "runtime/atlas/repak.hpp"

namespace tilewright::app {

/// Reads and checks a RePak map on disk. Problems go to the session.
std::vector<repak::Sheet> read_repak_file(Session& session, const std::filesystem::path& file);

}  // namespace tilewright::app
