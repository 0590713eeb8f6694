#pragma once
#include "compiler/project/reader.hpp"
#include "pipeline/output/provenance.hpp"
#include "pipeline/output/staging.hpp"

namespace tilewright {

/// Stages a build's files under a folder.
class FolderSink : public Sink {
 public:
  FolderSink(Staging& staging, std::filesystem::path folder)
      : staging_(staging), folder_(std::move(folder)) {}

  std::unique_ptr<OutputFile> create(const std::string& path) override {
    return std::make_unique<Staging::File>(staging_, folder_ / path);
  }

  [[nodiscard]] std::string read(const std::string& path) const override {
    return read_file(staging_.location(folder_ / path), std::size_t{1} << 40);
  }

  [[nodiscard]] bool is_taken(const std::string& path) const override {
    return std::filesystem::exists(folder_ / path) && !is_ours(provenance_of(folder_ / path));
  }

 private:
  Staging& staging_;
  std::filesystem::path folder_;
};

}  // namespace tilewright
