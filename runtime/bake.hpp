#pragma once
#include <map>

#include "compiler/compile.hpp"
#include "runtime/evaluate.hpp"

namespace tilewright {

using Maps = std::map<Usage, std::shared_ptr<const Image>>;

/// An asset's images. With several frames each is a sheet, filled row by row.
struct Bake {
  TextureInfo info;
  int columns = 1;
  int rows = 1;
  Maps images;
  /// By `node.port`, of a plan that runs once; see `Options::preview_every_node`.
  std::map<std::string, std::shared_ptr<const Image>> node_images;

  [[nodiscard]] const Image* find(Usage usage) const;
  [[nodiscard]] Rect frame_area(int frame) const;
};

/// Evaluates every frame. An emissive image in which nothing glows is left out.
/// Throws `Error` if the compilation has no plan.
Bake bake(const Compilation& compilation, const Bindings& bindings = {});

/// The same for each of a family of `compiler/plan/join.hpp`, with their common work done once.
std::vector<Bake> bake_together(std::span<const Compilation* const> family);

/// The same for one frame alone.
Bake bake_frame(const Compilation& compilation, int frame, const Bindings& bindings = {});

/// How `bake` lays an asset's frames out, with no images.
Bake sheet_layout(const TextureInfo& info);
/// Only `count` rows of frames from row `first` of those sheets, for sheets too large to hold. The emissive
/// image stays even if it is dark. Requires: a plan that runs once for each frame.
Bake bake_rows(const Compilation& compilation, int first, int count, const Bindings& bindings = {});
/// Whether nothing glows in an emissive image.
bool is_dark(const Image& emissive);

bool is_srgb(Usage usage);
inline Encoding encoding_of(Usage usage) { return is_srgb(usage) ? Encoding::Srgb : Encoding::Linear; }
/// What follows an asset's or an atlas's name in the file of this map.
std::string_view suffix_of(Usage usage);

}  // namespace tilewright
