#pragma once
#include "compiler/project/reader.hpp"
#include "grammar/source.hpp"

namespace tilewright::editing {

struct Edit {
  Span span;  ///< Empty for an insertion.
  std::string text;
};

/// `reader`, but with `texts` in place of the files at those paths from the root.
SourceReader with_texts(SourceReader reader, std::map<std::string, std::string> texts);

/// The path of every file under the root, sorted. Names that start with a dot are left out, and so are
/// folders more than 16 deep, since a link may lead back up.
std::vector<std::string> files_under(const SourceReader& reader);

}  // namespace tilewright::editing
