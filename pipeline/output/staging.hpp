#pragma once
#include <cstdio>
#include <filesystem>
#include <map>
#include <mutex>
#include <ostream>
#include <set>
#include <vector>
#include "grammar/diagnostic.hpp"
#include "pipeline/output/sink.hpp"

/// Everything that is written to disk goes through `Staging`, which alone decides whether a file may be
/// replaced. `provenance` tells it whose a file is.
namespace tilewright {

/// Who named an output.
enum class Name : std::uint8_t {
  Chosen,  ///< We did, so it replaces only a file that we made.
  Given,   ///< The user did, and so asked for any file of that name to be replaced.
};

/// Files are in the way that only `force` replaces.
struct ReplacementRefused : Error {
  using Error::Error;
};

struct StagingOptions {
  std::set<std::filesystem::path> inputs;  ///< Real paths that are never replaced.
  std::filesystem::path scratch;           ///< Where files wait; by default, beside their places.
  bool force = false;                      ///< Also replaces others' files and read-only ones.
};

/// Output files that appear together or not at all. Each is written under a temporary name and renamed by
/// `commit`; without that, nothing is left behind. Thread-safe. Failures throw `Error`.
class Staging {
 public:
  class File : public OutputFile {
   public:
    File(Staging& staging, std::filesystem::path path, Name name = Name::Chosen);
    File(const File&) = delete;
    File& operator=(const File&) = delete;
    ~File() override;

    void append(std::string_view bytes) override;
    Receipt finish() override;

   private:
    Staging& staging_;
    std::filesystem::path path_;
    std::filesystem::path place_;
    std::FILE* file_;
    RunningDigest digest_;
  };

  explicit Staging(StagingOptions options);
  Staging(const Staging&) = delete;
  Staging& operator=(const Staging&) = delete;
  ~Staging();

  /// For a process that is about to be ended: deletes the temporary files of every Staging, once any commit
  /// is through. None of them can be used afterwards.
  static void abandon_all();
  Receipt write(const std::filesystem::path& path, std::string_view bytes, Name name = Name::Chosen);

  /// Tells of a file that an earlier run wrote. `path` is spelt as it will be for `write`.
  void made_earlier(const std::filesystem::path& path, Receipt receipt);

  /// Deletes such a file, unless it has changed since, when the rest is committed. The folders under `root`
  /// that it leaves empty go too.
  void remove(const std::filesystem::path& root, const std::filesystem::path& path, const Receipt& receipt);

  /// Where a file's bytes are now: in its temporary file if it was written, else in its place.
  [[nodiscard]] std::filesystem::path location(const std::filesystem::path& path) const;
  [[nodiscard]] std::size_t size() const { return pending_.size(); }

  /// Deletes what killed processes left in a scratch folder.
  static void sweep(const std::filesystem::path& scratch);

  /// Returns how many files there were.
  std::size_t commit();

  /// Keeps `abandon_all` waiting.
  [[nodiscard]] std::unique_lock<std::mutex> uninterrupted() const { return std::unique_lock(mutex_); }

 private:
  struct Pending {
    std::filesystem::path path;  // as the user knows it
    std::filesystem::path temporary;
    Name name = Name::Chosen;
    std::string digest;
  };

  std::FILE* create(const std::filesystem::path& path, const std::filesystem::path& place, Name name);
  void make_folder(const std::filesystem::path& folder);
  std::filesystem::path temporary_in(const std::filesystem::path& folder);
  [[nodiscard]] std::string_view objection(const std::filesystem::path& place, const Pending& file) const;
  void check_places();
  void exchange_files();
  void discard();

  mutable std::mutex mutex_;
  StagingOptions options_;
  std::map<std::filesystem::path, Pending> pending_;  // by real place
  std::map<std::string, Receipt> earlier_;
  std::vector<std::pair<std::filesystem::path, std::filesystem::path>> removals_;
  std::vector<std::filesystem::path> made_folders_;
  std::map<std::filesystem::path, bool> reaches_scratch_;  // for each folder that was found writable
};

/// Of a file. It also holds for root, whom the system lets write to anything.
bool is_read_only(const std::filesystem::path& path);

}  // namespace tilewright
