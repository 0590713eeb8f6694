#include "geometry/export/light_formats.hpp"

#include <bit>

#include <stb/stb_image_write.h>

namespace tilewright {

std::string encode_hdr(const Lightmap& page) {
  static_assert(sizeof(Rgb) == 3 * sizeof(float));
  std::string file;
  const auto append = [](void* to, void* bytes, int count) {
    static_cast<std::string*>(to)->append(static_cast<const char*>(bytes), count);
  };
  stbi_write_hdr_to_func(append, &file, page.width(), page.height(), 3, page.irradiance[0].data());
  return file;
}

std::string encode_probes(std::span<const Probe> probes) {
  static_assert(std::endian::native == std::endian::little);
  std::string file = "TWP1";
  const auto append = [&file](const auto* numbers, std::size_t count) {
    file.append(reinterpret_cast<const char*>(numbers), count * sizeof *numbers);
  };
  const auto count = static_cast<std::uint32_t>(probes.size());
  append(&count, 1);
  for (const Probe& probe : probes) {
    append(probe.position.data(), 3);
    append(&probe.reach, 1);
    for (const Rgb& side : probe.cube) append(side.data(), 3);
    append(probe.flicker.data(), 4);
    for (const Eigen::Vector4f& wall : probe.walls) append(wall.data(), 4);
  }
  return file;
}

}  // namespace tilewright
