#include "runtime/codec/decode.hpp"

#include "grammar/diagnostic.hpp"
#include "runtime/codec/jpeg.hpp"
#include "runtime/codec/png.hpp"

namespace tilewright {

bool is_png(std::string_view file) { return file.starts_with("\x89PNG"); }

Image decode_image(std::string_view file) {
  if (file.size() > kMaxImageFileBytes) throw Error("the file is larger than 1024 MiB");
  if (is_png(file)) return decode_png(file);
  if (is_jpeg(file)) return upright(decode_jpeg(file));
  throw Error("not a PNG image (nor a JPEG)");
}

}  // namespace tilewright
