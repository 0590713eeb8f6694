#include "app/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "app/commands/commands.hpp"
#include "app/console.hpp"
#include "app/execute.hpp"
#include "app/lsp/textmate.hpp"
#include "app/manual.hpp"
#include "compiler/graph/node.hpp"
#include "geometry/export/target.hpp"
#include "runtime/parallel.hpp"
#include "runtime/simd.hpp"

namespace tilewright::app {
namespace {

constexpr int kBadUsage = 2;

/// CLI11's own conversions take NaN, hexadecimal, and a minus sign on an unsigned number.
template <class T>
CLI::Validator number(std::string wanted, std::function<bool(T)> accepts) {
  const auto check = [wanted = std::move(wanted),
                      accepts = std::move(accepts)](std::string& text) -> std::string {
    T value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !accepts(value))
      return fmt::format("'{}' is not {}", text, wanted);
    text = fmt::format("{}", value);
    return "";
  };
  return {check, ""};
}

CLI::Validator any_unsigned() {
  return number<std::uint64_t>("a whole number from 0 to 2^64 - 1", [](std::uint64_t) { return true; });
}

template <class T>
void add_number(CLI::App& command, const std::string& name, T& value, T least, T most,
                const std::string& help) {
  command.add_option(name, value, help)
      ->transform(number<T>(
          fmt::format("a {}number from {} to {}", std::is_integral_v<T> ? "whole " : "", least, most),
          [=](T x) { return x >= least && x <= most; }))
      ->type_name("N");
}

void add_choice(CLI::App& command, const std::string& name, std::string& value,
                const std::vector<std::string>& choices, const std::string& help) {
  command.add_option(name, value, help)
      ->transform(CLI::IsMember(choices, CLI::ignore_case).description(""))
      ->type_name(fmt::format("{}", fmt::join(choices, "|")));
}

void add_root(CLI::App& command, Arguments& a) {
  command
      .add_option(
          "--root", a.root,
          "The folder that aliases start from (default: the enclosing 'recipes' folder, else the input's)")
      ->type_name("DIR");
}

void add_palette(CLI::App& command, Arguments& a) {
  command.add_option("--palette", a.palette, "A local .hex, .gpl, .pal or .png palette")->type_name("FILE");
}

void add_common(CLI::App& command, Arguments& a) {
  const auto is_power_of_two = [](double x) {
    return x >= 0x1p-14 && x <= 0x1p14 && x == std::exp2(std::round(std::log2(x)));
  };
  add_root(command, a);
  add_palette(command, a);
  command.add_option("--seed", a.seed, "Picks a variant of every random choice")
      ->transform(any_unsigned())
      ->type_name("N");
  command.add_option("--set", a.overrides, "Overrides a parameter; may be repeated")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
  command.add_option("--scale", a.scale, "Bakes F times as many pixels a side, with the same look")
      ->transform(number<double>("a power of two, such as 0.5, 2 or 4", is_power_of_two))
      ->type_name("F");
  add_number(command, "--threads", a.threads, 1, 1024,
             "Threads to use (default: all cores); the output is the same");
}

void add_placing(CLI::App& command, Arguments& a) {
  add_choice(command, "--place", a.place, {"wall", "floor", "ceiling"},
             "A Tile's host (default: its own, else wall if it blocks or is a Fixture, else floor)");
  add_number(command, "--height", a.height, 0.001, 1000.0, "Metres of wall in a piece (default 3)");
  add_choice(command, "--filter", a.filter, {"linear", "nearest"},
             "How textures are magnified; nearest suits pixel art");
}

void add_picture_options(CLI::App& command, Arguments& a, const std::string& format_help) {
  add_choice(command, "--format", a.format, {"png", "dds", "vda"}, format_help);
  command
      .add_option("--tick", a.tick, "The moment to show, at 20 ticks a second; in a build, only of a .vmap")
      ->transform(any_unsigned())
      ->type_name("N");
}

void add_build(CLI::App& command, Arguments& a) {
  std::vector<std::string> targets;
  targets.reserve(kTargets.size());
  for (const Target& target : kTargets) targets.emplace_back(target.name);
  command.add_option("-o,--output", a.output, "The folder to write to")->required()->type_name("DIR");
  add_placing(command, a);
  add_picture_options(
      command, a,
      "Also writes each 8-bit map as a DDS with mips, or each .vtex and .vmap as Veduta's cooked file");
  add_choice(command, "--mesh", a.mesh, {"glb", "obj"}, "The mesh format");
  add_choice(command, "--target", a.target, targets,
             "The importer to settle light units, collision and masks for");
  add_choice(command, "--normal-green", a.normal_green, {"up", "down"},
             "Of loose normal maps (default: as the target wants)");
  add_number(command, "--relief", a.relief, 1, 256,
             "Displaces a piece's placed face by its height, on N x N points a metre");
  add_number(command, "--chunk", a.chunk, 1, 1024, "Cells on a side of a level's chunks (default 16)");
  add_number(command, "--agent-radius", a.agent_radius, 0.0, 4.0,
             "Metres that navigation keeps from walls (default 0.25)");
  add_number(command, "--agent-height", a.agent_height, 0.01, 100.0,
             "Metres of headroom that it needs (default 1.8)");
  add_number(command, "--agent-climb", a.agent_climb, 0.0, 100.0,
             "The highest step that it takes (default 0.4)");
  command.add_flag("--watch", a.watch, "Builds again whenever an input changes");
  command.add_flag("--no-cache", a.no_cache, "Builds everything, and keeps no record in the output folder");
  command
      .add_option("--part-of", a.part_of,
                  "Writes just the inputs' own files, as a build of this folder would")
      ->type_name("DIR");
  CLI::Option* depfile =
      command.add_option("--depfile", a.depfile, "Lists what the build read, for Make or Ninja")
          ->type_name("FILE");
  command
      .add_option("--depfile-target", a.depfile_target,
                  "The target of that rule (default: the output folder)")
      ->type_name("NAME")
      ->needs(depfile);
}

void add_atlas(CLI::App& command, Arguments& a) {
  command
      .add_option("-o,--output", a.output,
                  "The description, beside which the pictures go; with --unpack, a folder")
      ->required()
      ->type_name("FILE");
  add_choice(command, "--format", a.format, {"texturepacker", "tiled", "repak", "repak-1.3"},
             "Of the description (default: tiled for .tsj, texturepacker for .json)");
  add_number(command, "--gutter", a.gutter, 0, 256,
             "Pixels by which each picture's edge is extruded (default 2)");
  command.add_flag("--power-of-two", a.power_of_two, "Rounds the sides of a TexturePacker atlas up");
  add_number(command, "--tile-size", a.tile_size, 1, 8192,
             "Pixels on a side of a tileset's tiles (default: as before, or the commonest size)");
  add_choice(command, "--compression", a.compression, {"bc3", "bc1", "none"},
             "Of RePak's DDS files (default bc3)");
  add_number(command, "--repak-version", a.repak_version, 7, 8,
             "7 for Titanfall 2 (the default), 8 for Apex Legends");
  command.add_flag("--unpack", a.unpack, "Cuts the atlases of RePak maps back into PNG files");
}

void add_render(CLI::App& command, Arguments& a) {
  command.add_option("-o,--output", a.output, "The picture (default: beside the input)")->type_name("PNG");
  command.add_option("--height-output", a.height_output, "Also writes the height, in 8 bits")
      ->type_name("PNG");
  command.add_option("--material", a.material, "Only this one of the file's Materials")->type_name("ID");
  command.add_option("--field", a.field, "Shows a named field, colour or expression instead")
      ->type_name("NAME");
  add_picture_options(command, a,
                      "A PNG, a DDS with mips, or Veduta's cooked file (default: by the output's extension)");
  command.add_flag("--watch", a.watch, "Renders again whenever an input changes");
}

void add_preview(CLI::App& command, Arguments& a) {
  command.add_option("-o,--output", a.output, "The picture")->required()->type_name("PNG");
  add_placing(command, a);
  command.add_option("--size", a.size, "Of the picture, or of each on a contact sheet")->type_name("WxH");
  add_number(command, "--samples", a.samples, 1, 4096, "Rays for each pixel (default 16)");
  add_number(command, "--cells", a.cells, 1, 16,
             "Cells of a piece side by side (default: what shows a plain tile whole)");
  add_number(command, "--columns", a.columns, 1, 64, "Of a contact sheet");
  CLI::Option* top = command.add_flag("--top", a.top, "Shows a level from above, without ceilings");
  command.add_option("--marker", a.marker, "Where to stand in a level (default: its first marker)")
      ->type_name("NAME")
      ->excludes(top);
  command.add_option("--heading", a.heading, "Degrees clockwise from the map's top (default: the best view)")
      ->transform(number<double>("a number from -360 to 360", [](double x) { return std::abs(x) <= 360; }))
      ->type_name("N")
      ->excludes(top);
}

void add_validate(CLI::App& command, Arguments& a) {
  command.add_flag("--json", a.json, "Prints the diagnostics as JSON on standard output");
}

void add_inspect(CLI::App& command, Arguments& a) {
  command.add_option("--material", a.material, "Only this one of the file's Materials")->type_name("ID");
  command.add_flag("--json", a.json, "Prints JSON");
  command.add_flag("--ir", a.ir, "Lists the plan and the IR of each stage");
}

void add_init(CLI::App& command, Arguments& a) {
  command.add_option("folder", a.output, "Where to write it; no file is overwritten")
      ->required()
      ->type_name("DIR");
}

void add_format(CLI::App& command, Arguments& a) {
  command.add_option("input", a.inputs, "Files and folders")->required()->type_name("PATH");
  command.add_flag("--check", a.check, "Changes nothing, and fails if a file is not formatted");
}

void add_language(CLI::App& command, Arguments& a) {
  add_root(command, a);
  add_palette(command, a);
}

[[maybe_unused]] void add_studio(CLI::App& command, Arguments& a) {
  command.add_option("folder", a.inputs, "The project; nothing outside it is read or written")
      ->required()
      ->expected(1)
      ->allow_extra_args(false)
      ->type_name("DIR");
  add_number(command, "--port", a.port, 1, 65535, "The port on 127.0.0.1 (default: any free one)");
  add_palette(command, a);
}

/// The sources that a command compiles, and so whether it has the common options.
enum class Takes : std::uint8_t { None, One, Many };

struct Verb {
  const char* name;
  const char* help;
  Takes takes;
  void (*add_options)(CLI::App&, Arguments&);
  Command command;
};

constexpr std::array kVerbs{
    Verb{"build", "Writes textures, meshes and a manifest for every asset, and the surfaces that they use",
         Takes::Many, add_build, build},
    Verb{"atlas", "Packs assets and PNG files into an atlas for PixiJS, Phaser, Tiled or RePak", Takes::Many,
         add_atlas, atlas},
    Verb{"render", "Writes one file's picture", Takes::One, add_render, render},
    Verb{"preview", "Writes a lit picture of a piece or a level, or a contact sheet of several", Takes::Many,
         add_preview, preview},
    Verb{"validate", "Reports every problem in sources or RePak maps, and writes nothing", Takes::Many,
         add_validate, validate},
    Verb{"inspect", "Describes a file: size, parameters, dependencies, seams and other findings", Takes::One,
         add_inspect, inspect},
    Verb{"init", "Writes a starter project: the tile library and its maps", Takes::None, add_init, init},
#if TILEWRIGHT_STUDIO
    Verb{"studio", "Serves an editor that shows each recipe, lit, as you type it", Takes::None, add_studio,
         serve_studio},
#endif
    Verb{"fmt", "Lays recipes out in the standard way, and lists those that it changes", Takes::None,
         add_format, format},
    Verb{"lsp", "Runs the language server on standard input and output", Takes::None, add_language,
         serve_language},
};

int parse_and_run(int argc, const char* const* argv) {
  CLI::App app("Compiles text recipes into seamless PBR textures and watertight meshes.", "tilewright");
  app.footer(
      "Examples:\n  tilewright init recipes\n  tilewright build recipes -o out\n  tilewright preview "
      "recipes/crypt/niche.recipe -o niche.png\n\n"
      "'tilewright COMMAND --help' lists a command's options. Exit status: 0 done, 1 bad input or failed "
      "output, 2 bad usage.");
  app.set_version_flag("--version",
                       fmt::format("tilewright {} ({})", TILEWRIGHT_VERSION, name_of(simd_target())),
                       "Prints the version and the SIMD target in use");
  app.require_subcommand(1);
  Arguments arguments;
  for (const Verb& verb : kVerbs) {
    CLI::App& command = *app.add_subcommand(verb.name, verb.help)->footer("");
    if (verb.takes != Takes::None) {
      CLI::Option* inputs = command
                                .add_option("input", arguments.inputs,
                                            verb.takes == Takes::Many ? "Files and folders" : "A file")
                                ->required()
                                ->type_name("PATH");
      if (verb.takes == Takes::One) inputs->expected(1)->allow_extra_args(false);
    }
    verb.add_options(command, arguments);
    if (verb.takes != Takes::None) add_common(command, arguments);
  }
  const CLI::App* reference = app.add_subcommand("reference", "Prints the language reference as Markdown");
  const CLI::App* grammar = app.add_subcommand("grammar", "Prints the TextMate grammar of recipes");
  const CLI::App* manual = app.add_subcommand("manual", "Prints the man page");
  std::string shell;
  CLI::App* completion = app.add_subcommand("completion", "Prints the completion script for a shell");
  add_choice(*completion, "shell", shell, {"bash", "zsh", "fish"}, "The shell");
  completion->get_option("shell")->required();
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kBadUsage;
  }
  if (reference->parsed() || grammar->parsed() || manual->parsed() || completion->parsed()) {
    print_out(reference->parsed() ? schema::reference_page() + node_reference()
              : grammar->parsed() ? textmate_grammar()
              : manual->parsed()  ? man_page(app)
                                  : completion_script(app, shell));
    return 0;
  }
  if (arguments.threads > 0) set_thread_count(arguments.threads);
  return execute(std::ranges::find(kVerbs, app.get_subcommands()[0]->get_name(), &Verb::name)->command,
                 arguments);
}

}  // namespace

int run(int argc, const char* const* argv) {
  try {
    return parse_and_run(argc, argv);
  } catch (const Error& error) {
    print_error(error.what());
    return kBadUsage;
  }
}

}  // namespace tilewright::app
