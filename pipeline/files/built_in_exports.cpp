#include "pipeline/files/built_in_exports.hpp"

#include <fmt/format.h>

namespace tilewright {
namespace {

constexpr std::string_view kUsualMaps = R"(Export
  File baseColor
    path = "{alias}"
    rgb = color
    a = opacity
  File normal
    path = "{alias}_n"
    rgb = normal
    a = normal.a
  File orm
    r = occlusion
    g = roughness
    b = metallic
  File emissive
    path = "{alias}_e"
    rgb = emission
    a = emission.a
  File height
    path = "{alias}_h"
    r = height
    format = PNG16
  File mask
    r = mask
)";

constexpr std::string_view kForUnity = R"(  File unityMask
    path = "{alias}_unity_mask"
    r = metallic
    g = occlusion
    a = 1 - roughness
)";

constexpr std::string_view kForTecs = "  normal_green = Down\n";

Export export_of(Engine engine) {
  const std::string text = fmt::format("{}{}", kUsualMaps,
                                       engine == Engine::Unity  ? kForUnity
                                       : engine == Engine::Tecs ? kForTecs
                                                                : "");
  Report report;
  const std::shared_ptr<const Export> read =
      read_export(memory_reader({{"maps.recipe", text}}), "maps.recipe", report);
  if (!read) throw std::logic_error(report.diagnostics.format());
  return {.green = read->green, .files = read->files};
}

/// Each 8-bit map again, as a DDS.
Export for_cards(Export maps, ExtraFormat format) {
  std::erase_if(maps.files, [](const ExportFile& file) { return file.format == FileFormat::Png16; });
  for (ExportFile& file : maps.files) {
    const FileFormat blocks = file.name == "normal" ? FileFormat::Bc5
                              : file.name == "mask" ? FileFormat::Bc4
                                                    : FileFormat::Bc7;
    file.keeps_own_mips = format == ExtraFormat::Dds;
    file.format = format == ExtraFormat::Dds ? FileFormat::Plain : blocks;
  }
  return maps;
}

}  // namespace

std::vector<Export> exports_for(const BuildOptions& options) {
  std::vector<Export> exports{options.file_set ? *options.file_set : export_of(options.engine)};
  if (options.extra_format == ExtraFormat::Dds || options.extra_format == ExtraFormat::Bc7)
    exports.push_back(
        for_cards(options.file_set ? export_of(options.engine) : exports[0], options.extra_format));
  return exports;
}

}  // namespace tilewright
