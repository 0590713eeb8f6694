#include "compiler/document/export_paths.hpp"

#include <algorithm>

#include "grammar/text.hpp"

namespace tilewright {

std::vector<int> sizes_of(const Block& root) {
  std::vector<int> sizes;
  for (const std::string& word : root[key::exports::kSizes].words) {
    if (const std::optional<int> size = number_from<int>(word)) sizes.push_back(*size);
  }
  return sizes;
}

std::string path_template(const Block& root, const Block& file) {
  for (const Block* block : {&file, &root}) {
    if ((*block)[key::exports::kPath].given) return block->get(key::exports::kPath);
  }
  return sizes_of(root).size() > 1 ? "{size}/{alias}_{file}" : "{alias}_{file}";
}

std::string_view extension_of(FileFormat format, Container container) {
  if (format < FileFormat::Plain) return format == FileFormat::Webp ? ".webp" : ".png";
  return container == Container::Dds ? ".dds" : ".ktx2";
}

std::string filled_path(std::string_view path, std::string_view alias, std::string_view file, int size) {
  const std::string pixels = std::to_string(size);
  const std::array<std::pair<std::string_view, std::string_view>, 4> values{
      {{"{alias}", alias},
       {"{name}", alias.substr(alias.rfind('/') + 1)},
       {"{file}", file},
       {"{size}", pixels}}};
  std::string filled;
  while (!path.empty()) {
    const auto* value = std::ranges::find_if(values, [path](const auto& each) {
      return same_word(path.substr(0, each.first.size()), each.first);
    });
    filled += value != values.end() ? value->second : path.substr(0, 1);
    path.remove_prefix(value != values.end() ? value->first.size() : 1);
  }
  return filled;
}

}  // namespace tilewright
