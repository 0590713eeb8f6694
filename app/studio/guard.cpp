#include "app/studio/guard.hpp"

#include <nettle/memops.h>

#include "app/studio/folder.hpp"
#include "runtime/platform.hpp"

namespace tilewright::app::studio {

Guard::Guard(int port) : port_(port == 80 ? "" : ":" + std::to_string(port)) {
  std::string secret(16, '\0');
  if (!platform::fill_with_random_bytes({reinterpret_cast<std::uint8_t*>(secret.data()), secret.size()}))
    throw Error("the system gave no random bytes for a token");
  prefix_ = "/" + hex_of(secret) + "/";
}

std::string_view Guard::objection_to(const httplib::Request& request) const {
  // Another site can point its own name at 127.0.0.1, and its pages would then count as this origin.
  const std::string host = request.get_header_value("Host");
  if (host != "127.0.0.1" + port_ && host != "localhost" + port_) return "the Host is not this machine";
  if (request.has_header("Origin") && request.get_header_value("Origin") != "http://" + host)
    return "the request comes from another site";
  if (request.path.size() < prefix_.size() ||
      memeql_sec(request.path.data(), prefix_.data(), prefix_.size()) == 0)
    return "the address lacks this run's token; open the one that 'tilewright studio' printed";
  return "";
}

httplib::Headers Guard::headers() {
  return {{"Content-Security-Policy",
           "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; "
           "style-src 'self' 'unsafe-inline'; img-src 'self' blob: data:; "
           "connect-src 'self' blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"},
          {"X-Content-Type-Options", "nosniff"},
          {"Referrer-Policy", "same-origin"},
          {"Cache-Control", "no-store"}};
}

}  // namespace tilewright::app::studio
