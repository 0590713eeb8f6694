#include <httplib.h>

#include <csignal>
#include <nlohmann/json.hpp>

#include "runtime/baker.hpp"
#include "tests/bench/bench.hpp"

namespace tilewright::bench {

void studio() {
  constexpr int kRuns = 60;
  const auto text_for = [](int edit) {
    return fmt::format("Tile\n  extends = crypt/wall\n  size = I2(128, 128)\n  seed = {}\n", edit);
  };
  write("bench-edit.recipe", text_for(0));
  Baker baker(folder_reader(scratch()));
  const Compilation compiled = baker.compile("bench-edit");
  const double alone = best_of(kRuns, [&] { static_cast<void>(baker.bake(compiled)); });

  const std::string command =
      fmt::format("echo $$; exec '{}/tilewright' studio '{}' 2>/dev/null", BINARY_DIR, scratch().string());
  const std::unique_ptr<FILE, int (*)(FILE*)> server(popen(command.c_str(), "r"), pclose);
  int process = 0;
  int port = 0;
  std::array<char, 64> prefix{};
  if (std::fscanf(server.get(), "%d http://127.0.0.1:%d%63s", &process, &port, prefix.data()) != 3)
    throw Error("the studio did not start");
  httplib::Client page("127.0.0.1", port);
  page.set_keep_alive(true);
  page.set_tcp_nodelay(true);
  int edit = 0;
  std::size_t least = SIZE_MAX;
  const double answered = best_of(kRuns, [&] {
    const nlohmann::json request{{"path", "bench-edit.recipe"},
                                 {"unsaved", {{"bench-edit.recipe", text_for(++edit)}}}};
    httplib::Request post{
        .method = "POST", .path = std::string(prefix.data()) + "render", .body = request.dump()};
    std::size_t received = 0;
    post.set_header("Content-Type", "application/json");
    post.content_receiver = [&received](const char*, std::size_t size, std::uint64_t, std::uint64_t) {
      return (received += size) > 0;
    };
    page.send(post);
    least = std::min(least, received);
  });
  kill(process, SIGTERM);
  if (least < std::size_t{512} * 512 * 11) throw Error("the studio sent fewer than four maps");
  fmt::print("  the crypt wall's four maps at {} x {}: baked alone in {:.1f} ms\n", compiled.info.width,
             compiled.info.height, alone);
  fmt::print("  from posting an edit to the last byte of its maps and mesh: {:.1f} ms ({:.2f}x)\n", answered,
             answered / alone);
}

}  // namespace tilewright::bench
