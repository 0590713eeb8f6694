#pragma once
#include "compiler/compilation.hpp"

namespace tilewright {

/// The one entry point: lowers an asset of any format, and all that it names, to a plan.
class Compiler {
 public:
  explicit Compiler(Project& project) : project_(project) {}
  [[nodiscard]] Compilation compile(const Asset& asset, const Options& options = {}) const;

 private:
  /// A `.vmap` has no plan, but each of its terrains' textures has.
  void compile_terrains(const Asset& asset, const Options& options, Compilation& result) const;

  Project& project_;
};

}  // namespace tilewright
