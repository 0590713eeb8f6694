#include "app/commands/commands.hpp"
#include "app/console.hpp"
#include "app/reach.hpp"
#include "compiler/world/generate_spec.hpp"

namespace tilewright::app {

void generate(Session& session) {
  const std::vector<Input> inputs = session.inputs_of_file("");
  if (session.failed()) return;
  if (!has_generate(inputs.at(0).asset)) {
    session.report(Code::Missing, inputs[0].asset.document->source.name(),
                   "this is not a Map that has a Generate");
    return;
  }
  const CompiledAssets compiled = compile_assets(
      inputs, {.purpose = Purpose::Show, .options = session.build_options().texture_options()});
  session.add(compiled);
  if (session.failed()) return;
  report_idle_options(session, {session.arguments(), compiled});
  print_out(compiled[0].blueprint->generated()->text);
}

}  // namespace tilewright::app
