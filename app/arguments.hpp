#pragma once
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace tilewright::app {

struct Reach;

struct GivenOption {
  std::string name;
  const Reach* reach;
};

/// The command line. Each command reads the members that it has options for.
struct Arguments {
  std::vector<std::string> inputs;
  std::vector<GivenOption> given;
  std::string output;
  bool force = false;

  std::string root;
  std::string palette;
  std::optional<std::uint64_t> seed;
  std::vector<std::string> overrides;
  int threads = 0;
  double scale = 1;

  std::string place;
  double height = 3;
  std::string mesh = "glb";
  std::string target = "gltf";
  std::string filter = "linear";
  std::string normal_green;
  int relief = 0;
  int chunk = 16;
  double agent_radius = 0.25;
  double agent_height = 1.8;
  double agent_climb = 0.4;
  bool no_cache = false;
  std::string part_of;
  std::string depfile;
  std::string depfile_target;

  int gutter = 2;
  int tile_size = 0;
  bool power_of_two = false;
  std::string compression = "bc3";
  int repak_version = 7;
  bool unpack = false;

  std::string height_output;
  std::string material;
  std::string field;
  std::string format;
  std::optional<std::uint64_t> tick;
  bool watch = false;

  bool json = false;
  bool ir = false;

  std::string size;
  int samples = 16;
  int cells = 0;
  int columns = 0;
  std::string marker;
  std::optional<double> heading;
  bool top = false;

  bool check = false;
  int port = 0;
};

}  // namespace tilewright::app
