#include "pipeline/atlas/repak_file.hpp"
#include "grammar/path.hpp"
#include "runtime/codec/dds.hpp"
#include "runtime/codec/png.hpp"

#include <fmt/format.h>
#include <algorithm>

namespace tilewright {

std::vector<repak::Sheet> read_repak_file(Sources& sources, const std::filesystem::path& file) try {
  const auto read_header = [&](const std::string& path) -> std::optional<std::string> {
    constexpr std::size_t kEnough = 256;
    const std::filesystem::path image = file.parent_path() / path;
    sources.depend_on(image);
    return std::filesystem::is_regular_file(image) ? std::optional(read_file(image, kEnough)) : std::nullopt;
  };
  sources.depend_on(file);
  Diagnostics problems;
  std::vector<repak::Sheet> sheets =
      repak::read_map(Source(file.string(), read_file(file, kMaxSourceBytes + 3)), read_header, problems);
  for (const Diagnostic& problem : problems.sorted()) sources.report(problem);
  return sheets;
} catch (const Error& error) {
  sources.report(Code::Io, file.string(), fmt::format("cannot read the map or its images: {}", error.what()));
  return {};
}

std::size_t unpack_repak_files(Sources& sources, const std::filesystem::path& folder, bool force) {
  std::vector<std::pair<std::filesystem::path, repak::Sheet>> sheets;
  for (const std::filesystem::path& map : sources.options().inputs) {
    for (repak::Sheet& sheet : read_repak_file(sources, map))
      sheets.emplace_back(map.parent_path() / sheet.file, sheet);
  }
  if (sources.failed()) return 0;
  Staging staging({.inputs = sources.files_read(), .force = force});
  for (const auto& [file, sheet] : sheets) {
    Image image;
    try {
      // The largest plain atlas is 1 GiB without its header.
      image = decode_dds(read_whole_file(file, std::size_t{1} << 31));
    } catch (const Error& error) {
      throw Error(fmt::format("cannot unpack {}: {}", file.string(), error.what()));
    }
    for (auto [path, area] : sheet.entries) {
      std::ranges::replace(path, '\\', '/');
      if (const std::string_view problem = path_problem(path); !problem.empty())
        throw Error(fmt::format("the entry '{}' cannot name a file: {}", path, problem));
      if (area.x + area.width > image.width() || area.y + area.height > image.height())
        throw Error(fmt::format("{} changed while it was read", file.string()));
      staging.write(folder / (path + ".png"), encode_png(image.crop(area), Encoding::Srgb));
    }
  }
  return staging.commit();
}

}  // namespace tilewright
