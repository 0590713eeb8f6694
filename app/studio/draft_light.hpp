#pragma once
#include <mutex>

#include "app/studio/wardrobe.hpp"

namespace tilewright::app::studio {

/// Bakes levels as `--light draft` does. It keeps the images of the last, since most edits change none.
/// Thread-safe.
class DraftLight {
 public:
  /// A `Lit` of page/protocol.ts, or a text that says why there is none. Requires: a level with no errors.
  Json add(const CompiledAsset& map, const Wardrobe& wardrobe, Answer& answer);

 private:
  std::vector<Maps> cached_images(Model& level, Baker& baker, const Wardrobe& wardrobe);

  std::mutex mutex_;
  std::map<std::string, Maps> images_;  // by their keys in a wardrobe
};

}  // namespace tilewright::app::studio
