#pragma once
#include "pipeline/assets/compile_assets.hpp"
#include "pipeline/options.hpp"
#include "pipeline/sources/trace.hpp"

/// Digests that change when a result may.
namespace tilewright {

/// Of every member. One that is added to the type does not compile until it is added here.
std::string key_of(const BuildOptions& options);

/// Of those that decide which files an asset has.
std::string key_of_formats(const BuildOptions& options);

/// Of its identity and the content of each file that it read through `trace`, but not of the assets that it
/// wears.
std::string key_of(const CompiledAsset& compiled, const Trace& trace);

}  // namespace tilewright
