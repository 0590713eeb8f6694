#pragma once
#include "geometry/light/baked_light.hpp"

namespace tilewright {

/// A page's irradiance as a Radiance picture.
std::string encode_hdr(const Lightmap& page);

/// As docs/light.md lays the file out.
std::string encode_probes(std::span<const Probe> probes);

}  // namespace tilewright
