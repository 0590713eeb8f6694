#include "runtime/codec/dds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "grammar/diagnostic.hpp"
#include "runtime/codec/bytes.hpp"

namespace tilewright {
namespace {

constexpr std::size_t kHeaderBytes = 128;
constexpr std::size_t kExtendedBytes = 148;
constexpr std::uint32_t kLargestSide = 16384;

/// The format of a DXGI number, if it is one that we know.
std::optional<GpuFormat> format_numbered(std::uint32_t number) {
  using enum GpuFormat;
  for (const GpuFormat format : {Plain, Bc1, Bc2, Bc3, Bc4, Bc5, Bc7}) {
    if (number - static_cast<std::uint32_t>(format) <= (has_srgb_twin(format) ? 1U : 0U)) return format;
  }
  return std::nullopt;
}

}  // namespace

std::string dds_header(const GpuTexture& texture) {
  const auto& [width, height, levels, format, encoding] = texture;
  constexpr std::uint32_t kSizesAndMipCount = 0xA1007;
  constexpr std::uint32_t kTexture = 0x1000;
  constexpr std::uint32_t kHasMips = 0x400008;
  Bytes file{"DDS "};
  file.u32(124).u32(kSizesAndMipCount).u32(height).u32(width);
  file.u32(texture.bytes_of(0)).u32(0).u32(levels);
  file.data.resize(76);
  file.u32(32).u32(0x4).data += "DX10";
  file.data.resize(108);
  file.u32(kTexture | (levels > 1 ? kHasMips : 0));
  file.data.resize(kHeaderBytes);
  file.u32(static_cast<int>(format) + (encoding == Encoding::Srgb ? 1 : 0)).u32(3).u32(0).u32(1).u32(0);
  return std::move(file.data);
}

bool is_own_dds(std::string_view start) {
  const std::optional<DdsHeader> header = read_dds_header(start);
  const std::optional<GpuFormat> format = header ? format_numbered(header->format) : std::nullopt;
  if (!format || std::max(header->width, header->height) > INT32_MAX) return false;
  const auto levels = static_cast<std::uint8_t>(start[28]);
  const bool is_srgb = header->format != static_cast<std::uint32_t>(*format);
  return start.starts_with(dds_header({static_cast<int>(header->width), static_cast<int>(header->height),
                                       levels, *format, is_srgb ? Encoding::Srgb : Encoding::Linear}));
}

std::string encode_dds(std::span<const Image> levels, Encoding encoding, GpuFormat format) {
  const Image& top = levels.front();
  std::string file =
      dds_header({top.width(), top.height(), static_cast<int>(levels.size()), format, encoding});
  for (const Image& level : levels) file += compress(level, format);
  return file;
}

std::optional<DdsHeader> read_dds_header(std::string_view file) {
  if (file.size() < kHeaderBytes || !file.starts_with("DDS ")) return std::nullopt;
  const auto number_at = [file](std::size_t offset) {
    std::uint32_t number = 0;
    std::memcpy(&number, file.data() + offset, sizeof number);
    return number;
  };
  using enum GpuFormat;
  static const std::map<std::string_view, GpuFormat> kFourCcs{{"DXT1", Bc1}, {"DXT3", Bc2}, {"DXT5", Bc3},
                                                              {"BC4U", Bc4}, {"ATI1", Bc4}, {"BC5U", Bc5},
                                                              {"ATI2", Bc5}};
  const std::string_view code = file.substr(84, 4);
  DdsHeader header{.width = number_at(16), .height = number_at(12), .extended = code == "DX10"};
  if (header.extended && file.size() < kExtendedBytes) return std::nullopt;
  if (header.extended) header.format = number_at(kHeaderBytes);
  if (kFourCcs.contains(code)) header.format = static_cast<std::uint32_t>(kFourCcs.at(code));
  return header;
}

Image decode_dds(std::string_view file) {
  const std::optional<DdsHeader> header = read_dds_header(file);
  if (!header) throw Error("it is not a DDS file");
  if (std::max(header->width, header->height) > kLargestSide)
    throw Error("it is more than 16,384 pixels a side");
  const std::optional<GpuFormat> format = format_numbered(header->format);
  if (!format)
    throw Error(fmt::format("its DXGI format is {}, and only R8G8B8A8, BC1 to BC5 and BC7 can be decoded",
                            header->format));
  const GpuTexture texture{static_cast<int>(header->width), static_cast<int>(header->height), 1, *format};
  file.remove_prefix(header->extended ? kExtendedBytes : kHeaderBytes);
  if (file.size() < texture.bytes_of(0)) throw Error("the file is cut short");
  return expand(file, texture);
}

}  // namespace tilewright
