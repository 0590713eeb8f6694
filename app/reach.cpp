#include "app/reach.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "compiler/export/export.hpp"
#include "compiler/world/tile_spec.hpp"
#include "runtime/codec/vda.hpp"

namespace tilewright::app {
namespace {

template <class Test>
bool any(const Request& request, const Test& test) {
  return std::ranges::any_of(request.list, test);
}

bool has_map(const Request& request, Usage usage) {
  return any(request,
             [usage](const CompiledAsset& each) { return each.compilation.image_for(usage).has_value(); });
}

bool has_mesh(const Request& request) {
  return any(request, [](const CompiledAsset& each) { return each.blueprint != nullptr; });
}

/// A Map's tiles are built as pieces too, but whoever gives only the Map means the level.
bool is_piece(const CompiledAsset& each) {
  return each.is_input && each.blueprint && each.blueprint->tile() != nullptr;
}

bool has_terrain(const Request& request) {
  return any(request, [](const CompiledAsset& each) { return each.asset.terrain_map() != nullptr; });
}

}  // namespace

namespace reach {

constexpr Reach kAlways{"", [](const Request&) { return true; }};
constexpr Reach kAssets{"to recipes and other sources",
                        [](const Request& request) { return !request.list.empty(); }};

constexpr Reach kRandom{"to a recipe or a graph that makes a random choice", [](const Request& request) {
                          return any(request,
                                     [](const CompiledAsset& each) { return each.compilation.reads_seed; });
                        }};
constexpr Reach kPalette{
    "to an asset that takes colours from a palette", [](const Request& request) {
      return any(request, [](const CompiledAsset& each) { return each.compilation.reads_palette; });
    }};
constexpr Reach kTextures{
    "to a texture that is baked", [](const Request& request) {
      return any(request, [](const CompiledAsset& each) { return each.compilation.has_images(); });
    }};
constexpr Reach kScale{
    "to a texture that is baked, and not at an Export's sizes", [](const Request& request) {
      const bool has_sizes = request.file_set != nullptr && !request.file_set->sizes.empty();
      return kTextures.includes(request) &&
             (!has_sizes || has_mesh(request) || request.arguments.build.extra_format != ExtraFormat::None);
    }};
constexpr Reach kPlans{
    "to a texture, not to a Map or a .vmap", [](const Request& request) {
      return any(request, [](const CompiledAsset& each) { return each.is_input && each.compilation.plan; });
    }};
constexpr Reach kNormals{"to a normal map",
                         [](const Request& request) { return has_map(request, Usage::Normal); }};
constexpr Reach kBuildFormat{"to a .vtex or a .vmap", [](const Request& request) {
                               return request.arguments.build.extra_format != ExtraFormat::Vda ||
                                      any(request,
                                          [](const CompiledAsset& each) { return has_vda(each.asset); });
                             }};
constexpr Reach kTerrain{"to a .vmap", has_terrain};
constexpr Reach kAnimation{"to the picture of an animation or a .vmap", [](const Request& request) {
                             return request.arguments.picture_format != PictureFormat::Vda &&
                                    (has_terrain(request) || any(request, [](const CompiledAsset& each) {
                                       return each.compilation.info.frames > 1;
                                     }));
                           }};

constexpr Reach kMeshes{"to a Tile or a Map", has_mesh};
constexpr Reach kGlb{"to the GLB of a Tile or a Map", [](const Request& request) {
                       return has_mesh(request) && request.arguments.build.mesh_format == MeshFormat::Glb;
                     }};
constexpr Reach kTarget{"to a Tile or a Map, and to the maps that the target packs or turns",
                        [](const Request& request) {
                          const Engine engine = request.arguments.build.engine;
                          if (has_mesh(request) || engine == Engine::Godot) return true;
                          return request.file_set == nullptr &&
                                 ((engine == Engine::Unity && has_map(request, Usage::Orm)) ||
                                  (engine == Engine::Tecs && has_map(request, Usage::NormalGreenDown)));
                        }};
constexpr Reach kPieces{"to a piece, not to a level or a bare texture", [](const Request& request) {
                          return any(request, is_piece) && !request.arguments.preview.shape;
                        }};
constexpr Reach kWalls{
    "to a piece that is placed as a wall, or that reads its Host", [](const Request& request) {
      const PieceOptions options = request.arguments.build.mesh_options().piece;
      return any(request, [&](const CompiledAsset& each) {
        return is_piece(each) &&
               (host_of(*each.blueprint->tile(), options) == Host::Wall || each.blueprint->tile()->fit);
      });
    }};
constexpr Reach kRelief{
    "to the piece of a Tile that is no Fixture and has a height, not to a level", [](const Request& request) {
      return any(request, [](const CompiledAsset& each) {
        return is_piece(each) && !is_fixture(each.asset) && each.compilation.image_for(Usage::Height);
      });
    }};
constexpr Reach kLevels{
    "to a Map", [](const Request& request) {
      return any(request, [](const CompiledAsset& each) { return each.asset.kind() == AssetKind::Map; });
    }};
constexpr Reach kBake{"to the GLB of a Map", [](const Request& request) {
                        const BuildOptions& options = request.arguments.build;
                        return kLevels.includes(request) &&
                               (options.mesh_format == MeshFormat::Glb || options.light == LightQuality::Off);
                      }};
constexpr Reach kUnbaked{"to the GLB of a Tile, or of a Map that is not baked", [](const Request& request) {
                           return kGlb.includes(request) && any(request, [](const CompiledAsset& each) {
                                    return each.blueprint && each.blueprint->light() == LightQuality::Off;
                                  });
                         }};
constexpr Reach kLitPictures{"to a lit picture, not to a plan", [](const Request& request) {
                               return !request.arguments.preview.is_plan || any(request, is_piece);
                             }};
constexpr Reach kLitLevels{"to a lit picture of a Map", [](const Request& request) {
                             return kLevels.includes(request) && !request.arguments.preview.is_plan;
                           }};
constexpr Reach kSheet{"to a contact sheet", [](const Request& request) {
                         return wants_contact_sheet(request.arguments, request.list);
                       }};

constexpr Reach kPacking{"to packing, not to --unpack",
                         [](const Request& request) { return !request.arguments.unpack; }};
constexpr Reach kFreeLayout{"to a TexturePacker or RePak atlas", [](const Request& request) {
                              return !request.arguments.unpack &&
                                     request.arguments.atlas.format != AtlasFormat::Tiled;
                            }};
constexpr Reach kTileset{"to a Tiled tileset", [](const Request& request) {
                           return request.arguments.atlas.format == AtlasFormat::Tiled;
                         }};
constexpr Reach kRepak{"to packing for RePak",
                       [](const Request& request) { return request.arguments.atlas.is_repak(); }};

}  // namespace reach

bool wants_contact_sheet(const Arguments& arguments, const CompiledAssets& list) {
  const auto has_blueprint = [](const CompiledAsset& each) { return each.blueprint != nullptr; };
  return std::ranges::count_if(list, has_blueprint) > 1 ||
         std::filesystem::is_directory(arguments.sources.inputs[0]);
}

void report_idle_options(Session& session, const Request& request) {
  const Arguments& arguments = request.arguments;
  // A part of a build is given the options of the whole. After an error, what an option does is not known.
  if (!arguments.sources.part_of.empty() || session.failed()) return;
  for (const auto& [name, reach] : arguments.given) {
    if (!reach->includes(request))
      session.report(Code::IgnoredField, "",
                     fmt::format("{} has no effect here: it applies only {}", name, reach->where));
  }
}

}  // namespace tilewright::app
