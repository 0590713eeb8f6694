// The studio's routes. page/protocol.ts has the types of their requests and answers.
#include <fmt/format.h>

#include <utility>

#include "app/console.hpp"
#include "app/embedded.hpp"
#include "app/studio/backups.hpp"
#include "app/studio/builder.hpp"
#include "app/studio/guard.hpp"
#include "app/studio/placing.hpp"
#include "app/studio/scene.hpp"
#include "app/studio/server.hpp"
#include "app/studio/thumbnails.hpp"
#include "compiler/editing/format.hpp"
#include "pipeline/output/rewrite.hpp"
#include "runtime/codec/bytes.hpp"
#include "runtime/parallel.hpp"

namespace tilewright::app::studio {
namespace {

namespace fs = std::filesystem;
using httplib::Request;
using httplib::Response;

// httplib compresses the types that it knows as text, which on loopback only costs time.
constexpr const char* kBytes = "application/octet-stream";

void refuse(Response& response, int status, std::string_view why) {
  response.status = status;
  response.set_content(std::string(why), "text/plain; charset=utf-8");
}

void explain(const Request& /*request*/, Response& response, const std::exception_ptr& failure) try {
  std::rethrow_exception(failure);
} catch (const Stopped&) {
  response.status = 204;
} catch (const Forbidden& error) {
  refuse(response, 403, error.what());
} catch (const Conflict& error) {
  refuse(response, 409, error.what());
} catch (const std::bad_alloc&) {
  refuse(response, 500, "out of memory");
} catch (const std::exception& error) {
  refuse(response, 400, error.what());
}

/// Sends the blobs from where they lie, since copying a bake costs a good part of making it.
void send(Response& response, const char* type, std::vector<Answer::Blob> blobs) {
  std::size_t size = 0;
  for (const Answer::Blob& blob : blobs) size += blob.bytes.size();
  response.set_content_provider(
      size, type, [blobs = std::move(blobs)](std::size_t offset, std::size_t most, httplib::DataSink& sink) {
        for (const Answer::Blob& blob : blobs) {
          if (offset < blob.bytes.size())
            return sink.write(blob.bytes.data() + offset, std::min(most, blob.bytes.size() - offset));
          offset -= blob.bytes.size();
        }
        return false;
      });
}

class Studio {
 public:
  explicit Studio(Surroundings surroundings) : surroundings_(std::move(surroundings)) {}

  /// The port to try first. It is the same in every run on one folder, so that the browser takes the new page
  /// for the old one's site, and gives it the text that was typed while no server ran.
  [[nodiscard]] int usual_port() const {
    constexpr int kFirst = 20'000;  // below those that Linux hands out
    constexpr int kCount = 10'000;
    return kFirst + std::stoi(folder_.id().substr(0, 6), nullptr, 16) % kCount;
  }

  void add_routes(httplib::Server& server, const std::string& prefix) {
    const auto answering = [](auto answer) {
      return [answer](const Request& request, Response& response) {
        response.set_content(language::text_of(answer(request)), kBytes);
      };
    };
    server.Get(prefix + "files", answering([this](const Request&) { return folder_.listing(); }));
    server.Get(prefix + "file", answering([this](const Request& request) {
                 return folder_.read(request.get_param_value("path"));
               }));
    server.Get(prefix + "backups", answering([this](const Request&) { return backups_.all(); }));
    const auto post = [&](const char* route, auto answer) {
      server.Post(prefix + route, answering([this, answer](const Request& request) {
                    return (this->*answer)(Json::parse(request.body));
                  }));
    };
    post("save", &Studio::save);
    post("backup", &Studio::back_up);
    post("ask", &Studio::ask);
    post("defaults", &Studio::defaults);
    post("placing", &Studio::placing);
    post("build", &Studio::build);
    server.Post(prefix + "library", answering([this](const Request&) { return builder_.add_library(); }));
    server.Post(prefix + "format", answering([](const Request& request) {
                  return formatted(Json::parse(request.body).at("text"));
                }));
    server.Post(prefix + "render", std::bind_front(&Studio::render, this));
    server.Get(prefix + "thumbnail", [this](const Request& request, Response& response) {
      const std::string png = thumbnails_.of(folder_.locate(request.get_param_value("path")));
      response.status = png.empty() ? 204 : 200;
      response.set_content(png, "image/png");
    });
    for (const EmbeddedFile& file : studio_page()) {
      const std::map<fs::path, const char*> types{{".html", "text/html; charset=utf-8"},
                                                  {".js", "text/javascript; charset=utf-8"},
                                                  {".css", "text/css; charset=utf-8"},
                                                  {".txt", "text/plain; charset=utf-8"}};
      server.Get(prefix + std::string(file.path == "index.html" ? "" : file.path),
                 [file, type = types.at(fs::path(file.path).extension())](
                     const Request&, Response& response) { send(response, type, {{nullptr, file.bytes}}); });
    }
  }

 private:
  [[nodiscard]] fs::path file_of(const Json& request) const {
    return folder_.locate(request.at("path").get<std::string>());
  }

  [[nodiscard]] Texts unsaved_of(const Json& request) const {
    Texts unsaved;
    for (auto& [path, text] : request.value("unsaved", std::map<std::string, std::string>()))
      unsaved[folder_.locate(path)] = std::move(text);
    return unsaved;
  }

