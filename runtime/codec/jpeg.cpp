#include "runtime/codec/jpeg.hpp"

#include <fmt/format.h>

#include <cstdio>

// jpeglib.h needs <cstdio> before it, and jerror.h needs jpeglib.h.
#include <jpeglib.h>
// clang-format off
#include <jerror.h>
// clang-format on

#include "compiler/colour/colour.hpp"
#include "grammar/diagnostic.hpp"
#include "runtime/codec/png.hpp"

namespace tilewright {
namespace {

constexpr int kExifMarker = JPEG_APP0 + 1;

struct JpegReader {
  jpeg_error_mgr errors{};
  jpeg_decompress_struct state{};

  JpegReader() {
    state.err = jpeg_std_error(&errors);
    errors.error_exit = fail;
    // libjpeg only warns of a truncated or corrupt stream, and fills in grey.
    errors.emit_message = [](j_common_ptr common, int level) {
      if (level < 0 && !is_harmless(common)) fail(common);
    };
    jpeg_create_decompress(&state);
  }
  JpegReader(const JpegReader&) = delete;
  JpegReader& operator=(const JpegReader&) = delete;
  ~JpegReader() { jpeg_destroy_decompress(&state); }

  static bool is_harmless(j_common_ptr common) {
    switch (common->err->msg_code) {
      case JWRN_EXTRANEOUS_DATA:
      case JWRN_NOT_SEQUENTIAL:
      case JWRN_JFIF_MAJOR:
      case JWRN_ADOBE_XFORM: return true;
      // A baseline file may lack only its end marker; if it lacks data, another warning follows. A
      // progressive one that ends early has lost detail.
      case JWRN_JPEG_EOF: {
        const auto* state = reinterpret_cast<j_decompress_ptr>(common);
        return state->output_height > 0 && state->progressive_mode == FALSE;
      }
      default: return false;
    }
  }

  [[noreturn]] static void fail(j_common_ptr common) {
    std::array<char, JMSG_LENGTH_MAX> message{};
    common->err->format_message(common, message.data());
    throw Error(fmt::format("decode JPEG: {}", message.data()));
  }
};

/// The Orientation tag of the first directory in a TIFF structure, or 1.
int orientation_in(std::string_view tiff) {
  constexpr std::size_t kOrientationTag = 0x112;
  constexpr std::size_t kEntryBytes = 12;
  const bool big_endian = tiff.starts_with("MM");
  const auto number_at = [&](std::size_t offset, std::size_t bytes) {
    std::size_t value = 0;
    for (std::size_t i = 0; i < bytes && offset + bytes <= tiff.size(); ++i)
      value = value << 8U | static_cast<unsigned char>(tiff[offset + (big_endian ? i : bytes - 1 - i)]);
    return value;
  };
  const std::size_t directory = number_at(4, 4);
  for (std::size_t i = 0; i < number_at(directory, 2); ++i) {
    const std::size_t entry = directory + 2 + i * kEntryBytes;
    const std::size_t value = number_at(entry + 8, 2);
    if (number_at(entry, 2) == kOrientationTag && value >= 1 && value <= 8) return static_cast<int>(value);
  }
  return 1;
}

int orientation_of(const jpeg_decompress_struct& state) {
  constexpr std::string_view kExif("Exif\0\0", 6);
  for (jpeg_saved_marker_ptr marker = state.marker_list; marker != nullptr; marker = marker->next) {
    const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
    if (data.starts_with(kExif)) return orientation_in(data.substr(kExif.size()));
  }
  return 1;
}

/// The inks are stored inverted, as Photoshop writes them, so each is the light that it lets through.
void inks_to_light(std::span<Rgba8> texels) {
  for (Rgba8& texel : texels) {
    for (std::size_t c = 0; c < 3; ++c)
      texel[c] = static_cast<std::uint8_t>((texel[c] * texel[3] + 127) / 255);
    texel[3] = 255;
  }
}

}  // namespace

bool is_jpeg(std::string_view file) { return file.starts_with("\xFF\xD8\xFF"); }

Jpeg decode_jpeg(std::string_view file) {
  JpegReader reader;
  jpeg_decompress_struct& state = reader.state;
  jpeg_mem_src(&state, reinterpret_cast<const unsigned char*>(file.data()), file.size());
  jpeg_save_markers(&state, kExifMarker, 0xFFFF);
  jpeg_read_header(&state, TRUE);
  check_input_size(state.image_width, state.image_height);

  Jpeg jpeg{.orientation = orientation_of(state), .is_cmyk = state.out_color_space == JCS_CMYK};
  if (!jpeg.is_cmyk) state.out_color_space = JCS_EXT_RGBA;
  jpeg_start_decompress(&state);
  Image& image = jpeg.stored =
      Image(Format::Rgba8, static_cast<int>(state.output_width), static_cast<int>(state.output_height));
  for (int y = 0; y < image.height(); ++y) {
    JSAMPROW row = image.row(y);
    jpeg_read_scanlines(&state, &row, 1);
    if (jpeg.is_cmyk) inks_to_light({image.row<Rgba8>(y), state.output_width});
  }
  return jpeg;
}

Image upright(Jpeg jpeg) {
  const int way = jpeg.orientation;
  const Image& stored = jpeg.stored;
  if (way == 1) return std::move(jpeg.stored);
  const bool transposed = way >= 5;
  const bool columns_reversed = way == 2 || way == 3 || way == 7 || way == 8;
  const bool rows_reversed = way == 3 || way == 4 || way == 6 || way == 7;
  Image shown(Format::Rgba8, transposed ? stored.height() : stored.width(),
              transposed ? stored.width() : stored.height());
  for (int y = 0; y < shown.height(); ++y) {
    for (int x = 0; x < shown.width(); ++x) {
      const int column = transposed ? y : x;
      const int row = transposed ? x : y;
      shown.row<Rgba8>(y)[x] =
          stored.row<Rgba8>(rows_reversed ? stored.height() - 1 - row
                                          : row)[columns_reversed ? stored.width() - 1 - column : column];
    }
  }
  return shown;
}

}  // namespace tilewright
