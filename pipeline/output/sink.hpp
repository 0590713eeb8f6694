#pragma once
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <ostream>

#include "pipeline/output/digest.hpp"

namespace tilewright {

/// An output that is written piece by piece. Unless it is finished, it is dropped. Failures throw `Error`.
class OutputFile : private std::streambuf {
 public:
  virtual void append(std::string_view bytes) = 0;
  virtual Receipt finish() = 0;

  /// Appends what `writer` puts on a stream.
  void stream(const std::function<void(std::ostream&)>& writer);

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override;
  int_type overflow(int_type byte) override;
};

/// Where the files of a build go, by their paths from its top. Thread-safe.
class Sink {
 public:
  virtual ~Sink() = default;
  virtual std::unique_ptr<OutputFile> create(const std::string& path) = 0;
  /// The bytes of a file that this build or an earlier one finished.
  [[nodiscard]] virtual std::string read(const std::string& path) const = 0;
  /// Whether another program has a file there.
  [[nodiscard]] virtual bool is_taken(const std::string& /*path*/) const { return false; }
};

class MemorySink : public Sink {
 public:
  std::unique_ptr<OutputFile> create(const std::string& path) override;
  [[nodiscard]] std::string read(const std::string& path) const override;
  std::map<std::string, std::string> files() && { return std::move(files_); }

 private:
  class File;

  mutable std::mutex mutex_;
  std::map<std::string, std::string> files_;
};

}  // namespace tilewright
