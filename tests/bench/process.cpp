// The command as a whole: starting, refusing, and serving an editor.
#include <algorithm>
#include <fstream>
#include <nlohmann/json.hpp>
#include <span>

#include "tests/bench/bench.hpp"
#include "tests/support/extremes.hpp"

namespace tilewright::bench {

void start() {
  const double empty = cost_of("/bin/true", 300).milliseconds;
  const double ours = cost_of("tilewright --version", 300).milliseconds;
  fmt::print("  tilewright --version takes {:.1f} ms more than an empty program's {:.1f} ms\n", ours - empty,
             empty);
}

void language_server() {
  using nlohmann::json;
  constexpr int kEdits = 20;
  const auto framed = [](const char* method, const json& parameters, bool is_request) {
    json message{{"jsonrpc", "2.0"}, {"method", method}, {"params", parameters}};
    if (is_request) message["id"] = 1;
    return fmt::format("Content-Length: {}\r\n\r\n{}", message.dump().size(), message.dump());
  };
  for (const char* name : {"crypt/wall.recipe", "keep.recipe"}) {
    std::ifstream file(scratch() / name);
    const std::string text(std::istreambuf_iterator<char>(file), {});
    const std::string uri = "file://" + (scratch() / name).string();
    const auto session = [&](int edits) {
      std::string all =
          framed("initialize",
                 {{"rootUri", "file://" + scratch().string()}, {"capabilities", json::object()}}, true) +
          framed("textDocument/didOpen", {{"textDocument", {{"uri", uri}, {"version", 0}, {"text", text}}}},
                 false);
      for (int edit = 1; edit <= edits; ++edit) {
        all += framed("textDocument/didChange",
                      {{"textDocument", {{"uri", uri}, {"version", edit}}},
                       {"contentChanges", {{{"text", fmt::format("{}// {}\n", text, edit)}}}}},
                      false);
        all +=
            framed("textDocument/completion",
                   {{"textDocument", {{"uri", uri}}}, {"position", {{"line", 4}, {"character", 2}}}}, true);
      }
      write("session.txt", all + framed("shutdown", nullptr, true) + framed("exit", nullptr, false));
      return cost_of("tilewright lsp <session.txt").milliseconds;
    };
    fmt::print("  a completion after an edit of {}: {:.1f} ms; checking it with `validate`: {:.0f} ms\n",
               name, (session(kEdits) - session(0)) / kEdits,
               cost_of(fmt::format("tilewright validate {} --root .", name)).milliseconds);
  }
}

void limits() {
  for (const bool refused : {true, false}) {
    std::vector<std::pair<Cost, std::string>> costs;
    for (const test::Extreme& extreme : refused ? test::past_the_limits() : test::awkward_but_allowed()) {
      std::filesystem::remove_all(scratch());
      for (const auto& [name, text] : extreme.files) write(name, text);
      if (!extreme.set_up.empty()) cost_of(extreme.set_up, 1);
      costs.emplace_back(cost_of(extreme.command() + " 2>/dev/null", 1, refused ? 1 : 0), extreme.name);
    }
    std::ranges::sort(costs, std::greater(), [](const auto& each) { return each.first.milliseconds; });
    fmt::print("  the slowest of {} inputs that {}:\n", costs.size(),
               refused ? "are refused" : "are awkward but build");
    for (const auto& [cost, name] : std::span(costs).first(3))
      fmt::print("    {:.0f} ms: {}\n", cost.milliseconds, name);
  }
}

}  // namespace tilewright::bench
