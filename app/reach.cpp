#include "app/reach.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "runtime/codec/vda.hpp"

namespace tilewright::app {
namespace {

template <class Test>
bool any(const Task& task, const Test& test) {
  return std::ranges::any_of(task.list, test);
}

bool has_map(const Task& task, Usage usage) {
  return any(task, [usage](const Work& work) { return work.compilation.image_for(usage).has_value(); });
}

bool has_mesh(const Task& task) {
  return any(task, [](const Work& work) { return work.blueprint != nullptr; });
}

/// A Map's tiles are built as pieces too, but whoever gives only the Map means the level.
bool is_piece(const Work& work) {
  return work.is_input && work.blueprint && work.blueprint->tile() != nullptr;
}

bool has_terrain(const Task& task) {
  return any(task, [](const Work& work) { return work.asset().terrain_map != nullptr; });
}

}  // namespace

namespace reach {

constexpr Reach kAlways{"", [](const Task&) { return true; }};
constexpr Reach kAssets{"to recipes and other sources", [](const Task& task) { return !task.list.empty(); }};

constexpr Reach kRandom{"to a recipe or a graph that makes a random choice", [](const Task& task) {
                          return any(task, [](const Work& work) { return work.compilation.reads_seed; });
                        }};
constexpr Reach kPalette{"to an asset that takes colours from a palette", [](const Task& task) {
                           return any(task, [](const Work& work) { return work.compilation.reads_palette; });
                         }};
constexpr Reach kTextures{"to a texture that is baked", [](const Task& task) {
                            return any(task, [](const Work& work) { return work.compilation.has_images(); });
                          }};
constexpr Reach kPlans{"to a texture, not to a Map or a .vmap", [](const Task& task) {
                         return any(task,
                                    [](const Work& work) { return work.is_input && work.compilation.plan; });
                       }};
constexpr Reach kNormals{"to a normal map", [](const Task& task) { return has_map(task, Usage::Normal); }};
constexpr Reach kBuildFormat{"to a .vtex or a .vmap", [](const Task& task) {
                               return task.format != "vda" ||
                                      any(task, [](const Work& work) { return has_vda(work.asset()); });
                             }};
constexpr Reach kTerrain{"to a .vmap", has_terrain};
constexpr Reach kAnimation{"to the picture of an animation or a .vmap", [](const Task& task) {
                             return task.format != "vda" &&
                                    (has_terrain(task) || any(task, [](const Work& work) {
                                       return work.compilation.info.frames > 1;
                                     }));
                           }};

constexpr Reach kMeshes{"to a Tile or a Map", has_mesh};
constexpr Reach kGlb{"to the GLB of a Tile or a Map",
                     [](const Task& task) { return has_mesh(task) && task.arguments.mesh == "glb"; }};
constexpr Reach kTarget{"to a Tile or a Map, and to the maps that the target packs or turns",
                        [](const Task& task) {
                          const Target& target = target_of(task.arguments);
                          return has_mesh(task) || (target.unity_mask && has_map(task, Usage::UnityMask)) ||
                                 (target.green_down && has_map(task, Usage::NormalGreenDown));
                        }};
constexpr Reach kPieces{"to a piece, not to a level or a bare texture",
                        [](const Task& task) { return any(task, is_piece); }};
constexpr Reach kWalls{"to a piece that is placed as a wall", [](const Task& task) {
                         const PieceOptions options = mesh_options(task.arguments).piece;
                         return any(task, [&](const Work& work) {
                           return is_piece(work) && host_of(*work.blueprint->tile(), options) == Host::Wall;
                         });
                       }};
constexpr Reach kRelief{
    "to the piece of a Tile that is no Fixture and has a height, not to a level", [](const Task& task) {
      return any(task, [](const Work& work) {
        return is_piece(work) && !is_fixture(work.asset()) && work.compilation.image_for(Usage::Height);
      });
    }};
constexpr Reach kLevels{"to a Map", [](const Task& task) {
                          return any(task,
                                     [](const Work& work) { return work.asset().kind == AssetKind::Map; });
                        }};
constexpr Reach kSheet{"to a contact sheet", [](const Task& task) { return task.format == "sheet"; }};

constexpr Reach kPacking{"to packing, not to --unpack",
                         [](const Task& task) { return !task.arguments.unpack; }};
constexpr Reach kFreeLayout{"to a TexturePacker or RePak atlas", [](const Task& task) {
                              return !task.arguments.unpack && task.format != "tiled";
                            }};
constexpr Reach kTileset{"to a Tiled tileset", [](const Task& task) { return task.format == "tiled"; }};
constexpr Reach kRepak{"to packing for RePak",
                       [](const Task& task) { return task.format.starts_with("repak"); }};

}  // namespace reach

void report_idle_options(Session& session, const std::deque<Work>& list, std::string_view format) {
  const Arguments& arguments = session.arguments();
  // A part of a build is given the options of the whole. After an error, what an option does is not known.
  if (!arguments.part_of.empty() || session.failed()) return;
  for (const auto& [name, reach] : arguments.given) {
    if (!reach->includes({arguments, list, format}))
      session.report(Code::IgnoredField, "",
                     fmt::format("{} has no effect here: it applies only {}", name, reach->where));
  }
}

}  // namespace tilewright::app
