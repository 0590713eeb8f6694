#include <fmt/format.h>
#include <png.h>

#include <cstring>
#include <vector>

#include "grammar/diagnostic.hpp"
#include "runtime/codec/png.hpp"

namespace tilewright {
namespace {

struct Reader {
  std::string_view rest;
  bool in_header = true;
  png_structp png =
      png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, png_const_charp) {});
  png_infop info = png_create_info_struct(png);

  explicit Reader(std::string_view file) : rest(file) { png_set_read_fn(png, this, read); }
  Reader(const Reader&) = delete;
  Reader& operator=(const Reader&) = delete;
  ~Reader() { png_destroy_read_struct(&png, &info, nullptr); }

  [[noreturn]] static void fail(png_structp png, png_const_charp message) {
    const bool in_header = static_cast<Reader*>(png_get_error_ptr(png))->in_header;
    throw Error(in_header ? fmt::format("not a PNG image ({})", message)
                          : fmt::format("decode PNG: {}", message));
  }

  static void read(png_structp png, png_bytep to, png_size_t count) {
    std::string_view& rest = static_cast<Reader*>(png_get_io_ptr(png))->rest;
    if (count > rest.size()) png_error(png, "the file ends early");
    std::memcpy(to, rest.data(), count);
    rest.remove_prefix(count);
  }
};

}  // namespace

void check_input_size(std::uint32_t width, std::uint32_t height) {
  if (width > kMaxInputSide || height > kMaxInputSide) {
    throw Error(fmt::format("image is {}x{}, want 1 to {} pixels per side", width, height, kMaxInputSide));
  }
}

Image decode_png(std::string_view file) {
  Reader reader(file);
  png_structp png = reader.png;
  png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
  png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
  png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);
  png_read_info(png, reader.info);
  reader.in_header = false;

  const png_uint_32 width = png_get_image_width(png, reader.info);
  const png_uint_32 height = png_get_image_height(png, reader.info);
  check_input_size(width, height);
  constexpr std::size_t kBestDeflateRatio = 1032;
  if (png_get_rowbytes(png, reader.info) * height > reader.rest.size() * kBestDeflateRatio) {
    png_error(png, "the file is too short for its size");
  }

  const bool wide = png_get_bit_depth(png, reader.info) == 16;
  png_set_check_for_invalid_index(png, 0);
  png_set_expand(png);
  png_set_gray_to_rgb(png);
  png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
  png_set_swap(png);
  png_set_interlace_handling(png);
  png_read_update_info(png, reader.info);

  Image image(wide ? Format::Rgba16 : Format::Rgba8, static_cast<int>(width), static_cast<int>(height));
  std::vector<png_bytep> rows(height);
  for (int y = 0; y < image.height(); ++y) rows[y] = image.row(y);
  png_read_image(png, rows.data());
  png_read_end(png, nullptr);
  return image;
}

}  // namespace tilewright
