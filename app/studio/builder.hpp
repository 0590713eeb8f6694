#pragma once
#include "app/studio/folder.hpp"

namespace tilewright::app::studio {

/// Writes into the folder, one job at a time. Thread-safe.
class Builder {
 public:
  Builder(const Folder& folder, const Surroundings& surroundings)
      : folder_(folder), surroundings_(surroundings) {}

  /// Runs `tilewright build` on saved files, for a `BuildRequest` of page/protocol.ts, and gives its `Built`.
  Json build(const Json& request);
  /// Runs `tilewright init`, and gives the number of files.
  Json add_library();

 private:
  const Folder& folder_;
  const Surroundings& surroundings_;
  std::mutex mutex_;
};

}  // namespace tilewright::app::studio
