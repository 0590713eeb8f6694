#pragma once
#include "pipeline/output/staging.hpp"
#include "pipeline/sources/sources.hpp"
#include "runtime/atlas/repak.hpp"

namespace tilewright {

/// Reads and checks a RePak map on disk. Problems go to the sources.
std::vector<repak::Sheet> read_repak_file(Sources& sources, const std::filesystem::path& file);

/// Cuts the atlases of the maps that the sources name back into PNG files. Returns how many, or 0 after an
/// error.
std::size_t unpack_repak_files(Sources& sources, const std::filesystem::path& folder, bool force);

}  // namespace tilewright
