#pragma once
#include <string_view>
#include "app/session.hpp"

/// No option is ignored in silence. Each is declared with the jobs on which it has an effect, and one that is
/// given for another job gets a warning.
namespace tilewright::app {

/// What a command is about to do.
struct Request {
  const Arguments& arguments;  ///< With the output's format, even if that was only implied.
  const CompiledAssets& list;
  const Export* file_set = nullptr;
};

struct Reach {
  std::string_view where;  ///< Follows "it applies only".
  bool (*includes)(const Request&);
};

namespace reach {
extern const Reach kAlways;
extern const Reach kAssets;
extern const Reach kRandom;
extern const Reach kPalette;
extern const Reach kTextures;
extern const Reach kScale;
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
extern const Reach kBake;
extern const Reach kUnbaked;
extern const Reach kLitPictures;
extern const Reach kLitLevels;
extern const Reach kSheet;
extern const Reach kPacking;
extern const Reach kFreeLayout;
extern const Reach kTileset;
extern const Reach kRepak;
}  // namespace reach

void report_idle_options(Session& session, const Request& request);

/// Whether `preview` shows several assets side by side.
bool wants_contact_sheet(const Arguments& arguments, const CompiledAssets& list);

}  // namespace tilewright::app
