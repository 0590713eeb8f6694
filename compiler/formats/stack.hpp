#pragma once
#include <map>
#include <set>

#include "compiler/json/entry.hpp"

/// `texture/1`: a stack of layers, painted on sRGB-encoded values.
namespace tilewright {

struct Layer {
  enum class Type : std::uint8_t { Solid, Noise, Stripes, Rect, Circle, Gradient, Checker, Image };
  enum class Blend : std::uint8_t { Normal, Multiply, Screen, Add };
  enum class Fit : std::uint8_t { Contain, Cover, Stretch };
  static constexpr std::string_view kTypes = "solid noise stripes rect circle gradient checker image";

  Entry source;
  Type type = Type::Solid;
  Blend blend = Blend::Normal;
  float opacity = 1;
  std::vector<Rgba8> colours;
  std::int64_t seed = 0;
  float scale = 8;
  int octaves = 1;
  float width = 1;
  float angle = 0;
  std::array<double, 2> centre{};  ///< A rect and a circle are both a rounded box.
  std::array<double, 2> half_size{};
  double corner = 0;
  double outline = 0;
  int cells = 1;
  Fit fit = Fit::Contain;
  std::string path;  ///< Empty if it is not valid.
};

struct Clip {
  static constexpr int kTicksPerSecond = 20;

  std::vector<int> frames;
  float fps = 1;
  bool loop = true;
  std::string next;  ///< The clip that a game starts when this one has ended.

  /// Each of `count` frames in turn, as a Tile's Animation plays.
  static Clip of_all(int count, double fps, bool loop);

  [[nodiscard]] int frame_at(std::uint64_t tick, double rate = kTicksPerSecond) const;
  [[nodiscard]] bool has_ended(std::uint64_t tick, double rate = kTicksPerSecond) const;
};

/// How a terrain draws its border over lower ones.
struct Edge {
  int priority = 1;
  float width = 0;
  float roughness = 0.5;
  std::int64_t seed = 0;
};

struct Stack {
  std::array<int, 2> size{1, 1};  ///< With `frames`, of one frame; with `grid`, of the whole sheet.
  bool tiling = false;
  bool mipmaps = true;
  std::vector<Layer> layers;
  std::vector<std::vector<Layer>> frames;
  std::array<int, 2>
      grid{};  ///< Columns and rows of frames, however they were given; 0, 0 for a plain picture.
  std::map<std::string, Clip> clips;
  std::string play;
  std::optional<Edge> edge;
  bool autotile = false;

  [[nodiscard]] std::array<int, 2> frame_size() const;
  [[nodiscard]] int frame_count() const { return std::max(1, grid[0] * grid[1]); }
  [[nodiscard]] bool repeats() const { return tiling && frames.empty(); }
  /// The paths of all image layers.
  [[nodiscard]] std::set<std::string> images() const;
  /// What the `play` clip shows; frame 0 without one.
  [[nodiscard]] int frame_at(std::uint64_t tick) const {
    return play.empty() ? 0 : clips.at(play).frame_at(tick);
  }
};

// Both report every problem but those that need an image, and return something harmless after one.
Stack read_stack(const Entry& root);
Layer read_layer(const Entry& entry);

/// Reports a file whose name is no name in Veduta's formats. `kind` is "texture" or "map".
void check_file_name(const Source& source, std::string_view kind, Diagnostics& diagnostics);

}  // namespace tilewright
