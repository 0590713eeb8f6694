#pragma once
#include <mutex>

#include "geometry/csg/bins.hpp"
#include "geometry/level/layout.hpp"

namespace tilewright {

/// A level for an editor to show, less the chunks that it has from an earlier one. Chunks from two sketches
/// may meet at T-junctions, and scenery is never merged into them.
struct Sketch {
  Model model;                      ///< It has only what is drawn. Each chunk is named by its key.
  std::vector<std::string> chunks;  ///< The keys of all, even empty ones. Equal keys mean equal faces.
};

struct SketchOptions {
  std::uint64_t salt = 0;          ///< It must change whenever what an alias stands for may have.
  std::set<std::string> held;      ///< The keys of the chunks to leave out.
  std::set<std::string> left_out;  ///< Optional tiles, as `key_of` names them.
};

/// The meshes of the Parts in the last sketch, for the next to use again. Thread-safe.
class ShapeMemory {
 public:
  /// For each of an assembly's shapes. It forgets all others.
  std::vector<Mesh> meshes_of(const Kit& kit, const AssemblyContents& contents);

 private:
  std::mutex mutex_;
  std::map<std::array<std::uint64_t, 2>, Mesh> meshes_;  // by the shapes' origins
  std::vector<std::uint64_t> surfaces_;                  // the keys of those that they wear, by their numbers
};

/// Throws `Error` for a level that passes a limit.
Sketch sketch_level(const Kit& kit, const LevelLayout& layout, const SketchOptions& options,
                    ShapeMemory& memory);

/// It lasts through edits to the rest of the level.
std::string key_of(const PlacedTile& placed, const Kit& kit);

/// For each bin, a digest of where the volumes and Sheets that reach it lie, and of their marks.
std::vector<std::string> keys_of_bins(const AssemblyContents& contents, const csg::Bins& bins);

}  // namespace tilewright