  Json save(const Json& request) {
    return {{"version", folder_.save(request.at("path"), request.at("version"), request.at("text"))}};
  }

  Json back_up(const Json& request) {
    backups_.put(request);
    return nullptr;
  }

  /// A text that cannot be formatted is refused, with its first syntax error.
  [[nodiscard]] static Json formatted(const std::string& text) {
    Diagnostics problems;
    if (std::optional<std::string> tidy = editing::format_recipe(Source("", text), problems)) return *tidy;
    const std::vector<Diagnostic> sorted = problems.sorted();
    const Diagnostic& first = *std::ranges::find_if(sorted, &Diagnostic::is_error);
    throw Error(fmt::format("line {} has a syntax error: {}", first.line, first.message));
  }

  [[nodiscard]] Json defaults(const Json& request) const {
    Subject subject(file_of(request), unsaved_of(request), surroundings_, request);
    if (!subject.asset() || subject.draft().report().diagnostics.has_errors())
      throw Error("the text has an error");
    Json edits = Json::array();
    for (const editing::Edit& edit : subject.defaults())
      edits.push_back({{"range", language::range_of(edit.span)}, {"newText", edit.text}});
    return {{"edits", std::move(edits)}, {"seedIsWritten", subject.seed_is_written()}};
  }

  [[nodiscard]] Json placing(const Json& request) const {
    Subject subject(file_of(request), unsaved_of(request), surroundings_, request);
    return describe_placing(subject);
  }

  Json build(const Json& request) { return builder_.build(request); }

  [[nodiscard]] Json ask(const Json& request) const {
    Draft draft(file_of(request), unsaved_of(request), surroundings_);
    return language::answer(draft, request.at("method").get<std::string>(), request,
                            [this](const fs::path& file) { return folder_.relative(file); })
        .value_or(Json());
  }

  /// A page's newest request stops the one before it.
  std::stop_token supersede(const Json& request) {
    const std::scoped_lock lock(mutex_);
    auto& [newest, stop] = pages_[request.value("page", "")];
    const int sequence = request.value("sequence", 0);
    if (sequence < newest) throw Stopped();
    newest = sequence;
    std::exchange(stop, {}).request_stop();
    return stop.get_token();
  }

  /// The answer is the length of the head as 4 little-endian bytes, the head, and the blobs.
  void render(const Request& http, Response& response) {
    const Json request = Json::parse(http.body);
    const StopScope scope(supersede(request));
    Subject subject(file_of(request), unsaved_of(request), surroundings_, request);
    Answer scene = make_scene(subject, request, folder_, memory_);
    Bytes head;
    head.text(language::text_of(scene.head));
    const auto kept = std::make_shared<const std::string>(std::move(head.data));
    scene.blobs.insert(scene.blobs.begin(), {kept, *kept});
    send(response, kBytes, std::move(scene.blobs));
  }

  Surroundings surroundings_;
  Folder folder_{surroundings_.folder};
  Backups backups_{folder_};
  Thumbnails thumbnails_{surroundings_};
  Builder builder_{folder_, surroundings_};
  Memory memory_;
  std::mutex mutex_;
  std::map<std::string, std::pair<int, std::stop_source>> pages_;
};

}  // namespace
}  // namespace tilewright::app::studio

void tilewright::app::serve_studio(Session& session) {
  using httplib::Server;
  constexpr const char* kLoopback = "127.0.0.1";
  const Arguments& arguments = session.arguments();
  const std::filesystem::path& folder = arguments.sources.inputs.at(0);
  if (!std::filesystem::is_directory(folder))
    throw Error(
        fmt::format("'{0}' is not a folder; 'tilewright init {0}' makes a project there", folder.string()));
  studio::Studio studio(
      {.folder = real_path(folder), .fenced = true, .options = session.build_options().texture_options()});
  if (session.failed()) return;

  Server server;
  // httplib's own options include SO_REUSEPORT, which would let another program answer on the same port.
  server.set_socket_options([](int socket) {
    const int on = 1;
    setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  });
  server.set_tcp_nodelay(true).set_keep_alive_max_count(1000).set_payload_max_length(8 * kMaxSourceBytes);
  server.new_task_queue = [] { return new httplib::ThreadPool(32); };  // a browser holds 6 connections open
  int port = arguments.port != 0 ? arguments.port : studio.usual_port();
  if (!server.bind_to_port(kLoopback, port)) {
    server.stop();  // After one failure, newer versions of httplib bind no more until they are stopped.
    port = arguments.port != 0 ? -1 : server.bind_to_any_port(kLoopback);
  }
  if (port < 0) throw Error("cannot listen on that port; leave --port out to take a free one");
  const studio::Guard guard(port);
  server.set_default_headers(studio::Guard::headers()).set_exception_handler(studio::explain);
  server.set_pre_routing_handler([&guard](const httplib::Request& request, httplib::Response& response) {
    const std::string_view objection = guard.objection_to(request);
    if (objection.empty()) return Server::HandlerResponse::Unhandled;
    studio::refuse(response, 403, objection);
    response.set_header("Tilewright-Turned-Away", "1");  // tells an earlier run's page that it is one
    return Server::HandlerResponse::Handled;
  });
  studio.add_routes(server, guard.prefix());
  print_out(fmt::format("http://{}:{}{}\n", kLoopback, port, guard.prefix()));
  print_note("open that address in a browser; Ctrl+C stops the studio");
  server.listen_after_bind();
}
