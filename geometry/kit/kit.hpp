#pragma once
#include <Eigen/Geometry>
#include <map>
#include <mutex>

#include "geometry/kit/tile_model.hpp"

namespace tilewright {

/// The tiles, surfaces and props of one model, each loaded once. Problems go to the report.
class Kit {
 public:
  /// `seed` is mixed into that of each Tile, for the random numbers of its Geometry.
  Kit(Project& project, Report& report, std::uint64_t seed = 0);
  Kit(const Kit&) = delete;
  Kit& operator=(const Kit&) = delete;
  ~Kit();

  /// An asset that is not a Tile gives a plain surface with no geometry.
  const TileModel& tile(const Asset& asset);
  /// Null, with a diagnostic at `where`, if the alias names no surface.
  const TileModel* tile(std::string_view alias, Span where = {});

  /// A Tile for a Place, which shows none of its own surface and so does not add that to the kit. Its
  /// Geometry is turned by `degrees` about the middle of its host.
  const TileModel& placed(const Asset& tile, double degrees = 0);

  /// What `tile` or `placed` was given for one of the kit's tiles.
  struct Source {
    const Asset* asset;
    std::optional<double> degrees;

    /// How the Geometry is turned on a host of this size.
    [[nodiscard]] Eigen::Affine3d turn_on(const Vector3& host) const;
  };
  [[nodiscard]] Source source_of(const TileModel& tile) const { return sources_.at(&tile); }

  /// The body that equal Parts share. It is empty if `key` is new, and then the caller fills it.
  std::shared_ptr<TileModel>& body(const std::string& key) { return bodies_[key]; }

  int surface(const Asset& asset);
  int add_surface(Surface surface);
  /// The prop in a file, which wears `worn` or else its own materials. Nothing, with a diagnostic at `where`,
  /// if it cannot be read.
  std::optional<int> prop(const std::string& path, Span where, std::optional<int> worn);

  [[nodiscard]] const std::vector<Surface>& surfaces() const { return surfaces_; }
  [[nodiscard]] const std::vector<Mesh>& props() const { return props_; }
  [[nodiscard]] Project& project() const { return project_; }
  [[nodiscard]] Report& report() const { return report_; }
  [[nodiscard]] std::uint64_t seed() const { return seed_; }
  /// For what else draws random numbers from that seed.
  void note_seed_read() { reads_seed_ = true; }
  /// Whether another seed might give other geometry.
  [[nodiscard]] bool reads_seed() const { return reads_seed_; }

  /// How many copies of blocks it has worked out, which is what loading and fitting tiles costs.
  [[nodiscard]] std::int64_t copies_read() const { return copies_read_; }

 private:
  struct LoadedTile;

  const TileModel& load(const Asset& asset, std::optional<double> degrees);
  const TileModel& fit(LoadedTile& tile, const Vector3& host, std::uint64_t id);

  Project& project_;
  Report& report_;
  std::uint64_t seed_;
  bool reads_seed_ = false;
  std::int64_t copies_read_ = 0;
  std::map<std::pair<AssetId, std::optional<double>>, std::unique_ptr<LoadedTile>> tiles_;
  std::map<std::string, std::shared_ptr<TileModel>> bodies_;
  std::map<const TileModel*, Source> sources_;
  std::mutex fitting_;
  std::vector<Surface> surfaces_;
  std::map<AssetId, int> surface_by_id_;
  std::vector<Mesh> props_;
  std::map<std::pair<std::string, int>, std::optional<int>> prop_by_source_;
};

}  // namespace tilewright
