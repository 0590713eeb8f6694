#pragma once
#include <map>

#include "geometry/kit/tile_model.hpp"

namespace tilewright {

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
  std::optional<int> surface(const Asset& tile, const Field& alias);
  void add_solid(const Asset& tile, const Block& solid, TileModel& model);
  std::optional<int> prop(const Asset& tile, const Block& mesh);

  Project& project_;
  Report& report_;
  std::map<std::string, TileModel> tiles_;
  std::vector<Surface> surfaces_;
  std::map<std::string, int> surface_by_alias_;
  std::vector<Mesh> props_;
  std::map<std::pair<std::string, int>, std::optional<int>> prop_by_source_;
};

}  // namespace tilewright
