#pragma once
#include <map>

#include "geometry/kit/tile_model.hpp"

namespace tilewright {

struct MeshSpec;
struct SolidSpec;

/// The tiles, surfaces and props of one model, each loaded once. Problems go to the report.
class Kit {
 public:
  Kit(Project& project, Report& report) : project_(project), report_(report) {}

  /// An asset that is not a Tile gives a plain surface with no geometry.
  const TileModel& tile(const Asset& asset);
  /// Null, with a diagnostic at `where`, if the alias names no surface.
  const TileModel* tile(std::string_view alias, Span where = {});
  int add_surface(Surface surface);

  [[nodiscard]] const std::vector<Surface>& surfaces() const { return surfaces_; }
  [[nodiscard]] const std::vector<Mesh>& props() const { return props_; }
  [[nodiscard]] Project& project() const { return project_; }
  [[nodiscard]] Report& report() const { return report_; }

 private:
  int surface(const Asset& asset);
  std::optional<int> surface(const Asset& tile, const SolidSpec& solid);
  void add_solid(const Asset& tile, const SolidSpec& solid, TileModel& model);
  std::optional<int> prop(const MeshSpec& mesh, std::optional<int> worn);

  Project& project_;
  Report& report_;
  std::map<AssetId, TileModel> tiles_;
  std::vector<Surface> surfaces_;
  std::map<AssetId, int> surface_by_id_;
  std::vector<Mesh> props_;
  std::map<std::pair<std::string, int>, std::optional<int>> prop_by_source_;
};

}  // namespace tilewright
