#pragma once
#include "geometry/level/level.hpp"
#include "geometry/level/piece.hpp"
#include "geometry/map/generator.hpp"

namespace tilewright {

class MapLevel;
struct Survey;

struct MeshOptions {
  PieceOptions piece;
  LevelOptions level;
};

/// What a blueprint must know from the start, because a Geometry's numbers may depend on it.
struct BlueprintOptions {
  std::uint64_t seed = 0;  ///< Mixed into each Tile's own.
  PieceOptions piece;      ///< As `build` will be given them.
  /// Of a level. By default it is `Final` if its Map has a Lighting, or else `Off`.
  std::optional<LightQuality> light;
  std::optional<Agent> agent;  ///< As `survey` will be given it. With it, a limit may show sooner.
};

/// An asset's geometry, checked but not yet meshed. Its problems go to the report.
class Blueprint {
 public:
  /// With `limits_lights`, the cells of an unbaked level that more than 8 lights reach get a warning.
  Blueprint(Project& project, const Asset& asset, Report& report, bool limits_lights = true,
            const BlueprintOptions& options = {});
  Blueprint(const Blueprint&) = delete;
  Blueprint& operator=(const Blueprint&) = delete;
  ~Blueprint();

  /// Finds how a Map plays, and warns of markers that cannot be reached. A `build` with the same chunks and
  /// agent does not find that again. It does nothing for a piece.
  void survey(const LevelOptions& options = {});

  static bool has_mesh(const Asset& asset) {
    return (asset.kind() == AssetKind::Tile && asset.variant == 0 && !asset.is_only_worn) ||
           asset.kind() == AssetKind::Map;
  }

  [[nodiscard]] Kit& kit() { return kit_; }
  /// The assets whose textures it may wear.
  [[nodiscard]] std::vector<Asset> surfaces() const;
  /// What a Map's Generate came to. Null if it has none, or after an error.
  [[nodiscard]] const Generated* generated() const { return generated_ ? &*generated_ : nullptr; }
  /// How its light is to be baked. `build` leaves that to its caller, but divides no chunk for its lights.
  [[nodiscard]] LightQuality light() const { return light_; }
  [[nodiscard]] bool has_lighting() const { return lighting_block_.has_value(); }
  /// Null for a Map.
  [[nodiscard]] const TileModel* tile() const { return tile_; }
  /// Null for a piece, and after an error.
  [[nodiscard]] const MapLevel* level() const;
  /// Null until `survey` has found one.
  [[nodiscard]] const Survey* surveyed() const { return survey_.get(); }
  /// The Generate, for a place in the text that it made. Any other stays.
  [[nodiscard]] Span as_written(Span span) const {
    return generated_map_ && span.source == &generated_map_->source ? generate_ : span;
  }

  /// A Map's level, or a piece that wears any other asset. Throws `Error` for a Map that had errors.
  [[nodiscard]] Model build(const MeshOptions& options = {}) const;

 private:
  /// Null after an error.
  const Asset* generate(Project& project, const Asset& map, std::uint64_t seed);
  /// Of a metre, or 0 if the light is not baked.
  [[nodiscard]] double baked_texels() const { return light_ == LightQuality::Off ? 0 : lighting_.texels; }
  /// No editor can show a place in the generated text, so what is reported there goes to the Generate.
  /// Those messages get the seed, and so do all others but the `known` ones.
  void blame_layout(std::span<const Diagnostic> known);
  void check_start();
  /// Throws `Error` past a limit.
  void find_survey();
  void check_lit_area(double square_metres);
  /// Gives up the level, if its light is baked.
  void refuse_light(std::string message);

  std::string name_;
  Kit kit_;
  const TileModel* tile_ = nullptr;
  Lighting lighting_;
  std::optional<Span> lighting_block_;
  LightQuality light_ = LightQuality::Off;
  std::optional<Generated> generated_;
  std::unique_ptr<const Document> generated_map_;
  Span generate_;
  std::string with_seed_;  // ends a message about one of several layouts
  std::unique_ptr<MapLevel> level_;
  std::unique_ptr<const Survey> survey_;
  LevelOptions surveyed_with_;
};

}  // namespace tilewright
