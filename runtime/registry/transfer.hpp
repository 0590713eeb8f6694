#pragma once
#include "runtime/bake.hpp"
#include "runtime/registry/memory_backend.hpp"
#include "runtime/registry/registry.hpp"

namespace tilewright::images {

/// Uploads an image of any format as RGBA8.
Id upload(Registry& registry, std::string name, const Image& image, Filter filter = Filter::Nearest,
          Address address = Address::Clamp);

/// Uploads `name`, `name_n`, `name_e` and `name_orm`, as far as the bake has them, and associates them.
/// The normal map's green is turned down, and the address mode is the asset's wrap. A map that an earlier
/// bake of this name had and this one lacks is released. Throws `Error` if the bake has no base colour.
Id upload(Registry& registry, const std::string& name, const Bake& bake, Filter filter = Filter::Linear);

}  // namespace tilewright::images
