#include "app/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <cmath>

#include "app/commands/commands.hpp"
#include "app/console.hpp"
#include "app/declarer.hpp"
#include "app/execute.hpp"
#include "app/lsp/server.hpp"
#include "app/lsp/textmate.hpp"
#include "app/manual.hpp"
#include "app/reach.hpp"
#include "compiler/graph/node.hpp"
#include "geometry/export/target.hpp"
#include "grammar/text.hpp"
#include "runtime/parallel.hpp"
#include "runtime/simd.hpp"

namespace tilewright::app {
namespace {

using namespace reach;

constexpr int kBadUsage = 2;

void add_force(Declarer& command, Arguments& a) {
  command.flag("--force", kAlways, a.force,
               "Also replaces files that tilewright did not make, and read-only ones");
}

void add_root(Declarer& command, Arguments& a) {
  command.text(
      "--root", "DIR", kAssets, a.sources.root,
      "The folder that aliases start from (default: the enclosing 'recipes' folder, else the input's)");
}

void add_palette(Declarer& command, Arguments& a) {
  command.text("--palette", "FILE", kPalette, a.palette, "A local .hex, .gpl, .pal, .txt or .png palette");
}

void add_inputs(Declarer& command, Arguments& a, const std::string& name, const std::string& type,
                const std::string& help, bool just_one) {
  const auto add = [&a](const std::string& path) { a.sources.inputs.emplace_back(path); };
  if (just_one) {
    command.option(name, type, kAlways, add, help)->required();
  } else {
    command.repeated(name, type, kAlways, add, help)->required();
  }
}

void add_common(Declarer& command, Arguments& a) {
  const auto add_override = [&a](const std::string& text) {
    const std::size_t equals = text.find('=');
    if (equals == std::string::npos) throw BadValue(fmt::format("wants NAME=VALUE, not '{}'", text));
    a.sources.overrides.emplace_back(trim(text.substr(0, equals)), trim(text.substr(equals + 1)));
  };
  const auto set_scale = [&a](const std::string& text) {
    const std::optional<double> scale = number_from<double>(text);
    const bool is_in_range = scale && *scale >= 0x1p-14 && *scale <= 0x1p14;
    if (!is_in_range || *scale != std::exp2(std::ilogb(*scale)))
      throw BadValue(fmt::format("'{}' is not a power of two, such as 0.5, 2 or 4", text));
    a.build.bake_level_offset = -std::ilogb(*scale);
  };
  add_root(command, a);
  add_palette(command, a);
  command.unsigned_number("--seed", kRandom, a.build.seed, "Draws every random choice afresh");
  command.repeated("--set", "NAME=VALUE", kAssets, add_override, "Overrides a parameter; may be repeated")
      ->allow_extra_args(false);
  command.option("--scale", "F", kScale, set_scale,
                 "Bakes F times as many pixels a side, with the same look");
  command.number("--threads", kAlways, a.threads, 1, 1024,
                 "Threads to use (default: all cores); the output is the same");
}

void add_placing(Declarer& command, Arguments& a, const Reach& filter) {
  command.choice<Host>(
      "--place", kPieces, a.build.host,
      {{"wall", Host::Wall}, {"floor", Host::Floor}, {"ceiling", Host::Ceiling}},
      "A Tile's host (default: its own, else wall if it blocks or is a Fixture, else floor)");
  command.number("--height", kWalls, a.build.wall_height, kWallHeightLimits.least, kWallHeightLimits.most,
                 "Metres of wall in a piece (default 3)");
  command.choice<bool>("--filter", filter, a.build.nearest, {{"linear", false}, {"nearest", true}},
                       "How textures are magnified; nearest suits pixel art");
}

void add_agent(Declarer& command, Arguments& a) {
  Agent& agent = a.build.agent;
  command.number("--agent-radius", kLevels, agent.radius, kAgentRadiusLimits.least, kAgentRadiusLimits.most,
                 "Metres that navigation keeps from walls (default 0.25)");
  command.number("--agent-height", kLevels, agent.height, kAgentHeightLimits.least, kAgentHeightLimits.most,
                 "Metres of headroom that it needs (default 1.8)");
  command.number("--agent-climb", kLevels, agent.climb, kAgentClimbLimits.least, kAgentClimbLimits.most,
                 "The highest step that it takes (default 0.4)");
}

void add_seeds(Declarer& command, Arguments& a) {
  const auto read = [&a](std::string_view text) {
    const std::size_t dots = text.find("..");
    const auto first = number_from<std::uint64_t>(text.substr(0, dots));
    const auto last =
        dots == std::string_view::npos ? first : number_from<std::uint64_t>(text.substr(dots + 2));
    if (!first || !last || *first > *last || *last - *first >= kMostSeeds)
      throw BadValue(fmt::format("'{}' is not a range of at most 1,000 whole numbers, such as 1..20", text));
    a.build.seeds = {*first, *last};
  };
  command.option("--seeds", "A..B", kLevels, read,
                 "Makes each Map once for each seed N, as NAME_N, with one set of textures");
}

void add_light(Declarer& command, const Reach& reach, std::optional<LightQuality>& light,
               const std::string& help) {
  command.choice<LightQuality>(
      "--light", reach, light,
      {{"draft", LightQuality::Draft}, {"final", LightQuality::Final}, {"off", LightQuality::Off}}, help);
}

void add_nothing(Declarer& /*command*/, Arguments& /*a*/) {}

void add_tick(Declarer& command, Arguments& a, const Reach& reach) {
  command.unsigned_number("--tick", reach, a.tick,
                          "The moment to show, at 20 ticks a second; in a build, only of a .vmap");
}

void add_export(Declarer& command, Arguments& a) {
  command.text("--export", "FILE", kTextures, a.file_set,
               "An Export, whose files take the place of the usual maps");
}

void add_build(Declarer& command, Arguments& a) {
  Declarer::Choices<Engine> engines;
  for (const Target& target : kTargets)
    engines.emplace_back(target.name, static_cast<Engine>(engines.size()));
  BuildOptions& build = a.build;
  command.text("-o,--output", "DIR", kAlways, a.output, "The folder to write to")->required();
  add_force(command, a);
  add_placing(command, a, kGlb);
  command.choice<ExtraFormat>("--format", kBuildFormat, build.extra_format,
                              {{"png", ExtraFormat::None},
                               {"dds", ExtraFormat::Dds},
                               {"bc7", ExtraFormat::Bc7},
                               {"vda", ExtraFormat::Vda}},
                              "Also writes each 8-bit map as a DDS with mips, plain or in blocks; or each "
                              ".vtex and .vmap as Veduta's cooked file");
  add_export(command, a);
  command.choice<bool>("--textures", kGlb, build.shared_textures, {{"embedded", false}, {"shared", true}},
                       "Whether a GLB holds its images, or refers to one copy of each");
  command.choice<bool>("--images", kGlb, build.webp, {{"png", false}, {"webp", true}},
                       "The format of a GLB's images; webp is about a third of the size");
  add_tick(command, a, kTerrain);
  command.choice<MeshFormat>("--mesh", kMeshes, build.mesh_format,
                             {{"glb", MeshFormat::Glb}, {"obj", MeshFormat::Obj}}, "The mesh format");
  command.choice<Engine>("--target", kTarget, build.engine, engines,
                         "The importer to settle light units, collision and masks for");
  command.choice<Green>("--normal-green", kNormals, build.green, {{"up", Green::Up}, {"down", Green::Down}},
                        "Of loose normal maps (default: as the target wants)");
  command.number("--relief", kRelief, build.relief, 1, kMostRelief,
                 "Displaces a piece's placed face by its height, on N x N points a metre");
  command.number("--chunk", kLevels, build.chunk_side, kChunkSideLimits.least, kChunkSideLimits.most,
                 "Cells on a side of a level's chunks (default 16)");
  add_light(command, kBake, build.light,
            "Bakes the light of levels (default: final for a Map with a Lighting, else off)");
  command.flag("--lightmap-uvs", kUnbaked, build.lightmap_uvs,
               "Gives meshes a second UV set, for an engine's own baker");
  add_agent(command, a);
  add_seeds(command, a);
  command.flag("--watch", kAlways, a.watch, "Builds again whenever an input changes");
  command.flag("--no-cache", kAlways, a.no_cache,
               "Builds everything, and keeps no record in the output folder");
  command.text("--part-of", "DIR", kAlways, a.sources.part_of,
               "Writes just the inputs' own files, as a build of this folder would");
  CLI::Option* depfile = command.text("--depfile", "FILE", kAlways, a.folder.depfile,
                                      "Lists what the build read, for Make or Ninja");
  command
      .text("--depfile-target", "NAME", kAlways, a.folder.depfile_target,
            "The target of that rule (default: the output folder)")
      ->needs(depfile);
}

void add_atlas(Declarer& command, Arguments& a) {
  AtlasOptions& atlas = a.atlas;
  command
      .text("-o,--output", "FILE", kAlways, a.output,
            "The description, beside which the pictures go; with --unpack, a folder")
      ->required();
  add_force(command, a);
  command.choice<AtlasFormat>(
      "--format", kPacking, a.atlas_format,
      {{"texturepacker", AtlasFormat::TexturePacker},
       {"tiled", AtlasFormat::Tiled},
       {"repak", AtlasFormat::Repak},
       {"repak-1.3", AtlasFormat::NewerRepak}},
      "Of the description (default: as before; else tiled for .tsj, texturepacker for .json)");
  command.number("--gutter", kPacking, atlas.gutter, 0, 256,
                 "Pixels by which each picture's edge is extruded (default 2)");
  command.flag("--power-of-two", kFreeLayout, atlas.power_of_two,
               "Rounds the sides of a TexturePacker atlas up");
  command.number("--tile-size", kTileset, atlas.tile_size, 1, 8192,
                 "Pixels on a side of a tileset's tiles (default: as before, or the commonest size)");
  command.choice<GpuFormat>(
      "--compression", kRepak, atlas.compression,
      {{"bc3", GpuFormat::Bc3}, {"bc7", GpuFormat::Bc7}, {"bc1", GpuFormat::Bc1}, {"none", GpuFormat::Plain}},
      "Of RePak's DDS files (default bc3)");
  command.number("--repak-version", kRepak, atlas.repak_version, 7, 8,
                 "7 for Titanfall 2 (the default), 8 for Apex Legends");
  command.flag("--unpack", kAlways, a.unpack, "Cuts the atlases of RePak maps back into PNG files");
}

void add_material(Declarer& command, Arguments& a) {
  command.text("--material", "ID", kAlways, a.material, "Only this one of the file's Materials");
}

void add_render(Declarer& command, Arguments& a) {
  command.text("-o,--output", "PNG", kAlways, a.output, "The picture (default: beside the input)");
  command.text("--height-output", "PNG", kAlways, a.height_output, "Also writes the height, in 8 bits");
  add_material(command, a);
  CLI::Option* field =
      command.text("--field", "NAME", kAlways, a.field, "Shows a named field, colour or expression instead");
  command
      .choice<Usage>("--map", kAlways, a.map,
                     {{"color", Usage::BaseColor},
                      {"normal", Usage::Normal},
                      {"height", Usage::Height},
                      {"roughness", Usage::Roughness},
                      {"metallic", Usage::Metalness},
                      {"occlusion", Usage::Occlusion},
                      {"opacity", Usage::Opacity},
                      {"emission", Usage::Emissive},
                      {"orm", Usage::Orm}},
                     "Shows one of the maps that build makes")
      ->excludes(field);
  add_force(command, a);
  command.choice<PictureFormat>(
      "--format", kAlways, a.picture_format,
      {{"png", PictureFormat::Png}, {"dds", PictureFormat::Dds}, {"vda", PictureFormat::Vda}},
      "A PNG, a DDS with mips, or Veduta's cooked file (default: by the output's extension)");
  add_tick(command, a, kAnimation);
  command.flag("--watch", kAlways, a.watch, "Renders again whenever an input changes");
}

std::array<int, 2> size_from(const std::string& text) {
  const std::string lower = lower_case(text);
  const std::vector<std::string_view> parts = split(lower, 'x');
  const std::array size{number_from<int>(parts.front()).value_or(0),
                        number_from<int>(parts.back()).value_or(0)};
  if (parts.size() > 2 || std::min(size[0], size[1]) < 16 || std::max(size[0], size[1]) > 4096)
    throw BadValue("wants WxH, each from 16 to 4096, such as 1280x720");
  return size;
}

Vector3 point_from(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ',');
  Vector3 point{};
  for (std::size_t axis = 0; axis < 3; ++axis) {
    const std::optional<double> number =
        parts.size() == 3 ? number_from<double>(trim(parts[axis])) : std::nullopt;
    if (!number || !(std::abs(*number) <= 4 * kMaxReach))
      throw BadValue(fmt::format("'{}' is not three numbers of metres, such as 4.5,1.6,8", text));
    point.at(axis) = *number;
  }
  return point;
}

void add_preview(Declarer& command, Arguments& a) {
  PreviewOptions& preview = a.preview;
  command.text("-o,--output", "PNG", kAlways, a.output, "The picture")->required();
  add_force(command, a);
  add_placing(command, a, kAlways);
  command.option(
      "--size", "WxH", kAlways, [&a](const std::string& text) { a.size = size_from(text); },
      "Of the picture, or of each on a contact sheet");
  command.number("--samples", kAlways, preview.size.samples, 1, 4096,
                 "Rays for each pixel (default: 16, or 6 with baked light)");
  add_light(command, kLitLevels, preview.light,
            "The bake that a level is shown in (default draft); off traces each pixel");
  command.choice<SwatchShape>("--shape", kPlans, preview.shape,
                              {{"sphere", SwatchShape::Sphere}, {"plane", SwatchShape::Plane}},
                              "Shows a texture on this, in a studio that its gloss mirrors");
  command.flag("--no-glare", kLitPictures, preview.no_glare, "Leaves out flames and bloom");
  command.number("--cells", kPieces, preview.piece.cells, 1, 16,
                 "Cells of a piece side by side (default: what shows a plain tile whole)");
  add_agent(command, a);
  add_seeds(command, a);
  command.number("--columns", kSheet, a.columns, 1, 64, "Of a contact sheet");
  CLI::Option* top =
      command.flag("--top", kLevels, preview.from_above, "Shows a level from above, through its ceilings");
  CLI::Option* plan =
      command
          .flag("--plan", kLevels, preview.is_plan,
                "Draws each storey with its cells' numbers, its markers and where one can walk")
          ->excludes(top);
  CLI::Option* marker = command.text("--marker", "NAME", kLevels, preview.marker,
                                     "Where to stand in a level (default: its first marker)");
  for (CLI::Option* view :
       {marker,
        command
            .option(
                "--at", "X,Y,Z", kLevels,
                [&preview](const std::string& text) { preview.eye = point_from(text); },
                "Where the eye is in a level, in metres")
            ->excludes(marker),
        command.number(
            "--heading", kLevels, preview.heading, -360.0, 360.0,
            "Degrees clockwise from the map's top (default: the marker's facing, or the best view)"),
        command.number("--pitch", kLevels, preview.pitch, -89.0, 89.0, "Degrees above the horizon")})
    view->excludes(top)->excludes(plan);
}

void add_validate(Declarer& command, Arguments& a) {
  add_export(command, a);
  add_seeds(command, a);
  add_agent(command, a);
  command.flag("--json", kAlways, a.json, "Prints the diagnostics as JSON on standard output");
}

void add_inspect(Declarer& command, Arguments& a) {
  add_material(command, a);
  command.flag("--json", kAlways, a.json, "Prints JSON");
  command.flag("--ir", kPlans, a.ir, "Lists the plan and the IR of each stage");
}

void add_init(Declarer& command, Arguments& a) {
  command.text("folder", "DIR", kAlways, a.output, "Where to write it; no file is overwritten")->required();
}

void add_format(Declarer& command, Arguments& a) {
  add_inputs(command, a, "input", "PATH", "Files and folders", false);
  command.flag("--check", kAlways, a.check, "Changes nothing, and fails if a file is not formatted");
}

void add_language(Declarer& command, Arguments& a) {
  add_root(command, a);
  add_palette(command, a);
}

[[maybe_unused]] void add_studio(Declarer& command, Arguments& a) {
  add_inputs(command, a, "folder", "DIR", "The project; nothing outside it is read or written", true);
  command.number("--port", kAlways, a.port, 1, 65535,
                 "The port on 127.0.0.1 (default: the same one for a folder, if it is free)");
  add_palette(command, a);
}

/// The sources that a command compiles, and so whether it has the common options.
enum class Takes : std::uint8_t { None, One, Many };

struct Verb {
  const char* name;
  const char* help;
  Takes takes;
  void (*add_options)(Declarer&, Arguments&);
  void (*command)(Session&);  ///< Null for the studio, which the caller supplies.
};

constexpr std::array kVerbs{
    Verb{"build", "Writes textures, meshes and a manifest for every asset, and the surfaces that they use",
         Takes::Many, add_build, build},
    Verb{"generate", "Prints the layout of a Map's Generate as a Map to edit by hand", Takes::One,
         add_nothing, generate},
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
         nullptr},
#endif
    Verb{"fmt", "Lays recipes out in the standard way, and lists those that it changes", Takes::None,
         add_format, format},
    Verb{"lsp", "Runs the language server on standard input and output", Takes::None, add_language,
         serve_language},
};

