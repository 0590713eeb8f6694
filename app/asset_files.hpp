#pragma once
#include <filesystem>
#include <map>
#include <string>

#include "app/cache/record.hpp"
#include "app/output/staging.hpp"
#include "app/work_list.hpp"

namespace tilewright::app {

/// Stages one asset's files, and notes them for its record and its manifest. A `key` is the one that the
/// manifest lists the file by, or empty. An `ending` follows the alias in its name.
struct AssetFiles {
  const Work& work;
  AssetRecord& record;
  Staging& staging;
  std::filesystem::path folder;
  std::map<std::string, std::string> listed;  ///< By key, from the asset's own folder.

  /// From the output folder.
  [[nodiscard]] std::string path(std::string_view ending) const {
    return work.asset().alias + std::string(ending);
  }

  void note(std::string_view key, const std::string& file, Receipt receipt) {
    record.files[file] = std::move(receipt);
    if (!key.empty()) listed[std::string(key)] = std::filesystem::path(file).filename().string();
  }

  /// `content` is bytes, or a function that writes to a stream.
  template <class Content>
  void write(std::string_view key, std::string_view ending, const Content& content) {
    note(key, path(ending), staging.write(folder / path(ending), content));
  }
};

}  // namespace tilewright::app
