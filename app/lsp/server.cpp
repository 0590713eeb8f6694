// The language server. Every answer comes from a fresh draft, so nothing that it holds can go stale.
#include <iostream>

#include "app/live/language.hpp"
#include "app/lsp/server.hpp"
#include "app/lsp/transport.hpp"

namespace tilewright::app {
namespace {

namespace fs = std::filesystem;
using language::Json;

/// A request's failure, with the protocol's code.
struct Refusal : Error {
  Refusal(int number, const std::string& message) : Error(message), code(number) {}
  int code;
};
constexpr int kParseError = -32700;
constexpr int kInvalidRequest = -32600;
constexpr int kMethodNotFound = -32601;
constexpr int kInvalidParams = -32602;
constexpr int kRequestFailed = -32803;

Json capabilities() {
  return {{"textDocumentSync", {{"openClose", true}, {"change", 1}, {"save", true}}},
          {"completionProvider", {{"triggerCharacters", {".", "/", "$"}}}},
          {"hoverProvider", true},
          {"definitionProvider", true},
          {"renameProvider", {{"prepareProvider", true}}},
          {"colorProvider", true},
          {"documentFormattingProvider", true}};
}

class Server {
 public:
  explicit Server(Surroundings surroundings) : surroundings_(std::move(surroundings)) {}

  void run() {
    while (const std::optional<std::string> body = lsp::receive()) {
      const Json message = Json::parse(*body, nullptr, false);
      if (message.is_object() && message.contains("method") && message["method"] == "exit") break;
      handle(message);
      // Edits that are already waiting would make these diagnostics stale.
      if (changed_ && !lsp::has_input()) publish();
    }
    if (!shut_down_) throw Error("the client left without a shutdown request");
  }

 private:
  static void send(Json message) {
    message["jsonrpc"] = "2.0";
    lsp::send(language::text_of(message));
  }

  void handle(const Json& message) {
    const bool is_request = !message.is_object() || (message.contains("id") && message.contains("method"));
    Json reply{{"id", message.is_object() ? message.value("id", Json()) : Json()}};
    const auto refuse = [&reply](int code, const char* why) {
      reply["error"] = {{"code", code}, {"message", why}};
    };
    try {
      if (!message.is_object()) throw Refusal(kParseError, "the message is not a JSON object");
      const std::string method = message.value("method", "");
      const Json params = message.value("params", Json::object());
      if (is_request) {
        Json result = answer(method, params);
        reply["result"] = std::move(result);
      } else {
        notice(method, params);
      }
    } catch (const Refusal& refusal) {
      refuse(refusal.code, refusal.what());
    } catch (const Json::exception& error) {
      refuse(kInvalidParams, error.what());
    } catch (const std::runtime_error& error) {
      refuse(kRequestFailed, error.what());
    }
    if (is_request) send(std::move(reply));
  }

  static std::optional<fs::path> file_of(const Json& params) {
    return lsp::path_of(params.at("textDocument").at("uri").get<std::string>());
  }

  /// An open file keeps the client's own spelling.
  [[nodiscard]] std::string uri_of(const fs::path& path) const {
    const auto found = uris_.find(path);
    return found != uris_.end() ? found->second : lsp::uri_of(path);
  }

  Json answer(const std::string& method, const Json& params) {
    if (shut_down_) throw Refusal(kInvalidRequest, "the server has shut down");
    if (method == "initialize") {
      const Json root = params.value("rootUri", Json());
      if (const auto folder = root.is_string() ? lsp::path_of(root.get<std::string>()) : std::nullopt)
        surroundings_.folder = real_path(*folder);
      return {{"capabilities", capabilities()}, {"serverInfo", {{"name", "tilewright"}}}};
    }
    shut_down_ = method == "shutdown";
    if (shut_down_) return nullptr;
    if (method.starts_with("textDocument/")) {
      const std::optional<fs::path> file = file_of(params);
      if (!file) return nullptr;
      Draft draft(*file, texts_, surroundings_);
      if (std::optional<Json> result =
              language::answer(draft, method, params, std::bind_front(&Server::uri_of, this)))
        return std::move(*result);
    }
    throw Refusal(kMethodNotFound, "there is no method " + method);
  }

  void notice(const std::string& method, const Json& params) {
    if (!method.starts_with("textDocument/did") && method != "workspace/didChangeWatchedFiles") return;
    changed_ = true;
    const std::optional<fs::path> file = params.contains("textDocument") ? file_of(params) : std::nullopt;
    if (!file) return;
    if (method == "textDocument/didOpen") {
      texts_[*file] = params["textDocument"].at("text").get<std::string>();
      uris_[*file] = params["textDocument"]["uri"].get<std::string>();
    } else if (method == "textDocument/didChange") {
      for (const Json& change : params.at("contentChanges"))
        texts_[*file] = change.at("text").get<std::string>();
    } else if (method == "textDocument/didClose") {
      texts_.erase(*file);
    }
  }

  /// An edit can break any open file that names the edited one, so all are checked.
  void publish() {
    std::map<fs::path, Json> now;
    for (const auto& [file, text] : texts_) {
      if (lsp::has_input()) return;
      now.try_emplace(file, Json::array());
      Draft draft(file, texts_, surroundings_);
      draft.check();
      for (const auto& [path, found] : language::diagnostics(draft, file)) {
        Json& list = now.try_emplace(path, Json::array()).first->second;
        const Json earlier = list;
        for (const Json& each : found) {
          if (std::find(earlier.begin(), earlier.end(), each) == earlier.end()) list.push_back(each);
        }
      }
    }
    std::map<fs::path, Json> all = now;
    for (const auto& [path, list] : published_) all.try_emplace(path, Json::array());
    for (const auto& [path, list] : all) {
      if (!texts_.contains(path) && published_.contains(path) && published_.at(path) == list) continue;
      send({{"method", "textDocument/publishDiagnostics"},
            {"params", {{"uri", uri_of(path)}, {"diagnostics", list}}}});
    }
    published_ = std::move(now);
    changed_ = false;
  }

  Surroundings surroundings_;
  Texts texts_;
  std::map<fs::path, std::string> uris_;
  std::map<fs::path, Json> published_;
  bool changed_ = false;
  bool shut_down_ = false;
};

}  // namespace

void serve_language(Session& session) {
  std::ios::sync_with_stdio(false);  // gives std::cin a buffer that can tell whether input is waiting
  const fs::path& root = session.arguments().sources.root;
  Surroundings surroundings{.root = root.empty() ? fs::path() : real_path(root),
                            .options = session.build_options().texture_options()};
  if (!session.failed()) Server(std::move(surroundings)).run();
}

}  // namespace tilewright::app
