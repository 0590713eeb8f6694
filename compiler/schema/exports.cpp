// Export, which says what files the maps go into.
#include "compiler/schema/keys.hpp"

namespace tilewright::schema {

const BlockSpec& export_root() {
  constexpr Condition kForCards{.field = "format", .choices = "RGBA8 BC1 BC4 BC5 BC7"};
  const auto channel = [](std::size_t index, std::string_view doc) {
    return field(key::file::kChannels.at(index), {.doc = doc, .excludes = index < 3 ? "rgb" : ""});
  };
  static const BlockSpec kFile{
      .kind = BlockKind::File,
      .doc =
          "One image for each asset that has a map that it reads. Its channels are expressions over "
          "[the baked maps](#the-baked-maps), held to 0..1.",
      .names = Namespace::Local,
      .fields = {
          field(key::file::kRgb, {.doc = "A colour makes the file sRGB. `normal`, an `F3` of numbers, or one "
                                         "number for grey leaves it linear.",
                                  .takes_colour = true}),
          channel(0, "Alone, it makes a grey image."), channel(1, "0 by default."),
          channel(2, "0 by default."), channel(3, "1 by default."),
          field(key::file::kFormat, "PNG", "BC1 keeps `a` as a cut-out, BC4 only `r`, and BC5 `r` and `g`."),
          only_with(kForCards, field(key::file::kContainer, "DDS", "The kind of file.")),
          only_with(kForCards, field(key::file::kMips, "true", "Whether it has every smaller level.")),
          only_with(
              {.field = "format", .choices = "WebP"},
              field(key::file::kLossy, "false", "Whether it is made as small as `--images webp` does.")),
          field(key::exports::kPath, "", "In place of the Export's.")}};
  static const BlockSpec kExport{
      .kind = BlockKind::Export,
      .doc =
          "The files that `build --export` writes in place of the usual maps. It builds nothing by itself.",
      .fields =
          {field(key::exports::kSizes, "",
                 "Pixels on the longer side of a frame, up to 8 of them. Each is baked, not resized. By "
                 "default an asset has its own size."),
           field(key::exports::kPath, "",
                 "From the output folder, with no extension. It may hold `{alias}`, `{name}` for the alias's "
                 "last part, `{file}` and `{size}`. By default it is `{alias}_{file}`, under `{size}/` if "
                 "there are several sizes."),
           field(key::exports::kGreen, "",
                 "Which way green points in `normal`. By default it is up, unless a graph turns it. "
                 "`--normal-green` overrules it."),
           use_field()},
      .children = {{{&kFile}, Count::AtLeastOne}, {{&function()}}}};
  return kExport;
}

}  // namespace tilewright::schema
