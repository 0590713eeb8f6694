// libpng writes the file round the pixels. Its own deflate is serial and would take most of a build's time,
// so the pixel stream is compressed by ISA-L in independent strips, a chunk each, which join into one zlib
// stream.
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <png.h>
#include <zlib.h>

#include <algorithm>
#include <bit>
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
  std::string chunk;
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

/// Rows of an image, with the one above them.
struct Band {
  const Image& rows;
  const std::uint8_t* above;
  bool is_last;
};

class StripCompressor {
 public:
  StripCompressor(const Band& band, int rows)
      : band_(band),
        image_(band.rows),
        rows_(rows),
        capacity_((image_.row_bytes() + 1) * rows * 2 + 1024),
        raw_(capacity_),
        packed_(capacity_) {}

  Strip compress(int top) {
    const int bottom = std::min(top + rows_, image_.height());
    const std::size_t bytes = image_.row_bytes();
    const bool wide = texel_bytes(image_.format()) > channels_of(image_.format());
    for (int y = top; y < bottom; ++y) {
      filter_row(image_.row(y), y == 0 ? band_.above : image_.row(y - 1), bytes, wide,
                 raw_.data() + (bytes + 1) * (y - top));
    }
    Strip strip{.raw_bytes = (bytes + 1) * (bottom - top)};
    strip.adler = isal_adler32(1, raw_.data(), strip.raw_bytes);

    auto* stream = stream_.data<isal_zstream>();
    isal_deflate_init(stream);
    stream->level = 1;
    stream->level_buf = level_.data();
    stream->level_buf_size = ISAL_DEF_LVL1_DEFAULT;
    const bool ends = band_.is_last && bottom == image_.height();
    stream->end_of_stream = ends ? 1 : 0;
    stream->flush = ends ? NO_FLUSH : FULL_FLUSH;
    // With no history, ISA-L 2.30's output depends on the stream's address. So the first byte goes in a
    // stored block, and is its dictionary.
    const std::array<std::uint8_t, 14> head{0,   0, 0, 0, 'I',  'D',  'A',
                                            'T', 0, 1, 0, 0xFE, 0xFF, raw_.data()[0]};
    isal_deflate_set_dict(stream, raw_.data(), 1);
    stream->next_in = raw_.data() + 1;
    stream->avail_in = static_cast<std::uint32_t>(strip.raw_bytes - 1);
    stream->next_out = std::ranges::copy(head, packed_.data()).out;
    stream->avail_out = static_cast<std::uint32_t>(capacity_ - head.size() - 4);
    if (isal_deflate(stream) != COMP_OK || stream->avail_out == 0)
      throw Error("the PNG data could not be compressed");
    const auto length = static_cast<png_uint_32>(stream->next_out - packed_.data() - 8);
    png_save_uint_32(packed_.data(), length);
    png_save_uint_32(stream->next_out, crc32_gzip_refl(0, packed_.data() + 4, length + 4));
    strip.chunk.assign(packed_.data<char>(), length + 12);
    return strip;
  }

 private:
  const Band& band_;
  const Image& image_;
  int rows_;
  std::size_t capacity_;
  Buffer raw_;
  Buffer packed_;
  Buffer level_{ISAL_DEF_LVL1_DEFAULT};
  Buffer stream_{sizeof(isal_zstream)};
};

std::vector<Strip> compress(const Band& band) {
  const Image& image = band.rows;
  const int rows =
      std::clamp(static_cast<int>(std::bit_floor(kStripBytes / image.row_bytes())), 1, image.height());
  std::vector<Strip> strips((image.height() + rows - 1) / rows);
  parallel_workers(strips.size(), [&](Tickets& tickets) {
    StripCompressor compressor(band, rows);
    while (const std::optional<std::size_t> index = tickets.next()) {
      strips[*index] = compressor.compress(static_cast<int>(*index) * rows);
    }
  });
  return strips;
}

}  // namespace

