#include "app/lsp/transport.hpp"

#include <fmt/format.h>

#include <charconv>
#include <iostream>

#include "app/console.hpp"
#include "grammar/text.hpp"
#include "pipeline/sources/folder_walk.hpp"

namespace tilewright::app::lsp {

std::optional<std::string> receive() {
  constexpr std::size_t kLongest = 8 * kMaxSourceBytes;  // escapes make a text up to 6 times as long
  constexpr std::string_view kKey = "content-length:";
  std::size_t length = 0;
  for (std::string line; std::getline(std::cin, line) && !trim(line).empty();) {
    if (!lower_case(line).starts_with(kKey)) continue;
    const std::string_view digits = trim(std::string_view(line).substr(kKey.size()));
    std::from_chars(digits.data(), digits.data() + digits.size(), length);
  }
  if (!std::cin) return std::nullopt;
  if (length == 0 || length > kLongest) throw Error("a message needs a Content-Length of 1 byte to 128 MiB");
  std::string body(length, '\0');
  return std::cin.read(body.data(), static_cast<std::streamsize>(length)) ? std::optional(std::move(body))
                                                                          : std::nullopt;
}

bool has_input() { return std::cin.rdbuf()->in_avail() > 0; }

void send(std::string_view body) {
  print_out(fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body));
}

std::optional<std::filesystem::path> path_of(std::string_view uri) {
  constexpr std::string_view kScheme = "file://";
  if (!uri.starts_with("file:///")) return std::nullopt;
  std::string text;
  for (std::size_t i = kScheme.size(); i < uri.size(); ++i) {
    unsigned char byte = 0;
    const bool escaped =
        uri[i] == '%' && i + 2 < uri.size() &&
        std::from_chars(uri.data() + i + 1, uri.data() + i + 3, byte, 16).ptr == uri.data() + i + 3;
    text += escaped ? static_cast<char>(byte) : uri[i];
    i += escaped ? 2 : 0;
  }
  const std::filesystem::path path = text;
  return real_path(path.parent_path()) / path.filename();
}

std::string uri_of(const std::filesystem::path& path) {
  std::string uri = "file://";
  for (const char c : path.string()) {
    const bool plain =
        is_identifier(std::string{'_', c}) || std::string_view("/-.~").find(c) != std::string_view::npos;
    uri += plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
  }
  return uri;
}

}  // namespace tilewright::app::lsp