int parse_and_run(int argc, const char* const* argv, const Command& studio) {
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
    Declarer declarer(command, arguments);
    if (verb.takes == Takes::One) add_inputs(declarer, arguments, "input", "PATH", "A file", true);
    if (verb.takes == Takes::Many)
      add_inputs(declarer, arguments, "input", "PATH", "Files and folders", false);
    verb.add_options(declarer, arguments);
    if (verb.takes != Takes::None) add_common(declarer, arguments);
  }
  const CLI::App* reference = app.add_subcommand("reference", "Prints the language reference as Markdown");
  const CLI::App* grammar = app.add_subcommand("grammar", "Prints the TextMate grammar of recipes");
  const CLI::App* manual = app.add_subcommand("manual", "Prints the man page");
  std::string shell;
  CLI::App* completion = app.add_subcommand("completion", "Prints the completion script for a shell");
  Declarer(*completion, arguments)
      .choice<std::string>("shell", kAlways, shell, {{"bash", "bash"}, {"zsh", "zsh"}, {"fish", "fish"}},
                           "The shell")
      ->required();
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : kBadUsage;
  }
  if (reference->parsed()) print_out(schema::reference_page() + node_reference());
  if (grammar->parsed()) print_out(textmate_grammar());
  if (manual->parsed()) print_out(man_page(app));
  if (completion->parsed()) print_out(completion_script(app, shell));
  const auto* verb = std::ranges::find(kVerbs, app.get_subcommands()[0]->get_name(), &Verb::name);
  if (verb == kVerbs.end()) return 0;
  if (arguments.threads > 0) set_thread_count(arguments.threads);
  return execute(verb->command != nullptr ? verb->command : studio, arguments);
}

}  // namespace

int run(int argc, const char* const* argv, const Command& studio) {
  try {
    return parse_and_run(argc, argv, studio);
  } catch (const Error& error) {
    print_error(error.what());
    return kBadUsage;
  }
}

}  // namespace tilewright::app
