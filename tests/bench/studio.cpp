#include <httplib.h>
#undef _res  // A macro of <resolv.h>, and a name in Eigen.

#include <csignal>
#include <nlohmann/json.hpp>
#include <random>

#include "runtime/baker.hpp"
#include "tests/bench/bench.hpp"

namespace tilewright::bench {
namespace {

using nlohmann::json;

/// A studio on the scratch folder, and what its page would ask.
class StudioClient {
 public:
  StudioClient() {
    int port = 0;
    if (std::fscanf(server_.get(), "%d http://127.0.0.1:%d%63s", &process_, &port, prefix_.data()) != 3)
      throw Error("the studio did not start");
    page_ = std::make_unique<httplib::Client>("127.0.0.1", port);
    page_->set_keep_alive(true);
    page_->set_tcp_nodelay(true);
  }
  StudioClient(const StudioClient&) = delete;
  StudioClient& operator=(const StudioClient&) = delete;
  ~StudioClient() { kill(process_, SIGTERM); }

  /// Reads the whole answer, and returns its head.
  json render(const json& request) {
    httplib::Request post{
        .method = "POST", .path = std::string(prefix_.data()) + "render", .body = request.dump()};
    post.set_header("Content-Type", "application/json");
    std::string start;
    std::uint32_t length = 0;
    post.content_receiver = [&](const char* bytes, std::size_t size, std::uint64_t, std::uint64_t) {
      if (start.size() < length + std::size_t{4}) start.append(bytes, size);
      if (start.size() >= 4) std::memcpy(&length, start.data(), 4);
      return true;
    };
    page_->send(post);
    return json::parse(start.substr(4, length));
  }

 private:
  std::unique_ptr<FILE, int (*)(FILE*)> server_{
      popen(
          fmt::format("echo $$; exec '{}/tilewright' studio '{}' 2>/dev/null", BINARY_DIR, scratch().string())
              .c_str(),
          "r"),
      pclose};
  int process_ = 0;
  std::array<char, 64> prefix_{};
  std::unique_ptr<httplib::Client> page_;
};

void edit_tile(StudioClient& studio) {
  constexpr int kRuns = 60;
  const auto text_for = [](int edit) {
    return fmt::format("Tile\n  extends = crypt/wall\n  size = I2(128, 128)\n  seed = {}\n", edit);
  };
  write("bench-edit.recipe", text_for(0));
  Baker baker(folder_reader(scratch()));
  const Compilation compiled = baker.compile("bench-edit");
  const double alone = best_of(kRuns, [&] { static_cast<void>(baker.bake(compiled)); });
  int edit = 0;
  const double answered = best_of(kRuns, [&] {
    const json head = studio.render(
        {{"path", "bench-edit.recipe"}, {"unsaved", {{"bench-edit.recipe", text_for(++edit)}}}});
    if (head.at("shown").at("textures").empty()) throw Error("the studio baked nothing");
  });
  fmt::print("  the crypt wall's four maps at {} x {}: baked alone in {:.1f} ms\n", compiled.info.width,
             compiled.info.height, alone);
  fmt::print("  from posting an edit to the last byte of its maps and mesh: {:.1f} ms ({:.2f}x)\n", answered,
             answered / alone);
}

/// A hundred vaulted rooms, each with four pillars, a torch and two doors.
std::string hundred_rooms() {
  std::string text = R"(Map
  wall = crypt/wall
  floor = crypt/floor
  ceiling = crypt/wall
  Symbol
    keys = "I"
    tile = crypt/pillar
  Symbol
    keys = "!"
    tile = crypt/torch
  Symbol
    keys = "D"
    Place
      tile = castle/door
      facing = Passage
  Symbol
    keys = "v"
    Place
      tile = castle/groin_vault
      over = Area
)";
  using Room = std::array<std::string_view, 10>;
  const auto add_grid = [&text](std::string_view name, const Room& room) {
    text += fmt::format("  Grid {}\n", name);
    for (int row = 0; row < 100; ++row) {
      text += "    |";
      for (int column = 0; column < 10; ++column) text += room.at(row % 10);
      text += '\n';
    }
  };
  constexpr std::string_view kBare = "#.........";
  constexpr std::string_view kVault = " vvvvvvvvv";
  add_grid("Rooms", {"##!##D####", kBare, kBare, "#..I...I..", kBare, "D.........", kBare, "#..I...I..",
                     kBare, kBare});
  add_grid("Vaults", {"          ", kVault, kVault, kVault, kVault, kVault, kVault, kVault, kVault, kVault});
  return text;
}

/// Walls up one floor cell after another, as a page does that holds the last picture.
void edit_level(StudioClient& studio, const std::string& path) {
  constexpr std::size_t kEdits = 41;
  const std::string text = read_file(scratch() / path, kMaxSourceBytes);
  json request{{"path", path}};
  json shown;
  const double whole = best_of(1, [&] { shown = studio.render(request).at("shown"); });
  json textures = json::array();
  for (const auto& [key, bake] : shown.at("textures").items()) textures.push_back(key);

  std::mt19937 random(1);
  std::vector<double> times;
  while (times.size() < kEdits) {
    const std::size_t at = random() % text.size();
    const std::size_t line = text.find_first_not_of(' ', text.rfind('\n', at) + 1);
    if (text[at] != '.' || text[line] != '|') continue;
    request["held"] = shown.at("level").at("chunks");
    request["held"].insert(request["held"].end(), textures.begin(), textures.end());
    request["unsaved"][path] = std::string(text).replace(at, 1, "#");
    json head;
    const double time = best_of(1, [&] { head = studio.render(request); });
    if (head.contains("shown")) times.push_back(time);
  }
  std::ranges::sort(times);
  fmt::print(
      "  {}: a one-cell edit in {:.0f} ms, and the slowest of {} in {:.0f} ms; the first picture takes "
      "{:.0f}x\n",
      path, times[kEdits / 2], kEdits, times.back(), whole / times[kEdits / 2]);
  for (const char* stage : {"survey", "light"}) {
    request["stage"] = stage;
    fmt::print("    then its {}: {:.0f} ms\n", stage,
               best_of(2, [&] { static_cast<void>(studio.render(request)); }));
  }
}

}  // namespace

void studio() {
  write("hundred_rooms.recipe", hundred_rooms());
  StudioClient studio;
  edit_tile(studio);
  edit_level(studio, "keep.recipe");
  edit_level(studio, "hundred_rooms.recipe");
}

}  // namespace tilewright::bench
