
#include "compiler/graph/definition.hpp"
#include "runtime/baker.hpp"
#include "tests/support/graphs.hpp"

namespace tilewright::test {
namespace {

BOOST_AUTO_TEST_SUITE(compiler_graph)

const std::string kWear =
    "'parameters': [{'name': 'wear', 'default': 0.4, 'range': [0, 1]}, {'name': 'how', 'kind': 'name', "
    "'default': 'add', 'choices': ['add', 'multiply']}],";

std::string said(const std::string& nodes, Files files = {}) {
  files["main.tgraph"] = graph(4, nodes, "height", kWear);
  return messages(files);
}

BOOST_AUTO_TEST_CASE(each_mistake_is_located_and_blames_its_node) {
  BOOST_TEST(said("{'id': 'n', 'type': 'invert', 'in': 'b'},\n{'id': 'b', 'type': 'blur', 'in': 'n', "
                  "'radius': '=wear - 1'}") ==
             "main.tgraph:3:35: nodes[1].in: the nodes form a cycle: n -> b -> n\nmain.tgraph:3:50: "
             "nodes[1].radius: 'radius' must be at least 0\n");
  CHECK_CONTAINS(said("{'id': 'n', 'type': 'distance', 'in': '#ff0000'}"),
                 "2:39: nodes[0].in: this port takes gray");
  CHECK_CONTAINS(said("{'id': 'n', 'type': 'blurr'}"), "did you mean 'blur'?");
  CHECK_CONTAINS(said("{'id': 'n', 'type': 'noise', 'octave': 2}"), "nodes[0].octave: unknown field");
  CHECK_CONTAINS(said("{'id': 'n', 'type': 'noise', 'octaves': 99}"), "nodes[0].octaves");
  CHECK_CONTAINS(said("{'id': 'n', 'type': 'noise', 'fractal': '$nope'}"), "nodes[0].fractal: 'nope' is not");
  CHECK_CONTAINS(said("{'id': 'n', 'type': 'constant', 'value': '=how * 2'}"), "'how' is a name parameter");
  CHECK_CONTAINS(said("{'id': 'n', 'type': 'constant', 'value': '=U * 2'}"), "the same at every pixel");
  CHECK_CONTAINS(said("{'id': 'n', 'type': 'invert'}"), "nodes[0].in: must be connected");
  CHECK_CONTAINS(said("{'id': 'n', 'type': 'invert', 'in': 'p.nope'}, {'id': 'p', 'type': 'bricks'}"),
                 "it has height, edge, center, random");
  CHECK_CONTAINS(said("{'id': 'n', 'type': 'output', 'in': 1, 'usage': 'height'}"),
                 "node 'n' already gives height");
  CHECK_CONTAINS(said("{'id': 'n', 'type': 'bitmap', 'path': '../a.png'}"), "must not leave");
  CHECK_CONTAINS(
      messages({{"main.tgraph", json_text("{'tilewright': 'graph/1', 'size': [4, 4], 'nodes': []}")}}),
      "needs an output");
  const Diagnostic blamed =
      compile_files({{"main.tgraph", graph(4, "{'id': 'n', 'type': 'warp', 'in': 1, 'by': 'gone'}")}})
          .diagnostics.sorted()
          .at(0);
  BOOST_TEST(blamed.node + "." + blamed.port == "n.by");
}

Files nested() {
  return {{"inner.tgraph", graph(99,
                                 "{'id': 'x', 'type': 'input'}, {'id': 'n', 'type': 'blend', 'back': 'x', "
                                 "'front': '=wear', 'mode': '$how'}",
                                 "height", kWear)},
          {"middle.tgraph",
           graph(7,
                 "{'id': 'y', 'type': 'input', 'default': 0.1}, {'id': 'n', 'type': 'graph', 'path': "
                 "'inner.tgraph', 'inputs': {'x': 'y'}, 'set': {'wear': '=wear / 2', 'how': '$how'}}",
                 "mask", kWear)}};
}

BOOST_AUTO_TEST_CASE(overrides_and_names_pass_through_two_levels_of_sub_graphs) {
  const std::string call =
      "{'id': 'n', 'type': 'graph', 'path': 'middle.tgraph', 'inputs': {'y': 0.5}, 'set': {'wear': '=wear / "
      "2', 'how': '$how'}}";
  CHECK_NEAR(graph_values(2, call, kWear, nested())[0], 0.6, 1e-4);
  CHECK_NEAR(graph_values(2, call, kWear, nested(), {.overrides = {{"WEAR", "0.8"}, {"how", "Multiply"}}})[0],
             0.1, 1e-4);
  CHECK_NEAR(graph_values(2, "{'id': 'n', 'type': 'graph', 'path': 'middle.tgraph'}", kWear, nested())[0],
             0.3, 1e-4);
}

BOOST_AUTO_TEST_CASE(a_bad_override_or_a_recursive_sub_graph_is_an_error) {
  CHECK_CONTAINS(said("{'id': 'n', 'type': 'graph', 'path': 'middle.tgraph', 'set': {'wear': 2}}", nested()),
                 "nodes[0].set.wear: cannot set 'wear': the value 2 is outside");
  CHECK_CONTAINS(said("{'id': 'n', 'type': 'graph', 'path': 'inner.tgraph'}", nested()), "must connect it");
  CHECK_CONTAINS(
      said("{'id': 'n', 'type': 'graph', 'path': 'b.tgraph'}",
           {{"b.tgraph", graph(4, "{'id': 'n', 'type': 'graph', 'path': 'main.tgraph'}")}}),
      "b.tgraph:2:38: nodes[0].path: the graph uses itself: main.tgraph -> b.tgraph -> main.tgraph");
  for (const auto& [name, value] :
       {std::pair("wear", "1.5"), {"wear", "much"}, {"wear", "nan"}, {"how", "divide"}, {"tear", "1"}}) {
    const Compilation compiled =
        compile_files({{"main.tgraph", graph(4, "{'id': 'n', 'type': 'constant'}", "height", kWear)}},
                      {.overrides = {{name, value}}});
    BOOST_TEST(!compiled.plan.has_value());
    CHECK_CONTAINS(compiled.diagnostics.format(), "--set:1:");
  }
}

BOOST_AUTO_TEST_CASE(seeds_ignore_order_and_ids_and_a_sub_graphs_is_xored) {
  const std::string noise = "{'id': 'n', 'type': 'noise'}";
  const std::vector<double> expected = graph_values(8, noise, "'seed': 6,");
  BOOST_TEST(graph_values(8,
                          "{'id': 'z', 'type': 'noise', 'seed': 3}, {'id': 'n', 'type': 'levels', 'in': "
                          "'q'}, {'id': 'q', 'type': 'noise'}",
                          "'seed': 6,") == expected);
  BOOST_TEST(graph_values(8, "{'id': 'n', 'type': 'graph', 'path': 'sub.tgraph', 'seed': 3}", "'seed': 5,",
                          {{"sub.tgraph", graph(64, noise)}}) == expected);
  BOOST_TEST(graph_values(8, noise, "'seed': 5,") != expected);
}

BOOST_AUTO_TEST_CASE(per_pixel_nodes_fuse_and_a_chain_of_blurs_holds_two_planes) {
  std::string pointwise = "{'id': 'n0', 'type': 'noise'}";
  std::string blurs = pointwise;
  for (int i = 1; i <= 50; ++i) {
    const std::string id = i == 50 ? "n" : fmt::format("n{}", i);
    pointwise += fmt::format(", {{'id': '{}', 'type': 'invert', 'in': 'n{}'}}", id, i - 1);
    blurs += fmt::format(", {{'id': '{}', 'type': 'blur', 'in': 'n{}'}}", id, i - 1);
  }
  BOOST_TEST(compile_files({{"main.tgraph", graph(8, pointwise)}}).plan.value_or(Plan{}).dispatches.size() ==
             1U);
  const Plan plan = compile_files({{"main.tgraph", graph(8, blurs)}}).plan.value_or(Plan{});
  BOOST_TEST(Evaluator(plan).run().peak_images == 2);
}

BOOST_AUTO_TEST_CASE(previewing_every_node_changes_no_output) {
  Files files = nested();
  files["main.tgraph"] = graph(8,
                               "{'id': 'p', 'type': 'voronoi'}, {'id': 'n', 'type': 'graph', 'path': "
                               "'middle.tgraph', 'inputs': {'y': 'p.center'}}");
  const Bake all = bake_files(files, {.preview_every_node = true});
  BOOST_TEST((*all.find(Usage::Height) == *bake_files(files).find(Usage::Height)));
  BOOST_TEST((all.node_images.at("p.edge")->to_rgba8() == picture_of(files, {.field = "p.edge"})));
  BOOST_TEST(all.node_images.contains("n/n/x.out"));
  BOOST_TEST(compile_files(files).outputs.at(0).node == "result");
  BOOST_TEST(
      bake_text(tile(4, 4, "  Noise Grain"), {.preview_every_node = true}).node_images.contains("Grain.out"));
}

BOOST_AUTO_TEST_CASE(fill_tries_every_external_and_names_each_node) {
  const std::vector<External> externals{{0, "a", "ok.png"},
                                        {1, "b", "paint:3"},
                                        {2, "c", "C:/x.png"},
                                        {3, "d", "gone.png"},
                                        {4, "e", "grey.png"}};
  Bindings bindings;
  CHECK_LIST(fill(
                 externals,
                 [](const std::string&, const std::string& path) -> ImageResult {
                   if (path == "gone.png") return "no such file";
                   return std::make_shared<const Image>(
                       Image::zeroed(path == "ok.png" ? Format::Rgba16 : Format::Gray8, 1, 1));
                 },
                 bindings),
             "node 'b': 'paint:3' must be supplied by the host; 'paint:' does not name a file.",
             "node 'c': 'C:/x.png' is not a path inside the assets directory.",
             "node 'd': 'gone.png' could not be read: no such file.",
             "node 'e': 'grey.png' does not fit an image input: it is not 8- or 16-bit RGBA.");
  BOOST_TEST((bindings.at(0) != nullptr));
}

BOOST_AUTO_TEST_CASE(parameter_checks_come_one_for_each_problem_in_order) {
  using enum ParameterKind;
  const std::vector<Parameter> bad{{""},
                                   {"2x"},
                                   {"u"},
                                   {"a"},
                                   {"A"},
                                   {"b", Scalar, std::nan("")},
                                   {"c", Scalar, 0, "", {{1, 0}}},
                                   {"d", Integer, 2.5, "", {{0, 1}}},
                                   {"e", Name, 0, "z", {}, {"x"}},
                                   {"f", Name}};
  CHECK_LIST(
      check(bad), "parameter '': the name is empty", "parameter '2x': the name is not an identifier",
      "parameter 'u': the name is reserved", "parameter 'A': the name is a duplicate",
      "parameter 'b': the default is not finite", "parameter 'c': the range's minimum is above its maximum",
      "parameter 'd': the default 2.5 is outside the range [0, 1]",
      "parameter 'd': the default 2.5 is not a whole number",
      "parameter 'e': the default 'z' is not one of x", "parameter 'f': a name parameter needs choices");
}

BOOST_AUTO_TEST_CASE(parameters_survive_the_trip_through_settings) {
  using enum ParameterKind;
  Random random(1);
  for (int i = 0; i < 50; ++i) {
    const std::vector<Parameter> list{
        {"a", Scalar, random.real(), "", {{-random.real(), 1}}, {}, "Age", "Help"},
        {"b", Integer, 1.0 * random.between(-9, 9)},
        {"c", Boolean, 1.0 * (i % 2)},
        {"d", Name, 0, "y", {}, {"x", "y"}},
        {"e", Color, 0, "#10203040"}};
    BOOST_TEST(check(list).empty());
    BOOST_TEST((declared(settings(list)) == list));
  }
  BOOST_TEST((setting_kind(Name) == SettingKind::Text));
}

BOOST_AUTO_TEST_CASE(a_graph_is_published_with_its_ports_and_settings) {
  Project project(memory_reader(nested()));
  Report report;
  const Document& document = *project.open("inner.tgraph", report);
  const NodeDefinition node = definition(document.assets.at(0));
  BOOST_TEST((node.inputs.at(0).name == "x" && node.inputs[0].required));
  CHECK_LIST(node.outputs, "result");
  BOOST_TEST(node.settings.at(0).default_text == "0.4");
  Project redeclared(
      memory_reader({{"a.tgraph", declare(document.source, {16, 32}, 9, report.diagnostics).value_or("")}}));
  const Graph& graph = *redeclared.open("a.tgraph", report)->assets.at(0).graph();
  BOOST_TEST((graph.size == std::array{16, 32} && graph.seed == 9 && graph.parameters.size() == 2));
  BOOST_TEST(
      (bake_level_for(1024, 4096) == -2 && bake_level_for(768, 384) == 1 && !bake_level_for(1024, 1000)));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace
}  // namespace tilewright::test
