#pragma once
#include <fmt/format.h>

#include <filesystem>
#include <functional>
#include <map>
#include <string>

/// Benchmarks print figures and ratios measured within one run. None passes or fails on a time.
namespace tilewright::bench {

/// The least wall time of several runs, in milliseconds.
double best_of(int runs, const std::function<void()>& job);

struct Cost {
  double milliseconds;
  double mebibytes;  ///< Peak resident memory.
  double processor_seconds;
};
/// Of a whole process, run in the scratch folder with `tilewright` on its path. It must exit with `status`.
Cost cost_of(const std::string& command, int runs = 3, int status = 0);

std::filesystem::path scratch();
void write(const std::string& name, const std::string& text);

/// Plain tiles, and a Map of them: rooms of 7 x 7 cells with doorways, niches, scattered pillars and a beam
/// over every cell.
std::map<std::string, std::string> box_dungeon(int side, int storeys = 1);

void tiles();
void library();
void stacks();
void blurs();
void levels();
void navigation();
void layouts();
void light();
void cycles();
void boxes();
void solids();
void rebuilds();
void packing();
void blocks();
void delivery();
void kernels();
void threads();
void start();
void limits();
void language_server();
void studio();

}  // namespace tilewright::bench
