#pragma once
#include <deque>
#include <string_view>

#include "app/work_list.hpp"

/// No option is ignored in silence. Each is declared with the jobs on which it has an effect, and one that is
/// given for another job gets a warning.
namespace tilewright::app {

/// What a command is about to do.
struct Task {
  const Arguments& arguments;
  const std::deque<Work>& list;
  std::string_view format;  ///< Of the output, whether given or implied.
};

struct Reach {
  std::string_view where;  ///< Follows "it applies only".
  bool (*includes)(const Task&);
};

namespace reach {
extern const Reach kAlways;
extern const Reach kAssets;
extern const Reach kRandom;
extern const Reach kPalette;
extern const Reach kTextures;
extern const Reach kPlans;
extern const Reach kNormals;
extern const Reach kBuildFormat;
extern const Reach kTerrain;
extern const Reach kAnimation;
extern const Reach kMeshes;
extern const Reach kGlb;
extern const Reach kTarget;
extern const Reach kPieces;
extern const Reach kWalls;
extern const Reach kRelief;
extern const Reach kLevels;
extern const Reach kSheet;
extern const Reach kPacking;
extern const Reach kFreeLayout;
extern const Reach kTileset;
extern const Reach kRepak;
}  // namespace reach

void report_idle_options(Session& session, const std::deque<Work>& list, std::string_view format = {});

}  // namespace tilewright::app