struct PngWriter {
  png_structp png = png_create_write_struct(
      PNG_LIBPNG_VER_STRING, nullptr, [](png_structp, png_const_charp message) { throw Error(message); },
      nullptr);
  png_infop info = png_create_info_struct(png);

  PngWriter() = default;
  PngWriter(const PngWriter&) = delete;
  PngWriter& operator=(const PngWriter&) = delete;
  ~PngWriter() { png_destroy_write_struct(&png, &info); }

  void chunk(const char* type, std::span<const std::uint8_t> data) const {
    png_write_chunk(png, reinterpret_cast<png_const_bytep>(type), data.data(), data.size());
  }
};

struct PngEncoder::State {
  PngWriter writer;
  std::string bytes;  // that the caller has not had yet
  std::vector<std::uint8_t> last_row;
  int rows_left = 0;
  uLong adler = 1;
};

PngEncoder::PngEncoder(Format format, int width, int height, Encoding encoding)
    : state_(std::make_unique<State>()) {
  assert(format != Format::F32);
  state_->last_row.resize(static_cast<std::size_t>(width) * texel_bytes(format));
  state_->rows_left = height;
  const PngWriter& writer = state_->writer;
  png_set_write_fn(
      writer.png, &state_->bytes,
      [](png_structp png, png_bytep data, png_size_t count) {
        static_cast<std::string*>(png_get_io_ptr(png))->append(reinterpret_cast<const char*>(data), count);
      },
      [](png_structp) {});
  const int channels = channels_of(format);
  png_set_IHDR(writer.png, writer.info, width, height, 8 * texel_bytes(format) / channels,
               channels == 1   ? PNG_COLOR_TYPE_GRAY
               : channels == 3 ? PNG_COLOR_TYPE_RGB
                               : PNG_COLOR_TYPE_RGBA,
               PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  if (encoding == Encoding::Srgb) png_set_sRGB(writer.png, writer.info, PNG_sRGB_INTENT_PERCEPTUAL);
  png_write_info(writer.png, writer.info);
  writer.chunk("IDAT", std::array<std::uint8_t, 2>{0x78, 0x01});
}

PngEncoder::~PngEncoder() = default;

std::string PngEncoder::encode(const Image& band) {
  State& state = *state_;
  assert(band.row_bytes() == state.last_row.size() && band.height() <= state.rows_left);
  state.rows_left -= band.height();
  std::vector<Strip> strips = compress({band, state.last_row.data(), state.rows_left == 0});
  std::copy_n(band.row(band.height() - 1), band.row_bytes(), state.last_row.begin());

  std::size_t size = 128;
  for (const Strip& strip : strips) size += strip.chunk.size();
  state.bytes.reserve(size);
  for (Strip& strip : strips) {
    state.bytes += std::exchange(strip.chunk, {});
    state.adler = adler32_combine(state.adler, strip.adler, static_cast<z_off_t>(strip.raw_bytes));
  }
  if (state.rows_left == 0) {
    std::array<std::uint8_t, 4> trailer{};
    png_save_uint_32(trailer.data(), static_cast<png_uint_32>(state.adler));
    state.writer.chunk("IDAT", trailer);
    state.writer.chunk("IEND", {});
  }
  return std::exchange(state.bytes, {});
}

std::string encode_png(const Image& image, Encoding encoding) {
  return PngEncoder(image.format(), image.width(), image.height(), encoding).encode(image);
}

bool is_own_png(std::string_view start) {
  using namespace std::string_view_literals;
  constexpr std::size_t kAfterHeader = 33;
  constexpr std::size_t kSrgbChunkBytes = 13;
  if (!start.starts_with("\x89PNG") || start.size() < kAfterHeader + kSrgbChunkBytes) return false;
  start.remove_prefix(kAfterHeader);
  if (start.substr(4, 4) == "sRGB") start.remove_prefix(kSrgbChunkBytes);
  // The zlib header has a chunk to itself.
  return start.starts_with("\0\0\0\2IDAT\x78\x01"sv);
}

}  // namespace tilewright
