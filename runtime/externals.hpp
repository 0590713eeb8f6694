#pragma once
#include "compiler/compilation.hpp"
#include "runtime/evaluate.hpp"

namespace tilewright {

/// An Rgba8 or Rgba16 image, or why there is none.
using ImageResult = std::variant<std::shared_ptr<const Image>, std::string>;
/// Reads `path` under `folder`, which is relative to the project's root. The host owns decoding and caching.
using ImageReader = std::function<ImageResult(const std::string& folder, const std::string& path)>;

/// Binds an image that the host supplies itself. Returns a sentence if it does not fit, else "".
std::string bind_image(const External& external, std::shared_ptr<const Image> image, Bindings& bindings);

/// The externals that are still unbound.
std::vector<External> owed(const Compilation& compilation, const Bindings& bindings);

/// Tries every entry, and returns one sentence for each failure, naming its node. The reader never sees a
/// reference with a scheme, such as `meshmap:ao`.
std::vector<std::string> fill(std::span<const External> externals, const ImageReader& reader,
                              Bindings& bindings);

}  // namespace tilewright
