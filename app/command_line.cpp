#include "app/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <charconv>

#include "app/commands/commands.hpp"
#include "app/console.hpp"
#include "app/execute.hpp"
#include "app/lsp/textmate.hpp"
#include "app/manual.hpp"
#include "app/reach.hpp"
#include "compiler/graph/node.hpp"
#include "geometry/export/target.hpp"
#include "runtime/parallel.hpp"
#include "runtime/simd.hpp"

namespace tilewright::app {
namespace {

using namespace reach;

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

/// Declares a command's options, each with its reach.
class Declarer {
 public:
  Declarer(CLI::App& command, Arguments& arguments) : command_(command), arguments_(arguments) {}

  template <class T>
  CLI::Option* option(const std::string& name, const Reach& reach, T& value, const std::string& help) {
    return noted(command_.add_option(name, value, help), reach);
  }

  CLI::Option* flag(const std::string& name, const Reach& reach, bool& value, const std::string& help) {
    return noted(command_.add_flag(name, value, help), reach);
  }

  template <class T>
  void number(const std::string& name, const Reach& reach, T& value, T least, T most,
              const std::string& help) {
    option(name, reach, value, help)
        ->transform(app::number<T>(
            fmt::format("a {}number from {} to {}", std::is_integral_v<T> ? "whole " : "", least, most),
            [=](T x) { return x >= least && x <= most; }))
        ->type_name("N");
  }

  CLI::Option* choice(const std::string& name, const Reach& reach, std::string& value,
                      const std::vector<std::string>& choices, const std::string& help) {
    return option(name, reach, value, help)
        ->transform(CLI::IsMember(choices, CLI::ignore_case).description(""))
        ->type_name(fmt::format("{}", fmt::join(choices, "|")));
  }

 private:
  CLI::Option* noted(CLI::Option* option, const Reach& reach) {
    return option->each([&given = arguments_.given, option, &reach](const std::string&) {
      given.push_back({option->get_name(), &reach});
    });
  }

