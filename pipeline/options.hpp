#pragma once
#include <filesystem>

#include "geometry/blueprint.hpp"
#include "geometry/export/maps.hpp"

/// What a build is asked for, and what it answers. `tilewright.hpp` has the functions.
namespace tilewright {

struct Export;

/// Files that are written beside the others.
enum class ExtraFormat : std::uint8_t {
  None,
  Dds,  ///< Each 8-bit map, with mips.
  Vda,  ///< Veduta's cooked file, for a `.vtex` or a `.vmap`.
  Bc7,  ///< As `Dds`, but in BC7; normals in BC5, and masks in BC4.
};

/// Which way green points in loose normal maps.
enum class Green : std::uint8_t { AsTargetWants, Up, Down };

/// The values that a numeric option may have.
template <class T>
struct OptionLimits {
  T least;
  T most;
};
inline constexpr OptionLimits<double> kWallHeightLimits{0.001, 1000};
inline constexpr OptionLimits<int> kChunkSideLimits{1, 1024};
inline constexpr OptionLimits<double> kAgentRadiusLimits{0, 4};
inline constexpr OptionLimits<double> kAgentHeightLimits{0.01, 100};
inline constexpr OptionLimits<double> kAgentClimbLimits{0, 100};
inline constexpr int kMostRelief = 256;
inline constexpr std::uint64_t kMostSeeds = 1000;

/// All that shapes the files of a build, besides its sources.
struct BuildOptions {
  int bake_level_offset = 0;          ///< Textures have 2^-offset times the authored pixels on each side.
  std::optional<std::uint64_t> seed;  ///< Picks a variant of every random choice.
  Palette palette;
  std::uint64_t tick = 0;  ///< The moment that a `.vmap` shows.

  ExtraFormat extra_format = ExtraFormat::None;
  MeshFormat mesh_format = MeshFormat::Glb;
  Engine engine = Engine::Gltf;
  Green green = Green::AsTargetWants;
  bool nearest = false;  ///< A GLB magnifies its textures without smoothing.

  std::optional<Host> host;  ///< Of pieces; by default each Tile's own.
  double wall_height = 3;
  int relief = 0;  ///< Points a metre at which a piece's placed face is displaced; 0 leaves it flat.
  int chunk_side = 16;
  Agent agent;
  /// How levels are baked. By default `Final` for a Map that has a Lighting, and `Off` for any other.
  std::optional<LightQuality> light;
  bool lightmap_uvs = false;  ///< Meshes that are not baked get a second UV set, for an engine's own baker.

  /// The first and the last. Each Map among the inputs is built once for each, as `alias_N`, with one set of
  /// textures.
  std::optional<std::array<std::uint64_t, 2>> seeds;
  bool with_surfaces = true;  ///< The assets that the inputs wear get files of their own too.

  /// The files to write in place of the usual maps, from `read_export`.
  std::shared_ptr<const Export> file_set;
  bool shared_textures = false;  ///< A GLB refers to image files, and does not hold them.
  bool webp = false;             ///< A GLB's images are WebP.

  /// Throws `Error` for a member that lies outside its limits.
  void check() const;

  /// For what is baked or meshed outside a build. The first asks for the usual maps.
  [[nodiscard]] Options texture_options() const;
  [[nodiscard]] MeshOptions mesh_options() const;
  /// Whether meshes refer to their images by path.
  [[nodiscard]] bool links_images() const { return mesh_format == MeshFormat::Obj || shared_textures; }
  [[nodiscard]] ImageFormat image_format() const;
};

enum class FileRole : std::uint8_t {
  Map,      ///< A loose PNG or WebP.
  Dds,      ///< Or a KTX2.
  Cooked,   ///< A `.vda`.
  MeshMap,  ///< A picture for a mesh, where the loose one does not serve.
  PropMap,  ///< A picture of a prop's material, for a mesh that links its images.
  Mesh,
  Materials,
  Collision,
  Navigation,
  Manifest,
  Lightmap,
  LightDirection,
  LightFlicker,
  Probes,
  ImportSettings,  ///< Godot's, for the picture of the same name.
};

struct PlannedFile {
  std::string path;   ///< From the output folder.
  std::string alias;  ///< Of the asset that it belongs to.
  FileRole role = FileRole::Manifest;
  std::string key;                 ///< What the manifest lists it by; empty if it does not.
  Usage usage = Usage::BaseColor;  ///< Of a picture.
  int surface = 0;                 ///< Of a prop's picture: its index in the kit. Of a lightmap: its page.
  /// Else it is left out if the pixels make it needless, as an emissive map that is all dark is.
  bool certain = true;
};

/// Sources on disk, as the command takes them.
struct SourceOptions {
  std::vector<std::filesystem::path> inputs;  ///< Files, and folders that stand for all the sources in them.
  std::filesystem::path root;                 ///< Where aliases start; by default found from each input.
  std::filesystem::path part_of;              ///< Finds the root as a build of this folder would.
  std::filesystem::path fence;  ///< If it is set, an asset may read nothing outside this folder.
  /// Names and values of parameters, for each input that has them. `ID.NAME` is for one Material or Sdf.
  std::vector<std::pair<std::string, std::string>> overrides;
};

struct FolderOptions {
  std::filesystem::path folder;
  bool force = false;  ///< Also replaces files that we did not make, and read-only ones.
  /// Keeps a record in the folder, to skip what is up to date and remove what is stale.
  bool use_cache = true;
  std::filesystem::path depfile;  ///< Where to write a rule for Make or Ninja, if anywhere.
  std::string depfile_target;     ///< The folder by default.
};

struct BuildSummary {
  Diagnostics diagnostics;  ///< After an error, nothing was written.
  std::size_t built = 0;    ///< Assets.
  std::size_t up_to_date = 0;
  std::size_t files = 0;
};

}  // namespace tilewright
