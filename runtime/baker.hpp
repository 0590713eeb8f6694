#pragma once
#include <mutex>
#include "runtime/bake.hpp"
#include "runtime/externals.hpp"

namespace tilewright {

/// A project with its input images: the short way from text to pixels. Each file is read once, so make a new
/// Baker to see changes. Compile from one thread; bake from any number.
class Baker {
 public:
  explicit Baker(SourceReader reader) : project_(std::move(reader)) {}

  [[nodiscard]] Project& project() { return project_; }

  [[nodiscard]] Compilation compile(const Asset& asset, Options options = {});
  /// `alias` is a path from the root without its extension, as in a recipe.
  [[nodiscard]] Compilation compile(std::string_view alias, const Options& options = {});

  /// Fills the externals that `supplied` leaves unbound from the project's files, then evaluates every frame.
  /// Throws `Error`, naming the node, if one stays unfilled.
  [[nodiscard]] Bake bake(const Compilation& compilation, Bindings supplied = {});
  [[nodiscard]] Bake bake_frame(const Compilation& compilation, int frame, Bindings supplied = {});
  [[nodiscard]] Bake bake_rows(const Compilation& compilation, int first, int count, Bindings supplied = {});

  /// As `Evaluator::stream`. Requires: a plan with one output, which runs once.
  void stream(const Compilation& compilation, const BandSink& sink);

  /// The standard `ImageReader`. Each file is decoded once.
  ImageResult read_image(const std::string& folder, const std::string& path);

 private:
  struct Loaded {
    ImageResult image;
    bool is_png = false;
  };

  const Loaded& load(const std::string& folder, const std::string& path);
  Bindings filled(const Compilation& compilation, Bindings bindings);
  Bake draw(const Compilation& compilation);

  Project project_;

  std::mutex mutex_;
  std::map<std::pair<std::string, std::string>, Loaded> loaded_;
};

}  // namespace tilewright
