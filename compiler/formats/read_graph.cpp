#include "compiler/formats/graph.hpp"

#include <fmt/format.h>

#include <cmath>

#include "compiler/schema/keys.hpp"
#include "grammar/text.hpp"

namespace tilewright {
namespace {

using Entries = std::vector<Entry>;
template <class Enum>
std::optional<Enum> read_choice(const Entry& entry, schema::ChoiceKey<Enum> key) {
  const std::optional<std::string> word = entry.text();
  if (!word) return std::nullopt;
  if (const std::optional<int> choice = schema::index_of_choice(key.choices, *word))
    return static_cast<Enum>(*choice);
  return entry.error(
      fmt::format("unknown value {} (want one of [{}])", json::quoted(*word), lower_case(key.choices)));
}

bool read_default(const Entry& entry, Parameter& parameter) {
  if (!entry.require()) return false;
  std::optional<std::string> text;
  if (parameter.kind == ParameterKind::Boolean) {
    if (entry.flag()) text = entry.span().text();
  } else if (parameter.is_numeric()) {
    if (entry.wide_number()) text = entry.span().text();
  } else {
    text = entry.text();
  }
  const std::string problem = parse_value(parameter, text.value_or(""));
  if (text && !problem.empty()) entry.error(problem);
  return text && problem.empty();
}

Parameter read_parameter(const Entry& entry) {
  Parameter parameter;
  if (!entry.object_of("name kind default range choices group summary")) return parameter;
  if (entry["name"].require()) parameter.name = entry["name"].text().value_or("");
  const std::optional<ParameterKind> kind = read_choice(entry["kind"], key::parameter::kKind);
  parameter.kind = kind.value_or(ParameterKind::Scalar);
  parameter.group = entry["group"].text().value_or("");
  parameter.summary = entry["summary"].text().value_or("");
  for (const Entry& choice : entry["choices"].items().value_or(Entries()))
    parameter.choices.push_back(choice.text().value_or(""));
  if (const auto range = entry["range"].items(); range && range->size() == 2) {
    parameter.range = {(*range)[0].wide_number().value_or(-1e38), (*range)[1].wide_number().value_or(1e38)};
  } else if (range) {
    entry["range"].error("want [min, max]");
  }
  if ((kind || entry["kind"].absent()) && read_default(entry["default"], parameter) &&
      entry["name"].is(json::Kind::String)) {
    for (const ParameterProblem& problem : check(parameter)) entry.error(problem.message);
  }
  return parameter;
}

}  // namespace

Graph read_graph(const Entry& root) {
  Graph graph;
  if (!check_header(root, "tilewright", "graph/1")) return graph;
  graph.readable = root.object_of("tilewright size seed wrap parameters nodes");
  const auto size =
      root["size"].require("is required ([width, height] in pixels)") ? root["size"].items() : std::nullopt;
  if (size && size->size() != 2)
    root["size"].error(fmt::format("want 2 integers [width, height], got {}", size->size()));
  for (std::size_t axis = 0; size && size->size() == 2 && axis < 2; ++axis)
    graph.size.at(axis) = static_cast<int>((*size)[axis].integer(1, 4096).value_or(1));
  graph.seed = static_cast<std::uint32_t>(root["seed"].integer(0, 0xFFFFFFFF).value_or(1));
  graph.wrap = read_choice(root["wrap"], key::kWrap).value_or(ir::Wrap::Repeat);
  for (const Entry& entry : root["parameters"].items().value_or(Entries())) {
    if (graph.parameters.size() == kMostParameters) {
      entry.error("a graph has at most 1,024 parameters", Code::Limit);
      break;
    }
    Parameter parameter = read_parameter(entry);
    if (!parameter.name.empty() && find_parameter(graph.parameters, parameter.name) != nullptr) {
      entry["name"].error(fmt::format("parameter '{}': the name is a duplicate", parameter.name),
                          Code::Duplicate);
    }
    graph.parameters.push_back(std::move(parameter));
  }
  return graph;
}

NodePath split_node_path(const std::string& path) {
  constexpr std::string_view kBeforeId = ".recipe/";
  const std::size_t found = lower_case(path).find(kBeforeId);
  if (found == std::string::npos) return {.file = path};
  const std::size_t id = found + kBeforeId.size();
  return {.file = path.substr(0, id - 1), .id = path.substr(id)};
}

std::optional<std::string> declare(const Source& source, std::array<int, 2> size, std::uint32_t seed,
                                   Diagnostics& diagnostics) {
  const std::optional<json::Value> root = json::parse(source, diagnostics);
  if (!root || !check_header(Entry(*root, diagnostics), "tilewright", "graph/1")) return std::nullopt;
  std::string text = fmt::format("{{\n  \"tilewright\": \"graph/1\",\n  \"size\": [{}, {}],\n  \"seed\": {}",
                                 size[0], size[1], seed);
  for (const json::Value& member : root->items) {
    if (member.key != "tilewright" && member.key != "size" && member.key != "seed")
      text += fmt::format(",\n  {}: {}", member.key_span.text(), member.span.text());
  }
  return text + "\n}\n";
}

std::optional<int> bake_level_for(int base, int wanted) {
  if (base < 1 || wanted < 1) return std::nullopt;
  const int offset = std::ilogb(base) - std::ilogb(wanted);
  return std::ldexp(wanted, offset) == base ? std::optional(offset) : std::nullopt;
}

}  // namespace tilewright
