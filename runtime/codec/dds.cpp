#include "runtime/codec/dds.hpp"

#include "runtime/codec/bytes.hpp"

namespace tilewright {

std::string encode_dds(std::span<const Image> levels, Encoding encoding) {
  constexpr std::uint32_t kSizesAndMipCount = 0xA1007;
  constexpr std::uint32_t kTexture = 0x1000;
  constexpr std::uint32_t kHasMips = 0x400008;
  constexpr std::uint32_t kRgba8 = 28;  // its sRGB twin is the next
  const Image& top = levels.front();
  Bytes file{"DDS "};
  file.u32(124)
      .u32(kSizesAndMipCount)
      .u32(top.height())
      .u32(top.width())
      .u32(top.bytes().size())
      .u32(0)
      .u32(levels.size());
  file.data.resize(76);
  file.u32(32).u32(0x4).data += "DX10";
  file.data.resize(108);
  file.u32(kTexture | (levels.size() > 1 ? kHasMips : 0));
  file.data.resize(128);
  file.u32(kRgba8 + (encoding == Encoding::Srgb ? 1 : 0)).u32(3).u32(0).u32(1).u32(0);
  for (const Image& level : levels) file.raw(level.bytes());
  return std::move(file.data);
}

}  // namespace tilewright
