#pragma once
#include <deque>

#include "app/session.hpp"
#include "geometry/blueprint.hpp"
#include "geometry/export/target.hpp"

namespace tilewright::app {

/// One asset, compiled and checked.
struct Work {
  Input input;
  Compilation compilation;  ///< With no plan for a Map, but with all that the asset read.
  std::unique_ptr<Blueprint> blueprint;
  bool is_input = false;  ///< It comes from one of the files given, and is not only a surface that they use.

  [[nodiscard]] const Asset& asset() const { return input.asset; }
};

/// Compiles the inputs and, in turn, every surface that they use. Finds all that `build` can refuse before
/// it writes, two assets that would write one file included.
std::deque<Work> plan_work(Session& session, const std::vector<Input>& inputs, const Options& options);

/// Reports the externals that only a host program could supply.
void require_files(Compilation& compilation, const Asset& asset);

/// A Fixture's own texture is never shown.
bool is_fixture(const Asset& asset);

/// What follows the alias in a map's file name. A mask that is an asset's only picture has none.
std::string_view suffix_of(Usage usage, const Compilation& compilation);

const Target& target_of(const Arguments& arguments);
MeshOptions mesh_options(const Arguments& arguments);

}  // namespace tilewright::app
