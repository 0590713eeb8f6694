// The numbers are those of the KTX 2.0 and Khronos Data Format specifications.
#include "runtime/codec/ktx2.hpp"

#include <stdexcept>
#include <vector>

#include "runtime/codec/bytes.hpp"

namespace tilewright {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view kKtxIdentifier = "\xABKTX 20\xBB\r\n\x1A\n";
constexpr std::string_view kKtxWriter = "KTXwriter\0tilewright\0"sv;

struct KtxFormat {
  std::uint32_t linear;  // Vulkan's numbers
  std::uint32_t srgb;
  std::uint8_t colour_model;
  std::vector<std::uint8_t> channels;  // They share a block's bits equally.
};

constexpr std::uint8_t kKtxAlpha = 15;

KtxFormat ktx_format(GpuFormat format) {
  constexpr std::uint8_t kColourWithAlpha = 1;
  switch (format) {
    case GpuFormat::Plain: return {37, 43, 1, {0, 1, 2, kKtxAlpha}};
    case GpuFormat::Bc1: return {133, 134, 128, {kColourWithAlpha}};
    case GpuFormat::Bc4: return {139, 0, 131, {0}};
    case GpuFormat::Bc5: return {141, 0, 132, {0, 1}};
    case GpuFormat::Bc7: return {145, 146, 134, {0}};
    case GpuFormat::Bc2:
    case GpuFormat::Bc3: break;
  }
  throw std::logic_error("no KTX2 file is written in this format");
}

/// The total size, and one basic descriptor block.
std::string data_format_descriptor(const GpuTexture& texture, const KtxFormat& format) {
  constexpr std::uint16_t kVersion = 2;
  constexpr std::uint8_t kRec709 = 1;
  constexpr std::uint8_t kIsLinear = 0x10;
  const bool is_plain = texture.format == GpuFormat::Plain;
  const bool is_srgb = texture.encoding == Encoding::Srgb;
  const std::size_t size = 24 + 16 * format.channels.size();
  const std::size_t bits = 8 * block_bytes(texture.format) / format.channels.size();
  Bytes bytes;
  bytes.u32(4 + size).u32(0).put(kVersion).put<std::uint16_t>(size);
  bytes.put(format.colour_model).put(kRec709).put<std::uint8_t>(is_srgb ? 2 : 1).put<std::uint8_t>(0);
  bytes.u32(is_plain ? 0 : 0x0303).put<std::uint64_t>(block_bytes(texture.format));
  for (std::size_t offset = 0; const std::uint8_t channel : format.channels) {
    bytes.put<std::uint16_t>(offset).put<std::uint8_t>(bits - 1);
    bytes.put<std::uint8_t>(channel | (channel == kKtxAlpha && is_srgb ? kIsLinear : 0));
    bytes.u32(0).u32(0).u32(is_plain ? 255 : UINT32_MAX);
    offset += bits;
  }
  return std::move(bytes.data);
}

}  // namespace

std::string ktx2_header(const GpuTexture& texture) {
  const auto padded = [](std::size_t size, std::size_t unit) { return (size + unit - 1) / unit * unit; };
  const KtxFormat format = ktx_format(texture.format);
  const std::string descriptor = data_format_descriptor(texture, format);
  std::string pairs = Bytes().text(kKtxWriter).data;
  pairs.resize(padded(pairs.size(), 4));
  const std::size_t descriptor_at = 80 + 24 * static_cast<std::size_t>(texture.levels);
  const std::size_t pairs_at = descriptor_at + descriptor.size();
  const std::size_t levels_at = padded(pairs_at + pairs.size(), block_bytes(texture.format));

  Bytes file{std::string(kKtxIdentifier)};
  file.u32(texture.encoding == Encoding::Srgb ? format.srgb : format.linear).u32(1);
  file.u32(texture.width).u32(texture.height).u32(0).u32(0).u32(1).u32(texture.levels).u32(0);
  file.u32(descriptor_at).u32(descriptor.size()).u32(pairs_at).u32(pairs.size());
  file.put<std::uint64_t>(0).put<std::uint64_t>(0);
  for (int level = 0; level < texture.levels; ++level) {
    std::uint64_t offset = levels_at;
    for (int smaller = level + 1; smaller < texture.levels; ++smaller) offset += texture.bytes_of(smaller);
    file.put(offset).put<std::uint64_t>(texture.bytes_of(level)).put<std::uint64_t>(texture.bytes_of(level));
  }
  file.data.append(descriptor).append(pairs).resize(levels_at);
  return std::move(file.data);
}

bool is_own_ktx2(std::string_view start) {
  return start.starts_with(kKtxIdentifier) && start.find(kKtxWriter) != std::string_view::npos;
}

}  // namespace tilewright