  CLI::App& command_;
  Arguments& arguments_;
};

void add_force(Declarer& command, Arguments& a) {
  command.flag("--force", kAlways, a.force,
               "Also replaces files that tilewright did not make, and read-only ones");
}

void add_root(Declarer& command, Arguments& a) {
  command
      .option(
          "--root", kAssets, a.root,
          "The folder that aliases start from (default: the enclosing 'recipes' folder, else the input's)")
      ->type_name("DIR");
}

void add_palette(Declarer& command, Arguments& a) {
  command.option("--palette", kPalette, a.palette, "A local .hex, .gpl, .pal or .png palette")
      ->type_name("FILE");
}

void add_common(Declarer& command, Arguments& a) {
  const auto is_power_of_two = [](double x) {
    return x >= 0x1p-14 && x <= 0x1p14 && x == std::exp2(std::round(std::log2(x)));
  };
  add_root(command, a);
  add_palette(command, a);
  command.option("--seed", kRandom, a.seed, "Picks a variant of every random choice")
      ->transform(any_unsigned())
      ->type_name("N");
  command.option("--set", kAssets, a.overrides, "Overrides a parameter; may be repeated")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false);
  command.option("--scale", kTextures, a.scale, "Bakes F times as many pixels a side, with the same look")
      ->transform(number<double>("a power of two, such as 0.5, 2 or 4", is_power_of_two))
      ->type_name("F");
  command.number("--threads", kAlways, a.threads, 1, 1024,
                 "Threads to use (default: all cores); the output is the same");
}

void add_placing(Declarer& command, Arguments& a, const Reach& filter) {
  command.choice("--place", kPieces, a.place, {"wall", "floor", "ceiling"},
                 "A Tile's host (default: its own, else wall if it blocks or is a Fixture, else floor)");
  command.number("--height", kWalls, a.height, 0.001, 1000.0, "Metres of wall in a piece (default 3)");
  command.choice("--filter", filter, a.filter, {"linear", "nearest"},
                 "How textures are magnified; nearest suits pixel art");
}

void add_picture_options(Declarer& command, Arguments& a, const Reach& format, const Reach& tick,
                         const std::string& format_help) {
  command.choice("--format", format, a.format, {"png", "dds", "vda"}, format_help);
  command
      .option("--tick", tick, a.tick, "The moment to show, at 20 ticks a second; in a build, only of a .vmap")
      ->transform(any_unsigned())
      ->type_name("N");
}

void add_build(Declarer& command, Arguments& a) {
  std::vector<std::string> targets;
  targets.reserve(kTargets.size());
  for (const Target& target : kTargets) targets.emplace_back(target.name);
  command.option("-o,--output", kAlways, a.output, "The folder to write to")->required()->type_name("DIR");
  add_force(command, a);
  add_placing(command, a, kGlb);
  add_picture_options(
      command, a, kBuildFormat, kTerrain,
      "Also writes each 8-bit map as a DDS with mips, or each .vtex and .vmap as Veduta's cooked file");
  command.choice("--mesh", kMeshes, a.mesh, {"glb", "obj"}, "The mesh format");
  command.choice("--target", kTarget, a.target, targets,
                 "The importer to settle light units, collision and masks for");
  command.choice("--normal-green", kNormals, a.normal_green, {"up", "down"},
                 "Of loose normal maps (default: as the target wants)");
  command.number("--relief", kRelief, a.relief, 1, 256,
                 "Displaces a piece's placed face by its height, on N x N points a metre");
  command.number("--chunk", kLevels, a.chunk, 1, 1024, "Cells on a side of a level's chunks (default 16)");
  command.number("--agent-radius", kLevels, a.agent_radius, 0.0, 4.0,
                 "Metres that navigation keeps from walls (default 0.25)");
  command.number("--agent-height", kLevels, a.agent_height, 0.01, 100.0,
                 "Metres of headroom that it needs (default 1.8)");
  command.number("--agent-climb", kLevels, a.agent_climb, 0.0, 100.0,
                 "The highest step that it takes (default 0.4)");
  command.flag("--watch", kAlways, a.watch, "Builds again whenever an input changes");
  command.flag("--no-cache", kAlways, a.no_cache,
               "Builds everything, and keeps no record in the output folder");
  command
      .option("--part-of", kAlways, a.part_of,
              "Writes just the inputs' own files, as a build of this folder would")
      ->type_name("DIR");
  CLI::Option* depfile =
      command.option("--depfile", kAlways, a.depfile, "Lists what the build read, for Make or Ninja")
          ->type_name("FILE");
  command
      .option("--depfile-target", kAlways, a.depfile_target,
              "The target of that rule (default: the output folder)")
      ->type_name("NAME")
      ->needs(depfile);
}

void add_atlas(Declarer& command, Arguments& a) {
  command
      .option("-o,--output", kAlways, a.output,
              "The description, beside which the pictures go; with --unpack, a folder")
      ->required()
      ->type_name("FILE");
  add_force(command, a);
  command.choice("--format", kPacking, a.format, {"texturepacker", "tiled", "repak", "repak-1.3"},
                 "Of the description (default: as before; else tiled for .tsj, texturepacker for .json)");
  command.number("--gutter", kPacking, a.gutter, 0, 256,
                 "Pixels by which each picture's edge is extruded (default 2)");
  command.flag("--power-of-two", kFreeLayout, a.power_of_two, "Rounds the sides of a TexturePacker atlas up");
  command.number("--tile-size", kTileset, a.tile_size, 1, 8192,
                 "Pixels on a side of a tileset's tiles (default: as before, or the commonest size)");
  command.choice("--compression", kRepak, a.compression, {"bc3", "bc1", "none"},
                 "Of RePak's DDS files (default bc3)");
  command.number("--repak-version", kRepak, a.repak_version, 7, 8,
                 "7 for Titanfall 2 (the default), 8 for Apex Legends");
  command.flag("--unpack", kAlways, a.unpack, "Cuts the atlases of RePak maps back into PNG files");
}

void add_render(Declarer& command, Arguments& a) {
  command.option("-o,--output", kAlways, a.output, "The picture (default: beside the input)")
      ->type_name("PNG");
  command.option("--height-output", kAlways, a.height_output, "Also writes the height, in 8 bits")
      ->type_name("PNG");
  command.option("--material", kAlways, a.material, "Only this one of the file's Materials")->type_name("ID");
  command.option("--field", kAlways, a.field, "Shows a named field, colour or expression instead")
      ->type_name("NAME");
  add_force(command, a);
  add_picture_options(command, a, kAlways, kAnimation,
                      "A PNG, a DDS with mips, or Veduta's cooked file (default: by the output's extension)");
  command.flag("--watch", kAlways, a.watch, "Renders again whenever an input changes");
}

void add_preview(Declarer& command, Arguments& a) {
  command.option("-o,--output", kAlways, a.output, "The picture")->required()->type_name("PNG");
  add_force(command, a);
  add_placing(command, a, kAlways);
  command.option("--size", kAlways, a.size, "Of the picture, or of each on a contact sheet")
      ->type_name("WxH");
  command.number("--samples", kAlways, a.samples, 1, 4096, "Rays for each pixel (default 16)");
  command.number("--cells", kPieces, a.cells, 1, 16,
                 "Cells of a piece side by side (default: what shows a plain tile whole)");
  command.number("--columns", kSheet, a.columns, 1, 64, "Of a contact sheet");
  CLI::Option* top = command.flag("--top", kLevels, a.top, "Shows a level from above, without ceilings");
  command.option("--marker", kLevels, a.marker, "Where to stand in a level (default: its first marker)")
      ->type_name("NAME")
      ->excludes(top);
  command
      .option("--heading", kLevels, a.heading,
              "Degrees clockwise from the map's top (default: the best view)")
      ->transform(number<double>("a number from -360 to 360", [](double x) { return std::abs(x) <= 360; }))
      ->type_name("N")
      ->excludes(top);
}

void add_validate(Declarer& command, Arguments& a) {
  command.flag("--json", kAlways, a.json, "Prints the diagnostics as JSON on standard output");
}

void add_inspect(Declarer& command, Arguments& a) {
  command.option("--material", kAlways, a.material, "Only this one of the file's Materials")->type_name("ID");
  command.flag("--json", kAlways, a.json, "Prints JSON");
  command.flag("--ir", kPlans, a.ir, "Lists the plan and the IR of each stage");
}

void add_init(Declarer& command, Arguments& a) {
  command.option("folder", kAlways, a.output, "Where to write it; no file is overwritten")
      ->required()
      ->type_name("DIR");
}

void add_format(Declarer& command, Arguments& a) {
  command.option("input", kAlways, a.inputs, "Files and folders")->required()->type_name("PATH");
  command.flag("--check", kAlways, a.check, "Changes nothing, and fails if a file is not formatted");
}

void add_language(Declarer& command, Arguments& a) {
  add_root(command, a);
  add_palette(command, a);
}

[[maybe_unused]] void add_studio(Declarer& command, Arguments& a) {
  command.option("folder", kAlways, a.inputs, "The project; nothing outside it is read or written")
      ->required()
      ->expected(1)
      ->allow_extra_args(false)
      ->type_name("DIR");
  command.number("--port", kAlways, a.port, 1, 65535, "The port on 127.0.0.1 (default: any free one)");
  add_palette(command, a);
}

/// The sources that a command compiles, and so whether it has the common options.
enum class Takes : std::uint8_t { None, One, Many };

struct Verb {
  const char* name;
  const char* help;
  Takes takes;
  void (*add_options)(Declarer&, Arguments&);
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
    Declarer declarer(command, arguments);
    verb.add_options(declarer, arguments);
    if (verb.takes != Takes::None) add_common(declarer, arguments);
  }
  const CLI::App* reference = app.add_subcommand("reference", "Prints the language reference as Markdown");
  const CLI::App* grammar = app.add_subcommand("grammar", "Prints the TextMate grammar of recipes");
  const CLI::App* manual = app.add_subcommand("manual", "Prints the man page");
  std::string shell;
  CLI::App* completion = app.add_subcommand("completion", "Prints the completion script for a shell");
  Declarer(*completion, arguments)
      .choice("shell", kAlways, shell, {"bash", "zsh", "fish"}, "The shell")
      ->required();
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
