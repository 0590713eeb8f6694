#include "runtime/codec/dds.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <map>

#include "grammar/diagnostic.hpp"
#include "runtime/codec/blocks.hpp"
#include "runtime/codec/bytes.hpp"
#include "runtime/parallel.hpp"

namespace tilewright {
namespace {

constexpr std::size_t kHeaderBytes = 128;
constexpr std::size_t kExtendedBytes = 148;
constexpr std::uint32_t kLargestSide = 16384;

std::size_t bytes_of(std::size_t width, std::size_t height, DdsFormat format) {
  return format == DdsFormat::Plain ? 4 * width * height
                                    : (width + 3) / 4 * ((height + 3) / 4) * block_bytes(format);
}

void append_blocks(const Image& image, DdsFormat format, std::string& file) {
  const std::size_t start = file.size();
  file.resize(start + bytes_of(image.width(), image.height(), format));
  parallel_for(image.height() / 4, [&](std::size_t row) {
    auto* block =
        reinterpret_cast<std::uint8_t*>(file.data()) + start + bytes_of(image.width(), 4 * row, format);
    for (int x = 0; x < image.width(); x += 4, block += block_bytes(format)) {
      TexelBlock texels;
      for (int y = 0; y < 4; ++y)
        std::copy_n(image.row<Rgba8>(4 * static_cast<int>(row) + y) + x, 4, &texels.at(4 * y));
      compress_block(texels, format, block);
    }
  });
}

DdsFormat decodable(std::uint32_t number) {
  using enum DdsFormat;
  for (const DdsFormat format : {Plain, Bc1, Bc2, Bc3, Bc4, Bc5}) {
    if (number - static_cast<std::uint32_t>(format) <= (format < Bc4 ? 1U : 0U)) return format;
  }
  throw Error(fmt::format("its DXGI format is {}{}, and only R8G8B8A8 and BC1 to BC5 can be decoded", number,
                          number == 98 || number == 99 ? " (BC7)" : ""));
}

}  // namespace

std::string dds_header(int width, int height, int levels, Encoding encoding, DdsFormat format) {
  constexpr std::uint32_t kSizesAndMipCount = 0xA1007;
  constexpr std::uint32_t kTexture = 0x1000;
  constexpr std::uint32_t kHasMips = 0x400008;
  Bytes file{"DDS "};
  file.u32(124).u32(kSizesAndMipCount).u32(height).u32(width);
  file.u32(bytes_of(width, height, format)).u32(0).u32(levels);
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
  if (!header) return false;
  std::uint8_t levels = 0;
  std::memcpy(&levels, start.data() + 28, sizeof levels);
  for (const DdsFormat format : {DdsFormat::Plain, DdsFormat::Bc1, DdsFormat::Bc3}) {
    for (const Encoding encoding : {Encoding::Linear, Encoding::Srgb}) {
      if (start.starts_with(dds_header(static_cast<int>(header->width), static_cast<int>(header->height),
                                       levels, encoding, format)))
        return true;
    }
  }
  return false;
}

std::string encode_dds(std::span<const Image> levels, Encoding encoding, DdsFormat format) {
  const Image& top = levels.front();
  Bytes file{dds_header(top.width(), top.height(), static_cast<int>(levels.size()), encoding, format)};
  for (const Image& level : levels) {
    if (format == DdsFormat::Plain) {
      file.raw(level.bytes());
    } else {
      append_blocks(level, format, file.data);
    }
  }
  return std::move(file.data);
}

std::optional<DdsHeader> read_dds_header(std::string_view file) {
  if (file.size() < kHeaderBytes || !file.starts_with("DDS ")) return std::nullopt;
  const auto number_at = [file](std::size_t offset) {
    std::uint32_t number = 0;
    std::memcpy(&number, file.data() + offset, sizeof number);
    return number;
  };
  using enum DdsFormat;
  static const std::map<std::string_view, DdsFormat> kFourCcs{{"DXT1", Bc1}, {"DXT3", Bc2}, {"DXT5", Bc3},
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
  const DdsFormat format = decodable(header->format);
  file.remove_prefix(header->extended ? kExtendedBytes : kHeaderBytes);
  if (file.size() < bytes_of(header->width, header->height, format)) throw Error("the file is cut short");
  Image image(Format::Rgba8, static_cast<int>(header->width), static_cast<int>(header->height));
  const auto* block = reinterpret_cast<const std::uint8_t*>(file.data());
  if (format == DdsFormat::Plain) {
    std::copy_n(block, image.bytes().size(), image.bytes().begin());
    return image;
  }
  for (int top = 0; top < image.height(); top += 4) {
    for (int left = 0; left < image.width(); left += 4, block += block_bytes(format)) {
      const TexelBlock texels = expand_block(block, format);
      for (int y = 0; y < std::min(4, image.height() - top); ++y)
        std::copy_n(&texels.at(4 * y), std::min(4, image.width() - left), image.row<Rgba8>(top + y) + left);
    }
  }
  return image;
}

}  // namespace tilewright
