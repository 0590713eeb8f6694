#pragma once
#include <list>

#include "app/studio/answer.hpp"
#include "app/studio/subject.hpp"

namespace tilewright::app::studio {

/// The textures of one answer, each under a key that changes when its pixels may.
class Wardrobe {
 public:
  explicit Wardrobe(Subject& subject) : draft_(subject.draft()), options_(subject.options()) {}

  /// An asset with all that it wears; or, given a field, just the picture of that.
  const CompiledAsset& compile(const Asset& asset, const std::string& field = "",
                               const std::optional<LevelOptions>& survey = std::nullopt);

  /// Requires: it has been compiled.
  [[nodiscard]] const std::string& key(const Asset& asset, const std::string& field = "") const {
    return textures_.at({asset.alias, field}).key;
  }
  [[nodiscard]] const Compilation& compilation(const Asset& asset) const {
    return textures_.at({asset.alias, ""}).compiled->compilation;
  }

  /// Adds a model's GLB, with no images, as `mesh`, and the key of each of its materials as `worn`.
  void add_model(const Model& model, Json& to, Answer& answer) const;
  /// Bakes those with these keys, and gives a `Bake` of page/protocol.ts for each.
  Json add_textures(const std::set<std::string>& keys, Answer& answer) const;

 private:
  struct Texture {
    std::string key;
    const CompiledAsset* compiled;
  };

  Draft& draft_;
  Options options_;
  std::list<CompiledAssets> compiled_;
  std::map<std::pair<std::string, std::string>, Texture> textures_;  // by alias and field
};

/// Adds a GLB with no images.
Json add_glb(const Model& model, Answer& answer);

}  // namespace tilewright::app::studio
