#pragma once
#include <nlohmann/json.hpp>

#include "app/live/draft.hpp"

/// Answers about a draft, in the shapes of the Language Server Protocol. Columns count UTF-16 units.
namespace tilewright::app::language {

using Json = nlohmann::json;
/// Gives the URI of an absolute path.
using Locator = std::function<std::string(const std::filesystem::path&)>;

/// The start of the file for a span with no source.
Json range_of(Span span);

/// The result of a request such as `textDocument/hover`; nothing for a method that is not served.
/// Throws `Error` for a request that is refused, and `Json::exception` for malformed parameters.
std::optional<Json> answer(Draft& draft, std::string_view method, const Json& params, const Locator& uri_of);

/// The diagnostics in the draft's report, by absolute path. Those with no file are the draft's own.
std::map<std::filesystem::path, Json> diagnostics(Draft& draft, const std::filesystem::path& own);

/// Bytes that are not UTF-8 become U+FFFD.
inline std::string text_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

}  // namespace tilewright::app::language
