#pragma once
#include "compiler/project/reader.hpp"

namespace tilewright::editing {

/// `reader`, but with `texts` in place of the files at those paths from the root.
SourceReader with_texts(SourceReader reader, std::map<std::string, std::string> texts);

/// The path of every file under the root, sorted. Names that start with a dot are left out, and so are
/// folders more than 16 deep, since a link may lead back up.
std::vector<std::string> files_under(const SourceReader& reader);

}  // namespace tilewright::editing
