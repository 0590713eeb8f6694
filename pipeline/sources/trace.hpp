#pragma once
#include <mutex>
#include <set>

#include "compiler/project/reader.hpp"

namespace tilewright {

/// Something that was asked of a `SourceReader`, with a digest of the answer.
struct Observation {
  enum class Kind : std::uint8_t { Read, List, AssetsOf };

  Kind kind = Kind::Read;
  std::string folder;
  std::string path;
  std::size_t argument = 0;  ///< A read's limit, or whether the file names textures.
  std::string answer;

  /// Whether `reader` gives the same answer now.
  [[nodiscard]] bool holds(const SourceReader& reader) const;
};

/// All that a run learnt from the files under one root. While every observation holds, the run would
/// do the same again. Thread-safe.
class Trace {
 public:
  /// `reader`, with its answers noted here. The trace must outlive it.
  SourceReader noting(const SourceReader& reader);

  [[nodiscard]] std::vector<Observation> observations() const;
  /// The digest of a file as it was first read, by its path from the root. Nothing if it has not been.
  [[nodiscard]] std::optional<std::string> content_of(const std::string& path) const;

 private:
  template <class Ask>
  auto note(Observation question, const Ask& ask);

  mutable std::mutex mutex_;
  std::map<std::tuple<Observation::Kind, std::string, std::size_t>, Observation> seen_;
};

}  // namespace tilewright
