#pragma once
#include <memory>
#include <set>
#include <variant>

#include "compiler/parameters/parameter.hpp"
#include "compiler/project/reader.hpp"

namespace tilewright {

enum class AssetKind : std::uint8_t { Tile, Material, Sdf, Map, Texture, TerrainMap, Graph };
std::string_view name_of(AssetKind kind);

namespace json {
struct Value;
}
namespace syntax {
struct Block;
}
struct Block;
struct Document;
struct Graph;
class Lineage;
struct Stack;
struct TerrainMap;

/// Two assets of one project are the same if they have one alias and the same parameter values.
struct AssetId {
  std::string alias;
  std::vector<std::string> values;

  auto operator<=>(const AssetId&) const = default;
};

/// One thing that can be compiled: a file's root, or one of a file's several.
struct Asset {
  /// A recipe's root block, a `.vtex`, a `.vmap` or a `.tgraph`.
  using Definition = std::variant<std::shared_ptr<const Block>, std::shared_ptr<const Stack>,
                                  std::shared_ptr<const TerrainMap>, std::shared_ptr<const Graph>>;

  std::string alias;  ///< The one spelling that names its output files and its glTF material.
  const Document* document = nullptr;
  Definition definition;
  std::vector<Parameter> parameters;  ///< As declared.
  std::vector<Parameter> values;      ///< The same, with the values in force.
  int variant = 0;
  bool is_only_worn = false;  ///< A solid's Set made it, so it has textures and nothing more.

  std::optional<std::uint64_t>
      level_seed;  ///< For a Map's geometry, in place of the seed that its textures have.

  [[nodiscard]] AssetKind kind() const;
  [[nodiscard]] AssetId id() const;

  /// Null if it is defined in another way.
  template <class T>
  [[nodiscard]] std::shared_ptr<const T> as() const {
    const auto* held = std::get_if<std::shared_ptr<const T>>(&definition);
    return held != nullptr ? *held : nullptr;
  }
  [[nodiscard]] const Block* root() const { return as<Block>().get(); }
  [[nodiscard]] const Stack* stack() const { return as<Stack>().get(); }
  [[nodiscard]] const TerrainMap* terrain_map() const { return as<TerrainMap>().get(); }
  [[nodiscard]] const Graph* graph() const { return as<Graph>().get(); }
};

/// A parsed and checked file. It never changes once it is loaded.
struct Document {
  Document(std::string file_path, std::string label, std::string text);
  Document(const Document&) = delete;
  Document& operator=(const Document&) = delete;
  ~Document();

  std::string path;
  Source source;
  std::vector<syntax::Block> roots;
  std::shared_ptr<const Lineage> lineage;  ///< Of a Tile or a Map.
  std::shared_ptr<const Block> library;    ///< The root of a file with no asset: a Library or an Export.
  std::map<std::string, const Block*>
      used;  ///< The roots that it or its bases `use`, by their aliases in lower case.
  std::unique_ptr<const json::Value> json;
  std::string assets_folder;  ///< From the root.
  std::string path_in_assets;
  std::vector<Asset> assets;
  Diagnostics diagnostics;
  std::set<std::string> dependencies;  ///< What loading it looked at.
};

/// What one job met: its problems, and the paths that it looked at, whether or not they exist.
struct Report {
  Diagnostics diagnostics;
  std::set<std::string> dependencies;

  void add(const Document& document) {
    if (!dependencies.insert(document.path).second) return;
    diagnostics.add(document.diagnostics);
    dependencies.insert(document.dependencies.begin(), document.dependencies.end());
  }
  void add(const Report& other) {
    diagnostics.add(other.diagnostics);
    dependencies.insert(other.dependencies.begin(), other.dependencies.end());
  }
};

/// What an alias may name where it is written.
enum class Wanted : std::uint8_t { Material, Surface, Sdf, Tile, Map, Layer, Anything };

/// The files under one root. Each is read once; make a new Project to see changes. Not thread-safe.
class Project {
 public:
  explicit Project(SourceReader reader) : reader_(std::move(reader)) {}

  static bool is_source(std::string_view path);
  [[nodiscard]] const SourceReader& reader() const { return reader_; }

  /// Null, with a diagnostic, if the file cannot be read.
  const Document* open(const std::string& path, Report& report, const std::string& folder = "");
  /// A recipe that is in no file. It may name the project's files, but none can name it.
  std::unique_ptr<const Document> read_text(const std::string& label, std::string text);

  /// The paths from `folder` of the files with this name anywhere under `under`, hidden folders aside.
  std::vector<std::string> find_files(const std::string& folder, const std::string& under,
                                      const std::string& name);
  /// How the file at `path` is really spelt: a project made on Windows or macOS may name it in another letter
  /// case. Nothing if there is none. Throws `Error` if several differ from it only in that way.
  std::optional<std::string> find_any_case(const std::string& path);
  /// The names in a folder, sorted, with `/` after each that is a folder.
  const std::vector<std::string>& listing(const std::string& path, const std::string& folder = "");

  /// Nothing, with a diagnostic at `where`, if the alias names nothing of the wanted kind.
  std::optional<Asset> resolve(std::string_view alias, Span where, Wanted wanted, Report& report);

  /// From now on, where this asset is named as a surface or a map's tile, it is this configuration of it.
  void substitute(const Asset& asset) { substitutes_.insert_or_assign(asset.alias, asset); }

 private:
  void read_recipe(Document& document);
  /// Returns whether all that a root or its Materials `use` could be read.
  bool load_used(const syntax::Block& root, Document& document);
  /// Null if there is no such file. Throws `Error`.
  const Document* load(const std::string& folder, const std::string& relative, Report& report);
  const Document* load_any_case(const std::string& path, Report& report);
  std::string suggestion(std::string_view alias);

  SourceReader reader_;
  std::map<std::string, std::unique_ptr<Document>> documents_;
  std::map<std::string, std::vector<std::string>> listings_;
  std::map<std::string, Asset> substitutes_;
  std::vector<std::string> loading_;
};

}  // namespace tilewright
