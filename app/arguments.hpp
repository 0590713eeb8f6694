#pragma once
#include "pipeline/atlas/write_atlas.hpp"
#include "pipeline/options.hpp"
#include "pipeline/pictures/preview.hpp"
#include "pipeline/pictures/render.hpp"

namespace tilewright::app {

struct Reach;

struct GivenOption {
  std::string name;
  const Reach* reach;
};

/// The command line. Each command reads the members that it has options for.
struct Arguments {
  std::vector<GivenOption> given;

  // Of several commands.
  SourceOptions sources;
  BuildOptions build;  ///< Without its palette, which each run reads afresh.
  std::filesystem::path palette;
  std::filesystem::path output;
  std::optional<std::uint64_t> tick;
  std::string material;
  int threads = 0;
  bool force = false;
  bool watch = false;
  bool json = false;

  // build
  FolderOptions folder;
  std::filesystem::path file_set;
  bool no_cache = false;

  // atlas
  AtlasOptions atlas;
  std::optional<AtlasFormat> atlas_format;
  bool unpack = false;

  // render
  std::optional<PictureFormat> picture_format;
  std::filesystem::path height_output;
  std::string field;
  Usage map = Usage::Picture;

  // preview
  PreviewOptions preview;
  std::optional<std::array<int, 2>> size;
  int columns = 0;

  bool ir = false;     // inspect
  bool check = false;  // fmt
  int port = 0;        // studio
};

}  // namespace tilewright::app
