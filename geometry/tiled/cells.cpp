// The encodings of a tile layer.
#include <fmt/format.h>
#include <nettle/base64.h>
#include <zlib.h>
#include <zstd.h>

#include <charconv>
#include <cstring>

#include "geometry/tiled/element.hpp"

namespace tilewright::tiled {
namespace {

using Cells = std::vector<std::uint32_t>;

Cells from_csv(const Element& chunk) {
  constexpr std::string_view kSeparators = ", \t\r\n";
  const std::string_view text = chunk.text;
  Cells cells;
  for (std::size_t at = text.find_first_not_of(kSeparators); at != std::string_view::npos;
       at = text.find_first_not_of(kSeparators, at)) {
    const std::string_view word = text.substr(at, text.find_first_of(kSeparators, at) - at);
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), cells.emplace_back());
    if (error != std::errc() || end != word.data() + word.size())
      throw Failure(Code::BadValue, chunk.span,
                    fmt::format("cell {} is '{:.20}', which is no tile id", cells.size(), word));
    at += word.size();
  }
  return cells;
}

std::vector<std::uint8_t> from_base64(const Element& chunk) {
  std::vector<std::uint8_t> bytes(BASE64_DECODE_LENGTH(chunk.text.size()) + 1);
  std::size_t size = bytes.size();
  base64_decode_ctx context{};
  base64_decode_init(&context);
  if (base64_decode_update(&context, &size, bytes.data(), chunk.text.size(), chunk.text.data()) == 0)
    throw Failure(Code::BadValue, chunk.span, "the tile data is not base64");
  bytes.resize(size);
  return bytes;
}

/// Whether a zlib or gzip stream fills `cells` exactly.
bool inflate_into(std::vector<std::uint8_t>& bytes, Cells& cells) {
  constexpr int kEitherHeader = MAX_WBITS + 32;
  z_stream stream{};
  stream.next_in = bytes.data();
  stream.avail_in = static_cast<uInt>(bytes.size());
  stream.next_out = reinterpret_cast<Bytef*>(cells.data());
  stream.avail_out = static_cast<uInt>(4 * cells.size());
  const bool whole =
      inflateInit2(&stream, kEitherHeader) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
  inflateEnd(&stream);
  return whole && stream.avail_out == 0;
}

}  // namespace

Cells decode_cells(const Element& data, const Element& chunk, std::size_t count) {
  const std::string encoding = data.string("encoding");
  const std::string compression = data.string("compression");
  Cells cells(count);
  bool whole = false;
  if (encoding.empty() || encoding == "csv") {
    cells = from_csv(chunk);
    whole = cells.size() == count;
  } else if (encoding != "base64") {
    throw Failure(Code::BadValue, data.span, fmt::format("the encoding '{}' is not csv or base64", encoding));
  } else if (std::vector<std::uint8_t> bytes = from_base64(chunk); compression.empty()) {
    whole = bytes.size() == 4 * count;
    if (whole) std::memcpy(cells.data(), bytes.data(), bytes.size());
  } else if (compression == "zlib" || compression == "gzip") {
    whole = inflate_into(bytes, cells);
  } else if (compression == "zstd") {
    whole = ZSTD_decompress(cells.data(), 4 * count, bytes.data(), bytes.size()) == 4 * count;
  } else {
    throw Failure(Code::BadValue, data.span,
                  fmt::format("the compression '{}' is not zlib, gzip or zstd", compression));
  }
  if (!whole)
    throw Failure(Code::BadValue, chunk.span,
                  fmt::format("the tile data is damaged, or does not hold {} cells", count));
  return cells;
}

}  // namespace tilewright::tiled
