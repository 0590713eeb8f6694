#pragma once
#include "app/studio/folder.hpp"

namespace tilewright::app::studio {

/// Copies of unsaved text, which outlive the page and the server. Thread-safe.
///
/// They lie in `tilewright/unsaved` under `$XDG_STATE_HOME`, or under `~/.local/state`, where only the user
/// can read them: one folder for each that the studio is run on, and one JSON file for each source. Nothing
/// is made there until there is text to keep.
class Backups {
 public:
  explicit Backups(const Folder& folder) : folder_(folder) {}

  /// Every `Backup` of page/protocol.ts that is kept for the folder.
  [[nodiscard]] Json all() const;
  /// Replaces a file's backup, or removes it if the new one has no text. A later one stays, since it is
  /// another page's. Throws `Forbidden` as `Folder::locate` does, and `Error`.
  void put(const Json& backup);

 private:
  [[nodiscard]] std::filesystem::path place() const;

  const Folder& folder_;
  mutable std::mutex mutex_;
};

}  // namespace tilewright::app::studio
