// libpng writes the chunks. Its own deflate is serial and would take most of a build's time, so the pixel
// stream is compressed by ISA-L in independent strips, which join into one zlib stream.
#include <isa-l/igzip_lib.h>
#include <png.h>
#include <zlib.h>

#include <algorithm>
#include <cassert>
#include <utility>
#include <vector>

#include "grammar/diagnostic.hpp"
#include "runtime/codec/png.hpp"
#include "runtime/parallel.hpp"

namespace tilewright {
namespace {

constexpr std::size_t kStripBytes = std::size_t{256} << 10;

struct Strip {
  std::vector<std::uint8_t> deflated;
  std::uint32_t adler = 1;
  std::size_t raw_bytes = 0;
};

/// PNG's Up filter, with 16-bit samples turned big-endian on the way.
void filter_row(const std::uint8_t* __restrict row, const std::uint8_t* __restrict above, std::size_t bytes,
                bool wide, std::uint8_t* __restrict out) {
  *out++ = PNG_FILTER_VALUE_UP;
  if (!wide) {
#pragma omp simd
    for (std::size_t i = 0; i < bytes; ++i) out[i] = row[i] - above[i];
    return;
  }
#pragma omp simd
  for (std::size_t i = 0; i < bytes; i += 2) {
    out[i] = row[i + 1] - above[i + 1];
    out[i + 1] = row[i] - above[i];
  }
}

class StripCompressor {
 public:
  StripCompressor(const Image& image, int rows)
      : image_(image),
        rows_(rows),
        zeros_(image.row_bytes()),
        capacity_((image.row_bytes() + 1) * rows * 2 + 1024),
        raw_(capacity_),
        packed_(capacity_) {}

  Strip compress(int top) {
    const int bottom = std::min(top + rows_, image_.height());
    const std::size_t bytes = image_.row_bytes();
    const bool wide = texel_bytes(image_.format()) > channels_of(image_.format());
    for (int y = top; y < bottom; ++y) {
      filter_row(image_.row(y), y == 0 ? zeros_.data() : image_.row(y - 1), bytes, wide,
                 raw_.data() + (bytes + 1) * (y - top));
    }
    Strip strip{.raw_bytes = (bytes + 1) * (bottom - top)};
    strip.adler = isal_adler32(1, raw_.data(), strip.raw_bytes);

    auto* stream = stream_.data<isal_zstream>();
    isal_deflate_init(stream);
    stream->level = 1;
    stream->level_buf = level_.data();
    stream->level_buf_size = ISAL_DEF_LVL1_DEFAULT;
    stream->end_of_stream = bottom == image_.height() ? 1 : 0;
    stream->flush = bottom == image_.height() ? NO_FLUSH : FULL_FLUSH;
    // With no history, ISA-L 2.30's output depends on the stream's address. So the first byte goes in a
    // stored block, and is its dictionary.
    const std::array<std::uint8_t, 6> stored{0, 1, 0, 0xFE, 0xFF, raw_.data()[0]};
    isal_deflate_set_dict(stream, raw_.data(), 1);
    stream->next_in = raw_.data() + 1;
    stream->avail_in = static_cast<std::uint32_t>(strip.raw_bytes - 1);
    stream->next_out = std::ranges::copy(stored, packed_.data()).out;
    stream->avail_out = static_cast<std::uint32_t>(capacity_ - stored.size());
    if (isal_deflate(stream) != COMP_OK || stream->avail_out == 0)
      throw Error("the PNG data could not be compressed");
    strip.deflated.assign(packed_.data(), stream->next_out);
    return strip;
  }

 private:
  const Image& image_;
  int rows_;
  std::vector<std::uint8_t> zeros_;
  std::size_t capacity_;
  Buffer raw_;
  Buffer packed_;
  Buffer level_{ISAL_DEF_LVL1_DEFAULT};
  Buffer stream_{sizeof(isal_zstream)};
};

std::vector<Strip> compress(const Image& image) {
  const int rows = std::clamp(static_cast<int>(kStripBytes / image.row_bytes()), 1, image.height());
  std::vector<Strip> strips((image.height() + rows - 1) / rows);
  parallel_workers(strips.size(), [&](Tickets& tickets) {
    StripCompressor compressor(image, rows);
    while (const std::optional<std::size_t> index = tickets.next()) {
      strips[*index] = compressor.compress(static_cast<int>(*index) * rows);
    }
  });
  return strips;
}

struct Writer {
  png_structp png = png_create_write_struct(
      PNG_LIBPNG_VER_STRING, nullptr, [](png_structp, png_const_charp message) { throw Error(message); },
      nullptr);
  png_infop info = png_create_info_struct(png);

  Writer() = default;
  Writer(const Writer&) = delete;
  Writer& operator=(const Writer&) = delete;
  ~Writer() { png_destroy_write_struct(&png, &info); }

  void chunk(const char* type, std::span<const std::uint8_t> data) const {
    png_write_chunk(png, reinterpret_cast<png_const_bytep>(type), data.data(), data.size());
  }
};

}  // namespace

std::string encode_png(const Image& image, Encoding encoding) {
  assert(image.format() != Format::F32);
  std::vector<Strip> strips = compress(image);
  std::size_t size = 128;
  for (const Strip& strip : strips) size += strip.deflated.size() + 12;
  std::string file;
  file.reserve(size);

  const Writer writer;
  png_set_write_fn(
      writer.png, &file,
      [](png_structp png, png_bytep data, png_size_t count) {
        static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<const char*>(data), count);
      },
      [](png_structp) {});
  const int channels = channels_of(image.format());
  png_set_IHDR(writer.png, writer.info, image.width(), image.height(),
               8 * texel_bytes(image.format()) / channels,
               channels == 1   ? PNG_COLOR_TYPE_GRAY
               : channels == 3 ? PNG_COLOR_TYPE_RGB
                               : PNG_COLOR_TYPE_RGBA,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  if (encoding == Encoding::Srgb) png_set_sRGB(writer.png, writer.info, PNG_sRGB_INTENT_PERCEPTUAL);
  png_write_info(writer.png, writer.info);

  writer.chunk("IDAT", std::array<std::uint8_t, 2>{0x78, 0x01});
  uLong adler = 1;
  for (Strip& strip : strips) {
    writer.chunk("IDAT", std::exchange(strip.deflated, {}));
    adler = adler32_combine(adler, strip.adler, static_cast<z_off_t>(strip.raw_bytes));
  }
  std::array<std::uint8_t, 4> trailer{};
  png_save_uint_32(trailer.data(), static_cast<png_uint_32>(adler));
  writer.chunk("IDAT", trailer);
  writer.chunk("IEND", {});
  return file;
}

}  // namespace tilewright
