#pragma once
#include "compiler/document/block.hpp"

/// Where the Files of an Export go.
namespace tilewright {

/// Those of its `sizes` that are numbers.
std::vector<int> sizes_of(const Block& root);

/// A File's own `path`, else the Export's, else the default.
std::string path_template(const Block& root, const Block& file);

/// With its dot.
std::string_view extension_of(FileFormat format, Container container);

/// A template with its placeholders filled in. What is filled in is not read again.
std::string filled_path(std::string_view path, std::string_view alias, std::string_view file, int size);

}  // namespace tilewright
