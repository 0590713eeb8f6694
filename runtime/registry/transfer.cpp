#include "runtime/registry/transfer.hpp"

#include <fmt/format.h>

#include "runtime/codec/decode.hpp"

namespace tilewright::images {

Id Registry::load(const std::filesystem::path& path, const std::optional<std::string>& name) {
  Image image;
  try {
    image = decode_image(read_whole_file(path, kMaxImageFileBytes));
  } catch (const Error& error) {
    throw Error(fmt::format("images.load: {}: {}", path.string(), error.what()));
  }
  return images::upload(*this, name.value_or(path.string()), image);
}

Id upload(Registry& registry, std::string name, const Image& image, Filter filter, Address address) {
  const Image converted = image.format() == tilewright::Format::Rgba8 ? Image() : image.to_rgba8();
  const std::span<const std::uint8_t> bytes = (converted.empty() ? image : converted).bytes();
  return registry.upload(
      {std::move(name), image.width(), image.height(), {bytes.begin(), bytes.end()}, filter, address});
}

Id upload(Registry& registry, const std::string& name, const Bake& bake, Filter filter) {
  const Image* colour = bake.find(Usage::BaseColor);
  if (colour == nullptr) throw Error(fmt::format("images.upload: {} has no base colour", name));
  // A sampler of the registry has one way for both axes. One that repeats serves an axis that is only read
  // inside.
  const Wrap wrap = bake.info.wrap;
  const Address address = parse_address(name_of(across(wrap) == Wrap::Clamp ? down(wrap) : across(wrap)));
  const auto upload_map = [&](Usage usage, const char* suffix) -> Id {
    const Image* map = bake.find(usage);
    if (map == nullptr) {
      registry.release(name + suffix);
      return 0;
    }
    Image texels = map->to_rgba8();
    for (std::size_t i = 1; usage == Usage::Normal && i < texels.bytes().size(); i += 4) {
      // Level is 127.5, stored as 128, and must stay the neutral value.
      texels.bytes()[i] = static_cast<std::uint8_t>(texels.bytes()[i] == 128 ? 128 : 255 - texels.bytes()[i]);
    }
    return upload(registry, name + suffix, texels, filter, address);
  };
  const Id image = upload(registry, name, *colour, filter, address);
  registry.set_material_maps(image, {upload_map(Usage::Normal, "_n"), upload_map(Usage::Emissive, "_e"),
                                     upload_map(Usage::Orm, "_orm")});
  return image;
}

}  // namespace tilewright::images
