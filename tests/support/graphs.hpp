#pragma once
#include <fmt/format.h>

#include "runtime/codec/png.hpp"
#include "tests/support/assets.hpp"

namespace tilewright::test {

/// JSON is written here with ' for ", which keeps it readable in C++ strings.
inline std::string json_text(std::string text) {
  std::ranges::replace(text, '\'', '"');
  return text;
}

inline std::string vtex(int width, int height, const std::string& layers, const std::string& extra = "") {
  return json_text(fmt::format("{{'veduta': 'texture/1', 'size': [{}, {}], {} 'layers': [{}]}}", width,
                               height, extra, layers));
}

/// A graph whose node `n` is its output.
inline std::string graph(int side, const std::string& nodes, const std::string& usage = "height",
                         const std::string& extra = "") {
  return json_text(
      fmt::format("{{'tilewright': 'graph/1', 'size': [{0}, {0}], {1} 'nodes': [\n{2},\n{{'id': 'result', "
                  "'type': 'output', 'in': 'n', 'usage': '{3}'}}]}}",
                  side, extra, nodes, usage));
}

inline std::string expression(const std::string& id, const std::string& source) {
  return fmt::format("{{'id': '{}', 'type': 'expression', 'source': '{}'}}", id, source);
}

inline std::vector<double> graph_values(int side, const std::string& nodes, const std::string& extra = "",
                                        Files files = {}, const Options& options = {}) {
  files["main.tgraph"] = graph(side, nodes, "height", extra);
  return values_of(*bake_files(files, options).images.at(Usage::Height));
}

inline std::string png_of(int width, int height, const std::vector<int>& rgba) {
  Image image(Format::Rgba8, width, height);
  std::ranges::copy(rgba, image.row(0));
  return encode_png(image, Encoding::Linear);
}

}  // namespace tilewright::test
