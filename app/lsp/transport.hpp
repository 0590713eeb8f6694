#pragma once
#include <filesystem>
#include <optional>
#include <string>

/// The base protocol on standard input and output, and its file URIs.
namespace tilewright::app::lsp {

/// The next message's body; nothing at the end of input. Throws `Error` for a bad header.
std::optional<std::string> receive();
/// Whether `receive` has something to read at once.
bool has_input();
void send(std::string_view body);

/// Absolute, with the links of its folder resolved. Nothing for a URI that is not a local file's.
std::optional<std::filesystem::path> path_of(std::string_view uri);
std::string uri_of(const std::filesystem::path& path);

}  // namespace tilewright::app::lsp
