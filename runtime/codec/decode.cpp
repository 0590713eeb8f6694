#include "runtime/codec/decode.hpp"

#include <fmt/format.h>

#include <cstdio>

// jpeglib.h needs <cstdio> before it.
#include <jpeglib.h>

#include "grammar/diagnostic.hpp"
#include "runtime/codec/png.hpp"

namespace tilewright {
namespace {

struct JpegReader {
  jpeg_error_mgr errors{};
  jpeg_decompress_struct state{};

  JpegReader() {
    state.err = jpeg_std_error(&errors);
    errors.error_exit = fail;
    // libjpeg only warns of a truncated or corrupt stream, and fills in grey.
    errors.emit_message = [](j_common_ptr common, int level) {
      if (level < 0) fail(common);
    };
    jpeg_create_decompress(&state);
  }
  JpegReader(const JpegReader&) = delete;
  JpegReader& operator=(const JpegReader&) = delete;
  ~JpegReader() { jpeg_destroy_decompress(&state); }

  [[noreturn]] static void fail(j_common_ptr common) {
    std::array<char, JMSG_LENGTH_MAX> message{};
    common->err->format_message(common, message.data());
    throw Error(fmt::format("decode JPEG: {}", message.data()));
  }
};

Image decode_jpeg(std::string_view file) {
  JpegReader reader;
  jpeg_decompress_struct& state = reader.state;
  jpeg_mem_src(&state, reinterpret_cast<const unsigned char*>(file.data()), file.size());
  jpeg_read_header(&state, TRUE);
  check_input_size(state.image_width, state.image_height);
  state.out_color_space = JCS_EXT_RGBA;
  jpeg_start_decompress(&state);
  Image image(Format::Rgba8, static_cast<int>(state.output_width), static_cast<int>(state.output_height));
  for (int y = 0; y < image.height(); ++y) {
    JSAMPROW row = image.row(y);
    jpeg_read_scanlines(&state, &row, 1);
  }
  jpeg_finish_decompress(&state);
  return image;
}

}  // namespace

bool is_png(std::string_view file) { return file.starts_with("\x89PNG"); }

Image decode_image(std::string_view file) {
  if (file.size() > kMaxImageFileBytes) throw Error("the file is larger than 1024 MiB");
  if (is_png(file)) return decode_png(file);
  if (file.starts_with("\xFF\xD8\xFF")) return decode_jpeg(file);
  throw Error("not a PNG image (nor a JPEG)");
}

}  // namespace tilewright
